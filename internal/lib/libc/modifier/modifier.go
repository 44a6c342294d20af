// Package modifier reads the parts of a conversion specification that printf and scanf share.
// Each function takes the text from where its part may start, and returns what follows the part.
package modifier

import (
	"bytes"
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
)

// MaxPosition is NL_ARGMAX, the highest number that an argument can be named by.
const MaxPosition = 4096

const intSize = 4

// A Length is what a length modifier means.
type Length struct {
	Size       int  // of an integer
	Long       bool // a character is wide, and scanf's number is at least a double
	LongDouble bool
}

// ParseLength reads a length modifier, also C23's wN and Microsoft's IN.
func ParseLength(format []byte, target *abi.Target) (Length, []byte) {
	if len(format) == 0 {
		return Length{Size: intSize}, format
	}
	doubled := len(format) > 1 && format[1] == format[0]
	switch letter, rest := format[0], format[1:]; {
	case letter == 'h' && doubled:
		return Length{Size: 1}, rest[1:]
	case letter == 'h':
		return Length{Size: 2}, rest
	case letter == 'l' && doubled:
		return Length{Size: 8, Long: true, LongDouble: true}, rest[1:]
	case letter == 'l':
		return Length{Size: target.LongSize, Long: true}, rest
	case letter == 'L', letter == 'q':
		return Length{Size: 8, LongDouble: true}, rest
	case letter == 'j':
		return Length{Size: 8, Long: true}, rest
	case letter == 'z', letter == 'Z', letter == 't':
		return Length{Size: target.PointerSize, Long: true}, rest
	case letter == 'w', letter == 'I':
		return parseBits(format, target)
	}
	return Length{Size: intSize}, format
}

// parseBits reads a modifier that gives a size in bits: w16, wf16 (int_fast16_t) or I64. A bare I is a size_t.
func parseBits(format []byte, target *abi.Target) (Length, []byte) {
	digits, fast := bytes.CutPrefix(format[1:], []byte("f"))
	switch bits, rest := ParseNumber(digits); {
	case fast && target.System == abi.Linux && (bits == 16 || bits == 32):
		return Length{Size: target.LongSize}, rest
	case bits == 8, bits == 16, bits == 32, bits == 64:
		return Length{Size: bits / 8}, rest
	case format[0] == 'I':
		return Length{Size: target.PointerSize}, format[1:]
	}
	return Length{Size: intSize}, format
}

// ParseNumber reads decimal digits, if there are any. It saturates at one more than INT_MAX.
func ParseNumber(format []byte) (int, []byte) {
	number := 0
	for len(format) > 0 && '0' <= format[0] && format[0] <= '9' {
		number = min(10*number+int(format[0]-'0'), math.MaxInt32+1)
		format = format[1:]
	}
	return number, format
}

// ParsePosition reads the number of an argument and its dollar sign, or returns zero.
func ParsePosition(format []byte) (int, []byte) {
	if position, rest := ParseNumber(format); position > 0 && len(rest) > 0 && rest[0] == '$' {
		return position, rest[1:]
	}
	return 0, format
}
