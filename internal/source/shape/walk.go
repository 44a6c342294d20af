package shape

import "github.com/irrun/irrun/internal/engine/memory"

// A walk goes through one container or smart pointer. It trusts nothing that it reads: after the first thing that
// is amiss it reads only nulls, and it visits no node twice.
type walk struct {
	Elements
	memory      Memory
	data        memory.Contents // the container's own bytes
	at          memory.Pointer  // where they lie, or null
	container   *Container
	most, found uint64
	isVisited   map[uint64]bool
}

func (w *walk) hasFailed() bool { return w.IsUnwritten || w.IsDamaged }

func (w *walk) wantsMore() bool { return !w.hasFailed() && w.found < min(w.Count, w.most) }

func (w *walk) damage(at memory.Pointer) {
	if !w.IsDamaged {
		w.IsDamaged, w.Damage = true, at
	}
}

// pointer reads one of the container's own fields.
func (w *walk) pointer(field Field) memory.Pointer {
	bytes := field.In(w.data)
	if bytes.Size() < field.Shape.Size || !bytes.IsWritten() {
		w.IsUnwritten = true
		return memory.Null
	}
	return PointerIn(bytes)
}

func (w *walk) number(field Field) uint64 { return w.pointer(field).Address }

// link reads a field of a node.
func (w *walk) link(node memory.Pointer, field Field) memory.Pointer {
	if w.hasFailed() {
		return memory.Null
	}
	bytes := field.At(w.memory, node)
	if bytes.Size() < field.Shape.Size || !bytes.IsWritten() {
		w.damage(node)
		return memory.Null
	}
	return PointerIn(bytes)
}

// between counts the values of a size from one pointer up to another.
func (w *walk) between(first, end memory.Pointer, size uint64) uint64 {
	if end.Address < first.Address || end.Sub(first)%size != 0 {
		w.damage(first)
		return 0
	}
	return end.Sub(first) / size
}

// own notes a block of the container's. It may lie within the container itself, as a short string's buffer does.
func (w *walk) own(first memory.Pointer, of *Shape) {
	if w.memory.Room(first) > 0 {
		w.Blocks = append(w.Blocks, Block{First: first, Shape: of})
	}
}

// add takes the next elements.
func (w *walk) add(first memory.Pointer, count uint64) {
	switch {
	case w.hasFailed() || count == 0:
	case w.memory.Room(first) < w.container.BytesFor(count):
		w.damage(first)
	default:
		w.Runs = append(w.Runs, Run{First: first, Count: count})
		w.found += count
	}
}

// array takes all the elements at once.
func (w *walk) array(first memory.Pointer, count uint64) {
	w.Count = count
	w.add(first, count)
}

// within takes all the elements from an array among the container's own bytes, which also has room for a NUL.
func (w *walk) within(room Field, count uint64) {
	if count >= uint64(room.Shape.Length) {
		w.Count = count
		w.damage(w.at)
		return
	}
	w.Count, w.Within = count, Field{Shape: ArrayOf(w.container.Elem, int64(count)), Offset: room.Offset}
	if !w.at.IsNull() {
		w.add(w.at.After(room.Offset), count)
	}
}

// A node is how a linked container keeps each element: in a block, after some links.
type node struct {
	shape  *Shape
	offset uint64 // of the element
}

// nodeOf puts an element after the links, as a struct that is derived from them would.
func nodeOf(links, elem *Shape) node {
	offset := elem.alignedFrom(links.Size)
	shape := recordOf("node of "+elem.Name, elem, internal(links.Members()), Field{Shape: elem, Offset: offset})
	return node{shape: shape, offset: offset}
}

// enter reports whether a node is new to the walk.
func (w *walk) enter(at memory.Pointer) bool {
	if w.isVisited[at.Address] {
		w.damage(at)
	}
	if w.isVisited == nil {
		w.isVisited = map[uint64]bool{}
	}
	w.isVisited[at.Address] = true
	return !w.hasFailed()
}

func (w *walk) addNode(at memory.Pointer, n node) {
	if w.memory.Room(at) < n.shape.Size {
		w.damage(at)
		return
	}
	w.Lead = n.offset
	w.add(at.After(n.offset), 1)
	w.own(at, n.shape)
}

// chain takes the elements of a list whose count is known.
func (w *walk) chain(at memory.Pointer, next Field, n node) {
	for w.wantsMore() && w.enter(at) {
		w.addNode(at, n)
		at = w.link(at, next)
	}
}

// uncountedChain takes those of a list that ends in null, and counts some more.
func (w *walk) uncountedChain(at memory.Pointer, next Field, n node) {
	const mostOnlyCounted = 100
	for !at.IsNull() && w.enter(at) {
		if w.Count-w.found == mostOnlyCounted {
			w.HasUncounted = true
			return
		}
		w.Count++
		if w.wantsMore() {
			w.addNode(at, n)
		}
		at = w.link(at, next)
	}
}

// tree takes the elements of a binary search tree whose count is known, in order.
func (w *walk) tree(at memory.Pointer, left, right Field, n node) {
	var ancestors []memory.Pointer
	for w.wantsMore() {
		for !at.IsNull() && w.enter(at) {
			ancestors = append(ancestors, at)
			at = w.link(at, left)
		}
		if len(ancestors) == 0 {
			w.damage(at)
			return
		}
		at, ancestors = ancestors[len(ancestors)-1], ancestors[:len(ancestors)-1]
		w.addNode(at, n)
		at = w.link(at, right)
	}
}

// segments takes the elements of a deque whose count is known. They lie in buffers of one length, to which a row of
// slots points. Some at the start of the first buffer are skipped.
func (w *walk) segments(slot memory.Pointer, skipped, length uint64) {
	elem := w.container.Elem
	pointer := Field{Shape: PointerTo(elem, elem.pointerSize)}
	if skipped >= length {
		w.damage(slot)
	}
	for ; w.wantsMore(); slot, skipped = slot.After(pointer.Shape.Size), 0 {
		buffer := w.link(slot, pointer)
		w.add(buffer.After(skipped*elem.Size), min(length-skipped, w.Count-w.found))
		w.own(buffer, elem)
	}
}
