package arm64

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A code is the processor's number for a condition. Its lowest bit negates it.
type code word

const (
	eq code = iota
	ne
	hs
	lo
	mi
	pl
	vs
	vc
	hi
	ls
	ge
	lt
	gt
	le
)

// codes has the codes of each condition, which holds if any of them does.
var codes = [isa.NumConds][]code{
	isa.Equal: {eq}, isa.NotEqual: {ne},
	isa.Below: {lo}, isa.AboveEqual: {hs}, isa.Above: {hi}, isa.BelowEqual: {ls},
	isa.Less: {lt}, isa.GreaterEqual: {ge}, isa.Greater: {gt}, isa.LessEqual: {le},
	isa.Overflow: {vs}, isa.NoOverflow: {vc}, isa.Negative: {mi}, isa.NotNegative: {pl},
	isa.FGreater: {gt}, isa.NotFGreater: {le}, isa.FGreaterEqual: {ge}, isa.NotFGreaterEqual: {lt},
	isa.FEqual: {eq}, isa.NotFEqual: {ne}, isa.FDifferent: {mi, gt}, isa.NotFDifferent: {eq, vs},
	isa.Ordered: {vc}, isa.Unordered: {vs},
}

const (
	bAlways word = 0x14000000
	bIf     word = 0x54000000
	cbz     word = 0x34000000
	cbnz    word = 0x35000000
	br      word = 0xd61f0000
	blr     word = 0xd63f0000
	ret     word = 0xd65f0000
)

func (e *encoder) control(in *isa.Instr) {
	switch in.Op {
	case isa.Compare:
		size, b := comparand(in)
		e.additive(sub|setsFlags, size, zero, in.A, b)
	case isa.Test:
		e.logical(ands, in.Size, zero, in.A, in.B)
	case isa.FCompare:
		const fcmp word = 0x1e202000
		e.emit(fcmp|precision(in.Size), 0, regOf(in.A.Reg), e.floatSource(in.B, ownFloatB))
	case isa.Branch:
		e.branch(in.Cond, in.Label)
	case isa.Jump:
		e.branch(isa.Always, in.Label)
	case isa.Set:
		e.set(in.Cond, regOf(in.To.Reg))
	case isa.MoveIf:
		e.moveIf(in.Cond, in.To, in.A)
	case isa.Switch:
		e.switchTo(regOf(in.A.Reg), in.Number)
	default:
		e.transfer(in)
	}
}

// comparand returns the size of the registers that a comparison takes, and what A is compared with.
func comparand(in *isa.Instr) (size uint8, b isa.Operand) {
	if size, b = in.ComparedSize(), in.B; size < 4 {
		b.Value = unsigned(b.Value, size)
	}
	return max(size, 4), b
}

// branchOnZero emits a comparison with zero and its branch as one, or returns false if the two are something else.
func (e *encoder) branchOnZero(in, next *isa.Instr) bool {
	if in.Op != isa.Compare || in.B != isa.Constant(0) || next.Op != isa.Branch || next.Cond&^1 != isa.Equal {
		return false
	}
	op := cbz
	if next.Cond == isa.NotEqual {
		op = cbnz
	}
	e.branchIf(op|wide(in.ComparedSize())|word(e.source(in.A, ownA)), cbz^cbnz, next.Label)
	return true
}

func (e *encoder) branch(cond isa.Cond, to isa.Label) {
	if cond == isa.Always {
		e.refer(bAlways, within128MiB, to)
	}
	for _, each := range codes[cond] {
		e.branchIf(bIf|word(each), word(eq^ne), to)
	}
}

// branchIf takes a conditional branch, and the bit that negates it.
func (e *encoder) branchIf(op, negation word, to isa.Label) {
	if !e.isLong {
		e.refer(op, within1MiB, to)
		return
	}
	const wordsPastJump = 2
	e.word(op ^ negation | wordsPastJump<<within1MiB.shift)
	e.refer(bAlways, within128MiB, to)
}

func (e *encoder) set(cond isa.Cond, to reg) {
	const csinc word = 0x1a800400
	otherwise := zero
	for _, each := range codes[cond] {
		e.emit(csinc|word(each^1)<<12, to, otherwise, zero)
		otherwise = to
	}
}

func (e *encoder) moveIf(cond isa.Cond, to, from isa.Operand) {
	const csel, fcsel word = 0x9a800000, 0x1e600c00
	var op word
	var source reg
	if to.IsFloat() {
		op, source = fcsel, e.floatSource(from, ownFloatA)
	} else {
		op, source = csel, e.sourceOrZero(from)
	}
	for _, each := range codes[cond] {
		e.emit(op|word(each)<<12, regOf(to.Reg), source, regOf(to.Reg))
	}
}

// switchTo takes the jumps that follow for its table, since each is one word.
func (e *encoder) switchTo(index reg, last int64) {
	const adr, csel word = 0x10000000, 0x9a800000
	const wordsToTable = 3
	e.loadConstant(ownA, last)
	e.emit(sub|setsFlags|wide(8), zero, index, ownA)
	e.emit(csel|word(lo)<<12, ownA, index, ownA)
	e.word(adr | wordsToTable<<within1MiB.shift | word(ownB))
	e.emit(add|wide(8)|scaled(wordBytes), ownB, ownB, ownA)
	e.emit(br, 0, ownB, 0)
}

// transfer serves calls and returns. They use the processor's own, so that it predicts returns, but the address of
// the return is not kept: that is found again by the frame's link.
func (e *encoder) transfer(in *isa.Instr) {
	window := 8 * in.Number
	switch in.Op {
	case isa.Admit:
		e.admit(in, window)
	case isa.Call:
		e.moveFrame(window)
		e.access(str, zero, isa.At(isa.Frame, 8*int64(bytecode.Zero), 8))
		e.access(str, zero, isa.At(isa.FrameTags, 8*int64(bytecode.Zero), 8))
		e.move(isa.At(isa.Frame, 8*int64(bytecode.Link), 8), in.A, 8)
		e.emit(blr, 0, e.source(isa.CalleeField, ownA), 0)
	case isa.Land:
		e.moveFrame(-window)
	case isa.Return:
		const wordsPastReturn = 2
		e.load(ownA, isa.At(isa.Frame, 8*int64(bytecode.Link), 4))
		e.accessIndexed(ldr, 8, link, e.baseOf(isa.Sites), ownA, 1)
		e.word(cbz | wide(8) | wordsPastReturn<<within1MiB.shift | word(link))
		e.emit(ret, 0, link, 0)
	case isa.Depart:
		e.access(str, frame, isa.FrameField)
		e.access(str, steps, isa.StepsField)
		e.emit(br, 0, e.source(isa.BackField, ownA), 0)
	}
}

func (e *encoder) moveFrame(distance int64) {
	e.offset(8, frame, frame, distance)
	e.offset(8, frameTags, frameTags, distance)
}

func (e *encoder) admit(in *isa.Instr, window int64) {
	callee := regOf(isa.ScratchA)
	if in.A.Kind == isa.IsRegister {
		e.emit(add|wide(8)|scaled(1<<isa.CalleeShift), callee, e.baseOf(isa.Callees), regOf(in.A.Reg))
	} else {
		e.offset(8, callee, e.baseOf(isa.Callees), in.A.Value<<isa.CalleeShift)
	}
	e.accessAt(ldr, 8, ownA, callee, isa.CalleeFrameOffset)
	e.emit(add|wide(8), ownA, ownA, frame)
	e.offset(8, ownA, ownA, window)
	e.emit(sub|setsFlags|wide(8), zero, ownA, e.source(isa.FrameLimitField, ownB))
	e.branch(isa.Above, in.Label)
	e.accessAt(ldr, 8, ownA, callee, isa.CalleeCodeOffset)
	e.access(str, ownA, isa.CalleeField)

	depth := 8 * int64(bytecode.Link) // which lies in place of the link's tags
	e.accessAt(ldr, 8, ownA, callee, isa.CalleeDepthOffset)
	e.emit(add|wide(8), ownA, ownA, e.source(isa.At(isa.FrameTags, depth, 8), ownB))
	e.access(str, ownA, isa.At(isa.FrameTags, window+depth, 8))
}
