package flow

import "github.com/irrun/irrun/vm/internal/bytecode"

// A simplifier rewrites each step to draw on the steps that made its operands:
// it looks through moves, takes constants as immediates, and folds address
// arithmetic and comparisons. The steps that it bypasses are left for dead.
type simplifier struct {
	*Graph
	facts []fact // by group
	block *Block
	clock int
}

// A fact is what is known of a group.
type fact struct {
	maker     *Step // the pure step that writes all of it
	block     *Block
	writtenAt int
	feedsPhi  bool
}

// maxRewrites keeps the many users of one long chain of steps from each walking all of it.
const maxRewrites = 16

func (g *Graph) simplify() {
	s := &simplifier{Graph: g, facts: make([]fact, len(g.groups))}
	g.eachStep(func(_ *Block, step *Step) {
		if g.isMove(step) && g.groupOf(step.A).kind == Incoming {
			s.facts[g.ownerOf(step.B)].feedsPhi = true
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

func (s *simplifier) record(step *Step) {
	if role := step.Op.Result(); role != bytecode.Def && role != bytecode.Update || isSpecial(step.A) {
		return
	}
	written, known := s.groupOf(step.A), &s.facts[s.ownerOf(step.A)]
	known.maker, known.block, known.writtenAt = nil, s.block, s.clock
	if written.kind <= Constant && step.Op.IsPure() && (written.words == 1 || s.isMove(step)) {
		known.maker = step
	}
}

// makerOf returns the step that made a value, provided that its operands still hold what they did then.
func (s *simplifier) makerOf(reg Reg) *Step {
	known := &s.facts[s.ownerOf(reg)]
	if known.maker == nil {
		return nil
	}
	unchanged := true
	known.maker.Operands(func(operand *Reg, role bytecode.Role) {
		switch kind := s.groupOf(*operand).kind; {
		case role == bytecode.Def:
		case *operand >= Window, kind == Incoming:
			unchanged = false
		case kind == Variable && (known.block != s.block || s.facts[s.ownerOf(*operand)].writtenAt > known.writtenAt):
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
	maker, known := s.makerOf(reg), &s.facts[s.ownerOf(reg)]
	if maker == nil || known.feedsPhi || known.block.Depth > s.block.Depth {
		return &opaque
	}
	return &maker.Instr
}

// opaque stands for a step that no rule matches.
var opaque = bytecode.Instr{Op: bytecode.Stop}

func (s *simplifier) constant(reg Reg) (uint64, bool) {
	if maker := s.facts[s.ownerOf(reg)].maker; maker != nil && maker.Op == bytecode.Const {
		return maker.X, true
	}
	return 0, reg == bytecode.Zero
}

func (s *simplifier) bypassMoves(step *Step) {
	step.Operands(func(reg *Reg, role bytecode.Role) {
		if role != bytecode.Use {
			return
		}
		if maker := s.makerOf(*reg); maker != nil && (maker.Op == bytecode.Move || maker.Op == bytecode.Copy) {
			*reg = maker.B + *reg - maker.A
		}
		if value, ok := s.constant(*reg); ok && value == 0 {
			*reg = bytecode.Zero
		}
	})
}

// rewrite applies one rule, and reports whether any applied.
func (s *simplifier) rewrite(in *bytecode.Instr) bool {
	switch in.Op {
	case bytecode.Move:
		value, ok := s.constant(in.B)
		return ok && become(in, bytecode.Instr{Op: bytecode.Const, X: value})
	case bytecode.Add, bytecode.Mul, bytecode.And, bytecode.Or, bytecode.Xor:
		if _, ok := s.constant(in.B); ok {
			in.B, in.C = in.C, in.B
		}
		return s.takeImmediate(in)
	case bytecode.Sub, bytecode.Shl, bytecode.LShr, bytecode.AShr:
		return s.takeImmediate(in)
	case bytecode.AddImm, bytecode.AndImm, bytecode.AShrImm:
		return s.foldConstant(in) || s.mergeOffsets(in)
	case bytecode.AddScaled:
		return s.foldBase(in) || s.foldIndex(in)
	case bytecode.Equal, bytecode.NotEqual, bytecode.Less, bytecode.LessEqual:
		return s.compareWithConstant(in)
	case bytecode.InRange, bytecode.JumpInRange:
		return s.foldCondition(in)
	}
	return isAccess(in.Op) && s.foldAddress(in)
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
	case bytecode.AndImm:
		value &= in.X
	default:
		value = uint64(int64(value<<in.N)>>in.X) & in.Y
	}
	return become(in, bytecode.Instr{Op: bytecode.Const, X: value})
}
