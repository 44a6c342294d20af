package bounds

import (
	"regexp"
	"strings"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// A conversion is one in a format that takes a whole string.
type conversion struct {
	argument   int // counted from 1, after the format
	assignment int // what scanf returns at least, once it has stored the string
	isWide     bool
}

// constantText returns the string literal that a pointer leads to the start of, or "".
func constantText(pointer ir.Value) string {
	if _, operands := debuginfo.ElementPointer(pointer); len(operands) == 3 {
		if isZero(operands[1]) && isZero(operands[2]) {
			pointer = operands[0]
		}
	}
	global, isGlobal := pointer.(*ir.Variable)
	if !isGlobal || !global.IsReadOnly() {
		return ""
	}
	var text []rune
	switch literal := global.Initializer().(type) {
	case ir.ConstString:
		text = []rune(literal.Text())
	case *ir.Composite: // a wide one
		for _, element := range literal.Operands() {
			character, isNumber := element.(ir.ConstInt)
			if !isNumber {
				return ""
			}
			text = append(text, rune(character.Uint64()))
		}
	}
	beforeNUL, _, _ := strings.Cut(string(text), "\x00")
	return beforeNUL
}

// Each matches one directive. The last group is its verb, which is anything at all if the directive is not standard.
var (
	printDirective = regexp.MustCompile(`(?s)%[-+ #0']*(\*|\d*)(\.(?:\*|\d*))?([hljztL]*)(.)`)
	scanDirective  = regexp.MustCompile(`(?s)%(\*?)\d*([hljztL]*)(\[\^?.[^\]]*\]|.)`)
)

// printedStrings lists the conversions that read up to a NUL. It stops at one that is not standard.
func printedStrings(format string) (found []conversion) {
	taken := 0
	for _, parts := range printDirective.FindAllStringSubmatch(format, -1) {
		width, precision, size, verb := parts[1], parts[2], parts[3], parts[4]
		if verb == "%" {
			continue
		}
		if !strings.ContainsAny(verb, "diouxXaAeEfFgGcspn") {
			break
		}
		taken += 1 + strings.Count(width+precision, "*")
		if verb == "s" && precision == "" {
			found = append(found, conversion{argument: taken, isWide: size == "l"})
		}
	}
	return found
}

// scannedStrings lists the conversions that store a string. It stops at one that is not standard.
func scannedStrings(format string) (found []conversion) {
	taken, assigned := 0, 0
	for _, parts := range scanDirective.FindAllStringSubmatch(format, -1) {
		isSkipped, size, verb := parts[1] == "*", parts[2], parts[3][:1]
		if !strings.ContainsAny(verb, "diouxXeEfFgGcs[pn%") {
			break
		}
		if verb == "%" || isSkipped {
			continue
		}
		taken++
		if verb != "n" {
			assigned++
		}
		if verb == "s" || verb == "[" {
			found = append(found, conversion{argument: taken, assignment: assigned, isWide: size == "l"})
		}
	}
	return found
}
