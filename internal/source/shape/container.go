package shape

import (
	"fmt"
	"iter"
	"math"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A Container is a type that has a varying number of elements, which as a rule lie outside its own bytes.
type Container struct {
	Kind ContainerKind
	// Elem is the type of an element. That of a map has two members: the key, and then the value.
	Elem *Shape
	// IsPacked means that the elements are bits, from the lowest of each byte.
	IsPacked bool

	isContiguous bool
	walk         func(*walk)
}

// A ContainerKind says how a container's elements are thought of.
type ContainerKind uint8

// The kinds of container.
const (
	Sequence ContainerKind = iota
	Text
	Set
	Map
)

// Elements are what a container holds.
type Elements struct {
	// Count is how many the container says that it has.
	Count uint64
	// HasUncounted means that it has more than that. A list that keeps no count is counted only so far.
	HasUncounted bool
	// Runs has the first of them, in order. It has fewer than were asked for only if the container is damaged.
	Runs []Run
	// Within is the array in the container's own bytes that has them, as for a short string in libc++. It has no shape
	// if they lie elsewhere. They make a run as well only if the container's address is known.
	Within Field
	// Lead is how many bytes of links lie before each element, in a container of nodes.
	Lead uint64
	// Blocks are those of the container's own that were met on the way.
	Blocks []Block
	// IsUnwritten means that the container's own fields are, as before its constructor has run.
	IsUnwritten bool
	// IsDamaged means that the elements are not all where the container says. Damage is the pointer that went astray.
	IsDamaged bool
	Damage    memory.Pointer
}

// A Run is some elements that lie one after another.
type Run struct {
	First memory.Pointer
	Count uint64
}

// A Block is memory that a library has allocated for a container or a smart pointer: a buffer, a node or some counts.
type Block struct {
	First memory.Pointer // or any other of its bytes, if it has no shape
	Shape *Shape         // of the block, or of each of the values that fill it; nil if it is not known
	// HoldsTarget marks the block of a smart pointer's target, which the program thinks of as its own.
	HoldsTarget bool
}

// Open finds a container's elements from its bytes, and their address, which may be null.
// It follows links only until it has found the most that are wanted.
func (c *Container) Open(m Memory, at memory.Pointer, data memory.Contents, most uint64) Elements {
	w := &walk{memory: m, at: at, data: data, container: c, most: most}
	c.walk(w)
	if w.IsUnwritten {
		return Elements{IsUnwritten: true}
	}
	return w.Elements
}

// SpellCount prints how many elements there are after the first few, such as "3", or "100+" if not all are counted.
func (e Elements) SpellCount(after uint64) string {
	if e.HasUncounted {
		return fmt.Sprint(e.Count-after, "+")
	}
	return fmt.Sprint(e.Count - after)
}

// Found counts the elements in the runs.
func (e Elements) Found() (count uint64) {
	for _, run := range e.Runs {
		count += run.Count
	}
	return count
}

// Each yields the elements that were found, each as a field of the record at a pointer.
func (c *Container) Each(e Elements) iter.Seq2[memory.Pointer, Field] {
	return func(yield func(memory.Pointer, Field) bool) {
		for _, run := range e.Runs {
			for i := range run.Count {
				if !yield(c.in(run, i)) {
					return
				}
			}
		}
	}
}

// At is like [Container.Each], for one element.
func (c *Container) At(e Elements, index uint64) (_ memory.Pointer, _ Field, ok bool) {
	for _, run := range e.Runs {
		if index < run.Count {
			p, element := c.in(run, index)
			return p, element, true
		}
		index -= run.Count
	}
	return memory.Null, Field{}, false
}

func (c *Container) in(run Run, index uint64) (memory.Pointer, Field) {
	if c.IsPacked {
		return run.First.After(index / 8), Field{Shape: c.Elem, Bits: 1, FirstBit: index % 8}
	}
	return run.First.After(index * c.Elem.Size), Field{Shape: c.Elem}
}

// BytesFor returns the size of so many elements in a row, or the largest number if that is too large.
func (c *Container) BytesFor(count uint64) uint64 {
	switch {
	case c.IsPacked:
		return count/8 + min(count%8, 1)
	case count > math.MaxUint64/c.Elem.Size:
		return math.MaxUint64
	}
	return count * c.Elem.Size
}

// Entry returns the two parts of a map's element.
func (c *Container) Entry() (key, value Field) {
	members := c.Elem.Members()
	return members[0], members[1]
}

// container checks what every container needs of its elements.
func (f *finder) container(c Container) meaning {
	f.sized(c.Elem)
	if !f.hasFailed && c.Kind == Map && len(c.Elem.Members()) != 2 {
		f.fail()
	}
	return f.result(meaning{container: &c})
}

// view is a container of elements in a row that belong to another.
func (f *finder) view(kind ContainerKind, elem *Shape, first, count Field) meaning {
	return f.container(Container{Kind: kind, Elem: elem, isContiguous: true, walk: func(w *walk) {
		w.array(w.pointer(first), w.number(count))
	}})
}

// buffer is like view, for elements that are the container's own.
func (f *finder) buffer(kind ContainerKind, elem *Shape, first, count Field) meaning {
	return f.container(Container{Kind: kind, Elem: elem, isContiguous: true, walk: func(w *walk) {
		w.array(w.pointer(first), w.number(count))
		w.own(w.pointer(first), elem)
	}})
}
