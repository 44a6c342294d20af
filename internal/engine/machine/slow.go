package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// executeSlowly executes one instruction that the inner loop has left.
func (m *Machine) executeSlowly() {
	t := &m.thread
	in, r := t.at.in, t.at.r
	switch in.Op {
	case bytecode.CallLibrary:
		signature, args := m.passArguments()
		m.callLibrary(int(in.X), signature, args)
	case bytecode.Call:
		signature, _ := m.passArguments()
		m.enter(m.load(uint32(in.X)), signature)
		return
	case bytecode.CallPointer, bytecode.TailCall:
		signature, args := m.passArguments()
		m.callPointer(pointer(r[in.E]), signature, args)
		return
	case bytecode.ReturnWords:
		m.returnWords(r.span(in.B, int(in.Y)))
		return
	case bytecode.Mark:
		m.mark(in, r)
	case bytecode.Catch:
		r[in.A], r[in.A+1] = t.exception[0], t.exception[1]
	case bytecode.Unreachable:
		m.Process.Fault(fault.Unreachable, 0, "the program reached an unreachable instruction")
	case bytecode.BadJump:
		m.Process.Fault(fault.BadCall, 0,
			"indirectbr jumps to %#x, which is none of the labels that it lists", r[in.B])
	case bytecode.Unsupported:
		m.Process.Unsupported("%s", m.currentBody().Messages[in.X])

	case bytecode.Alloca:
		r[in.A] = uint64(m.pushLocal(1, in.X, in.Y, r))
	case bytecode.AllocaArray:
		r[in.A] = uint64(m.pushLocal(r[in.B], in.X, in.Y, r))
	case bytecode.Leave:
		m.popLocalsOf(r)
	case bytecode.Release:
		t.locals.PopNewest(m.currentSite())
	case bytecode.StackSave:
		r[in.A] = uint64(t.locals.Count())
	case bytecode.StackRestore:
		t.locals.PopScope(r[in.B], t.frameNumber(r), m.currentSite())
	case bytecode.EnterScope:
		m.Memory.EnterScope(pointer(r[in.B]))
	case bytecode.LeaveScope:
		m.Memory.LeaveScope(pointer(r[in.B]), in.N == 1, m.currentSite())
	case bytecode.PushRoots:
		r[in.A] = uint64(m.pushRoots(in.X, in.Y))
	case bytecode.PopRoots:
		m.popRoots(pointer(r[in.B]))
	case bytecode.VaStart:
		m.startVariadic(pointer(r[in.B]), r.span(in.C, bytecode.VariadicWords))
	case bytecode.VaNext:
		r[in.A] = uint64(m.Process.NextVariadic(pointer(r[in.B]), m.signatures[in.K].Result))

	case bytecode.MemCopy, bytecode.MemMove:
		m.Process.MoveLoaded(pointer(r[in.B]), pointer(r[in.C]), r[in.D], in.Op == bytecode.MemMove)
	case bytecode.MemSet:
		m.Process.StorePattern(pointer(r[in.B]), r[in.D], []byte{byte(r[in.C])})
	case bytecode.Retag:
		r[in.A] = uint64(m.Memory.StaticAt(r[in.B]))
	case bytecode.Splice:
		size := uint64(in.D)
		copy(r.bytes(in.A, in.X, size), r.bytes(in.B, in.Y, size))

	case bytecode.Pack, bytecode.Unpack, bytecode.GetLane, bytecode.SetLane:
		m.moveLanes(in, r)
	case bytecode.Integer:
		m.applyInteger(in, r, arith.IntOp(in.K), int(in.X))
	case bytecode.Float:
		applyFloat(in, r)

	// The inner loop leaves these only when its quick check fails.
	case bytecode.Copy:
		copy(r.span(in.A, int(in.Y)), r.span(in.B, int(in.Y)))
	case bytecode.Fill:
		for i := range uint32(in.Y) {
			r[in.A+i] = in.X
		}
	case bytecode.UDiv, bytecode.URem:
		m.applyInteger(in, r, arith.UDiv, 64)
	case bytecode.SDiv:
		m.applyInteger(in, r, arith.SDiv, 64-int(in.N))
	case bytecode.SRem:
		m.applyInteger(in, r, arith.SRem, 64-int(in.N))
	default:
		m.access(in, r)
	}
	t.at.in = next(in)
}

func (m *Machine) pushLocal(count, size, align uint64, owner *registers) pointer {
	const tooLarge = 1 << 32
	switch {
	case size >= tooLarge-1 && count > 0: // sizes saturate, so the true one is not known
		m.Process.Fault(fault.StackOverflow, 0, "the stack cannot hold an alloca of 4 GiB or more")
	case count >= tooLarge && size > 0:
		m.Process.Fault(fault.StackOverflow, 0, "the stack cannot hold an alloca of %d times %d bytes", count, size)
	}
	local, ok := m.thread.locals.Push(count*size, align, m.currentSite(), m.thread.frameNumber(owner))
	if !ok {
		m.Process.Fault(fault.StackOverflow, 0, "the stack has no room for an alloca of %d bytes", count*size)
	}
	return local
}

func (m *Machine) moveLanes(in *instr, r *registers) {
	laneBits, lanes := int(in.X), int(in.Y)
	stride, packed := arith.Words(laneBits), arith.Words(laneBits*lanes)
	switch in.Op {
	case bytecode.Pack:
		arith.Pack(r.span(in.A, packed), m.borrow(r.span(in.B, lanes*stride)), laneBits)
	case bytecode.Unpack:
		arith.Unpack(r.span(in.A, lanes*stride), m.borrow(r.span(in.B, packed)), laneBits)
	case bytecode.GetLane: // an index out of range gives poison, so any lane will do
		copy(r.span(in.A, stride), r.span(in.B+uint32(r[in.C]%in.Y)*uint32(stride), stride))
	default:
		copy(r.span(in.A+uint32(r[in.C]%in.Y)*uint32(stride), stride), r.span(in.B, stride))
	}
}

// borrow returns a copy that is good until the next one is made.
func (m *Machine) borrow(words []uint64) []uint64 {
	m.scratch = append(m.scratch[:0], words...)
	return m.scratch
}

func (m *Machine) applyInteger(in *instr, r *registers, op arith.IntOp, width int) {
	words := arith.Words(width)
	var second []uint64
	if !op.IsUnary() {
		second = r.span(in.C, words)
	}
	result := r.span(in.A, arith.Words(op.ResultBits(width, in.Y)))
	if err := op.Apply(result, r.span(in.B, words), second, width, in.Y); err != nil {
		m.Process.Fault(fault.DivisionByZero, 0, "%v", err)
	}
}

func applyFloat(in *instr, r *registers) {
	op, format := arith.FloatOp(in.K), softfloat.Format(in.N)
	count, operandBits, resultBits := op.Widths(format, in.X)
	var operands [3][]uint64
	for i, reg := range []bytecode.Reg{in.B, in.C, in.D}[:count] {
		operands[i] = r.span(reg, arith.Words(operandBits))
	}
	op.Apply(r.span(in.A, arith.Words(resultBits)), operands[0], operands[1], operands[2], format, in.X)
}
