package memory

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/heap"
)

// An Observer hears of what happens to objects, for a debugger or a trace. It must change nothing.
type Observer interface {
	// Born comes before the object has its first contents.
	Born(Object)
	// Died comes once the object is gone, and its bytes are still as they were.
	Died(Object)
	// Scoped means that an alloca has come into scope or gone out of it.
	Scoped(Object)
	// Writing comes before bytes are written. The library may then leave them as they are.
	Writing(p Pointer, size uint64)
	// Marked comes between a collection's marking and its sweep.
	Marked(*Graph, gc.Marks)
}

// StackObjects yields the allocas of the stack that is in use, oldest first, each with the number of its frame.
func (m *Memory) StackObjects() iter.Seq2[Object, uint32] {
	return func(yield func(Object, uint32) bool) {
		stack := m.stack.current
		for _, each := range stack.locals() {
			if !yield(m.objectAt(m.slotOf(stack.firstOf(each))), each.frame.Number) {
				return
			}
		}
	}
}

// HeapSpan returns the addresses that blocks have had so far.
func (m *Memory) HeapSpan() heap.Span {
	start := m.widen(m.heap.span.Start)
	return heap.Span{Start: start, End: start + m.heap.reached - m.heap.span.Start}
}

// HeapTop returns the allocator's top, or false unless that is a [heap.Reporter].
func (m *Memory) HeapTop() (address uint64, isKnown bool) {
	if m.heap.reporter == nil {
		return 0, false
	}
	return m.widen(m.heap.reporter.Top()), true
}

// WatchHoles is [heap.Reporter.WatchHoles] for the whole heap, in the program's addresses. Call it once at most.
func (m *Memory) WatchHoles(tell func(hole heap.Hole, exists bool)) {
	widened := func(hole heap.Hole, exists bool) {
		hole.Start, hole.End = m.widen(hole.Start), m.widen(hole.Start)+hole.End-hole.Start
		tell(hole, exists)
	}
	if m.heap.reporter != nil {
		m.heap.reporter.WatchHoles(widened)
		m.heap.spare.allocator.WatchHoles(widened)
	}
}

// Extent returns the room that the allocator has given a block of a size.
func (m *Memory) Extent(size uint64) uint64 { return extent(size) }

// ForgetLocals drops the memory of the dead allocas whose origin or end is about to lose its meaning.
func (m *Memory) ForgetLocals(isGoing func(uint32) bool) {
	m.forgetCausesIn(isGoing)
	for i, grave := range slices.All(m.stack.dead.taken()) {
		if isGoing(grave.Origin) || isGoing(grave.End) {
			m.stack.dead.graves[i] = Object{}
		}
	}
}
