package amd64

import (
	"math"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// An alu is one of the operations that share their forms. Its number extends the opcode of the immediate ones.
type alu = reg

const (
	add alu = 0
	or  alu = 1
	and alu = 4
	sub alu = 5
	xor alu = 6
	cmp alu = 7
)

// The extensions of opcode F7, and those of the shifts.
const (
	mul, imul, div, idiv reg = 4, 5, 6, 7
	rol, shl, shr, sar   reg = 0, 4, 5, 7
)

var extensions = map[isa.Op]reg{
	isa.Add: add, isa.Sub: sub, isa.And: and, isa.Or: or, isa.Xor: xor,
	isa.RotateLeft: rol, isa.ShiftLeft: shl, isa.ShiftRight: shr, isa.ShiftSigned: sar,
	isa.MulHigh: mul, isa.MulHighSigned: imul, isa.Div: div, isa.Rem: div, isa.DivSigned: idiv, isa.RemSigned: idiv,
}

func (e *encoder) integer(in *isa.Instr) {
	to := regOf(in.To.Reg)
	switch in.Op {
	case isa.Extend:
		e.extend(to, in.A, in.Size)
	case isa.Sum:
		e.sum(to, in)
	case isa.Locate:
		e.modRM(movStore, 8, frame, direct(to))
	case isa.Add, isa.Sub, isa.Mul, isa.And, isa.Or, isa.Xor:
		ordered := *in
		if in.B == in.To && in.Op != isa.Sub {
			ordered.A, ordered.B = in.B, in.A
		}
		if !e.shortcut(to, &ordered) {
			e.binary(to, ordered)
		}
		e.branch(in.Cond, in.Label)
	case isa.RotateLeft, isa.ShiftLeft, isa.ShiftRight, isa.ShiftSigned:
		e.shift(to, in)
	case isa.SwapBytes:
		e.load(to, in.A, in.Size)
		e.bytes(0x40|in.Size&8|byte(to>>3), 0x0f, 0xc8|byte(to&7))
	case isa.CountOnes:
		e.modRM(0xf30fb8, in.Size, to, e.source(in.A, in.Size))
	case isa.LeadingZeros, isa.TrailingZeros:
		e.countZeros(to, in)
	default:
		e.throughAccumulator(to, in)
	}
}

func (e *encoder) extend(to reg, from isa.Operand, size uint8) {
	const movsx8, movsx16, movsxd opcode = 0x0fbe, 0x0fbf, 0x63
	e.modRM([...]opcode{1: movsx8, 2: movsx16, 4: movsxd}[size], 8, to, e.source(from, size))
}

func (e *encoder) sum(to reg, in *isa.Instr) {
	address := at(noIndex, in.Number)
	if in.Size == 4 {
		address.displacement = int64(int32(in.Number))
	}
	if in.A.Kind == isa.IsRegister {
		address.base = regOf(in.A.Reg)
	}
	if in.B.Kind == isa.IsRegister {
		address.index, address.scale = regOf(in.B.Reg), in.Scale
	}
	if !isa.Fits32(address.displacement) || address.base == noIndex && address.index == noIndex {
		e.loadConstant(own, address.displacement)
		if address.base != noIndex {
			// An add would change the flags.
			e.modRM(lea, 8, own, rm{isMemory: true, base: own, index: address.base, scale: 1})
		}
		address.base, address.displacement = own, 0
	}
	if address.index == noIndex && address.displacement == 0 {
		e.modRM(movLoad, in.Size, to, direct(address.base))
	} else {
		e.modRM(lea, in.Size, to, address)
	}
}

// shortcut emits an instruction that needs no copy of its first operand, or returns false if there is none.
func (e *encoder) shortcut(to reg, in *isa.Instr) bool {
	value, isImmediate := immediate(in.B, in.Size)
	isPlain := in.Cond == isa.Never && in.A.IsInteger() && in.A != in.To
	switch {
	case in.Op == isa.Mul && isImmediate:
		e.modRM(0x69, in.Size, to, e.source(in.A, in.Size))
		e.long(value)
	case in.Op == isa.Add && isPlain && isImmediate:
		e.modRM(lea, in.Size, to, at(regOf(in.A.Reg), value))
	case in.Op == isa.Add && isPlain && in.B.IsInteger():
		e.sum(to, &isa.Instr{Size: in.Size, A: in.A, B: in.B, Scale: 1})
	case in.Op == isa.And && in.B == isa.Constant(math.MaxUint8):
		e.modRM(movzx8, 1, to, e.source(in.A, 1))
	case in.Op == isa.And && in.B == isa.Constant(math.MaxUint16):
		e.modRM(movzx16, 4, to, e.source(in.A, 2))
	case in.Op == isa.And && in.B == isa.Constant(math.MaxUint32):
		e.modRM(movLoad, 4, to, e.source(in.A, 4))
	default:
		return false
	}
	return true
}

func (e *encoder) binary(to reg, in isa.Instr) {
	if in.Op == isa.And && in.B.Kind == isa.IsConstant && in.B.Value>>32 == 0 {
		in.Size = 4
	}
	var operand rm
	value, isImmediate := immediate(in.B, in.Size)
	switch {
	case in.A != in.To && in.B == in.To: // only a subtraction, which cannot be turned round
		e.load(own, in.A, in.Size)
		e.modRM(opcode(extensions[in.Op])<<3|3, in.Size, own, direct(to))
		e.modRM(movLoad, 8, to, direct(own))
		return
	case in.A != in.To && in.B.Mentions(in.To.Reg):
		e.load(own, in.B, 8)
		e.load(to, in.A, in.Size)
		operand = direct(own)
	default:
		if in.A != in.To {
			e.load(to, in.A, in.Size)
		}
		if !isImmediate {
			operand = e.source(in.B, in.Size)
		}
	}
	switch {
	case in.Op == isa.Mul:
		e.modRM(0x0faf, in.Size, to, operand)
	case isImmediate:
		e.withImmediate(extensions[in.Op], in.Size, direct(to), value)
	default:
		e.modRM(opcode(extensions[in.Op])<<3|3, in.Size, to, operand)
	}
}

func (e *encoder) withImmediate(op alu, size uint8, operand rm, value int64) {
	switch {
	case size == 1:
		e.modRM(0x80, size, op, operand)
		e.bytes(byte(value))
	case fits8(value):
		e.modRM(0x83, size, op, operand)
		e.bytes(byte(value))
	case size == 2:
		e.modRM(0x81, size, op, operand)
		e.bytes(byte(value), byte(value>>8))
	default:
		e.modRM(0x81, size, op, operand)
		e.long(value)
	}
}

func (e *encoder) shift(to reg, in *isa.Instr) {
	if in.B.Kind == isa.IsConstant {
		count := in.B.Value & int64(8*in.Size-1)
		if in.A != in.To || count == 0 {
			e.modRM(movLoad, in.Size, to, e.source(in.A, in.Size))
		}
		e.shiftBy(extensions[in.Op], in.Size, to, count)
		return
	}
	e.load(rax, in.A, in.Size)
	e.load(rcx, in.B, 4)
	e.modRM(0xd3, in.Size, extensions[in.Op], direct(rax))
	e.modRM(movLoad, in.Size, to, direct(rax))
}

func (e *encoder) shiftBy(op reg, size uint8, operand reg, count int64) {
	e.modRM(0xc1, size, op, direct(operand))
	e.bytes(byte(count))
}

// countZeros uses bsr and bsf, which leave their result undefined for zero.
func (e *encoder) countZeros(to reg, in *isa.Instr) {
	const bsf, bsr opcode = 0x0fbc, 0x0fbd
	width := 8 * int64(in.Size)
	op, ofZero := bsf, width
	if in.Op == isa.LeadingZeros {
		op, ofZero = bsr, 2*width-1
	}
	e.modRM(op, in.Size, to, e.source(in.A, in.Size))
	e.loadConstant(own, ofZero)
	e.modRM(cmovcc|opcode(codeEqual), 4, to, direct(own))
	if in.Op == isa.LeadingZeros {
		e.withImmediate(xor, 4, direct(to), width-1)
	}
}

// throughAccumulator serves the operations that work on rdx and rax.
func (e *encoder) throughAccumulator(to reg, in *isa.Instr) {
	e.load(rax, in.A, in.Size)
	e.load(rcx, in.B, in.Size)
	switch extensions[in.Op] {
	case div:
		e.modRM(opcode(xor)<<3|3, 4, rdx, direct(rdx))
	case idiv:
		e.bytes(0x40|in.Size&8, 0x99) // cdq or cqo
	}
	e.modRM(0xf7, in.Size, extensions[in.Op], direct(rcx))
	if in.Op == isa.Div || in.Op == isa.DivSigned {
		e.modRM(movLoad, 8, to, direct(rax))
	} else {
		e.modRM(movLoad, 8, to, direct(rdx))
	}
}

var floatOpcodes = map[isa.Op]opcode{
	isa.FAdd: 0x0f58, isa.FMul: 0x0f59, isa.FSub: 0x0f5c, isa.FDiv: 0x0f5e, isa.FSqrt: 0x0f51, isa.FConvert: 0x0f5a,
	isa.FromInt: 0x0f2a, isa.ToInt: 0x0f2c, isa.And: 0x0f54, isa.Xor: xorps,
}

const xorps opcode = 0x0f57

// scalar returns the form of an operation for one float, or for one double.
func scalar(op isa.Op, size uint8) opcode {
	if size == 4 {
		return 0xf30000 | floatOpcodes[op]
	}
	return 0xf20000 | floatOpcodes[op]
}

func (e *encoder) floatSource(o isa.Operand) rm {
	if o.Kind == isa.IsConstant {
		return e.literal(o.Value)
	}
	return e.place(o)
}

func (e *encoder) float(in *isa.Instr) {
	to := regOf(in.To.Reg)
	switch in.Op {
	case isa.ToInt:
		e.modRM(scalar(in.Op, 8), 8, to, e.floatSource(in.A))
	case isa.FromInt: // each conversion keeps the rest of its register, so that is cleared
		operand := e.source(in.A, 8)
		e.modRM(xorps, 4, to, direct(to))
		e.modRM(scalar(in.Op, in.Size), 8, to, operand)
	case isa.FSqrt, isa.FConvert:
		operandSize := in.Size
		if in.Op == isa.FConvert {
			operandSize = 4 + 8 - in.Size
		}
		e.modRM(xorps, 4, ownFloat, direct(ownFloat))
		e.modRM(scalar(in.Op, operandSize), 4, ownFloat, e.floatSource(in.A))
		e.modRM(movaps, 4, to, direct(ownFloat))
	case isa.And, isa.Xor:
		e.loadFloat(ownFloat, in.B)
		e.loadFloat(to, in.A)
		e.modRM(floatOpcodes[in.Op], 4, to, direct(ownFloat))
	default:
		operand := e.floatSource(in.B)
		if in.B == in.To && in.A != in.To { // the order decides which of two NaNs is the result
			e.loadFloat(ownFloat, in.B)
			operand = direct(ownFloat)
		}
		e.loadFloat(to, in.A)
		e.modRM(scalar(in.Op, in.Size), 4, to, operand)
	}
}
