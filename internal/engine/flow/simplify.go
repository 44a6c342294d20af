package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// A simplifier rewrites each step to draw on the steps that made its operands:
// it looks through moves, takes constants as immediates, and folds address
// arithmetic and comparisons. The steps that it bypasses are left for dead.
type simplifier struct {
	*Graph
	facts []fact // by register
	reads readCounts
	block *Block
	clock int
}

// A fact is what is known of a register.
type fact struct {
	maker     *Step // the pure step that last wrote it
	block     *Block
	writtenAt int
	feedsPhi  bool
}

// maxRewrites keeps the many users of one long chain of steps from each walking all of it.
const maxRewrites = 16

func (g *Graph) simplify() {
	s := &simplifier{Graph: g, facts: make([]fact, len(g.owners)), reads: g.countReads()}
	g.eachStep(func(_ *Block, step *Step) {
		if g.isMove(step) && g.groupOf(step.A).kind == Incoming {
			s.facts[step.B].feedsPhi = true
		}
	})
	g.eachStep(func(block *Block, step *Step) {
		s.block = block
		s.clock++
		s.bypassMoves(step)
		for rewrites := 0; rewrites < maxRewrites && s.rewrite(&step.Instr); rewrites++ {
			s.bypassMoves(step)
		}
		s.record(step)
	})
}

// factOf takes the window for the link register, of which nothing is ever known.
func (s *simplifier) factOf(reg Reg) *fact {
	if reg >= Window {
		reg = bytecode.Link
	}
	return &s.facts[reg]
}

// maxTrackedWords bounds the groups whose registers are followed one by one.
const maxTrackedWords = 64

func (s *simplifier) record(step *Step) {
	if role := step.Op.Result(); role != bytecode.Def && role != bytecode.Update || isSpecial(step.A) {
		return
	}
	written, first, words, maker := s.groupOf(step.A), step.A, Reg(1), step
	switch {
	case step.Op == bytecode.Copy || step.Op == bytecode.Fill:
		words = Reg(step.Y)
	case step.Op.IsWide():
		first, words, maker = written.first, written.words, nil
	}
	isAssignment := step.Op == bytecode.Move || step.Op == bytecode.Const || step.Op == bytecode.Copy || step.Op == bytecode.Fill
	if !step.Op.IsPure() || written.kind == Incoming || written.kind == Variable && (!isAssignment || s.ReturnsTwice) {
		maker = nil
	}
	if written.words > maxTrackedWords {
		first, words, maker = written.first, 1, nil
	}
	for reg := first; reg < first+words; reg++ {
		known := &s.facts[reg]
		known.maker, known.block, known.writtenAt = maker, s.block, s.clock
	}
}

// makerOf returns the step that made a register's value, provided that its operands still hold what they did then.
func (s *simplifier) makerOf(reg Reg) *Step {
	known := s.factOf(reg)
	if known.maker == nil || known.block != s.block && s.groupOf(reg).kind == Variable {
		return nil
	}
	unchanged := true
	known.maker.Operands(func(operand *Reg, role bytecode.Role) {
		read := *operand
		if known.maker.Op == bytecode.Copy {
			read += reg - known.maker.A
		}
		switch from := s.groupOf(*operand); {
		case role == bytecode.Def:
		case *operand >= Window, from.kind == Incoming:
			unchanged = false
		case from.kind == Variable && (known.block != s.block || s.facts[read].writtenAt >= known.writtenAt || from.words > maxTrackedWords):
			unchanged = false
		}
	})
	if !unchanged {
		return nil
	}
	return known.maker
}

// foldable is makerOf, unless folding would cost a loop more than it saves. Using
// the operands of a loop's next value keeps the current one alive, and so needs a move.
func (s *simplifier) foldable(reg Reg) *bytecode.Instr {
	maker, known := s.makerOf(reg), s.factOf(reg)
	if maker == nil || known.feedsPhi || known.block.Depth > s.block.Depth {
		return &opaque
	}
	return &maker.Instr
}

// opaque stands for a step that no rule matches.
var opaque = bytecode.Instr{Op: bytecode.Stop}

func (s *simplifier) constant(reg Reg) (uint64, bool) {
	if maker := s.makerOf(reg); maker != nil && (maker.Op == bytecode.Const || maker.Op == bytecode.Fill) {
		return maker.X, true
	}
	return 0, reg == bytecode.Zero
}

func (s *simplifier) bypassMoves(step *Step) {
	step.Operands(func(reg *Reg, role bytecode.Role) {
		if role != bytecode.Use {
			return
		}
		isRun := step.Op.IsWide() && s.groupOf(*reg).words > 1
		if maker := s.makerOf(*reg); maker != nil && (maker.Op == bytecode.Move || maker.Op == bytecode.Copy) && (!isRun || s.isAllFrom(*reg, maker)) {
			*reg = maker.B + *reg - maker.A
		}
		if value, ok := s.constant(*reg); ok && value == 0 && !isRun {
			*reg = bytecode.Zero
		}
	})
}

// isAllFrom reports whether one step has made the whole of a register's group.
func (s *simplifier) isAllFrom(reg Reg, maker *Step) bool {
	whole := s.groupOf(reg)
	for each := whole.first; each < whole.first+whole.words; each++ {
		if s.makerOf(each) != maker {
			return false
		}
	}
	return true
}

// rewrite applies one rule, and reports whether any applied.
func (s *simplifier) rewrite(in *bytecode.Instr) bool {
	switch in.Op {
	case bytecode.Move:
		value, ok := s.constant(in.B)
		return ok && become(in, bytecode.Instr{Op: bytecode.Const, X: value}) || s.computeOnEdge(in)
	case bytecode.Return:
		value, ok := s.constant(in.B)
		return ok && value != 0 && become(in, bytecode.Instr{Op: bytecode.Return, X: value})
	case bytecode.Add, bytecode.Mul, bytecode.And, bytecode.Or, bytecode.Xor:
		if _, ok := s.constant(in.B); ok {
			in.B, in.C = in.C, in.B
		}
		return s.takeImmediate(in) || s.fuse(in)
	case bytecode.Sub, bytecode.Shl, bytecode.LShr, bytecode.AShr:
		return s.takeImmediate(in)
	case bytecode.AddImm:
		return s.foldConstant(in) || s.mergeOffsets(in) || s.fuse(in)
	case bytecode.AndImm:
		return s.foldConstant(in) || s.narrow(in)
	case bytecode.MulImm, bytecode.OrImm, bytecode.XorImm, bytecode.ShlImm, bytecode.LShrImm, bytecode.AShrImm:
		return s.foldConstant(in)
	case bytecode.AddScaled:
		return s.foldBase(in) || s.foldIndex(in)
	case bytecode.Equal, bytecode.NotEqual, bytecode.Less, bytecode.LessEqual:
		return s.compareWithConstant(in)
	case bytecode.InRange, bytecode.JumpInRange:
		return s.foldCondition(in)
	}
	_, isAccess := in.Access()
	return isAccess && s.foldAddress(in)
}

// computeOnEdge has an edge work out a phi's next value, if nothing else needs
// that. The current value is dead by then, so the two can share a register.
func (s *simplifier) computeOnEdge(move *bytecode.Instr) bool {
	maker := s.makerOf(move.B)
	if maker == nil || maker.Op != bytecode.AddImm || s.groupOf(move.A).kind != Incoming || s.reads.of(s.Graph, move.B) != 1 {
		return false
	}
	return s.factOf(move.B).block.Depth >= s.block.Depth && become(move, maker.Instr)
}

// become replaces a step's operation and keeps its result.
func become(in *bytecode.Instr, replacement bytecode.Instr) bool {
	replacement.A = in.A
	*in = replacement
	return true
}

var immediateForms = map[bytecode.Op]bytecode.Op{
	bytecode.Add: bytecode.AddImm, bytecode.Sub: bytecode.AddImm, bytecode.Mul: bytecode.MulImm,
	bytecode.And: bytecode.AndImm, bytecode.Or: bytecode.OrImm, bytecode.Xor: bytecode.XorImm,
	bytecode.Shl: bytecode.ShlImm, bytecode.LShr: bytecode.LShrImm, bytecode.AShr: bytecode.AShrImm,
}

func (s *simplifier) takeImmediate(in *bytecode.Instr) bool {
	value, ok := s.constant(in.C)
	if !ok {
		return false
	}
	switch in.Op {
	case bytecode.Sub:
		value = -value
	case bytecode.Shl, bytecode.LShr:
		value &= in.X
	case bytecode.AShr:
		value = min(value&in.X+uint64(in.N), 63)
	}
	return become(in, bytecode.Instr{Op: immediateForms[in.Op], N: in.N, B: in.B, X: value, Y: in.Y})
}

func (s *simplifier) foldConstant(in *bytecode.Instr) bool {
	value, ok := s.constant(in.B)
	if !ok {
		return false
	}
	switch in.Op {
	case bytecode.AddImm:
		value = (value + in.X) & in.Y
	case bytecode.MulImm:
		value = value * in.X & in.Y
	case bytecode.AndImm:
		value &= in.X
	case bytecode.OrImm:
		value |= in.X
	case bytecode.XorImm:
		value ^= in.X
	case bytecode.ShlImm:
		value = value << in.X & in.Y
	case bytecode.LShrImm:
		value = value >> in.X & in.Y
	default:
		value = uint64(int64(value<<in.N)>>in.X) & in.Y
	}
	return become(in, bytecode.Instr{Op: bytecode.Const, X: value})
}
