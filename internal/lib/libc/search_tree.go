package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A searchTree is an AVL tree of blocks from malloc. A link is the place of a pointer to a node.
type searchTree struct{ *guest.Process }

// The words of a node. Programs count on the key being first.
const (
	keySlot = iota
	leftSlot
	rightSlot
	heightSlot
	nodeSlots
)

func opposite(side int) int { return leftSlot + rightSlot - side }

func (t searchTree) link(node guest.Pointer, slot int) guest.Pointer {
	return pointerSlot(t.Process, node, slot)
}

func (t searchTree) get(node guest.Pointer, slot int) guest.Pointer {
	return t.LoadPointer(t.link(node, slot))
}

func (t searchTree) height(node guest.Pointer) int {
	if node.IsNull() {
		return 0
	}
	return int(t.LoadUint(t.link(node, heightSlot), t.Target.PointerSize))
}

// excess returns how much taller a node is on one side than on the other.
func (t searchTree) excess(node guest.Pointer, side int) int {
	return t.height(t.get(node, side)) - t.height(t.get(node, opposite(side)))
}

func (t searchTree) updateHeight(node guest.Pointer) {
	tallest := max(t.height(t.get(node, leftSlot)), t.height(t.get(node, rightSlot)))
	t.StoreInt(t.link(node, heightSlot), t.Target.PointerSize, int64(tallest+1))
}

// rotate lifts a child into its parent's place.
func (t searchTree) rotate(link guest.Pointer, side int) {
	parent := t.LoadPointer(link)
	child := t.get(parent, side)
	t.StorePointer(t.link(parent, side), t.get(child, opposite(side)))
	t.StorePointer(t.link(child, opposite(side)), parent)
	t.StorePointer(link, child)
	t.updateHeight(parent)
	t.updateHeight(child)
}

// rebalance restores the heights and the balance along a path of links from the root, from the bottom up.
func (t searchTree) rebalance(path []guest.Pointer) {
	for _, link := range slices.Backward(path) {
		node := t.LoadPointer(link)
		t.updateHeight(node)
		for _, side := range [...]int{leftSlot, rightSlot} {
			if t.excess(node, side) > 1 {
				if t.excess(t.get(node, side), side) < 0 {
					t.rotate(t.link(node, side), opposite(side))
				}
				t.rotate(link, side)
				break
			}
		}
	}
}

// checkDepth faults at a depth that no balanced tree could have, as in a cycle.
func (t searchTree) checkDepth(depth int, node guest.Pointer) {
	const deepest = 64
	if depth > deepest {
		t.Fault(fault.InvalidPointer, node, "this is not a tree that tsearch built")
	}
}

// descend returns the link at which a key is or would be, and the links above it.
func (t searchTree) descend(key, root, function guest.Pointer) (link guest.Pointer, above []guest.Pointer) {
	by := newComparator(t.Process, function)
	for link = root; !t.LoadPointer(link).IsNull(); {
		node := t.LoadPointer(link)
		t.checkDepth(len(above), node)
		order := by.compare(key, t.get(node, keySlot))
		if order == 0 {
			break
		}
		above = append(above, link)
		if order > 0 {
			link = t.link(node, rightSlot)
		} else {
			link = t.link(node, leftSlot)
		}
	}
	return link, above
}

func tfind(p *guest.Process, key, root, function guest.Pointer) guest.Pointer {
	if root.IsNull() {
		return guest.Null
	}
	defer borrow(p, key, root).giveBack()
	link, _ := searchTree{p}.descend(key, root, function)
	return p.LoadPointer(link)
}

func tsearch(p *guest.Process, key, root, function guest.Pointer) guest.Pointer {
	if root.IsNull() {
		return guest.Null
	}
	defer borrow(p, key, root).giveBack()
	link, above := searchTree{p}.descend(key, root, function)
	node := p.LoadPointer(link)
	if !node.IsNull() {
		return node
	}
	node = orNoMemory(p, p.Malloc(uint64(nodeSlots*p.Target.PointerSize)))
	if !node.IsNull() {
		storePointers(p, node, key)
		p.StorePointer(link, node)
		searchTree{p}.rebalance(append(above, link))
	}
	return node
}

// tdelete returns the parent of the node, or for the topmost one just something that is not null.
func tdelete(p *guest.Process, key, root, function guest.Pointer) guest.Pointer {
	if root.IsNull() {
		return guest.Null
	}
	defer borrow(p, key, root).giveBack()
	link, above := searchTree{p}.descend(key, root, function)
	if p.LoadPointer(link).IsNull() {
		return guest.Null
	}
	parent := root
	if len(above) > 0 {
		parent = p.LoadPointer(above[len(above)-1])
	}
	searchTree{p}.remove(link, above)
	return parent
}

// remove relinks nodes and moves no key, since programs keep pointers to nodes.
func (t searchTree) remove(link guest.Pointer, above []guest.Pointer) {
	node := t.LoadPointer(link)
	if t.get(node, leftSlot).IsNull() || t.get(node, rightSlot).IsNull() {
		t.StorePointer(link, orElse(t.get(node, leftSlot), t.get(node, rightSlot)))
	} else {
		successor := t.removeLeast(t.link(node, rightSlot))
		storePointers(t.Process, t.link(successor, leftSlot), t.get(node, leftSlot), t.get(node, rightSlot))
		t.StorePointer(link, successor)
		above = append(above, link)
	}
	t.rebalance(above)
	t.Free(node)
}

// removeLeast unlinks the leftmost node of a subtree, and returns it.
func (t searchTree) removeLeast(link guest.Pointer) guest.Pointer {
	var above []guest.Pointer
	node := t.LoadPointer(link)
	for ; !t.get(node, leftSlot).IsNull(); node = t.LoadPointer(link) {
		t.checkDepth(len(above), node)
		above = append(above, link)
		link = t.link(node, leftSlot)
	}
	t.StorePointer(link, t.get(node, rightSlot))
	t.rebalance(above)
	return node
}

// The visits that twalk makes.
const (
	preorder = iota
	postorder
	endorder
	leaf
)

func (t searchTree) walk(node guest.Pointer, depth int, visit func(node guest.Pointer, which, depth int)) {
	if node.IsNull() {
		return
	}
	t.checkDepth(depth, node)
	defer borrow(t.Process, node).giveBack()
	if t.get(node, leftSlot).IsNull() && t.get(node, rightSlot).IsNull() {
		visit(node, leaf, depth)
		return
	}
	visit(node, preorder, depth)
	t.walk(t.get(node, leftSlot), depth+1, visit)
	visit(node, postorder, depth)
	t.walk(t.get(node, rightSlot), depth+1, visit)
	visit(node, endorder, depth)
}

func twalk(p *guest.Process, root, action guest.Pointer) {
	searchTree{p}.walk(root, 0, func(node guest.Pointer, which, depth int) {
		p.Call(action, node.Word(), guest.Number(uint64(which)), guest.Number(uint64(depth)))
	})
}

func tdestroy(p *guest.Process, root, freeKey guest.Pointer) {
	searchTree{p}.walk(root, 0, func(node guest.Pointer, which, _ int) {
		if which == endorder || which == leaf {
			p.Call(freeKey, p.LoadPointer(node).Word())
			p.Free(node)
		}
	})
}
