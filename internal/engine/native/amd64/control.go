package amd64

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A code is the processor's number for a condition. Its lowest bit negates it.
type code uint8

const (
	codeOverflow   code = 0x0
	codeBelow      code = 0x2
	codeAboveEqual code = 0x3
	codeEqual      code = 0x4
	codeNotEqual   code = 0x5
	codeAbove      code = 0x7
	codeSign       code = 0x8
	codeParity     code = 0xa
	codeNoParity   code = 0xb
	codeLess       code = 0xc
	codeGreater    code = 0xf
)

// codes has the first of each pair of conditions. FEqual needs the parity flag too.
var codes = [isa.NumConds]code{
	isa.Equal: codeEqual, isa.Below: codeBelow, isa.Above: codeAbove, isa.Less: codeLess, isa.Greater: codeGreater,
	isa.Overflow: codeOverflow, isa.Negative: codeSign,
	isa.FGreater: codeAbove, isa.FGreaterEqual: codeAboveEqual, isa.FEqual: codeEqual, isa.FDifferent: codeNotEqual,
	isa.Ordered: codeNoParity,
}

func codeOf(cond isa.Cond) code { return codes[cond&^1] ^ code(cond&1) }

func needsTwoFlags(cond isa.Cond) bool { return cond&^1 == isa.FEqual }

const (
	cmovcc opcode = 0x0f40
	setcc  opcode = 0x0f90
	// The extensions of opcode FF.
	callTo, jumpTo reg = 2, 4
)

func (e *encoder) control(in *isa.Instr) {
	switch in.Op {
	case isa.Compare:
		e.compare(in)
	case isa.Test:
		if value, isImmediate := immediate(in.B, in.Size); isImmediate {
			e.modRM(0xf7, in.Size, 0, e.place(in.A))
			e.long(value)
		} else {
			e.modRM(0x85, in.Size, regOf(in.A.Reg), e.source(in.B, in.Size))
		}
	case isa.FCompare:
		const ucomiss, ucomisd opcode = 0x0f2e, 0x660f2e
		e.modRM([...]opcode{4: ucomiss, 8: ucomisd}[in.Size], 4, regOf(in.A.Reg), e.floatSource(in.B))
	case isa.Branch:
		e.branch(in.Cond, in.Label)
	case isa.Jump:
		e.branch(isa.Always, in.Label)
	case isa.Set:
		e.set(in)
	case isa.MoveIf:
		e.moveIf(in.Cond, in.To, in.A)
	default:
		e.transfer(in)
	}
}

func (e *encoder) compare(in *isa.Instr) {
	size := in.Size
	if in.A.Kind == isa.IsMemory {
		size = min(size, in.A.Size)
	}
	switch value, isImmediate := immediate(in.B, size); {
	case isImmediate && value == 0 && in.A.Kind == isa.IsRegister:
		e.modRM(0x85, size, regOf(in.A.Reg), e.place(in.A))
	case isImmediate:
		e.withImmediate(cmp, size, e.place(in.A), value)
	case in.A.Kind == isa.IsRegister:
		e.modRM(opcode(cmp)<<3|3, size, regOf(in.A.Reg), e.source(in.B, size))
	default:
		e.modRM(opcode(cmp)<<3|1, size, e.register(in.B), e.place(in.A))
	}
}

func (e *encoder) branch(cond isa.Cond, to isa.Label) {
	const jumpBytes = 6
	switch cond {
	case isa.Never:
		return
	case isa.Always:
		e.bytes(0xe9)
		e.distanceTo(to)
		return
	case isa.FEqual:
		e.bytes(0x70|byte(codeParity), jumpBytes)
	case isa.NotFEqual:
		e.branch(isa.Unordered, to)
	}
	e.bytes(0x0f, 0x80|byte(codeOf(cond)))
	e.distanceTo(to)
}

func (e *encoder) set(in *isa.Instr) {
	to := regOf(in.To.Reg)
	e.loadConstant(to, 0)
	if needsTwoFlags(in.Cond) {
		e.moveIf(in.Cond, in.To, isa.Constant(1))
	} else {
		e.modRM(setcc|opcode(codeOf(in.Cond)), 1, 0, direct(to))
	}
}

func (e *encoder) moveIf(cond isa.Cond, to, from isa.Operand) {
	if !to.IsFloat() && !needsTwoFlags(cond) {
		e.modRM(cmovcc|opcode(codeOf(cond)), 8, regOf(to.Reg), e.source(from, 8))
		return
	}
	skip := e.newLabel()
	e.branch(cond.Not(), skip)
	e.move(to, from, 8)
	e.Labels[skip] = e.here()
}

func (e *encoder) switchTo(in *isa.Instr, jumps []isa.Instr) {
	table := e.newLabel()
	e.data = append(e.data, datum{label: table, cases: jumps})
	index := regOf(in.A.Reg)
	e.withImmediate(cmp, 8, direct(index), in.Number)
	e.branch(isa.AboveEqual, jumps[in.Number].Label)
	e.modRM(lea, 8, own, rm{isDatum: true, label: table})
	e.modRM(0x63, 8, rcx, rm{isMemory: true, base: own, index: index, scale: 4})
	e.modRM(opcode(add)<<3|3, 8, own, direct(rcx))
	e.modRM(0xff, 4, jumpTo, direct(own))
}

// transfer serves calls and returns. They use the processor's own, so that it predicts returns, but nothing stays
// on its stack: the callee drops the address at once, and a return finds it again by the frame's link.
func (e *encoder) transfer(in *isa.Instr) {
	window := 8 * in.Number
	switch in.Op {
	case isa.Admit:
		e.admit(in, window)
	case isa.Call:
		e.withImmediate(add, 8, direct(frame), window)
		e.store(isa.At(isa.Frame, 8*int64(bytecode.Zero), 8), isa.Constant(0))
		e.store(isa.At(isa.FrameTags, 8*int64(bytecode.Zero), 8), isa.Constant(0))
		e.store(isa.At(isa.Frame, 8*int64(bytecode.Link), 8), in.A)
		e.modRM(0xff, 4, callTo, e.place(isa.CalleeField))
	case isa.Land:
		e.withImmediate(sub, 8, direct(frame), window)
	case isa.Arrive:
		e.bytes(0x58 | byte(own)) // pop
	case isa.Return:
		e.load(rax, isa.At(isa.Frame, 8*int64(bytecode.Link), 4), 4)
		e.load(rax, isa.At(isa.Sites, 0, 8).Indexed(isa.ScratchA, 1), 8)
		e.modRM(0x85, 8, rax, direct(rax))
		e.bytes(0x70|byte(codeEqual), 2, 0x50|byte(rax), 0xc3) // unless it is zero, push it and ret
	case isa.Depart:
		e.modRM(movStore, 8, frame, e.place(isa.FrameField))
		e.modRM(movStore, 8, steps, e.place(isa.StepsField))
		e.load(rax, isa.BackField, 8)
		e.modRM(0xff, 4, jumpTo, direct(rax))
	}
}

func (e *encoder) admit(in *isa.Instr, window int64) {
	e.load(own, isa.BaseField(isa.Callees), 8)
	callee := in.A.Value << isa.CalleeShift
	if in.A.Kind == isa.IsRegister {
		e.load(rax, in.A, 8)
		e.shiftBy(shl, 8, rax, isa.CalleeShift)
		e.modRM(opcode(add)<<3|3, 8, own, direct(rax))
	}
	e.modRM(lea, 8, rax, at(frame, window))
	e.modRM(opcode(add)<<3|3, 8, rax, at(own, callee+isa.CalleeFrameOffset))
	e.modRM(opcode(cmp)<<3|3, 8, rax, e.place(isa.FrameLimitField))
	e.branch(isa.Above, in.Label)
	e.modRM(movLoad, 8, rax, at(own, callee+isa.CalleeCodeOffset))
	e.modRM(movStore, 8, rax, e.place(isa.CalleeField))

	depth := 8 * int64(bytecode.Link) // which lies in place of the link's tags
	e.load(rax, isa.At(isa.FrameTags, depth, 8), 8)
	e.modRM(opcode(add)<<3|3, 8, rax, at(own, callee+isa.CalleeDepthOffset))
	e.modRM(movStore, 8, rax, e.place(isa.At(isa.FrameTags, window+depth, 8)))
}
