package containers

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// No program names these functions: irrun calls them around a program's uses of iterators; see package bounds.
// They never fault. Whatever they cannot vouch for counts as valid, and is left to the access that follows.

// iteratorNotes are what is known of the program's vectors. They keep no block alive.
type iteratorNotes struct {
	// owners has the vectors that iterators were lately taken from, by the tags of their blocks.
	owners [61]guest.Pointer

	// The latest invalidation reaches from a position to the end of the vector's capacity.
	cause         fault.IteratorState
	from          guest.Pointer
	bytes         uint64
	invalidations uint64
	// setAt has the number of invalidations when each variable was last set, by its address on the stack.
	setAt map[uint64]uint64
}

var notesOfIterators = guest.NewState(func(*guest.Process) *iteratorNotes {
	return &iteratorNotes{setAt: map[uint64]uint64{}}
})

func (n *iteratorNotes) ownerOf(block guest.Pointer) *guest.Pointer {
	return &n.owners[int(block.Tag)%len(n.owners)]
}

// vectorFields are the addresses in a std::vector.
type vectorFields struct{ start, finish, limit uint64 }

// peekVector looks at memory that may no longer hold a vector, so it does not count as a read by the program.
func peekVector(p *guest.Process, vector guest.Pointer) (fields vectorFields, exists bool) {
	const size = 24
	view := p.Heap().Rest(vector)
	if len(view) < size {
		return fields, false
	}
	word := binary.LittleEndian.Uint64
	return vectorFields{word(view), word(view[8:]), word(view[16:])}, true
}

func noteVector(p *guest.Process, vector guest.Pointer) {
	if _, exists := peekVector(p, vector); exists {
		*notesOfIterators.Of(p).ownerOf(p.PassPointer(vector)) = vector
	}
}

// checkVectorEnd trusts a note only while the vector holds exactly the block that a position lies in.
// A vector that has been moved from or swapped holds another, and one that is destroyed has freed it.
func checkVectorEnd(p *guest.Process, iterator guest.Carried) uint32 {
	position := iterator.Pointer()
	owner := *notesOfIterators.Of(p).ownerOf(position)
	if owner.IsNull() || position.Tag == 0 {
		return uint32(fault.ValidIterator)
	}
	vector, exists := peekVector(p, owner)
	if !exists || position.Address < vector.finish {
		return uint32(fault.ValidIterator)
	}
	block, found := p.Find(position)
	isOwned := block.First.Address == vector.start && block.Size == vector.limit-vector.start
	switch {
	case !found || !isOwned || block.Region != memory.Heap || block.State != memory.Live:
		return uint32(fault.ValidIterator)
	case position.Address == vector.finish:
		return uint32(fault.AtEnd)
	}
	return uint32(fault.PastEnd)
}

var treeEndTests = [...]func(*guest.Process, guest.Pointer) bool{abi.Libstdcxx: isTreeHeader, abi.Libcxx: isEndNode}

func checkTreeEnd(p *guest.Process, iterator guest.Carried) uint32 {
	if treeEndTests[p.Target.Cxx](p, iterator.Pointer()) {
		return uint32(fault.AtEnd)
	}
	return uint32(fault.ValidIterator)
}

// isTreeHeader looks for the end of libstdc++'s tree. It is red, and is either the parent of its own parent or
// has none. The only other node that is its own grandparent is the root, which is black.
func isTreeHeader(p *guest.Process, node guest.Pointer) bool {
	const red, parentField, nodeSize = 0, 8, 32
	if p.Extent(node) < nodeSize || !p.IsWritten(node, 4) || p.LoadUint(node, 4) != red {
		return false
	}
	parent := p.PassPointer(node.Plus(parentField))
	return parent.IsNull() || p.Extent(parent) >= nodeSize && p.PassPointer(parent.Plus(parentField)).Equal(node)
}

// isEndNode looks for the end of libc++'s tree. That is only a link to the root, which lies in the container between
// a link to the first node and the size. Any other node has a right link where the size would be.
func isEndNode(p *guest.Process, node guest.Pointer) bool {
	const firstField, sizeField, parentField, treeSize = -8, 8, 16, 24
	if p.Extent(node.Plus(firstField)) < treeSize {
		return false
	}
	first, root, size := p.PassPointer(node.Plus(firstField)), p.PassPointer(node), p.PassPointer(node.Plus(sizeField))
	if size.IsNull() {
		return root.IsNull() && first.Equal(node)
	}
	return p.Extent(size) == 0 && p.Extent(first) > 0 &&
		p.Extent(root) >= parentField+8 && p.PassPointer(root.Plus(parentField)).Equal(node)
}

func noteInvalidation(p *guest.Process, vector guest.Pointer, iterator guest.Carried, cause uint32) {
	from := iterator.Pointer()
	if fields, exists := peekVector(p, vector); exists {
		n := notesOfIterators.Of(p)
		n.cause, n.from, n.bytes = fault.IteratorState(cause), from, fields.limit-from.Address
		n.invalidations++
	}
}

func noteIteratorSet(p *guest.Process, variable guest.Pointer) {
	if p.Extent(variable) > 0 {
		n := notesOfIterators.Of(p)
		n.setAt[variable.Address] = n.invalidations
	}
}

func checkInvalidation(p *guest.Process, variable guest.Pointer, iterator guest.Carried) uint32 {
	position := iterator.Pointer()
	n := notesOfIterators.Of(p)
	isAffected := position.Tag != 0 && position.Tag == n.from.Tag && position.Sub(n.from) < n.bytes
	if !isAffected || p.Extent(position) == 0 { // one into a freed block is better reported as that
		return uint32(fault.ValidIterator)
	}
	if setAt, isKnown := n.setAt[variable.Address]; isKnown && setAt < n.invalidations {
		return uint32(n.cause)
	}
	return uint32(fault.ValidIterator)
}

func iteratorChecks() guest.Library {
	library := guest.Library{Header: "iterator", Functions: []guest.Function{
		guest.Proc1("irrun::note_vector", noteVector),
		guest.Proc3("irrun::note_invalidation", noteInvalidation),
		guest.Proc1("irrun::note_iterator_set", noteIteratorSet),
		guest.Func1("irrun::check_vector_end", checkVectorEnd),
		guest.Func1("irrun::check_tree_end", checkTreeEnd),
		guest.Func2("irrun::check_invalidation", checkInvalidation),
	}}
	for i, check := range library.Functions { // what they read is not the program's doing, and so is in no race
		library.Functions[i].Run = func(p *guest.Process, c *guest.Call) { p.Untracked(func() { check.Run(p, c) }) }
	}
	return library
}
