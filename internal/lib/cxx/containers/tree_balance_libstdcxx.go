package containers

import "github.com/irrun/irrun/internal/engine/guest"

// treeInsert hangs a node under a parent, which is the header if the tree is empty.
func treeInsert(p *guest.Process, toLeft uint32, node, parent, header guest.Pointer) {
	t := treeOf(p, header)
	s := right
	if toLeft&1 != 0 {
		s = left
	}
	t.paint(node, red)
	t.attach(node, left, guest.Null)
	t.attach(node, right, guest.Null)
	if parent.Equal(header) {
		t.attach(header, parentField, node)
		t.setLink(header, int(left), node)
		t.setLink(header, int(right), node)
	} else {
		t.attach(parent, s, node)
		if t.child(header, s).Equal(parent) {
			t.setLink(header, int(s), node)
		}
	}
	t.separateReds(node)
	t.paint(t.root(), black)
}

// separateReds mends a tree whose one flaw may be that a red node has a red parent.
func (t *tree) separateReds(node guest.Pointer) {
	for parent := t.parent(node); !parent.Equal(t.header) && t.colour(parent) == red; parent = t.parent(node) {
		t.move(node)
		grandparent := t.parent(parent)
		s := t.sideOf(parent, grandparent)
		t.paint(grandparent, red)
		if uncle := t.child(grandparent, s.opposite()); t.colour(uncle) == red {
			t.paint(parent, black)
			t.paint(uncle, black)
			node = grandparent
			continue
		}
		if t.sideOf(node, parent) != s {
			t.rotate(parent, s)
			parent = node
		}
		t.paint(parent, black)
		t.rotate(grandparent, s.opposite())
		return
	}
}

// treeErase takes a node out, and returns it for the caller to free. Others keep their addresses.
func treeErase(p *guest.Process, node, header guest.Pointer) guest.Pointer {
	t := treeOf(p, header)
	t.retreatEnds(node)

	// Only a node with at most one child can be unlinked. For one with two, its successor
	// is unlinked instead, and then takes its place.
	vacated := node
	if !t.child(node, left).IsNull() && !t.child(node, right).IsNull() {
		vacated = t.neighbour(node, right)
	}
	orphan, parent := t.onlyChild(vacated), t.parent(vacated)
	lostColour := t.colour(vacated)
	t.supplant(vacated, orphan)
	if !vacated.Equal(node) {
		t.succeed(node, vacated)
		if parent.Equal(node) {
			parent = vacated
		}
	}
	if lostColour == black {
		t.restoreBlack(orphan, parent)
	}
	return node
}

// retreatEnds updates the header's links to the first and the last node, when a node is about to go.
func (t *tree) retreatEnds(node guest.Pointer) {
	for _, s := range [...]side{left, right} {
		if !t.child(t.header, s).Equal(node) {
			continue
		}
		end := t.parent(node)
		if inner := t.child(node, s.opposite()); !inner.IsNull() {
			end = t.outermost(inner, s)
		}
		t.setLink(t.header, int(s), end)
	}
}

func (t *tree) onlyChild(node guest.Pointer) guest.Pointer {
	if child := t.child(node, left); !child.IsNull() {
		return child
	}
	return t.child(node, right)
}

// succeed gives a node's place, children and colour to an heir.
func (t *tree) succeed(node, heir guest.Pointer) {
	t.supplant(node, heir)
	t.attach(heir, left, t.child(node, left))
	t.attach(heir, right, t.child(node, right))
	t.paint(heir, t.colour(node))
}

// restoreBlack mends a tree in which the paths through a node, which may be missing, are one black short.
func (t *tree) restoreBlack(node, parent guest.Pointer) {
	for ; !parent.Equal(t.header) && t.colour(node) == black; node, parent = parent, t.parent(parent) {
		t.move(parent)
		near := t.sideOf(node, parent)
		sibling := t.blackSibling(parent, near)
		if t.colour(t.child(sibling, left)) == red || t.colour(t.child(sibling, right)) == red {
			t.borrow(parent, near)
			return
		}
		t.paint(sibling, red)
	}
	if !node.IsNull() {
		t.paint(node, black)
	}
}

// blackSibling returns the other child of a parent, after a rotation if that was red.
func (t *tree) blackSibling(parent guest.Pointer, near side) guest.Pointer {
	if sibling := t.child(parent, near.opposite()); t.colour(sibling) == red {
		t.paint(sibling, black)
		t.paint(parent, red)
		t.rotate(parent, near)
	}
	return t.child(parent, near.opposite())
}

// borrow adds a black node to one side of a parent, whose other child is black and has a red child.
func (t *tree) borrow(parent guest.Pointer, near side) {
	far := near.opposite()
	if sibling := t.child(parent, far); t.colour(t.child(sibling, far)) == black {
		t.rotate(sibling, far)
	}
	top := t.child(parent, far)
	t.paint(top, t.colour(parent))
	t.paint(t.child(top, far), black)
	t.paint(parent, black)
	t.rotate(parent, near)
}
