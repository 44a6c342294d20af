package flow

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// readCounts counts reads by register. An operand that is a run of them counts for its whole group.
type readCounts struct {
	ofRegister []int32
	asRun      []int32 // by group
	ofGroup    []int32 // of either kind
}

func (g *Graph) countReads() readCounts {
	reads := readCounts{make([]int32, len(g.owners)), make([]int32, len(g.groups)), make([]int32, len(g.groups))}
	g.eachStep(func(_ *Block, step *Step) { reads.count(g, step, 1) })
	return reads
}

func (c readCounts) count(g *Graph, step *Step, change int32) {
	step.Operands(func(reg *Reg, role bytecode.Role) {
		if role != bytecode.Use || isSpecial(*reg) {
			return
		}
		if c.ofGroup[g.ownerOf(*reg)] += change; step.Op.IsWide() {
			c.asRun[g.ownerOf(*reg)] += change
		} else {
			c.ofRegister[*reg] += change
		}
	})
}

func (c readCounts) of(g *Graph, reg Reg) int32 { return c.ofRegister[reg] + c.asRun[g.ownerOf(reg)] }

func (c readCounts) isUnread(g *Graph, step *Step) bool {
	if step.Op.IsWide() {
		return c.ofGroup[g.ownerOf(step.A)] == 0
	}
	return c.of(g, step.A) == 0
}

// removeDeadCode drops the pure steps whose results go unread, and has a step
// write straight to where its result would be moved next.
func (g *Graph) removeDeadCode() {
	reads := g.countReads()
	for _, block := range slices.Backward(g.Blocks) {
		kept := len(block.Steps)
		for _, step := range slices.Backward(block.Steps) {
			if step.Op.IsPure() && !isSpecial(step.A) && g.groupOf(step.A).root == nil && reads.isUnread(g, &step) {
				reads.count(g, &step, -1)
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
func (g *Graph) onlyFeeds(step, next *Step, reads readCounts) bool {
	if step.Op.Result() != bytecode.Def || next.Op != bytecode.Move || next.B != step.A || isSpecial(step.A) {
		return false
	}
	result := g.groupOf(step.A)
	isRun := step.Op.IsWide() && !isSpecial(next.A) && g.groupOf(next.A).words > 1 // it would seem to write its neighbours too
	return result.kind == Value && result.words == 1 && !isRun && reads.of(g, step.A) == 1
}
