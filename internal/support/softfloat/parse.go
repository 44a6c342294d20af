package softfloat

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

// The errors of [Parse].
var (
	ErrSyntax = errors.New("not a floating-point number")
	ErrRange  = errors.New("floating-point number out of range")
)

const (
	// No midpoint between two numbers of a format has this many significant
	// digits, so those that follow matter only in being zero or not.
	maxDigits = 12000
	// Every format lies within this many powers of ten from 1.
	maxDecimalExponent = 5000
	// A written exponent past this one outweighs any number of digits.
	maxWrittenExponent = 1 << 50
)

// Parse returns the number of format f nearest to text, which is a whole
// decimal or hexadecimal literal as in C, with an optional sign and an optional
// exponent. If the number overflows, or loses bits to underflow, it comes
// with [ErrRange].
func Parse(f Format, text string) (Float, error) {
	l, ok := scanLiteral(text)
	if !ok {
		return zero(f, false), ErrSyntax
	}
	n := l.magnitude()
	n.negative = l.negative
	x, outOfRange := n.round(f)
	if outOfRange {
		return x, ErrRange
	}
	return x, nil
}

// A literal is digits × base^shift, scaled by the exponent: a power of ten in
// base 10, of two in base 16.
type literal struct {
	negative        bool
	base            int
	digits          string // no zero at either end
	shift, exponent int
}

func scanLiteral(text string) (l literal, ok bool) {
	text = strings.ToLower(text)
	text, l.negative = strings.CutPrefix(text, "-")
	if !l.negative {
		text = strings.TrimPrefix(text, "+")
	}
	alphabet, marker := "0123456789", "e"
	if rest, isHex := strings.CutPrefix(text, "0x"); isHex {
		text = rest
		alphabet, marker = "0123456789abcdef", "p"
	}
	text, exponent, hasExponent := strings.Cut(text, marker)
	if hasExponent {
		l.exponent, ok = scanExponent(exponent)
		if !ok {
			return l, false
		}
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := whole + fraction
	significant := strings.TrimRight(digits, "0")
	l.base = len(alphabet)
	l.digits = strings.TrimLeft(significant, "0")
	l.shift = len(whole) - len(significant)
	return l, digits != "" && strings.TrimLeft(digits, alphabet) == ""
}

func scanExponent(text string) (exponent int, ok bool) {
	exponent, err := strconv.Atoi(text) // saturates, without reading further
	ok = !errors.Is(err, strconv.ErrSyntax) && strings.TrimLeft(text[1:], "0123456789") == ""
	return max(-maxWrittenExponent, min(exponent, maxWrittenExponent)), ok
}

func (l literal) magnitude() number {
	if l.digits == "" {
		return number{}
	}
	if excess := len(l.digits) - maxDigits; excess > 0 {
		l.digits = l.digits[:maxDigits] + "1" // the dropped digits end in one that is not 0
		l.shift += excess - 1
	}
	n, _ := new(big.Int).SetString(l.digits, l.base)
	if l.base == 16 {
		return scaledInt(n, 4*l.shift+l.exponent, false)
	}
	exponent := l.shift + l.exponent
	switch size := len(l.digits) + exponent; {
	case size > maxDecimalExponent:
		return scaledInt(n, beyondRange, false)
	case size < -maxDecimalExponent:
		return scaledInt(n, -beyondRange, false)
	case exponent >= 0:
		return scaledInt(n.Mul(n, powerOfFive(exponent)), exponent, false)
	}
	divisor := powerOfFive(-exponent)
	scale := max(divisor.BitLen()-n.BitLen()+128, 0) // for a quotient of at least 128 bits
	n, remainder := n.QuoRem(n.Lsh(n, uint(scale)), divisor, new(big.Int))
	return scaledInt(n, exponent-scale, remainder.Sign() != 0)
}

func powerOfFive(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(exponent)), nil)
}
