package ir

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// isPrefixedHex reports whether a word is a number such as u0xFF, s0xFF or f0x3F800000.
func isPrefixedHex(word string) bool {
	return len(word) > 3 && word[1:3] == "0x" && (word[0] == 'u' || word[0] == 's' || word[0] == 'f')
}

func isIntegerLiteral(text string) bool {
	return irlex.IsDigits(strings.TrimPrefix(text, "-")) || isPrefixedHex(text) && text[0] != 'f'
}

func (p *parser) number(t *Type) Constant {
	pos, text := p.pos(), p.Token.Text
	if len(text) > maxLiteralLength {
		p.fail(pos, "a number may have %d characters, but this has %d", maxLiteralLength, len(text))
	}
	p.Next()
	if strings.HasSuffix(text, "nan") && p.at('(') {
		text += "(" + p.parenthesised() + ")"
	}
	isInteger := isIntegerLiteral(text)
	if isInteger && t.kind == IntKind {
		return p.integer(pos, text, t)
	}
	if isInteger || t.kind != FloatKind {
		return p.reportMistyped(pos, t, mistypedNumberFormat(text, t), shorten(text), t)
	}
	if c, ok := parseFloat(text, t); ok {
		p.noteFloat(pos, text, c)
		return c
	}
	return p.reportMistyped(pos, t, "'%s' is not a number of type %v", shorten(text), t)
}

// mistypedNumberFormat returns the message for a literal of the wrong kind. It takes the literal and the type.
func mistypedNumberFormat(text string, t *Type) string {
	switch isInteger := isIntegerLiteral(text); {
	case isInteger && t.kind == FloatKind:
		return "%s is an integer, but %v is expected here; write %[1]s.0"
	case isInteger && t.kind == PointerKind:
		return "%s is an integer, but %v is expected here; write null, or use inttoptr"
	case isInteger:
		return "%s is an integer, but %v is expected here"
	case t.kind == IntKind && strings.HasPrefix(text, "0x"):
		return "%s is a floating-point number, but %v is expected here; write u%[1]s"
	}
	return "expected a constant of type %[2]v, but found '%[1]s'"
}

// countWideConstant charges a constant of a very wide type to maxWideBytes. Short text, such as i8000000 -1, can stand
// for a value that takes much memory and time.
func (p *parser) countWideConstant(pos Pos, t *Type) {
	const ordinaryWords = 64 // as many as the lanes of any processor's vectors
	words := 1
	if lane := t.Scalar(); lane.kind == IntKind {
		words = (lane.Bits() + 63) / 64
	}
	if t.kind == VectorKind {
		words *= int(t.count)
	}
	if words <= ordinaryWords {
		return
	}
	p.wideBytes += 8 * words
	if p.wideBytes > maxWideBytes {
		p.report(pos, "the wide integer and vector constants of this module stand for more than %d MiB",
			maxWideBytes>>20)
		panic(stopParsing{})
	}
}

// An integerCache holds recent integers as interfaces, since making one takes an allocation.
type integerCache [251]Constant

// box works on a nil cache too.
func (cache *integerCache) box(c ConstInt) Constant {
	if cache == nil {
		return c
	}
	slot := &cache[(c.low+c.typ.count*c.typ.count)%uint64(len(cache))]
	if cached, _ := (*slot).(ConstInt); cached != c {
		*slot = c
	}
	return *slot
}

// integer wraps a literal to the width of its type, as LLVM does.
func (p *parser) integer(pos Pos, text string, t *Type) Constant {
	if t.Bits() <= 64 {
		if small, err := strconv.ParseInt(text, 10, 64); err == nil {
			return p.integers.box(NewInt(t, small))
		}
	}
	p.countWideConstant(pos, t)
	digits, base := text, 10
	if isPrefixedHex(text) {
		digits, base = text[3:], 16
	}
	value, ok := new(big.Int).SetString(digits, base)
	if !ok {
		return p.reportMistyped(pos, t, "'%s' is not a number", shorten(text))
	}
	if text[0] == 's' && value.Sign() > 0 { // the highest bit that is set is the sign
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), uint(value.BitLen())))
	}
	return NewBigInt(t, value)
}

// floatFormat returns the format of a floating-point type; for ppc_fp128, that of its leading double.
func floatFormat(t *Type) softfloat.Format {
	switch t {
	case Half:
		return softfloat.Half
	case BFloat:
		return softfloat.BFloat
	case Float:
		return softfloat.Single
	case X86FP80:
		return softfloat.X87
	case FP128:
		return softfloat.Quad
	}
	return softfloat.Double
}

func floatConstant(t *Type, x softfloat.Float) ConstFloat { return NewFloatBits(t, x.Low, x.High) }

func parseFloat(text string, t *Type) (ConstFloat, bool) {
	format := floatFormat(t)
	magnitude, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	switch {
	case strings.HasPrefix(text, "f0x"):
		bits, ok := new(big.Int).SetString(text[3:], 16)
		if !ok || bits.Sign() < 0 || bits.BitLen() > t.Bits() {
			return ConstFloat{}, false
		}
		return floatFromBits(t, bits), true
	case strings.HasPrefix(text, "0x") && !strings.ContainsAny(text, ".pP"):
		return parseFloatEncoding(text[2:], t)
	case magnitude == "inf":
		return floatConstant(t, softfloat.Inf(format, negative)), true
	case strings.Contains(magnitude, "nan"):
		return parseNaN(magnitude, negative, t)
	}
	x, err := softfloat.Parse(format, text)
	return floatConstant(t, x), !errors.Is(err, softfloat.ErrSyntax)
}

func floatFromBits(t *Type, bits *big.Int) ConstFloat {
	low := new(big.Int).And(bits, new(big.Int).SetUint64(math.MaxUint64))
	return NewFloatBits(t, low.Uint64(), new(big.Int).Rsh(bits, 64).Uint64())
}

var floatTypeByLetter = map[byte]*Type{'H': Half, 'R': BFloat, 'K': X86FP80, 'L': FP128, 'M': PPCFP128}

// parseFloatEncoding reads the digits after 0x: the bits of the type that a letter names, or else of a double.
func parseFloatEncoding(digits string, t *Type) (ConstFloat, bool) {
	if digits == "" {
		return ConstFloat{}, false
	}
	named := floatTypeByLetter[digits[0]]
	if named == nil {
		bits, err := strconv.ParseUint(digits, 16, 64)
		return fromDoubleBits(bits, t), err == nil
	}
	bits, ok := new(big.Int).SetString(digits[1:], 16)
	if !ok || named != t || bits.Sign() < 0 || bits.BitLen() > t.Bits() {
		return ConstFloat{}, false
	}
	c := floatFromBits(t, bits)
	if t.Bits() == 128 { // the low word is written first
		c.low, c.high = c.high, c.low
	}
	return c, true
}

// fromDoubleBits converts the double that spells a constant. A signalling NaN stays one.
func fromDoubleBits(bits uint64, t *Type) ConstFloat {
	double := softfloat.Float{Format: softfloat.Double, Low: bits}
	if floatFormat(t) == softfloat.Double {
		return floatConstant(t, double)
	}
	c := floatConstant(t, double.Convert(floatFormat(t)))
	// Convert has made it quiet. Undo that, unless no payload would be left, which is an infinity.
	const quietBit = 1 << 22
	if t == Float && double.Class() == softfloat.SignalingNaN && c.low&(quietBit-1) != 0 {
		c.low &^= quietBit
	}
	return c
}

// parseNaN reads qnan, nan(payload) or snan(payload).
func parseNaN(text string, negative bool, t *Type) (ConstFloat, bool) {
	word, digits, hasPayload := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	if word != "qnan" && word != "nan" && word != "snan" {
		return ConstFloat{}, false
	}
	payload := new(big.Int)
	if hasPayload {
		if _, ok := payload.SetString(digits, 0); !ok {
			return ConstFloat{}, false
		}
	}
	quietBit := quietBitOf(floatFormat(t))
	fits := payload.Sign() >= 0 && payload.Cmp(quietBit) < 0
	isInfinity := word == "snan" && payload.Sign() == 0
	if !fits || isInfinity {
		return ConstFloat{}, false
	}
	if word != "snan" {
		payload.Or(payload, quietBit)
	}
	c := floatFromBits(t, payload)
	infinity := softfloat.Inf(floatFormat(t), negative)
	return NewFloatBits(t, c.low|infinity.Low, c.high|infinity.High), true
}

// quietBitOf returns the bit that makes a NaN quiet: the one in which the default NaN differs from infinity.
func quietBitOf(format softfloat.Format) *big.Int {
	quiet, infinity := softfloat.NaN(format), softfloat.Inf(format, false)
	bit := new(big.Int).SetUint64(quiet.High ^ infinity.High)
	bit.Lsh(bit, 64)
	return bit.Or(bit, new(big.Int).SetUint64(quiet.Low^infinity.Low))
}
