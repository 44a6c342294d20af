package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/ir"
)

// A surgery makes the edits of one round. It mends the phis of a block once, however many of its edges change.
type surgery struct {
	ir.Batch
	rerouted []*ir.Block // that have an entry in detours, in order
	detours  map[*ir.Block][]detour
	err      error
}

// A detour is an edge that has been split by a new block, or dropped.
type detour struct {
	terminator *ir.Instruction // where the edge starts
	via        *ir.Block       // nil if it is dropped
}

func perform(edits []edit) error {
	s := &surgery{detours: map[*ir.Block][]detour{}}
	for _, edit := range edits {
		edit(s)
	}
	s.check(s.Apply())
	for _, block := range s.rerouted {
		s.mendPhis(block)
	}
	s.check(s.Apply())
	return s.err
}

// check keeps the first error, so that an edit need not test for each.
func (s *surgery) check(err error) { s.err = cmp.Or(s.err, err) }

func (s *surgery) atEntry(f *ir.Function) *ir.Builder {
	return s.Before(f.Blocks()[0].Instructions()[0])
}

// erase removes instructions. It replaces an invoke with a jump to where that would have returned.
func (s *surgery) erase(doomed ...*ir.Instruction) {
	for _, in := range doomed {
		if in.Op() == ir.Invoke {
			successors := in.Block().Successors()
			normal, unwind := successors[0], successors[1]
			jump := s.Before(in).Br(normal)
			s.reroute(unwind, detour{terminator: jump})
		}
		s.Erase(in)
	}
}

func (s *surgery) replace(old *ir.Instruction, replacement ir.Value) {
	s.ReplaceAllUses(old, replacement)
	s.erase(old)
}

// splitEdge puts a block on the edge that one operand of a terminator stands for, and returns a builder inside it.
func (s *surgery) splitEdge(edge ir.Use, name string) *ir.Builder {
	terminator := edge.User.(*ir.Instruction)
	to := terminator.Operand(edge.Index).(*ir.Block)
	between := to.Function().NewBlock(name)
	s.SetOperand(terminator, edge.Index, between)
	s.reroute(to, detour{terminator: terminator, via: between})
	jump := ir.AtEnd(between).Br(to)
	return s.Before(jump)
}

func (s *surgery) reroute(to *ir.Block, d detour) {
	if s.detours[to] == nil {
		s.rerouted = append(s.rerouted, to)
	}
	s.detours[to] = append(s.detours[to], d)
}

func (s *surgery) mendPhis(block *ir.Block) {
	for _, phi := range block.Instructions() {
		if phi.Op() != ir.Phi {
			return
		}
		s.replace(phi, s.reroutedCopyOf(phi))
	}
}

// reroutedCopyOf builds a phi in which each split edge comes from its new block, and each dropped edge is left out.
func (s *surgery) reroutedCopyOf(phi *ir.Instruction) ir.Value {
	vias := map[*ir.Block][]*ir.Block{} // a switch may have several edges to one block
	for _, d := range s.detours[phi.Block()] {
		from := d.terminator.Block()
		vias[from] = append(vias[from], d.via)
	}
	var rebuilt *ir.Instruction
	b := s.Before(phi)
	for edge := range slices.Chunk(phi.Operands(), 2) {
		value, from := edge[0], edge[1].(*ir.Block)
		if waiting := vias[from]; len(waiting) > 0 {
			vias[from] = waiting[1:]
			from = waiting[0]
		}
		if from == nil {
			continue
		}
		if rebuilt == nil {
			rebuilt = b.Phi(phi.Type()).Named(phi.Name())
		}
		b.Incoming(rebuilt, value, from)
	}
	if rebuilt == nil { // the block can no longer be reached
		return ir.NewZero(phi.Type())
	}
	return rebuilt
}
