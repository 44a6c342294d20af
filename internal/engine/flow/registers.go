package flow

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// A Reg is a virtual register, until [Graph.Assemble] gives it a place in the frame.
type Reg = bytecode.Reg

// Window is the first register of the callee's frame. Window+1 is its second, and so on.
const Window Reg = 1 << 31

// A Kind says where a group of registers may be written.
type Kind uint8

// The kinds.
const (
	Value    Kind = iota // once, in a place that dominates its uses
	Constant             // as a Value, and what is written depends on nothing
	Incoming             // on each edge into a block, to be read there by a phi
	Variable             // anywhere: it is a promoted alloca
)

func (k Kind) isWrittenOnce() bool { return k == Value || k == Constant }

// A group is the consecutive registers of one value. They stay together in the frame.
type group struct {
	first, words Reg
	kind         Kind
	isKept       bool // its registers are never reused for another value
	scope        *bytecode.Source

	// rootOf and offset are the Variable and Offset of [bytecode.Group]. A group that has
	// them is called a root: the collector reads it during every call in its scope.
	rootOf ir.Value
	offset int
}

func (g *group) isRoot() bool { return g.rootOf != nil }

// A groupID is an index into [Graph.groups].
type groupID int32

// NewParam returns the registers of the next parameter. Parameters come before all other registers.
func (g *Graph) NewParam(words int) Reg {
	first := g.NewGroup(Value, words)
	g.endOfParams = Reg(g.Registers())
	return first
}

// NewGroup returns the first of some fresh registers. A value of no size gets the zero register.
func (g *Graph) NewGroup(kind Kind, words int) Reg {
	if words == 0 {
		return bytecode.Zero
	}
	first := Reg(g.Registers())
	for range words {
		g.groupIDs = append(g.groupIDs, groupID(len(g.groups)))
	}
	g.groups = append(g.groups, group{first: first, words: Reg(words), kind: kind, scope: g.Scope})
	return first
}

// Registers returns how many virtual registers there are.
func (g *Graph) Registers() int { return len(g.groupIDs) }

// MakeVariable turns fresh registers, or a parameter's, into a promoted alloca.
func (g *Graph) MakeVariable(first Reg) { g.groupOf(first).kind = Variable }

// MakeRoot says that a group replaces the bytes at an offset in an alloca or a byval parameter, and may
// hold a pointer. Like that memory, it then keeps a heap block alive even if it is never read again.
func (g *Graph) MakeRoot(first Reg, storage ir.Value, offset int) {
	root := g.groupOf(first)
	root.rootOf = storage
	root.offset = offset
}

// AssignOnce says that a variable is only ever assigned one value. The variable then need not be a root
// if the value is a constant, which is no heap pointer, or is itself a root that never changes:
//
//	void f(char *p) { char *q = p; g(); }  // p keeps the block alive, so q can go
func (g *Graph) AssignOnce(variable, value Reg) {
	if held := g.groupOf(value); held.kind == Constant || held.kind == Value && held.isRoot() {
		g.groupOf(variable).rootOf = nil
	}
}

// Keep leaves a value in its register after its last use.
func (g *Graph) Keep(value Reg) { g.groupOf(value).isKept = true }

// isReserved reports whether a register is the zero, the link or part of the window. No pass renames those.
func isReserved(reg Reg) bool { return reg < bytecode.FirstParam || reg >= Window }

// idOf returns the group of a register. The window has none, and counts as the link register, which no pass touches.
func (g *Graph) idOf(reg Reg) groupID {
	if reg >= Window {
		return groupID(bytecode.Link)
	}
	return g.groupIDs[reg]
}

func (g *Graph) groupOf(reg Reg) *group { return &g.groups[g.idOf(reg)] }

// isGroupMove reports whether a node copies the whole of one group to the whole of another.
func (g *Graph) isGroupMove(node *Node) bool {
	if !node.Op.Copies() || isReserved(node.A) || isReserved(node.B) {
		return false
	}
	words := node.ResultWords()
	return g.groupOf(node.A).words == words && g.groupOf(node.B).words == words
}

// isPhiInput reports whether a node is the move that gives a phi its value on one edge.
func (g *Graph) isPhiInput(node *Node) bool {
	return g.isGroupMove(node) && g.groupOf(node.A).kind == Incoming
}

// isAssignment reports whether a node only copies registers or sets them to a constant.
func isAssignment(node *Node) bool { return node.Op.Copies() || node.Op.SetsConstant() }
