package containers

import "github.com/irrun/irrun/internal/engine/guest"

// A tree works on the red-black trees of map and set. A node begins with an _Rb_tree_node_base:
//
//	 0  int colour
//	 8  parent
//	16  left child
//	24  right child
//
// One more node, the header, stands for end(). It is red, it and the root are each
// other's parents, and its left and right children are the first and the last node.
type tree struct {
	links
	header guest.Pointer
	moves  int
}

// A side is the offset of the link to a child.
type side int

const (
	parentField      = 8
	left        side = 16
	right       side = 24
)

func (s side) opposite() side { return left + right - s }

type colour uint64

const (
	red colour = iota
	black
)

// maxMoves is more links up and down than any operation follows in a sound tree that fits in memory.
const maxMoves = 256

func treeOf(p *guest.Process, header guest.Pointer) tree {
	return tree{links: links{p}, header: header}
}

func (t *tree) parent(node guest.Pointer) guest.Pointer { return t.link(node, parentField) }

func (t *tree) child(node guest.Pointer, s side) guest.Pointer { return t.link(node, int(s)) }

func (t *tree) root() guest.Pointer { return t.parent(t.header) }

// colour takes a missing node for black.
func (t *tree) colour(node guest.Pointer) colour {
	if node.IsNull() {
		return black
	}
	return colour(t.LoadUint(node, 4))
}

func (t *tree) paint(node guest.Pointer, c colour) { t.StoreUint(node, 4, uint64(c)) }

func (t *tree) sideOf(node, parent guest.Pointer) side {
	if t.child(parent, left).Equal(node) {
		return left
	}
	return right
}

// move counts a link that a loop follows, so that a cycle ends in a fault.
func (t *tree) move(node guest.Pointer) {
	t.moves++
	if t.moves > maxMoves {
		t.corrupt(node, "a map or set")
	}
}

// outermost returns the first or the last node of a subtree.
func (t *tree) outermost(node guest.Pointer, s side) guest.Pointer {
	for next := t.child(node, s); !next.IsNull(); node, next = next, t.child(next, s) {
		t.move(node)
	}
	return node
}

// neighbour returns the next node in order to one side, or the header if there is none.
func (t *tree) neighbour(node guest.Pointer, s side) guest.Pointer {
	if child := t.child(node, s); !child.IsNull() {
		return t.outermost(child, s.opposite())
	}
	parent := t.parent(node)
	for t.child(parent, s).Equal(node) {
		t.move(node)
		node, parent = parent, t.parent(parent)
	}
	if s == right && t.child(node, right).Equal(parent) {
		return node // the root was last, so the climb went through the header and back
	}
	return parent
}

func (t *tree) attach(parent guest.Pointer, s side, child guest.Pointer) {
	t.setLink(parent, int(s), child)
	if !child.IsNull() {
		t.setLink(child, parentField, parent)
	}
}

// supplant makes a subtree the child of a node's parent, in the node's place.
func (t *tree) supplant(node, subtree guest.Pointer) {
	if parent := t.parent(node); parent.Equal(t.header) {
		t.attach(parent, parentField, subtree)
	} else {
		t.attach(parent, t.sideOf(node, parent), subtree)
	}
}

// rotate moves a node down to one side, and its other child up.
func (t *tree) rotate(node guest.Pointer, down side) {
	up := t.child(node, down.opposite())
	t.attach(node, down.opposite(), t.child(up, down))
	t.supplant(node, up)
	t.attach(up, down, node)
}

func treeIncrement(p *guest.Process, node guest.Pointer) guest.Pointer {
	t := treeOf(p, guest.Null)
	return t.neighbour(node, right)
}

func treeDecrement(p *guest.Process, node guest.Pointer) guest.Pointer {
	t := treeOf(p, guest.Null)
	isHeader := t.colour(node) == red && t.parent(t.parent(node)).Equal(node)
	if isHeader {
		return t.child(node, right)
	}
	return t.neighbour(node, left)
}

// treeBlackCount counts the black nodes from one up to the root.
func treeBlackCount(p *guest.Process, node, root guest.Pointer) (count uint32) {
	for t := treeOf(p, guest.Null); !node.IsNull(); node = t.parent(node) {
		t.move(node)
		if t.colour(node) == black {
			count++
		}
		if node.Equal(root) {
			break
		}
	}
	return count
}

func mapH() guest.Library {
	const node = "std::_Rb_tree_node_base"
	return guest.Library{Header: "map", Functions: []guest.Function{
		guest.Func1("std::_Rb_tree_increment("+node+"*)", treeIncrement).
			Also("std::_Rb_tree_increment(" + node + " const*)"),
		guest.Func1("std::_Rb_tree_decrement("+node+"*)", treeDecrement).
			Also("std::_Rb_tree_decrement(" + node + " const*)"),
		guest.Func2("std::_Rb_tree_black_count("+node+" const*, "+node+" const*)", treeBlackCount),
		guest.Proc4("std::_Rb_tree_insert_and_rebalance(bool, "+node+"*, "+node+"*, "+node+"&)", treeInsert),
		guest.Func2("std::_Rb_tree_rebalance_for_erase("+node+"*, "+node+"&)", treeErase),
	}}
}
