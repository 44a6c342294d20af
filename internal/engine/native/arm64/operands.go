package arm64

import (
	"math/bits"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// The loads and stores, without their size and their address.
const (
	str     word = 0x38000000
	ldr     word = 0x38400000
	ldrs    word = 0x38800000 // extends the sign
	ofFloat word = 1 << 26
)

// The moves of 64 bits that involve a float register.
const (
	fmov          word = 0x1e604000
	fmovToFloat   word = 0x9e670000
	fmovFromFloat word = 0x9e660000
)

var bases = [...]reg{
	isa.Frame: frame, isa.FrameTags: frameTags, isa.InContext: context,
	isa.Space: space, isa.Bounds: bounds, isa.PageUses: pageUses, isa.Cells: cells,
}

// baseOf returns the register that has an area's address. One that is seldom used is loaded into link.
func (e *encoder) baseOf(area isa.Area) reg {
	if int(area) < len(bases) {
		return bases[area]
	}
	e.access(ldr, link, isa.BaseField(area))
	return link
}

// scaled returns the field that multiplies an instruction's last register.
func scaled(by uint8) word { return word(bits.TrailingZeros8(by)) << 10 }

// access loads or stores a register. It may overwrite link and ownB first.
func (e *encoder) access(op word, r reg, o isa.Operand) {
	base := e.baseOf(o.Area)
	switch {
	case o.Reg == isa.NoReg:
	case o.Value == 0 && (o.Scale == 1 || o.Scale == o.Size):
		e.accessIndexed(op, o.Size, r, base, regOf(o.Reg), o.Scale)
		return
	default:
		e.emit(add|wide(8)|scaled(o.Scale), link, base, regOf(o.Reg))
		base = link
	}
	e.accessAt(op, o.Size, r, base, o.Value)
}

func sized(op word, size uint8) word { return op | word(bits.TrailingZeros8(size)%4)<<30 }

// accessIndexed takes a scale of 1, or of the size.
func (e *encoder) accessIndexed(op word, size uint8, r, base, index reg, scale uint8) {
	const registerForm, isScaled = 0x00206800, 1 << 12
	if scale > 1 {
		op |= isScaled
	}
	e.emit(sized(op, size)|registerForm, r, base, index)
}

func (e *encoder) accessAt(op word, size uint8, r, base reg, offset int64) {
	const scaledForm = 1 << 24
	switch items := offset / int64(size); {
	case offset%int64(size) == 0 && uint64(items) < 1<<12:
		e.emit(sized(op, size)|scaledForm|word(items)<<10, r, base, 0)
	case uint64(offset) < 1<<8:
		e.emit(sized(op, size)|word(offset)<<12, r, base, 0)
	default:
		e.loadConstant(ownB, offset)
		e.accessIndexed(op, size, r, base, ownB, 1)
	}
}

func (e *encoder) move(to, from isa.Operand, size uint8) {
	switch {
	case to.IsFloat():
		e.loadFloat(regOf(to.Reg), from)
	case to.Kind == isa.IsMemory && from.IsFloat():
		e.access(str|ofFloat, regOf(from.Reg), to)
	case to.Kind == isa.IsMemory:
		e.access(str, e.sourceOrZero(from), to)
	case from.IsInteger():
		e.copy(size, regOf(to.Reg), regOf(from.Reg))
	default:
		e.load(regOf(to.Reg), from)
	}
}

func (e *encoder) copy(size uint8, to, from reg) {
	if to != from || size == 4 {
		e.emit(orr|wide(size), to, zero, from)
	}
}

// load takes what is not in an integer register.
func (e *encoder) load(to reg, from isa.Operand) {
	switch from.Kind {
	case isa.IsConstant:
		e.loadConstant(to, from.Value)
	case isa.IsMemory:
		e.access(ldr, to, from)
	default:
		e.emit(fmovFromFloat, to, regOf(from.Reg), 0)
	}
}

// source returns an operand in an integer register, which is the spare one unless it was in one.
// A load may overwrite ownB, so that is for the last operand.
func (e *encoder) source(o isa.Operand, spare reg) reg {
	switch {
	case o.IsInteger():
		return regOf(o.Reg)
	case o == isa.TagMaskField:
		return tagMask
	}
	e.load(spare, o)
	return spare
}

func (e *encoder) sourceOrZero(o isa.Operand) reg {
	if o == isa.Constant(0) {
		return zero
	}
	return e.source(o, ownA)
}

func (e *encoder) loadFloat(to reg, from isa.Operand) {
	const ldrLiteral word = 0x5c000000
	switch {
	case from.IsFloat():
		e.emit(fmov, to, regOf(from.Reg), 0)
	case from.Kind == isa.IsMemory:
		e.access(ldr|ofFloat, to, from)
	case from.Kind == isa.IsConstant && from.Value != 0 && !e.isLong:
		e.refer(ldrLiteral|word(to), within1MiB, e.literal(from.Value))
	default:
		e.emit(fmovToFloat, to, e.sourceOrZero(from), 0)
	}
}

func (e *encoder) floatSource(o isa.Operand, spare reg) reg {
	if o.IsFloat() {
		return regOf(o.Reg)
	}
	e.loadFloat(spare, o)
	return spare
}
