package flow

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// dismissRoots makes plain variables of those whose function calls nothing, as no collector can ever see them.
func (g *Graph) dismissRoots() {
	calls := map[*bytecode.Source]bool{}
	g.eachStep(func(_ *Block, step *Step) {
		for scope := step.Source.Caller; step.Op.Calls() && !calls[scope]; scope = scope.Caller {
			if calls[scope] = true; scope == nil {
				break
			}
		}
	})
	for i := range g.groups {
		if each := &g.groups[i]; !calls[each.scope] {
			each.root = nil
		}
	}
}

// removeDeadStores drops the assignments that are overwritten before they are read. Most are the zeros that variables start with.
func (g *Graph) removeDeadStores() {
	wanted, dead := make([]bool, len(g.groups)), map[*Step]bool{}
	for owner, each := range g.groups {
		wanted[owner] = each.kind == Variable && each.root == nil && each.words == 1
	}
	finder := g.newRangeFinder(g.operandsAmong(wanted))
	for owner := range wanted {
		if wanted[owner] && finder.budget > 0 {
			finder.eachWrite(int32(owner), func(step *Step, isRead bool) {
				if !isRead && step.Op.IsPure() {
					dead[step] = true
				}
			})
		}
	}
	for _, block := range g.Blocks {
		g.findOverwritten(block, dead)
	}
	g.removeSteps(func(step *Step) bool { return dead[step] })
}

// findOverwritten serves roots, which every call reads. It looks within one block.
func (g *Graph) findOverwritten(block *Block, dead map[*Step]bool) {
	var doomed []int32 // the groups that are written before they are next read
	for i := range slices.Backward(block.Steps) {
		step := &block.Steps[i]
		if owner := g.ownerOf(step.A); g.overwritesVariable(step) && !slices.Contains(doomed, owner) {
			const most = 32
			doomed = append(doomed[max(len(doomed)-most, 0):], owner)
		} else if g.overwritesVariable(step) && step.Op.IsPure() {
			dead[step] = true
			continue
		}
		if step.Op.Calls() {
			doomed = doomed[:0]
		}
		step.Operands(func(reg *Reg, role bytecode.Role) {
			if role != bytecode.Def {
				doomed = slices.DeleteFunc(doomed, func(owner int32) bool { return owner == g.ownerOf(*reg) })
			}
		})
	}
}

func (g *Graph) overwritesVariable(step *Step) bool {
	if step.Op.Result() != bytecode.Def {
		return false
	}
	written := g.groupOf(step.A)
	return written.kind == Variable && (written.words == 1 || (step.Op == bytecode.Copy || step.Op == bytecode.Fill) && Reg(step.Y) == written.words)
}

// sinkIncrements moves "i + 1" below the uses of the old i, so that the two need not both be kept.
func (g *Graph) sinkIncrements() {
	const reach = 16
	feedsPhi := make([]bool, len(g.groups))
	g.eachStep(func(_ *Block, step *Step) {
		if g.isMove(step) && g.groupOf(step.A).kind == Incoming {
			feedsPhi[g.ownerOf(step.B)] = true
		}
	})
	for _, block := range g.Blocks {
		end := len(block.Steps)
		if block.Next == nil || len(block.Targets) > 0 {
			end--
		}
		for i := end - 2; i >= 0; i-- {
			step := block.Steps[i]
			if step.Op != bytecode.AddImm || g.groupOf(step.A).words > 1 || step.A != step.B && !feedsPhi[g.ownerOf(step.A)] {
				continue
			}
			for j := i + 1; j < min(end, i+reach) && g.mayPass(&step, &block.Steps[j]); j++ {
				block.Steps[j-1], block.Steps[j] = block.Steps[j], step
			}
		}
	}
}

func (g *Graph) mayPass(increment, other *Step) bool {
	may := !other.Op.Calls() || g.groupOf(increment.A).root == nil
	other.Operands(func(reg *Reg, role bytecode.Role) {
		owner := g.ownerOf(*reg)
		may = may && owner != g.ownerOf(increment.A) && (role == bytecode.Use || owner != g.ownerOf(increment.B))
	})
	return may
}
