package flow

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// maxHoisted bounds the nodes put before one loop. A loop around a large switch
// has hundreds of constants, of which one run may need only a few.
const maxHoisted = 32

// A hoister collects the constants that move to each [Block.HoistTo].
type hoister struct {
	*Graph
	hoisted   map[*Block][]Node     // by home
	isHoisted map[groupID]bool      // at least in part
	scalars   map[hoistedScalar]Reg // the hoisted constants of one register, which equal ones can share
	renamed   map[Reg]Reg           // from such an equal one to the one that it shares
}

type hoistedScalar struct {
	home        *Block
	value, tags uint64
}

// hoistConstants moves the nodes that set constants out of loops. It takes
// the most deeply nested first, in case there is no room for all of them.
func (g *Graph) hoistConstants() {
	h := &hoister{
		Graph:     g,
		hoisted:   map[*Block][]Node{},
		isHoisted: map[groupID]bool{},
		scalars:   map[hoistedScalar]Reg{},
		renamed:   map[Reg]Reg{},
	}
	inLoops := slices.DeleteFunc(slices.Clone(g.Blocks), func(b *Block) bool { return b.HoistTo == nil })
	slices.SortStableFunc(inLoops, func(a, b *Block) int { return cmp.Compare(b.Depth, a.Depth) })
	for _, block := range inLoops {
		block.Nodes = slices.DeleteFunc(block.Nodes, func(node Node) bool { return h.take(node, block.HoistTo) })
	}
	for home, nodes := range h.hoisted {
		at := len(home.Nodes)
		if len(home.Targets) > 0 {
			at-- // the node that branches stays last
		}
		home.Nodes = slices.Insert(home.Nodes, at, nodes...)
	}
	g.eachNode(func(_ *Block, node *Node) {
		node.Operands(func(reg *Reg, _ bytecode.Role) {
			if g.groupOf(*reg).kind == Constant {
				*reg = cmp.Or(h.renamed[*reg], *reg)
			}
		})
	})
}

// take reports whether a node is to leave its block: for the home, or for good if the home has an equal one.
func (h *hoister) take(node Node, home *Block) bool {
	if !node.Op.SetsConstant() || h.groupOf(node.A).kind != Constant {
		return false
	}
	id := h.idOf(node.A)
	isScalar := h.groups[id].words == 1
	scalar := hoistedScalar{home: home, value: node.X, tags: node.Y}
	if equal, ok := h.scalars[scalar]; ok && isScalar {
		h.renamed[node.A] = equal
		return true
	}
	// Several nodes may set one constant. If the first has moved, so must the rest, room or no room.
	if len(h.hoisted[home]) >= maxHoisted && !h.isHoisted[id] {
		return false
	}
	h.isHoisted[id] = true
	if isScalar {
		h.scalars[scalar] = node.A
	}
	h.hoisted[home] = append(h.hoisted[home], node)
	return true
}
