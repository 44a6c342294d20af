package escape

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
)

// IsPrintf reports whether an instruction calls printf or one of its kin.
func IsPrintf(in *ir.Instruction) bool {
	return in.IsCall() && strings.ContainsRune(library[declaredName(in)].arguments, printfFormat)
}

// mayPrintAddress reports whether printf may turn one of the arguments after its format into digits,
// from which the program could make the pointer again. Only %s and %n are known not to.
func mayPrintAddress(format ir.Value, argument int) bool {
	conversions, ok := conversionsOf(format)
	if !ok {
		return true
	}
	conversions = strings.ReplaceAll(conversions, "m", "") // which takes no argument
	return argument < len(conversions) && !strings.ContainsRune("sSn", rune(conversions[argument]))
}

// mayPrintErrno reports whether a format may have %m.
func mayPrintErrno(format ir.Value) bool {
	conversions, ok := conversionsOf(format)
	return !ok || strings.Contains(conversions, "m")
}

// conversionsOf returns the letter of each conversion in a printf format, after a '*' for each width or precision
// that is an argument. It fails if the format is not constant, numbers its arguments, or has an unknown letter.
func conversionsOf(format ir.Value) (string, bool) {
	text, ok := constantText(format)
	if !ok {
		return "", false
	}
	const modifiers = "-+ #'.0123456789hlLqjzt" // flags, widths, precisions and lengths
	var conversions []byte
	isInside := false // a conversion
	for _, c := range []byte(text) {
		switch {
		case c == '%':
			isInside = !isInside
		case !isInside, strings.IndexByte(modifiers, c) >= 0:
		case strings.IndexByte("*diouxXbBeEfFgGaAcCsSpnm", c) >= 0:
			conversions = append(conversions, c)
			isInside = c == '*'
		default:
			return "", false
		}
	}
	return string(conversions), true
}

// constantText returns the C string that a pointer is known to point at the start of.
func constantText(pointer ir.Value) (string, bool) {
	switch value := pointer.(type) {
	case *ir.Instruction:
		if value.Op() == ir.BitCast || value.Op() == ir.GetElementPtr {
			return textAtZeroOffset(value.Operands())
		}
	case *ir.Composite:
		if value.Op() == ir.BitCast || value.Op() == ir.GetElementPtr {
			return textAtZeroOffset(value.Operands())
		}
	case *ir.Variable:
		initializer, isString := value.Initializer().(ir.ConstString)
		if isString && value.IsReadOnly() && !isReplaceable(value) {
			text, _, isEnded := strings.Cut(initializer.Text(), "\x00")
			return text, isEnded
		}
	}
	return "", false
}

// textAtZeroOffset takes the operands of a cast or of a getelementptr.
func textAtZeroOffset[V ir.Value](operands []V) (string, bool) {
	isNotZero := func(index V) bool { return ir.Value(index) != ir.NewZero(index.Type()) }
	if !isConstant(operands[0]) || slices.ContainsFunc(operands[1:], isNotZero) {
		return "", false
	}
	return constantText(operands[0])
}
