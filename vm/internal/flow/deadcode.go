package flow

import (
	"slices"

	"github.com/irrun/irrun/vm/internal/bytecode"
)

// removeDeadCode drops the pure steps whose results go unread, and has a step
// write straight to where its result would be moved next.
func (g *Graph) removeDeadCode() {
	reads := make([]int32, len(g.groups))
	count := func(step *Step, change int32) {
		step.Operands(func(reg *Reg, role bytecode.Role) {
			if role == bytecode.Use {
				reads[g.ownerOf(*reg)] += change
			}
		})
	}
	g.eachStep(func(_ *Block, step *Step) { count(step, 1) })
	for _, block := range slices.Backward(g.Blocks) {
		kept := len(block.Steps)
		for _, step := range slices.Backward(block.Steps) {
			if step.Op.IsPure() && !isSpecial(step.A) && g.groupOf(step.A).kind != Variable && reads[g.ownerOf(step.A)] == 0 {
				count(&step, -1)
				continue
			}
			if kept < len(block.Steps) && g.onlyFeeds(&step, &block.Steps[kept], reads) {
				step.A = block.Steps[kept].A
				kept++
			}
			kept--
			block.Steps[kept] = step
		}
		block.Steps = block.Steps[kept:]
	}
}

// onlyFeeds reports whether the sole use of a step's result is the move that follows it.
func (g *Graph) onlyFeeds(step, next *Step, reads []int32) bool {
	if step.Op.Result() != bytecode.Def || next.Op != bytecode.Move || next.B != step.A || isSpecial(step.A) {
		return false
	}
	result := g.groupOf(step.A)
	return result.kind == Value && result.words == 1 && reads[g.ownerOf(step.A)] == 1
}
