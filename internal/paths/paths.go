// Package paths walks a function as control would.
package paths

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/ir"
)

// Reach yields the instructions that may run after one, the nearest first, up to but without those that end a path.
// Control goes from a block to those that next gives.
func Reach(start *ir.Instruction, endsPath func(*ir.Instruction) bool, next func(*ir.Block) []*ir.Block) iter.Seq[*ir.Instruction] {
	return func(yield func(*ir.Instruction) bool) {
		type run struct {
			block *ir.Block
			from  int
		}
		entered := map[*ir.Block]bool{}
	runs:
		for pending := []run{{start.Block(), slices.Index(start.Block().Instructions(), start) + 1}}; len(pending) > 0; pending = pending[1:] {
			for _, in := range pending[0].block.Instructions()[pending[0].from:] {
				if endsPath(in) {
					continue runs
				} else if !yield(in) {
					return
				}
			}
			for _, successor := range next(pending[0].block) {
				if !entered[successor] {
					entered[successor], pending = true, append(pending, run{successor, 0})
				}
			}
		}
	}
}
