package amd64

import (
	"encoding/binary"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// An rm is what the ModRM byte calls "r/m": a register, memory, or a datum that follows the code.
type rm struct {
	isMemory, isDatum bool
	base, index       reg
	scale             uint8
	displacement      int64
	label             isa.Label
}

func direct(r reg) rm { return rm{base: r} }

func at(base reg, displacement int64) rm {
	return rm{isMemory: true, base: base, index: noIndex, displacement: displacement}
}

// An opcode has a mandatory prefix in its third byte, and the escape 0F in its second, if it has those.
type opcode uint32

func (e *encoder) bytes(some ...byte) { e.Bytes = append(e.Bytes, some...) }

func (e *encoder) long(value int64) {
	e.Bytes = binary.LittleEndian.AppendUint32(e.Bytes, uint32(value))
}

func fits8(value int64) bool { return value == int64(int8(value)) }

// modRM emits an instruction up to its immediate. Field is a register, or an extension of the opcode.
func (e *encoder) modRM(op opcode, size uint8, field reg, operand rm) {
	if size == 2 {
		e.bytes(0x66)
	}
	if prefix := byte(op >> 16); prefix != 0 {
		e.bytes(prefix)
	}
	rex := byte(field >> 3 << 2)
	if operand.base != noIndex {
		rex |= byte(operand.base >> 3)
	}
	if operand.isMemory && operand.index != noIndex {
		rex |= byte(operand.index >> 3 << 1)
	}
	if size == 8 {
		rex |= 8
	}
	if rex != 0 || size == 1 { // without it, the low bytes of rsi and rdi would mean dh and bh
		e.bytes(0x40 | rex)
	}
	if escape := byte(op >> 8); escape != 0 {
		e.bytes(escape)
	}
	if op&thirdByte != 0 {
		e.bytes(0x38)
	}
	e.bytes(byte(op))
	e.address(byte(field&7)<<3, operand)
}

// address emits the ModRM byte and what follows it. No instruction with a datum has an immediate.
func (e *encoder) address(field byte, operand rm) {
	const hasSIB, noBase = 4, 5
	switch {
	case operand.isDatum:
		e.bytes(field | noBase)
		e.distanceTo(operand.label)
		return
	case !operand.isMemory:
		e.bytes(0xc0 | field | byte(operand.base&7))
		return
	}
	base, mode := byte(operand.base&7), byte(0x80)
	switch {
	case operand.base == noIndex:
		base, mode = noBase, 0
	case operand.displacement == 0 && base != noBase:
		mode = 0
	case fits8(operand.displacement):
		mode = 0x40
	}
	switch {
	case operand.index != noIndex:
		e.bytes(mode|field|hasSIB, byte(bits.TrailingZeros8(operand.scale))<<6|byte(operand.index&7)<<3|base)
	case base == hasSIB:
		e.bytes(mode|field|hasSIB, hasSIB<<3|base)
	default:
		e.bytes(mode | field | base)
	}
	if mode == 0x40 {
		e.bytes(byte(operand.displacement))
	} else if mode == 0x80 || operand.base == noIndex {
		e.long(operand.displacement)
	}
}

func (e *encoder) distanceTo(label isa.Label) {
	e.jumps = append(e.jumps, reference{at: e.here(), origin: e.here() + 4, label: label})
	e.long(0)
}

// place returns where a register or memory is. For a far area it first loads the encoder's own register.
func (e *encoder) place(o isa.Operand) rm {
	if o.Kind == isa.IsRegister {
		return direct(regOf(o.Reg))
	}
	var found rm
	switch {
	case o.Area == isa.Frame:
		found = at(frame, o.Value)
	case o.Area == isa.FrameTags:
		found = at(frame, e.tagsDistance+o.Value)
	case o.Area.IsNear():
		found = at(space, isa.DistanceFromSpace[o.Area]+o.Value)
	default:
		e.load(own, isa.BaseField(o.Area), 8)
		found = at(own, o.Value)
	}
	if o.Reg != isa.NoReg {
		found.index, found.scale = regOf(o.Reg), o.Scale
	}
	return found
}

// source returns an integer operand as a register, or as memory that is wide enough.
func (e *encoder) source(o isa.Operand, size uint8) rm {
	if o.Kind == isa.IsConstant || o.Kind == isa.IsMemory && o.Size < size || o.IsFloat() {
		e.load(own, o, size)
		return direct(own)
	}
	return e.place(o)
}

// immediate returns a constant as the 32 bits that an operation of a size would sign-extend.
func immediate(o isa.Operand, size uint8) (value int64, ok bool) {
	if size < 8 {
		return o.Value << (64 - 8*size) >> (64 - 8*size), o.Kind == isa.IsConstant
	}
	return o.Value, o.Kind == isa.IsConstant && isa.Fits32(o.Value)
}

const (
	movStore8    opcode = 0x88
	movStore     opcode = 0x89
	movLoad      opcode = 0x8b
	movConstant8 opcode = 0xc6
	movConstant  opcode = 0xc7
	movzx8       opcode = 0x0fb6
	movzx16      opcode = 0x0fb7
	lea          opcode = 0x8d
	movToFloat   opcode = 0x660f6e // movd and movq
	movFromFloat opcode = 0x660f7e
	movaps       opcode = 0x0f28
	movqLoad     opcode = 0xf30f7e
	movqStore    opcode = 0x660fd6
)

func (e *encoder) move(to, from isa.Operand, size uint8) {
	switch {
	case to.IsFloat():
		e.loadFloat(regOf(to.Reg), from)
	case to.Kind == isa.IsRegister:
		e.load(regOf(to.Reg), from, size)
	default:
		e.store(to, from)
	}
}

// load leaves the flags alone, as all moves must.
func (e *encoder) load(to reg, from isa.Operand, size uint8) {
	switch {
	case from.Kind == isa.IsConstant:
		e.loadConstant(to, from.Value)
	case from.IsFloat():
		e.modRM(movFromFloat, size, regOf(from.Reg), direct(to))
	case from.Kind == isa.IsRegister:
		if regOf(from.Reg) != to || size == 4 {
			e.modRM(movLoad, size, to, e.place(from))
		}
	case from.Size == 1:
		e.modRM(movzx8, 4, to, e.place(from))
	case from.Size == 2:
		e.modRM(movzx16, 4, to, e.place(from))
	default:
		e.modRM(movLoad, from.Size, to, e.place(from))
	}
}

func (e *encoder) loadConstant(to reg, value int64) {
	switch {
	case value>>32 == 0:
		if to >= r8 {
			e.bytes(0x41)
		}
		e.bytes(0xb8 | byte(to&7))
		e.long(value)
	case isa.Fits32(value):
		e.modRM(movConstant, 8, 0, direct(to))
		e.long(value)
	default:
		e.bytes(0x48|byte(to>>3), 0xb8|byte(to&7))
		e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, uint64(value))
	}
}

func (e *encoder) store(to, from isa.Operand) {
	value, isImmediate := immediate(from, to.Size)
	switch {
	case isImmediate && to.Size == 1:
		e.modRM(movConstant8, 4, 0, e.place(to))
		e.bytes(byte(value))
	case isImmediate && to.Size == 2:
		e.modRM(movConstant, 2, 0, e.place(to))
		e.bytes(byte(value), byte(value>>8))
	case isImmediate:
		e.modRM(movConstant, to.Size, 0, e.place(to))
		e.long(value)
	case from.IsFloat() && to.Size == 8:
		e.modRM(movqStore, 4, regOf(from.Reg), e.place(to))
	case from.IsFloat() && to.Size == 4:
		e.modRM(movFromFloat, 4, regOf(from.Reg), e.place(to))
	case to.Size == 1:
		e.modRM(movStore8, 1, e.register(from), e.place(to))
	default:
		e.modRM(movStore, to.Size, e.register(from), e.place(to))
	}
}

// register returns an operand in an integer register, which is the encoder's own unless it was in one.
func (e *encoder) register(o isa.Operand) reg {
	if o.IsInteger() {
		return regOf(o.Reg)
	}
	e.load(own, o, 8)
	return own
}

func (e *encoder) loadFloat(to reg, from isa.Operand) {
	switch {
	case from.IsFloat():
		if regOf(from.Reg) != to {
			e.modRM(movaps, 4, to, e.place(from))
		}
	case from.Kind == isa.IsConstant:
		e.modRM(movqLoad, 4, to, e.literal(from.Value))
	case from.Kind == isa.IsMemory && from.Size == 8:
		e.modRM(movqLoad, 4, to, e.place(from))
	case from.Kind == isa.IsMemory && from.Size == 4:
		e.modRM(movToFloat, 4, to, e.place(from))
	default:
		e.modRM(movToFloat, 8, to, direct(e.register(from)))
	}
}

func (e *encoder) literal(value int64) rm {
	label, exists := e.literals[value]
	if !exists {
		label = e.newLabel()
		e.literals[value], e.data = label, append(e.data, datum{label: label, bits: value})
	}
	return rm{isDatum: true, label: label}
}
