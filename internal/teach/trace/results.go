package trace

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// A block that a function returns is lost at its ret if the caller ignores it, but it is the call that is to blame.

// A result is what a call is about to return.
type result struct {
	frame  int
	blocks []*object // that it points at
}

// followResult settles the result that the last instruction has returned, and notes the one that the next will.
func (r *recorder) followResult(in *ir.Instruction) {
	s := r.stacks.current
	r.noteDiscarded(s.result)
	s.result = result{frame: s.top().index}
	if r.step < 0 || in.Op() != ir.Ret || len(in.Operands()) == 0 || s.top().caller == nil {
		return
	}
	value, _ := r.ValueOf(r.InnermostCall(), in.Operand(0))
	for i := range value.Words.Len() {
		if block := r.byFirst[r.Space().Identify(value.Words.At(i).Pointer())]; block != nil {
			s.result.blocks = append(s.result.blocks, block)
		}
	}
}

func (r *recorder) noteDiscarded(returned result) {
	isSeen := map[*object]bool{}
	for pending := returned.blocks; len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		if isSeen[block] || block.index == None || r.trace.Objects[block.index].Lost != r.step {
			continue
		}
		isSeen[block] = true
		frame := &r.trace.Frames[returned.frame]
		frame.Discarded = append(frame.Discarded, block.index)
		for _, child := range block.pointsAt {
			pending = append(pending, child)
		}
	}
	if len(isSeen) > 0 {
		slices.Sort(r.trace.Frames[returned.frame].Discarded)
	}
}
