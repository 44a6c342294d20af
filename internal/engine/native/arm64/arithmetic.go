package arm64

import "github.com/irrun/irrun/internal/engine/native/isa"

// The operations on registers of 32 bits.
const (
	add       word = 0x0b000000
	sub       word = 0x4b000000
	setsFlags word = 1 << 29 // of those two
	and       word = 0x0a000000
	orr       word = 0x2a000000
	eor       word = 0x4a000000
	ands      word = 0x6a000000
	mul       word = 0x1b007c00
	udiv      word = 0x1ac00800
	sdiv      word = 0x1ac00c00
	clz       word = 0x5ac01000
	sbfm      word = 0x13000000
	ubfm      word = 0x53000000
)

// These have only their wide form.
const (
	umulh word = 0x9bc07c00
	smulh word = 0x9b407c00
	smull word = 0x9b207c00
)

var opcodes = [...]word{
	isa.Add: add, isa.Sub: sub, isa.Mul: mul, isa.And: and, isa.Or: orr, isa.Xor: eor,
	isa.ShiftLeft: 0x1ac02000, isa.ShiftRight: 0x1ac02400, isa.ShiftSigned: 0x1ac02800,
	isa.MulHigh: umulh, isa.MulHighSigned: smulh,
	isa.Div: udiv, isa.Rem: udiv, isa.DivSigned: sdiv, isa.RemSigned: sdiv,
	isa.FAdd: 0x1e202800, isa.FSub: 0x1e203800, isa.FMul: 0x1e200800, isa.FDiv: 0x1e201800,
}

func (e *encoder) integer(in *isa.Instr) {
	to := regOf(in.To.Reg)
	switch in.Op {
	case isa.Extend:
		e.extend(to, in.A, in.Size)
	case isa.Sum:
		e.sum(to, in)
	case isa.Locate:
		e.offset(8, to, frame, 0)
	case isa.Add, isa.Sub:
		op := opcodes[in.Op]
		if in.Cond != isa.Never {
			op |= setsFlags
		}
		e.additive(op, in.Size, to, in.A, in.B)
		e.branch(in.Cond, in.Label)
	case isa.And, isa.Or, isa.Xor:
		e.logical(opcodes[in.Op], in.Size, to, in.A, in.B)
	case isa.SwapBytes, isa.CountOnes, isa.LeadingZeros, isa.TrailingZeros:
		e.unary(to, in)
	default:
		e.binary(to, in)
	}
}

func (e *encoder) extend(to reg, from isa.Operand, size uint8) {
	if from.Kind == isa.IsMemory && from.Size >= size {
		from.Size = size
		e.access(ldrs, to, from)
	} else {
		e.bitfield(sbfm, 8, to, e.source(from, ownA), 0, 8*size-1)
	}
}

func (e *encoder) sum(to reg, in *isa.Instr) {
	var sum reg
	switch {
	case in.A.Kind == isa.IsAbsent && in.B.Kind == isa.IsAbsent:
		e.loadConstant(to, unsigned(in.Number, in.Size))
		return
	case in.B.Kind == isa.IsAbsent:
		sum = regOf(in.A.Reg)
	default:
		base := zero
		if in.A.Kind == isa.IsRegister {
			base = regOf(in.A.Reg)
		}
		e.emit(add|wide(in.Size)|scaled(in.Scale), to, base, regOf(in.B.Reg))
		if sum = to; in.Number == 0 {
			return
		}
	}
	e.offset(in.Size, to, sum, in.Number)
}

func (e *encoder) additive(op word, size uint8, to reg, a, b isa.Operand) {
	first := e.source(a, ownA)
	if whole, fits := withImmediate(op|wide(size), signed(b.Value, size)); b.Kind == isa.IsConstant && fits {
		e.emit(whole, to, first, 0)
	} else {
		e.emit(op|wide(size), to, first, e.source(b, ownB))
	}
}

func (e *encoder) logical(op word, size uint8, to reg, a, b isa.Operand) {
	first := e.source(a, ownA)
	if b.Kind == isa.IsConstant {
		if whole, fits := withBitmask(op, size, b.Value); fits {
			e.emit(whole, to, first, 0)
			return
		}
	}
	e.emit(op|wide(size), to, first, e.source(b, ownB))
}

func (e *encoder) unary(to reg, in *isa.Instr) {
	const rbit, rev32, rev64, cnt, addv word = 0x5ac00000, 0x5ac00800, 0xdac00c00, 0x0e205800, 0x0e31b800
	a := e.source(in.A, ownA)
	switch in.Op {
	case isa.SwapBytes:
		e.emit([...]word{4: rev32, 8: rev64}[in.Size], to, a, 0)
	case isa.LeadingZeros:
		e.emit(clz|wide(in.Size), to, a, 0)
	case isa.TrailingZeros:
		e.emit(rbit|wide(in.Size), to, a, 0)
		e.emit(clz|wide(in.Size), to, to, 0)
	default: // only NEON counts ones, and by the byte
		const fmovToSingle word = 0x1e270000
		e.emit([...]word{4: fmovToSingle, 8: fmovToFloat}[in.Size], ownFloatA, a, 0)
		e.emit(cnt, ownFloatA, ownFloatA, 0)
		e.emit(addv, ownFloatA, ownFloatA, 0)
		e.emit(fmovFromFloat, to, ownFloatA, 0)
	}
}

func (e *encoder) binary(to reg, in *isa.Instr) {
	a := e.source(in.A, ownA)
	if isShift := in.Op >= isa.RotateLeft && in.Op <= isa.ShiftSigned; isShift && in.B.Kind == isa.IsConstant {
		e.shiftByConstant(in.Op, in.Size, to, a, uint8(in.B.Value))
		return
	}
	switch b := e.source(in.B, ownB); {
	case in.Op == isa.Rem || in.Op == isa.RemSigned:
		const msub word = 0x1b008000
		e.emit(opcodes[in.Op]|wide(in.Size), link, a, b)
		e.emit(msub|wide(in.Size)|word(a)<<10, to, link, b)
	case in.Cond == isa.Overflow:
		e.multiplyExactly(in.Size, to, a, b)
		e.branch(isa.NotEqual, in.Label)
	default:
		e.emit(opcodes[in.Op]|wide(in.Size), to, a, b)
	}
}

// multiplyExactly sets Equal if the upper half of the product only repeats the sign of the lower.
func (e *encoder) multiplyExactly(size uint8, to, a, b reg) {
	const signExtended32, signOnly word = 0x0020c000, 0x0080fc00 // the last register with sxtw, and with asr 63
	compare := sub | setsFlags | wide(8)
	if size == 4 {
		e.emit(smull, link, a, b)
		e.copy(4, to, link)
		e.emit(compare|signExtended32, zero, link, link)
	} else {
		e.emit(smulh, link, a, b)
		e.emit(mul|wide(8), to, a, b)
		e.emit(compare|signOnly, zero, link, to)
	}
}

func (e *encoder) shiftByConstant(op isa.Op, size uint8, to, from reg, count uint8) {
	const extr word = 0x13800000
	top := 8*size - 1
	switch count &= top; op {
	case isa.RotateLeft:
		e.bitfield(extr, size, to, from, uint8(from), -count&top) // it has a register in place of the rotation
	case isa.ShiftLeft:
		e.bitfield(ubfm, size, to, from, -count&top, top-count)
	case isa.ShiftRight:
		e.bitfield(ubfm, size, to, from, count, top)
	default:
		e.bitfield(sbfm, size, to, from, count, top)
	}
}

// bitfield takes the bits up to the last, and rotates them to the right.
func (e *encoder) bitfield(op word, size uint8, to, from reg, rotation, last uint8) {
	e.emit(op|wide(size)|word(size/8)<<22|word(rotation)<<16|word(last)<<10, to, from, 0)
}

// precision returns the bit that makes a float instruction work on doubles.
func precision(size uint8) word { return word(size/8) << 22 }

func (e *encoder) float(in *isa.Instr) {
	const scvtf, fcvtzs, fsqrt, narrow, widen word = 0x9e220000, 0x9e780000, 0x1e21c000, 0x1e624000, 0x1e22c000
	const andVectors, eorVectors word = 0x0e201c00, 0x2e201c00
	to := regOf(in.To.Reg)
	if in.Op == isa.FromInt {
		e.emit(scvtf|precision(in.Size), to, e.source(in.A, ownA), 0)
		return
	}
	switch a := e.floatSource(in.A, ownFloatA); in.Op {
	case isa.ToInt:
		e.emit(fcvtzs, to, a, 0)
	case isa.FSqrt:
		e.emit(fsqrt|precision(in.Size), to, a, 0)
	case isa.FConvert:
		e.emit([...]word{4: narrow, 8: widen}[in.Size], to, a, 0)
	case isa.And:
		e.emit(andVectors, to, a, e.floatSource(in.B, ownFloatB))
	case isa.Xor:
		e.emit(eorVectors, to, a, e.floatSource(in.B, ownFloatB))
	default:
		e.emit(opcodes[in.Op]|precision(in.Size), to, a, e.floatSource(in.B, ownFloatB))
	}
}
