package ir

import (
	"math"
	"math/big"
	"strconv"
)

// Describe returns a value as it is written in an operand, without its type: %sum, @main or 42.
func Describe(v Value) string {
	var p printer
	p.value(v)
	return p.out.String()
}

// operand writes a value after its type.
func (p *printer) operand(v Value) {
	p.typ(v.Type())
	p.write(" ")
	p.value(v)
}

func (p *printer) value(v Value) {
	switch v := v.(type) {
	case Global:
		p.name("@", v.Name(), v)
	case definedValue:
		p.name("%", v.defined().name, v)
	case ConstInt:
		p.write(formatInt(v))
	case ConstFloat:
		p.float(v)
	case ConstString:
		p.write("c", quote(v.text))
	case Zero:
		p.write(zeroWord(v.typ))
	case Undefined:
		if v.poison {
			p.write("poison")
		} else {
			p.write("undef")
		}
	case BlockAddress:
		p.valueAfter("blockaddress(", v.block.function)
		p.valueAfter(", ", v.block)
		p.write(")")
	case *Composite:
		if current := p.whole.inCurrentSyntax(v); current != Value(v) {
			p.value(current)
		} else {
			p.composite(v)
		}
	case *InlineAsm:
		p.write("asm ")
		for _, keyword := range v.Keywords {
			p.write(keyword, " ")
		}
		p.write(quote(v.Template), ", ", quote(v.Constraints))
	case MetadataOperand:
		p.metadata(v.Metadata)
	}
}

func zeroWord(t *Type) string {
	switch t.kind {
	case PointerKind:
		return "null"
	case TokenKind:
		return "none"
	}
	return "zeroinitializer"
}

func formatInt(c ConstInt) string {
	switch {
	case c.typ == I1:
		return strconv.FormatBool(c.low != 0)
	case c.typ.Bits() <= 64:
		return strconv.FormatInt(c.Int64(), 10)
	}
	return c.signed().String()
}

// signed returns the value, read as two's complement.
func (c ConstInt) signed() *big.Int {
	value := c.Big()
	if bits := c.typ.Bits(); value.Bit(bits-1) == 1 {
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
	}
	return value
}

func (p *printer) float(c ConstFloat) {
	switch c.typ {
	case Half:
		p.printf("0xH%04X", c.low)
	case BFloat:
		p.printf("0xR%04X", c.low)
	case Float:
		p.double(widenFloat(uint32(c.low)))
	case Double:
		p.double(c.low)
	case X86FP80:
		p.printf("0xK%04X%016X", c.high, c.low)
	case FP128:
		p.printf("0xL%016X%016X", c.low, c.high)
	default:
		p.printf("0xM%016X%016X", c.low, c.high)
	}
}

// double writes a short decimal if that is exact, and otherwise the bits.
func (p *printer) double(bits uint64) {
	x := math.Float64frombits(bits)
	decimal := strconv.FormatFloat(x, 'e', 6, 64)
	if back, err := strconv.ParseFloat(decimal, 64); err == nil && back == x && !math.IsInf(x, 0) {
		p.write(decimal)
		return
	}
	p.printf("0x%016X", bits)
}

// widenFloat returns the bits of the double that spells a float. A signalling NaN stays one.
func widenFloat(bits uint32) uint64 {
	if x := float64(math.Float32frombits(bits)); !math.IsNaN(x) {
		return math.Float64bits(x)
	}
	const floatFractionBits, doubleFractionBits = 23, 52
	sign := uint64(bits>>31) << 63
	payload := uint64(bits&(1<<floatFractionBits-1)) << (doubleFractionBits - floatFractionBits)
	return sign | 0x7FF<<doubleFractionBits | payload
}

func (p *printer) composite(c *Composite) {
	member := func(i int) { p.operand(c.operands[i]) }
	switch {
	case c.op != Aggregate:
		p.expression(c)
	case c.typ.kind == ArrayKind:
		p.list("[", len(c.operands), member, "]")
	case c.typ.kind == VectorKind:
		p.list("<", len(c.operands), member, ">")
	default:
		p.braced(c.typ.packed, len(c.operands), member)
	}
}

func (p *printer) expression(c *Composite) {
	p.write(c.op.String())
	p.flags(c.flags)
	if c.op == ICmp || c.op == FCmp {
		p.write(" ", c.predicate.String())
	}
	if c.inRange != "" {
		p.write(" inrange(", c.inRange, ")")
	}
	p.write(" (")
	if c.op == GetElementPtr {
		p.typ(c.elemType)
		p.write(", ")
	}
	p.list("", len(c.operands), func(i int) {
		if c.isMemberIndex(i) {
			p.value(c.operands[i])
		} else {
			p.operand(c.operands[i])
		}
	}, "")
	if c.op.IsCast() {
		p.write(" to ")
		p.typ(c.typ)
	}
	p.write(")")
}

func (p *printer) flags(flags Flags) {
	for _, word := range flagWords {
		if flags&word.flags == word.flags {
			p.write(" ", word.text)
			flags &^= word.flags
		}
	}
}
