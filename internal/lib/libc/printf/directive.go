package printf

import (
	"bytes"
	"math"
	"strconv"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/modifier"
)

// A reference says which argument a directive takes: none, the next, or the one with a number from 1 up.
type reference int

const (
	noArgument   reference = 0
	nextArgument reference = -1
)

// A directive is one conversion specification, from after its percent sign.
type directive struct {
	left, plus, space, alternate, zero, grouped, localDigits bool // the flags: - + space # 0 ' I

	width     int
	precision int // negative if there is none
	length    modifier.Length
	verb      byte
	fromVerb  []byte // the rest of the format, starting at the verb

	valueFrom, widthFrom, precisionFrom reference
}

// parse reads a directive, and returns the rest of the format.
func (d *directive) parse(format []byte, target *abi.Target) ([]byte, error) {
	*d = directive{precision: -1}
	d.valueFrom, format = parseReference(format)
	for len(format) > 0 && d.setFlag(format[0], target) {
		format = format[1:]
	}
	d.width, d.widthFrom, format = parseAmount(format)
	if len(format) > 0 && format[0] == '.' {
		d.precision, d.precisionFrom, format = parseAmount(format[1:])
	}
	d.length, format = modifier.ParseLength(format, target)
	switch {
	case max(d.width, d.precision) > math.MaxInt32:
		return nil, errno.EOVERFLOW
	case len(format) == 0:
		return nil, errno.EINVAL
	}
	d.verb, d.fromVerb = format[0], format
	return format[1:], nil
}

func parseReference(format []byte) (reference, []byte) {
	if position, rest := modifier.ParsePosition(format); position > 0 {
		return reference(position), rest
	}
	return nextArgument, format
}

// parseAmount reads a width or a precision.
func parseAmount(format []byte) (amount int, from reference, rest []byte) {
	if len(format) > 0 && format[0] == '*' {
		from, rest = parseReference(format[1:])
	} else {
		amount, rest = modifier.ParseNumber(format)
	}
	return amount, from, rest
}

// setFlag reports whether the character is a flag.
func (d *directive) setFlag(flag byte, target *abi.Target) bool {
	switch flag {
	case '-':
		d.left = true
	case '+':
		d.plus = true
	case ' ':
		d.space = true
	case '#':
		d.alternate = true
	case '0':
		d.zero = true
	case '\'':
		d.grouped = true
	case 'I':
		d.localDigits = target.System != abi.Windows // where it is the start of I64
		return d.localDigits
	default:
		return false
	}
	return true
}

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.plus:
		return "+"
	case d.space:
		return " "
	}
	return ""
}

// appendSpelling spells out a directive whose verb is unknown, up to that verb. glibc prints such a one back.
func (d *directive) appendSpelling(text []byte) []byte {
	const flags = "#'+ -0I" // in glibc's order
	isSet := [len(flags)]bool{
		d.alternate, d.grouped, d.plus, d.space && !d.plus, d.left, d.zero && !d.left, d.localDigits,
	}
	text = append(text, '%')
	for i := range isSet {
		if isSet[i] {
			text = append(text, flags[i])
		}
	}
	if d.width != 0 {
		text = strconv.AppendInt(text, int64(d.width), 10)
	}
	if d.precision >= 0 {
		text = strconv.AppendInt(append(text, '.'), int64(d.precision), 10)
	}
	return text
}

// cutLiteral splits a format at its first percent sign.
func cutLiteral(format []byte) (literal, rest []byte, found bool) {
	return bytes.Cut(format, []byte("%"))
}
