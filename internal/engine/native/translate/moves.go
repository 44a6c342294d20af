package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

type move struct{ to, from isa.Operand }

// moveAll makes some moves as if all at once. It breaks a cycle through ScratchB.
func (e *emitter) moveAll(moves []move) {
	var constants []move
	moves = slices.DeleteFunc(moves, func(each move) bool {
		if each.from.Kind == isa.IsConstant {
			constants = append(constants, each)
		}
		return each.from.Kind == isa.IsConstant || each.to == each.from
	})
	for len(moves) > 0 {
		e.spend(len(moves) / 4)
		isSafe := func(each move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.from == each.to })
		}
		next := slices.IndexFunc(moves, isSafe)
		if next < 0 {
			next = 0
			e.move(scratchB, moves[0].to)
			for i := range moves {
				if moves[i].from == moves[0].to {
					moves[i].from = scratchB
				}
			}
		}
		e.move(moves[next].to, moves[next].from)
		moves = slices.Delete(moves, next, next+1)
	}
	for _, each := range constants {
		e.move(each.to, each.from)
	}
}
