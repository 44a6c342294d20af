package escape

import "github.com/irrun/irrun/ir"

// The budget of a module, in instructions visited. No function that a person writes comes near it.
const (
	budgetPerModule      = 1 << 21
	budgetPerInstruction = 16
	leastBudgetPerWalk   = 256 // even after the rest is spent
)

// A Walker visits instructions in the order in which they may run. It is good until the module is edited.
//
// A walk for each allocation, each as long as its function, would take quadratic time.
// So all the walks of a module share one budget, and a walk that exceeds it gives up.
type Walker struct {
	positions map[*ir.Instruction]int // filled a block at a time
	enteredBy map[*ir.Block]int       // the number of the last walk to enter each
	walks     int
	budget    int
}

func newWalker(functions []*ir.Function) *Walker {
	w := &Walker{positions: map[*ir.Instruction]int{}, enteredBy: map[*ir.Block]int{}, budget: budgetPerModule}
	for _, f := range functions {
		for _, block := range f.Blocks() {
			w.budget += budgetPerInstruction * len(block.Instructions())
		}
	}
	return w
}

// position returns an instruction's index in its block.
func (w *Walker) position(in *ir.Instruction) int {
	if _, isKnown := w.positions[in]; !isKnown {
		for i, each := range in.Block().Instructions() {
			w.positions[each] = i
		}
	}
	return w.positions[in]
}

// beginWork starts a walk, or other work that pays with [Walker.spend], and grants it the least budget.
func (w *Walker) beginWork() { w.budget = max(w.budget, leastBudgetPerWalk) }

// spend takes from the budget, and reports whether there was enough.
func (w *Walker) spend(cost int) bool {
	w.budget -= cost
	return w.budget >= 0
}

// A WalkStatus is what a visitor says of an instruction, and also how a walk has ended.
type WalkStatus uint8

// The statuses.
const (
	Continue WalkStatus = iota // from a visitor only: go on to the next instruction
	EndPath                    // go no further on this path; from a walk, every path has ended
	Found                      // stop the walk
	TooFar                     // from a walk only: the budget is spent
)

// After visits the instructions that may run after one, breadth first.
// Control goes from a block to those that successors gives. A visitor must not start another walk.
func (w *Walker) After(
	start *ir.Instruction, successors func(*ir.Block) []*ir.Block, visit func(*ir.Instruction) WalkStatus,
) WalkStatus {
	w.walks++
	w.beginWork()
	// The start's block is not marked as entered, so a loop may lead back to it and through all of it.
	queue := []*ir.Block{start.Block()}
	for i := 0; i < len(queue); i++ {
		block := queue[i]
		instructions := block.Instructions()
		if i == 0 {
			instructions = instructions[w.position(start)+1:]
		}
		switch status := w.along(instructions, visit); status {
		case EndPath:
			continue
		case Found, TooFar:
			return status
		}
		if !w.spend(len(block.Terminator().Operands())) {
			return TooFar
		}
		for _, successor := range successors(block) {
			if w.enteredBy[successor] != w.walks {
				w.enteredBy[successor] = w.walks
				queue = append(queue, successor)
			}
		}
	}
	return EndPath
}

func (w *Walker) along(instructions []*ir.Instruction, visit func(*ir.Instruction) WalkStatus) WalkStatus {
	for _, in := range instructions {
		if !w.spend(1) {
			return TooFar
		}
		if status := visit(in); status != Continue {
			return status
		}
	}
	return Continue
}
