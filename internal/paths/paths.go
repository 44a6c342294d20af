// Package paths walks a function as control would.
package paths

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// Reach returns the instructions that may run after one, up to but without those that end a path.
// Control goes from a block to those that next gives.
func Reach(start *ir.Instruction, endsPath func(*ir.Instruction) bool, next func(*ir.Block) []*ir.Block) (reached []*ir.Instruction) {
	entered := map[*ir.Block]bool{}
	body := start.Block().Instructions()
	for pending := [][]*ir.Instruction{body[slices.Index(body, start):]}; len(pending) > 0; pending = pending[1:] {
		run, block := pending[0], pending[0][0].Block()
		if len(entered) == 0 {
			run = run[1:]
		}
		if end := slices.IndexFunc(run, endsPath); end >= 0 {
			reached = append(reached, run[:end]...)
			continue
		}
		reached = append(reached, run...)
		for _, successor := range next(block) {
			if !entered[successor] {
				entered[successor], pending = true, append(pending, successor.Instructions())
			}
		}
	}
	return reached
}
