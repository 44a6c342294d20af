package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

var (
	scratchA = isa.In(isa.ScratchA)
	scratchB = isa.In(isa.ScratchB)
	steps    = isa.In(isa.Steps)
)

// ColdIndex is in the [isa.Note] before the code that seldom runs.
const ColdIndex = -1

type emitter struct {
	*graph
	allocator
	*Translation
	code []isa.Instr // that is being added to
	cold []isa.Instr // what seldom runs, and follows all the rest

	block    *block
	rest     []*node // of the block, after the current one
	position int32
	// paid is the index of the first instruction that has not been counted as a step.
	paid int
	// addressed is the node whose address ScratchA has, if any.
	addressed *node

	leaving, returning isa.Label
	restores           []Restore // of all exits
}

func (g *graph) emit() *Translation {
	const roomPerEdge, coldPerInstruction = 12, 8 // guesses, which spare most of the copying as slices grow
	e := &emitter{graph: g, Translation: &Translation{Exits: make([]Exit, 0, len(g.Code))}}
	e.cold = make([]isa.Instr, 0, coldPerInstruction*len(g.Code))
	variables := int(e.firstSpill()) + spillWords
	e.bound, e.held, e.isTouched = make([]*node, variables), make([]*node, variables), make([]bool, variables)
	e.Call, e.leaving, e.returning = e.newLabel(), e.newLabel(), e.newLabel()
	for _, b := range g.blocks {
		b.label = e.newLabel()
	}
	for _, b := range g.blocks {
		e.emitBlock(b)
	}
	length := len(e.cold)
	for _, b := range g.blocks {
		length += len(b.code) + roomPerEdge*len(b.exits)
	}
	e.code = make([]isa.Instr, 0, length)
	e.placeEntrance(e.Call)
	e.add(isa.Instr{Op: isa.Arrive})
	e.receiveStack()
	e.joinBlocks()
	e.add(isa.Instr{Op: isa.Note, Number: ColdIndex})
	e.code = append(e.code, e.cold...)
	e.waysOut()
	e.Translation.Code = e.code
	return e.Translation
}

func (e *emitter) emitBlock(b *block) {
	e.block, e.code = b, e.code[:0]
	b.begins = e.stateAtStart(b)
	e.assume(b.begins)
	e.paid = b.start - b.begins.unpaid
	if b.isHead { // how many steps it pays for is known once the loop's end is
		e.paid = b.start
		e.pay(0, e.exit(b.start, 0))
	}
	for _, n := range b.nodes {
		for _, arg := range n.args {
			if arg != nil {
				arg.remaining++
			}
		}
	}
	noted := int32(-1)
	for i, n := range b.nodes {
		if n.index != noted && n.kind != bind && n.kind != unbind {
			noted = n.index
			e.add(isa.Instr{Op: isa.Note, Number: int64(noted)})
		}
		e.rest, e.position = b.nodes[i+1:], n.position
		e.emitNode(n)
		e.finish(n)
	}
	if b.endsInCall {
		e.fillCaches(e.cachesWanted())
	}
	b.code, b.ends = slices.Clone(e.code), e.currentState(b.end-e.paid)
}

func (e *emitter) finish(n *node) {
	for _, arg := range n.args {
		if arg != nil {
			arg.remaining--
			e.releaseIfDead(arg)
		}
	}
	e.releaseIfDead(n)
	e.pinned = 0
}

func (e *emitter) emitNode(n *node) {
	switch n.kind {
	case bind, unbind:
		if e.bind(n.variable, n.args[0]); n.number == losesHome {
			e.held[n.variable] = nil
		}
	case inHome:
		e.hold(n.variable, n)
	case returned:
		e.place(n, isa.Reg(n.number))
	case entry:
		e.entry(n)
	case arithmetic, checked, comparison, selection, opaque:
		e.value(n)
	case checkLoad, checkStore:
		e.check(n)
	case load, store, loadTags, loadFirstTag, expectNoTags, storeTags:
		e.access(n)
	case changeLocals, newestLocal, newestTag:
		e.locals(n)
	case room, scan, checkRun, expectUntaggedRun, markRun, fillRun, copyRun:
		e.run(n)
	case onVectors, lane, laneInVector:
		e.vector(n)
	case touch:
		e.probeRaces(n)
	case betOnNoTags, exitIf, exitIfBoth, tick, poll, verify:
		e.guard(n)
	default:
		e.control(n)
	}
}

func (e *emitter) add(in isa.Instr) {
	if in.To.Is(isa.ScratchA) || in.OverwritesScratch() {
		e.addressed = nil
	}
	e.code = append(e.code, in)
}

func (e *emitter) do(op isa.Op, size uint8, to, a, b isa.Operand) {
	e.add(isa.Instr{Op: op, Size: size, To: to, A: a, B: b})
}

func (e *emitter) move(to, from isa.Operand) {
	if to != from {
		e.do(isa.Move, 8, to, from, isa.Operand{})
	}
}

// offset is to = from + number, with the flags left alone.
func (e *emitter) offset(size uint8, to, from isa.Operand, number int64) {
	if number != 0 || to != from {
		e.add(isa.Instr{Op: isa.Sum, Size: size, To: to, A: from, Number: number})
	}
}

func (e *emitter) newLabel() isa.Label {
	e.Labels++
	return isa.Label(e.Labels - 1)
}

func (e *emitter) mark(label isa.Label) { e.add(isa.Instr{Op: isa.Place, Label: label}) }

func (e *emitter) placeEntrance(label isa.Label) {
	e.addressed = nil
	e.add(isa.Instr{Op: isa.Place, Label: label, Number: isa.IsEntrance})
}

func (e *emitter) branch(cond isa.Cond, to isa.Label) {
	switch cond {
	case isa.Never:
	case isa.Always:
		e.add(isa.Instr{Op: isa.Jump, Label: to})
	default:
		e.add(isa.Instr{Op: isa.Branch, Cond: cond, Label: to})
	}
}

func (e *emitter) jump(to isa.Label) { e.branch(isa.Always, to) }

// branchIf compares two integers of 64 bits.
func (e *emitter) branchIf(a isa.Operand, cond isa.Cond, b isa.Operand, to isa.Label) {
	e.branch(e.compareOperands(cond, 8, a, b), to)
}

func (e *emitter) branchIfAny(reg isa.Operand, bits int, to isa.Label) {
	e.do(isa.Test, 4, isa.Operand{}, reg, isa.Constant(bits))
	e.branch(isa.NotEqual, to)
}

// compareOperands returns the condition to test, which is Always or Never if it has not had to compare.
func (e *emitter) compareOperands(cond isa.Cond, size uint8, a, b isa.Operand) isa.Cond {
	switch {
	case a.Kind != isa.IsConstant:
		e.do(isa.Compare, size, isa.Operand{}, a, b)
		return cond
	case b.Kind != isa.IsConstant:
		return e.compareOperands(cond.Swapped(), size, b, a)
	case cond.Holds(uint64(a.Value), uint64(b.Value), size):
		return isa.Always
	}
	return isa.Never
}

// aside returns the code that a function emits, and does not add it.
func (e *emitter) aside(emit func()) []isa.Instr {
	return slices.Clone(e.pastEnd(emit))
}

// pastEnd is aside, but the code lasts only until more is added.
func (e *emitter) pastEnd(emit func()) []isa.Instr {
	end, addressed := len(e.code), e.addressed
	emit()
	code := e.code[end:]
	if e.code = e.code[:end]; e.addressed != addressed {
		e.addressed = nil
	}
	return code
}

// inCold emits code out of the way, and returns its label. The code must allocate no register.
func (e *emitter) inCold(emit func()) isa.Label {
	label := e.newLabel()
	code := e.pastEnd(func() {
		e.mark(label)
		emit()
	})
	e.cold = append(e.cold, code...)
	return label
}

// pay counts steps, and goes to a label if they are running out.
func (e *emitter) pay(count int, otherwise isa.Label) {
	e.add(isa.Instr{
		Op: isa.Sub, Size: 8, To: steps, A: steps, B: isa.Constant(count), Cond: isa.Negative, Label: otherwise,
	})
}

// payUpTo counts the steps before an instruction, and does not look at what is left.
func (e *emitter) payUpTo(index int) {
	e.offset(8, steps, steps, int64(e.paid-index))
	e.paid = index
}
