package charconv

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// read reads only the number and the character that ends it, since the range is often a whole buffer.
func read(
	p *guest.Process, first, last guest.Pointer, format softfloat.Format, style notation,
) (value softfloat.Float, length int, code errno.Code) {
	text := chartype.InMemory(p, first, last.Sub(first))
	value, length, code = parse(text.Preview(), format, style)
	text.Head(uint64(length) + 1).Read(p)
	return value, length, code
}

// parse differs from strtod in taking no white space, no plus sign and no "0x".
func parse(text []byte, format softfloat.Format, style notation) (value softfloat.Float, length int, code errno.Code) {
	magnitude, negative := bytes.CutPrefix(text, []byte("-"))
	literal, prefix := magnitude, ""
	mayBeInfOrNaN := len(magnitude) > 0 && (lowerCase(magnitude[0]) == 'i' || lowerCase(magnitude[0]) == 'n')
	if !mayBeInfOrNaN {
		literal = magnitude[:literalLength(magnitude, style)]
		if style == hex {
			prefix = "0x"
			literal = append([]byte(prefix), literal...)
		}
	}
	value, scan := number.Float(literal, format)
	if scan.Length <= len(prefix) {
		return value, 0, errno.EINVAL
	}
	if scan.OutOfRange && (value.IsInf() || value.IsZero()) {
		code = errno.ERANGE
	}
	if negative {
		value = value.Neg()
	}
	return value, len(text) - len(magnitude) + scan.Length - len(prefix), code
}

// literalLength measures the digits, the point and the exponent that a notation allows.
func literalLength(text []byte, style notation) int {
	base, mark := 10, byte('e')
	if style == hex {
		base, mark = 16, 'p'
	}
	end := skipDigits(text, 0, base)
	if end < len(text) && text[end] == '.' {
		end = skipDigits(text, end+1, base)
	}
	if style != fixed && end+1 < len(text) && lowerCase(text[end]) == mark {
		digits := end + 1
		if text[digits] == '+' || text[digits] == '-' {
			digits++
		}
		if past := skipDigits(text, digits, 10); past > digits {
			return past
		}
	}
	if style == scientific {
		return 0
	}
	return end
}

func skipDigits(text []byte, at, base int) int {
	for at < len(text) && number.Digit(text[at]) < base {
		at++
	}
	return at
}

// lowerCase serves only to compare a byte with a letter.
func lowerCase(c byte) byte { return c | 0x20 }
