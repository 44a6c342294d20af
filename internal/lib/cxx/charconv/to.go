package charconv

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/printf"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A request is the arguments of to_chars that say what to write.
type request struct {
	value        softfloat.Float
	style        notation
	precision    int64
	hasPrecision bool
}

// A speller is a library's way to write numbers.
type speller func(*guest.Process, request) []byte

func spell(p *guest.Process, r request) []byte {
	if r.hasPrecision {
		return withPrecision(p, r.value, r.style, r.precision)
	}
	return shortest(p, r.value, r.style)
}

// toChars returns the row for a type's three overloads, which differ in how many arguments they take.
func toChars(typeName string, spell speller) guest.Function {
	name := "std::to_chars(char*, char*, " + typeName
	return guest.Function{Name: name + ")", Run: spell.run}.
		Also(name+", std::chars_format)", name+", std::chars_format, int)")
}

func (spell speller) run(p *guest.Process, c *guest.Call) {
	first, last, r := c.Pointer(), c.Pointer(), request{value: c.Float()}
	if c.Remaining() > 0 {
		r.style = notation(c.Int(4))
	}
	room := last.Sub(first)
	if c.Remaining() > 0 {
		// Digits that cannot fit in the object need not be made.
		const exactDigits = 1 << 15
		enough := min(room, p.Extent(first)) + exactDigits
		r.precision, r.hasPrecision = min(c.Int(4), int64(enough)), true
	}
	text := spell(p, r)
	if uint64(len(text)) > room {
		returnResult(p, c, last, errno.EOVERFLOW)
		return
	}
	p.Store(first, text)
	returnResult(p, c, first.Plus(len(text)), 0)
}

// Shortest is the precision that asks for just the digits that tell a number from its neighbours.
const Shortest = -1

// Format returns what to_chars would write.
// The style is one of printf's letters a, e, f and g, or 0 for the plain one.
func Format(p *guest.Process, value softfloat.Float, style rune, precision int64) []byte {
	chosen := notations[style]
	switch {
	case precision != Shortest:
		return withPrecision(p, value, chosen, precision)
	case chosen == hex && value.Format == softfloat.Double && value.Abs().Class() == softfloat.PositiveSubnormal:
		return normalizedHex(p, value)
	}
	return shortest(p, value, chosen)
}

// normalizedHex starts a subnormal number with its first bit that is set, as libstdc++ 16 does and 12 does not.
func normalizedHex(p *guest.Process, value softfloat.Float) []byte {
	fraction, exponent := value.Frexp()
	digits, _, _ := bytes.Cut(shortest(p, fraction, hex), []byte("p"))
	return strconv.AppendInt(append(digits, 'p'), int64(exponent-1), 10)
}

var notations = map[rune]notation{0: plain, 'e': scientific, 'f': fixed, 'g': general, 'a': hex}

var directives = [...]string{plain: "%.*g", scientific: "%.*e", fixed: "%.*f", general: "%.*g", hex: "%.*a"}

// withPrecision writes a number as printf does, but for the "0x".
func withPrecision(p *guest.Process, value softfloat.Float, style notation, precision int64) []byte {
	if value.Format == softfloat.Single {
		value = value.Convert(softfloat.Double)
	}
	var text bytes.Buffer
	directive := directives[min(uint32(style), uint32(hex))]
	printf.PrintValues(p, &text, directive, printf.Value{Whole: uint64(precision)}, printf.Value{Float: value})
	if style == hex {
		return bytes.Replace(text.Bytes(), []byte("0x"), nil, 1)
	}
	return text.Bytes()
}

// shortest writes the fewest digits that read back as the same number.
func shortest(p *guest.Process, value softfloat.Float, style notation) []byte {
	if style == hex || value.IsInf() || value.IsNaN() {
		return withPrecision(p, value, style, -1)
	}
	text := shortestScientific(value)
	significand, power, _ := bytes.Cut(text, []byte("e"))
	exponent, _ := strconv.Atoi(string(power))
	_, fraction, _ := bytes.Cut(significand, []byte("."))
	places := max(len(fraction)-exponent, 0)
	switch {
	case style == scientific,
		style == general && (exponent < -4 || exponent >= 6),
		style == plain && fixedLength(value.Signbit(), exponent, places) > len(text):
		return text
	case places == 0: // a whole number gets its exact digits, not zeros after the shortest
		return withPrecision(p, value, fixed, 0)
	}
	return movePoint(significand, exponent)
}

// fixedLength returns the length of a number in fixed notation, with so many places after its point.
func fixedLength(negative bool, exponent, places int) int {
	length := max(exponent, 0) + 1 + min(places, 1) + places
	if negative {
		length++
	}
	return length
}

// movePoint multiplies a significand such as "-1.25" by a power of ten that leaves it a fraction.
func movePoint(significand []byte, exponent int) []byte {
	magnitude := bytes.TrimPrefix(significand, []byte("-"))
	sign := significand[:len(significand)-len(magnitude)]
	leadingZeros := bytes.Repeat([]byte("0"), max(-exponent, 0))
	digits := slices.Concat(leadingZeros, bytes.Replace(magnitude, []byte("."), nil, 1))
	whole := max(exponent, 0) + 1
	return bytes.Join([][]byte{sign, digits[:whole], []byte("."), digits[whole:]}, nil)
}

func shortestScientific(value softfloat.Float) []byte {
	switch value.Format {
	case softfloat.Single:
		return strconv.AppendFloat(nil, float64(math.Float32frombits(uint32(value.Low))), 'e', -1, 32)
	case softfloat.Double:
		return strconv.AppendFloat(nil, math.Float64frombits(value.Low), 'e', -1, 64)
	}
	exact := value.Big()
	for places := 0; ; places++ {
		text := exact.Append(nil, 'e', places)
		if back, _ := softfloat.Parse(value.Format, string(text)); back.Compare(value) == softfloat.Equal {
			return text
		}
	}
}
