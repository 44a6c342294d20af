package flow

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A frameBuilder is the register allocator: it gives each group its place in the frame.
// A temporary, which is a value used in one block only, hands its registers on to another
// of the same size after its last use. That keeps frames small, so recursion can go deep.
type frameBuilder struct {
	*Graph
	size   Reg
	layout []bytecode.Group
	free   map[Reg][]Reg // the places that temporaries have left, by size

	// By groupID.
	lastUse        []*Node
	spansBlocks    []bool
	mayHoldPointer []bool
}

// placeRegisters renames every register, and returns the frame's groups and where its window begins.
// The frame has the parameters first, then the variables that start as zero, then the rest.
func (g *Graph) placeRegisters() (layout []bytecode.Group, window Reg) {
	g.places = make([]Reg, len(g.groups))
	f := &frameBuilder{
		Graph:       g,
		size:        bytecode.FirstParam,
		free:        map[Reg][]Reg{},
		lastUse:     make([]*Node, len(g.groups)),
		spansBlocks: make([]bool, len(g.groups)),
	}
	f.mayHoldPointer, _ = g.analyzeTags()
	f.placeParams()
	firstZeroed := f.size
	f.placeZeroed()
	zeroedWords := f.size - firstZeroed

	f.findLastUses()
	g.eachNode(func(_ *Block, node *Node) { f.placeOperands(node) })
	g.eachNode(func(_ *Block, node *Node) { f.placeWindow(node) })
	f.clearOnEntry(firstZeroed, zeroedWords)
	return f.layout, f.size
}

// PlaceOf returns where [Graph.Assemble] has put a virtual register, or false if no node uses it.
func (g *Graph) PlaceOf(reg Reg) (Reg, bool) {
	place := g.places[g.idOf(reg)]
	return place + reg - g.groupOf(reg).first, place != 0 || reg == bytecode.Zero
}

// placeAtEnd grows the frame by a group.
func (f *frameBuilder) placeAtEnd(id groupID) {
	placed := &f.groups[id]
	f.layout = append(f.layout, bytecode.Group{
		First: f.size, Words: placed.words, Scope: placed.scope, Variable: placed.rootOf, Offset: placed.offset,
		IsTransient: !f.ReturnsTwice && (f.isTemporary(id) || !f.mayHoldPointer[id]),
	})
	f.places[id] = f.size
	f.size += placed.words
}

func (f *frameBuilder) placeParams() {
	for id := range f.groups {
		if first := f.groups[id].first; !isReserved(first) && first < f.endOfParams {
			f.placeAtEnd(groupID(id))
		}
	}
}

// placeZeroed finds the variables whose first mention in the entry block sets them to zero. It places
// them side by side and removes those nodes, so that [frameBuilder.clearOnEntry] can do with one.
func (f *frameBuilder) placeZeroed() {
	entry := f.Blocks[0]
	isMentioned := map[groupID]bool{}
	entry.Nodes = slices.DeleteFunc(entry.Nodes, func(node Node) bool {
		if id := f.idOf(node.A); f.zeroesVariable(&node) && !isMentioned[id] && f.places[id] == 0 {
			f.placeAtEnd(id)
			return true
		}
		node.Operands(func(reg *Reg, _ bytecode.Role) { isMentioned[f.idOf(*reg)] = true })
		return false
	})
}

func (f *frameBuilder) zeroesVariable(node *Node) bool {
	return node.Op.SetsConstant() && node.X == 0 && f.overwritesVariable(node)
}

func (f *frameBuilder) clearOnEntry(first, words Reg) {
	if words == 0 {
		return
	}
	clearing := bytecode.Instr{Op: bytecode.Fill, A: first, Y: uint64(words)}
	if words == 1 {
		clearing = bytecode.Instr{Op: bytecode.Const, A: first}
	}
	entry := f.Blocks[0]
	entry.Nodes = slices.Insert(entry.Nodes, 0, Node{Instr: clearing})
}

func (f *frameBuilder) findLastUses() {
	lastBlock := make([]*Block, len(f.groups))
	f.eachNode(func(block *Block, node *Node) {
		node.Operands(func(reg *Reg, _ bytecode.Role) {
			id := f.idOf(*reg)
			if lastBlock[id] != nil && lastBlock[id] != block {
				f.spansBlocks[id] = true
			}
			lastBlock[id] = block
			f.lastUse[id] = node
		})
	})
}

func (f *frameBuilder) isTemporary(id groupID) bool {
	group := &f.groups[id]
	needsOwnPlace := f.KeepsAll || group.isKept || group.isRoot() || group.first < f.endOfParams
	return group.kind.isWrittenOnce() && !f.spansBlocks[id] && !needsOwnPlace
}

// placeOperands renames a node's registers, and places each group that it is the first to mention. It frees the
// temporaries that die here only after that, so that the result never partly overlaps an operand.
func (f *frameBuilder) placeOperands(node *Node) {
	var dying []groupID
	node.Operands(func(reg *Reg, _ bytecode.Role) {
		if isReserved(*reg) {
			return
		}
		id := f.idOf(*reg)
		if f.places[id] == 0 {
			f.place(id)
		}
		if f.lastUse[id] == node && f.isTemporary(id) {
			f.lastUse[id] = nil // or it would be freed twice, if the node names it twice
			dying = append(dying, id)
		}
		*reg += f.places[id] - f.groups[id].first
	})
	for _, id := range dying {
		words := f.groups[id].words
		f.free[words] = append(f.free[words], f.places[id])
	}
}

func (f *frameBuilder) place(id groupID) {
	words := f.groups[id].words
	free := f.free[words]
	if len(free) == 0 || !f.isTemporary(id) {
		f.placeAtEnd(id)
		return
	}
	f.places[id] = free[len(free)-1]
	f.free[words] = free[:len(free)-1]
}

// placeWindow needs the frame's final size, since that is where the window begins.
func (f *frameBuilder) placeWindow(node *Node) {
	node.Operands(func(reg *Reg, _ bytecode.Role) {
		if *reg >= Window {
			*reg += f.size - Window
		}
	})
	if node.Op.Calls() {
		node.Y = uint64(f.size)
	}
}
