package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// maxHoisted bounds the steps put before one loop. A loop around a large switch
// has hundreds of constants, of which one run may need only a few.
const maxHoisted = 32

// hoistConstants sets constants before the loops that use them, innermost loops first.
func (g *Graph) hoistConstants() {
	type scalar struct {
		home  *Block
		value uint64
	}
	shared := map[scalar]Reg{}
	renamed := map[Reg]Reg{}
	hoisted := map[*Block][]Step{}
	begun := map[int32]bool{}

	loops := slices.DeleteFunc(slices.Clone(g.Blocks), func(b *Block) bool { return b.Home == nil })
	slices.SortStableFunc(loops, func(a, b *Block) int { return cmp.Compare(b.Depth, a.Depth) })
	for _, block := range loops {
		block.Steps = slices.DeleteFunc(block.Steps, func(step Step) bool {
			if step.Op != bytecode.Const && step.Op != bytecode.Fill || g.groupOf(step.A).kind != Constant {
				return false
			}
			key, isScalar := scalar{block.Home, step.X}, g.groupOf(step.A).words == 1
			if reg, ok := shared[key]; ok && isScalar {
				renamed[step.A] = reg
				return true
			}
			if len(hoisted[block.Home]) >= maxHoisted && !begun[g.ownerOf(step.A)] {
				return false
			}
			if begun[g.ownerOf(step.A)] = true; isScalar {
				shared[key] = step.A
			}
			hoisted[block.Home] = append(hoisted[block.Home], step)
			return true
		})
	}
	for home, steps := range hoisted {
		at := len(home.Steps)
		if len(home.Targets) > 0 {
			at--
		}
		home.Steps = slices.Insert(home.Steps, at, steps...)
	}
	g.eachStep(func(_ *Block, step *Step) {
		step.Operands(func(reg *Reg, _ bytecode.Role) {
			if g.groupOf(*reg).kind == Constant {
				*reg = cmp.Or(renamed[*reg], *reg)
			}
		})
	})
}
