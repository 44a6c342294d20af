package flow

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// dismissRoots turns a root into a plain variable if its scope makes no call, not even in
// the functions inlined into it. The collector runs only during calls, so it never sees that root.
func (g *Graph) dismissRoots() {
	hasCall := map[*bytecode.Source]bool{}
	g.eachNode(func(_ *Block, node *Node) {
		if !node.Op.Calls() {
			return
		}
		hasCall[nil] = true // the scope of the function itself
		for scope := node.Source.Caller; !hasCall[scope]; scope = scope.Caller {
			hasCall[scope] = true
		}
	})
	for id := range g.groups {
		if group := &g.groups[id]; !hasCall[group.scope] {
			group.rootOf = nil
		}
	}
}

// removeDeadStores removes the assignments to variables that are overwritten before they are read.
// Most are the zeros that variables start with.
func (g *Graph) removeDeadStores() {
	isDead := map[*Node]bool{}
	g.findDeadByLiveness(isDead)
	for _, block := range g.Blocks {
		g.findDeadWithinBlock(block, isDead)
	}
	g.removeNodes(func(node *Node) bool { return isDead[node] })
}

// findDeadByLiveness serves the variables that are a single register and no root.
func (g *Graph) findDeadByLiveness(isDead map[*Node]bool) {
	isWanted := make([]bool, len(g.groups))
	for id, group := range g.groups {
		isWanted[id] = group.kind == Variable && !group.isRoot() && group.words == 1
	}
	finder := g.newRangeFinder(g.operandsAmong(isWanted))
	for id := range isWanted {
		if !isWanted[id] || !finder.hasBudget() {
			continue
		}
		finder.eachWrite(groupID(id), func(node *Node, isRead bool) {
			if !isRead && node.Op.IsPure() {
				isDead[node] = true
			}
		})
	}
}

// findDeadWithinBlock serves the other variables too. It takes every call to read them all, as it does read the roots.
func (g *Graph) findDeadWithinBlock(block *Block, isDead map[*Node]bool) {
	const maxRemembered = 32  // keeps a long block from taking quadratic time
	var overwritten []groupID // the variables that later nodes write before any reads them
	for i := range slices.Backward(block.Nodes) {
		node := &block.Nodes[i]
		if g.overwritesVariable(node) {
			id := g.idOf(node.A)
			if !slices.Contains(overwritten, id) {
				forgotten := max(len(overwritten)-maxRemembered, 0)
				overwritten = append(overwritten[forgotten:], id)
			} else if node.Op.IsPure() {
				isDead[node] = true
				continue
			}
		}
		if node.Op.Calls() {
			overwritten = overwritten[:0]
		}
		node.Operands(func(reg *Reg, role bytecode.Role) {
			if role != bytecode.Def {
				overwritten = slices.DeleteFunc(overwritten, func(id groupID) bool { return id == g.idOf(*reg) })
			}
		})
	}
}

// overwritesVariable reports whether a node is known to write every register of a variable.
func (g *Graph) overwritesVariable(node *Node) bool {
	if node.Op.Result() != bytecode.Def {
		return false
	}
	written := g.groupOf(node.A)
	isWhole := written.words == 1 || isAssignment(node) && node.ResultWords() == written.words
	return written.kind == Variable && isWhole
}
