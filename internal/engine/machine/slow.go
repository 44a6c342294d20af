package machine

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// executeSlowly executes one instruction that the inner loop has left: the current one, or what stands in for it.
func (m *Machine) executeSlowly(in *instr) {
	t := &m.fiber
	r := t.at.r
	switch in.Op {
	case guarded:
		m.executeCarefully()
		return
	case bytecode.AddSigned, bytecode.AddImmSigned, bytecode.SubSigned, bytecode.MulSigned,
		addImmSignedAndJumpLess, addImmSignedAndJumpInRange, mulSignedAndAddSigned,
		bytecode.AddTagged, bytecode.SubTagged, bytecode.Shl, bytecode.LShr, bytecode.AShr, bytecode.Poison:
		m.givePoison(in)
		return
	case bytecode.F64ToInt:
		m.convertAtLimit(in)
		return
	case bytecode.Undefine:
		m.undefine(*in)
	case bytecode.CallLibrary:
		m.callLibrary(int(in.X), m.passArguments(in))
	case bytecode.Call:
		signature := m.passArguments(in)
		m.enter(m.load(uint32(in.X)), signature)
		return
	case bytecode.CallPointer, bytecode.TailCall:
		m.callPointer(t.pointerIn(in.E), m.passArguments(in))
		return
	case bytecode.ReturnWords:
		m.returnWords(t.words(r, in.B, int(in.Y)))
		return
	case bytecode.Require:
		m.failRequirement(in)
	case bytecode.Mark:
		m.mark(in, r)
	case bytecode.Tick:
		m.threads.Spend(int64(in.X))
		m.heedAlert()
	case bytecode.Touch:
		m.touch(in)
	case bytecode.Synchronize:
		m.synchronize(in)
	case bytecode.ThreadLocal:
		t.setResult(m.threadLocal(int(in.X)).After(in.Y).Word())
	case bytecode.Catch:
		t.setWord(r, in.A, t.exception[0])
		t.setWord(r, in.A+1, t.exception[1])
	case bytecode.Unreachable:
		m.reachUnreachable()
	case bytecode.BadJump:
		m.Process.Fault(fault.BadCall, guest.Null,
			"indirectbr jumps to %#x, which is none of the labels that it lists", r[in.B])
	case bytecode.Unsupported:
		m.Process.Unsupported("%s", m.currentBody().Messages[in.X])

	case bytecode.Alloca:
		t.setResult(m.pushUnwritten(1, in).Word())
	case bytecode.AllocaArray:
		t.setResult(m.pushUnwritten(r[in.B], in).Word())
	case bytecode.Leave:
		m.popLocalsOf(r)
	case bytecode.Release:
		t.locals.PopNewest(m.currentSite())
	case bytecode.StackSave:
		t.setResult(memory.Number(uint64(t.locals.Count())))
	case bytecode.StackRestore:
		t.locals.PopScope(r[in.B], t.frameNumber(r), m.currentSite())
	case bytecode.EnterScope:
		m.Memory.EnterScope(t.pointerIn(in.B))
	case bytecode.LeaveScope:
		m.Memory.LeaveScope(t.pointerIn(in.B), in.N == 1, m.currentSite())
	case bytecode.PushRoots:
		t.setResult(m.pushRoots(in.X, in.Y).Word())
	case bytecode.PopRoots:
		m.popRoots(t.pointerIn(in.B))
	case bytecode.VaStart:
		m.startVariadic(t.pointerIn(in.B), t.words(r, in.C, bytecode.VariadicWords))
	case bytecode.VaNext:
		t.setResult(m.Process.NextVariadic(t.pointerIn(in.B), m.signatures[in.K].Result).Word())

	case bytecode.MemCopy, bytecode.MemMove:
		m.Process.MoveLoaded(t.pointerIn(in.B), t.pointerIn(in.C), r[in.D], in.Op == bytecode.MemMove)
	case bytecode.MemSet:
		m.Process.Fill(t.pointerIn(in.B), r[in.D], byte(r[in.C]))
	case bytecode.Retag:
		t.setResult(m.Memory.Resolve(memory.Untagged(r[in.B])).Word())
	case bytecode.Equal, bytecode.NotEqual, bytecode.JumpEqual, bytecode.JumpNotEqual: // of equal addresses
		m.Memory.Equate(t.pointerIn(in.B), t.pointerIn(in.C), in.N == bytecode.KeepsEither)
		if in.Op == bytecode.JumpEqual {
			m.goTo(advance(t.at.in, in.Distance()), r)
			return
		}
		if !in.Op.Jumps() {
			t.setResult(memory.Number(bit(in.Op == bytecode.Equal)))
		}
	case bytecode.XorTagged:
		m.mix(in)
	case bytecode.Distance:
		if in.K == bytecode.Checked && differenceOverflows(r, in) {
			m.givePoison(in)
			return
		}
		m.takeDistance(in)
	case bytecode.Splice:
		size := uint64(in.D)
		t.contents(r, in.A, in.X, size).CopyFrom(t.contents(r, in.B, in.Y, size))

	case bytecode.Pack, bytecode.Unpack, bytecode.GetLane, bytecode.SetLane:
		m.moveLanes(in, r)
	case bytecode.Integer:
		m.applyInteger(in, r, arith.IntOp(in.K), int(in.X))
	case bytecode.Float:
		m.applyFloat(in, r)

	// The inner loop leaves these only when its quick check fails.
	case bytecode.Copy:
		t.words(r, in.A, int(in.Y)).CopyFrom(t.words(r, in.B, int(in.Y)))
	case bytecode.Fill:
		for i := range uint32(in.Y) {
			t.setWord(r, in.A+i, memory.Number(in.X))
		}
	case bytecode.UDiv, bytecode.URem:
		m.applyInteger(in, r, arith.UDiv, 64)
	case bytecode.SDiv:
		m.applyInteger(in, r, arith.SDiv, 64-int(in.N))
	case bytecode.SRem:
		m.applyInteger(in, r, arith.SRem, 64-int(in.N))
	default:
		m.access(in)
	}
	t.at.in = next(t.at.in)
}

func (m *Machine) pushUnwritten(count uint64, alloca *instr) pointer {
	local := m.pushLocal(count, alloca.X, alloca.Y, m.fiber.at.r)
	m.Memory.Unwrite(local)
	return local
}

func (m *Machine) pushLocal(count, size, align uint64, owner *registers) pointer {
	const tooLarge = 1 << 32
	switch {
	case size >= tooLarge-1 && count > 0: // sizes saturate, so the true one is not known
		m.Process.Fault(fault.StackOverflow, guest.Null, "the stack cannot hold an alloca of 4 GiB or more")
	case count >= tooLarge && size > 0:
		m.Process.Fault(fault.StackOverflow, guest.Null,
			"the stack cannot hold an alloca of %d times %d bytes", count, size)
	}
	t := &m.fiber
	frame := memory.Frame{Number: t.frameNumber(owner), Depth: uint32(min(t.nativeDepthOf(owner), math.MaxUint32))}
	local, ok := t.locals.Push(count*size, align, m.currentSite(), frame)
	if !ok {
		m.Process.Fault(fault.StackOverflow, guest.Null, "the stack has no room for an alloca of %d bytes", count*size)
	}
	m.watchAlloca()
	return local
}

// pointerIn reads a register of the current frame.
func (t *fiberState) pointerIn(reg bytecode.Reg) pointer { return t.word(t.at.r, reg).Pointer() }

// setResult gives the current instruction its result.
func (t *fiberState) setResult(result memory.Word) { t.setWord(t.at.r, t.at.in.A, result) }

// takeDistance serves a Distance whose operands may belong to different objects.
func (m *Machine) takeDistance(in *instr) {
	t := &m.fiber
	to, from := t.pointerIn(in.B), t.pointerIn(in.C)
	m.Memory.Relate(to, from)
	bits := to.Sub(from) & in.Y
	t.setResult(memory.Word{Bits: bits, Tags: tagIfFarLarger(uint64(to.Tag), bits, from.Address, in.X)})
}

// mix serves a XorTagged whose result does not lead into the object of its tag.
func (m *Machine) mix(in *instr) {
	t := &m.fiber
	a, b := t.pointerIn(in.B), t.pointerIn(in.C)
	mixed := pointer{Address: a.Address ^ b.Address, Tag: a.Tag ^ b.Tag}
	flipsOnlyFlags := b.Tag == 0 && b.Address&in.X == 0 || a.Tag == 0 && a.Address&in.X == 0
	if !flipsOnlyFlags && m.Memory.HasForeignTag(mixed) {
		mixed.Tag = 0
	}
	t.setResult(mixed.Word())
}

// borrow returns a copy that is good until the next one is made.
func (m *Machine) borrow(words memory.Words) memory.Words {
	m.scratch.Bits = append(m.scratch.Bits[:0], words.Bits...)
	m.scratch.Tags = append(m.scratch.Tags[:0], words.Tags...)
	return m.scratch
}

func (m *Machine) applyInteger(in *instr, r *registers, op arith.IntOp, width int) {
	words := arith.Words(width)
	var second []uint64
	if !op.IsUnary() {
		second = r.span(in.C, words)
	}
	result := m.fiber.words(r, in.A, arith.Words(op.ResultBits(width, in.Y)))
	clear(result.Tags)
	if err := op.Apply(result.Bits, r.span(in.B, words), second, width, in.Y); err != nil {
		m.Process.Fault(fault.DivisionByZero, guest.Null, "%v", err)
	}
}

func (m *Machine) applyFloat(in *instr, r *registers) {
	op, format := arith.FloatOp(in.K), softfloat.Format(in.N)
	count, operandBits, resultBits := op.Widths(format, in.X)
	var operands [3][]uint64
	for i, reg := range []bytecode.Reg{in.B, in.C, in.D}[:count] {
		operands[i] = r.span(reg, arith.Words(operandBits))
	}
	result := m.fiber.words(r, in.A, arith.Words(resultBits))
	clear(result.Tags)
	op.Apply(result.Bits, operands[0], operands[1], operands[2], format, in.X)
}
