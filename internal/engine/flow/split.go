package flow

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A splitter keeps small allocas in registers, a word to each. It takes one only
// if every use is an access that is sure to be within its bounds and its life,
// so no fault is lost. Inlining is what makes that so for most structs.
type splitter struct {
	*Graph
	places    map[Reg]place
	constants map[Reg]uint64
	steps     []Step // of the block being rewritten
	source    bytecode.Source
}

type splitAlloca struct {
	step    Step
	escapes bool
	words   []Reg
}

// A place is a known offset in an alloca.
type place struct {
	*splitAlloca
	offset uint64
}

const maxSplitBytes = 64

// splitAllocas reports whether it has changed anything.
func (g *Graph) splitAllocas() bool {
	s := &splitter{Graph: g, places: map[Reg]place{}, constants: map[Reg]uint64{bytecode.Zero: 0}}
	if g.eachStep(s.findPlaces); len(s.places) == 0 {
		return false
	}
	reads := g.countReads()
	g.eachStep(func(_ *Block, step *Step) { s.findEscapes(step, reads) })
	s.findStaleUses()
	for reg, at := range s.places {
		if at.escapes {
			delete(s.places, reg)
		}
	}
	if len(s.places) == 0 {
		return false
	}
	hasLocals := g.OwnsLocals
	for _, block := range g.Blocks {
		s.steps = make([]Step, 0, len(block.Steps))
		for _, step := range block.Steps {
			if s.source = step.Source; !s.rewrite(step.Instr) {
				s.steps = append(s.steps, step)
				hasLocals = hasLocals || (step.Op == bytecode.Alloca || step.Op == bytecode.AllocaArray) && step.Source.Caller == nil
			}
		}
		block.Steps = s.steps
	}
	g.removeSteps(func(step *Step) bool { return step.Op == bytecode.Leave && !hasLocals })
	return true
}

func (s *splitter) findPlaces(_ *Block, step *Step) {
	if step.Op.Result() != bytecode.Def || isSpecial(step.A) || s.groupOf(step.A).kind > Constant || s.groupOf(step.A).words > 1 {
		return
	}
	switch step.Op {
	case bytecode.Const:
		s.constants[step.A] = step.X
	case bytecode.Alloca:
		if step.N == 1 && step.X > 0 && step.X <= maxSplitBytes {
			s.places[step.A] = place{splitAlloca: &splitAlloca{step: *step}}
		}
	case bytecode.AddImm:
		if base, ok := s.places[step.B]; ok && step.X <= maxSplitBytes && step.Y >= 1<<32-1 {
			s.places[step.A] = place{base.splitAlloca, base.offset + step.X}
		}
	}
}

// admits reports whether an access is within the alloca, and within one word or from the start of one.
func (p place) admits(offset, size uint64) bool {
	offset += p.offset
	return size > 0 && offset < p.step.X && size <= p.step.X-offset && (offset%8 == 0 || offset%8+size <= 8)
}

func (s *splitter) findEscapes(step *Step, reads readCounts) {
	step.Operands(func(reg *Reg, role bytecode.Role) {
		if at, ok := s.places[*reg]; ok && role != bytecode.Def && !s.isHarmless(step, reg, at, reads) {
			at.escapes = true
		}
	})
}

func (s *splitter) isHarmless(step *Step, operand *Reg, at place, reads readCounts) bool {
	if access, ok := step.Access(); ok {
		return operand == &step.B && (!access.IsIndexed || step.X == 0) && at.admits(step.Y, access.Size)
	}
	size, isKnown := s.constants[step.D]
	switch step.Op {
	case bytecode.AddImm:
		return s.places[step.A].splitAlloca != nil || s.isNeverRead(step.A, reads)
	case bytecode.Move:
		return s.isNeverRead(step.A, reads)
	case bytecode.EnterScope, bytecode.LeaveScope, bytecode.Release:
		return at.offset == 0
	case bytecode.MemSet:
		_, isByteKnown := s.constants[step.C]
		return operand == &step.B && isByteKnown && isKnown && at.admits(0, size)
	case bytecode.MemCopy, bytecode.MemMove:
		return isKnown && at.admits(0, size) && s.places[step.B].splitAlloca != s.places[step.C].splitAlloca
	}
	return false
}

// isNeverRead finds a variable such as "this", whose loads have all been given the stored value.
func (s *splitter) isNeverRead(reg Reg, reads readCounts) bool {
	return !isSpecial(reg) && s.groupOf(reg).kind == Variable && reads.of(s.Graph, reg) == 0
}

// findStaleUses takes the start and the end of a life for writes. No end may be followed by a read.
func (s *splitter) findStaleUses() {
	finder := s.newRangeFinder(func(step *Step, note func(int32, bytecode.Role)) {
		step.Operands(func(reg *Reg, role bytecode.Role) {
			switch at, ok := s.places[*reg]; {
			case !ok || at.escapes || step.Op == bytecode.AddImm || step.Op == bytecode.Move:
			case step.Op == bytecode.EnterScope || endsLife(step):
				note(s.ownerOf(at.step.A), bytecode.Def)
			default:
				note(s.ownerOf(at.step.A), role)
			}
		})
	})
	s.eachStep(func(_ *Block, step *Step) {
		if at, ok := s.places[step.A]; ok && step.Op == bytecode.Alloca && !at.escapes {
			if at.escapes = finder.budget <= 0; !at.escapes {
				finder.eachWrite(s.ownerOf(step.A), func(write *Step, isRead bool) { at.escapes = at.escapes || isRead && endsLife(write) })
			}
		}
	})
}

func endsLife(step *Step) bool { return step.Op == bytecode.LeaveScope || step.Op == bytecode.Release }
