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
	switch isInteger := isIntegerLiteral(text); {
	case isInteger && t.kind == IntKind:
		return p.integer(pos, text, t)
	case isInteger && t.kind == FloatKind:
		return p.misfit(pos, t, "%s is an integer, but %v is expected here; write %[1]s.0", shorten(text), t)
	case isInteger && t.kind == PointerKind:
		return p.misfit(pos, t, "%s is an integer, but %v is expected here; write null, or use inttoptr", shorten(text), t)
	case isInteger:
		return p.misfit(pos, t, "%s is an integer, but %v is expected here", shorten(text), t)
	case t.kind == IntKind && strings.HasPrefix(text, "0x"):
		return p.misfit(pos, t, "%s is a floating-point number, but %v is expected here; write u%[1]s", shorten(text), t)
	case t.kind != FloatKind:
		return p.misfit(pos, t, "expected a constant of type %v, but found '%s'", t, shorten(text))
	}
	if c, ok := parseFloat(text, t); ok {
		p.noteFloat(pos, text, c)
		return c
	}
	return p.misfit(pos, t, "'%s' is not a number of type %v", shorten(text), t)
}

// countWide notes a constant that may take far more room, and time to evaluate, than its text does.
func (p *parser) countWide(pos Pos, t *Type) {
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
	if p.wideBytes += 8 * words; p.wideBytes > maxWideBytes {
		p.report(pos, "the wide integer and vector constants of this module stand for more than %d MiB", maxWideBytes>>20)
		panic(stopParsing{})
	}
}

// integer wraps a literal to the width of its type, as LLVM does.
func (p *parser) integer(pos Pos, text string, t *Type) Constant {
	if t.Bits() <= 64 {
		if small, err := strconv.ParseInt(text, 10, 64); err == nil {
			return NewInt(t, small)
		}
	}
	p.countWide(pos, t)
	digits, base := text, 10
	if isPrefixedHex(text) {
		digits, base = text[3:], 16
	}
	value, ok := new(big.Int).SetString(digits, base)
	if !ok {
		return p.misfit(pos, t, "'%s' is not a number", shorten(text))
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
	if t == Float && double.Class() == softfloat.SignalingNaN && c.low&(1<<22-1) != 0 {
		c.low &^= 1 << 22
	}
	return c
}

// parseNaN reads qnan, nan(payload) or snan(payload).
func parseNaN(text string, negative bool, t *Type) (ConstFloat, bool) {
	word, digits, hasPayload := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	payload, ok := new(big.Int), word == "qnan" || word == "nan" || word == "snan"
	if hasPayload && ok {
		_, ok = payload.SetString(digits, 0)
	}
	quiet, infinity := softfloat.NaN(floatFormat(t)), softfloat.Inf(floatFormat(t), false)
	quietBit := ConstInt{low: quiet.Low ^ infinity.Low}.Big()
	if quietBit.Sign() == 0 {
		quietBit.Lsh(new(big.Int).SetUint64(quiet.High^infinity.High), 64)
	}
	if !ok || payload.Sign() < 0 || payload.Cmp(quietBit) >= 0 || word == "snan" && payload.Sign() == 0 {
		return ConstFloat{}, false
	}
	if word != "snan" {
		payload.Or(payload, quietBit)
	}
	c, base := floatFromBits(t, payload), softfloat.Inf(floatFormat(t), negative)
	return NewFloatBits(t, c.low|base.Low, c.high|base.High), true
}
