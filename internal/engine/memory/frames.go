package memory

import (
	"iter"
	"sort"

	"github.com/irrun/irrun/heap"
)

// A FrameStack holds the allocas of one thread, as far as their addresses are taken. It grows downwards.
//
// Each alloca belongs to a frame. The thread numbers its frames, and a deeper one has a greater number.
// An origin or an end is the thread's name for a place in the code.
type FrameStack struct {
	memory *Memory
	span   heap.Span
	top    uint64
	locals []local // oldest first
}

type local struct {
	first Pointer
	frame uint32
}

// Push returns a zeroed alloca, or false if the stack is full.
func (s *FrameStack) Push(size, align uint64, origin, frame uint32) (Pointer, bool) {
	m := s.memory
	if size > s.top || extent(size, m.plain) > s.top {
		return 0, false
	}
	address := (s.top - extent(size, m.plain)) &^ (align - 1)
	if address < s.span.Start || !m.hasRoom() {
		return 0, false
	}
	p := m.insert(address, record{size: uint32(size), origin: origin, region: Stack})
	clear(m.Unchecked(p, size))
	s.top = address
	s.locals = append(s.locals, local{p, frame})
	return p, true
}

// Count returns the number of allocas on the stack.
func (s *FrameStack) Count() int { return len(s.locals) }

// PopFrames ends the allocas of a frame and of all deeper ones.
func (s *FrameStack) PopFrames(frame, end uint32) { s.pop(0, frame, Returned, end) }

// PopNewest ends the newest alloca, as if its function had returned.
func (s *FrameStack) PopNewest(end uint32) { s.pop(uint64(s.Count()-1), 0, Returned, end) }

// PopScope ends the allocas that a frame has made since the stack held count of them.
func (s *FrameStack) PopScope(count uint64, frame, end uint32) { s.pop(count, frame, OutOfScope, end) }

// pop ends the newest allocas, until only keep are left or it reaches a frame that is shallower than the one given.
func (s *FrameStack) pop(keep uint64, frame uint32, state State, end uint32) {
	m := s.memory
	n := len(s.locals)
	for ; uint64(n) > keep && s.locals[n-1].frame >= frame; n-- {
		m.remove(m.slotOf(s.locals[n-1].first), m.stack.dead.next(), state, end)
	}
	s.locals = s.locals[:n]
	s.top = s.span.End
	if n > 0 {
		s.top = s.locals[n-1].first.Address()
	}
}

// Above yields the allocas of the frames that are deeper than one, oldest first.
func (s *FrameStack) Above(frame uint32) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		first := sort.Search(len(s.locals), func(i int) bool { return s.locals[i].frame > frame })
		for _, each := range s.locals[first:] {
			if !yield(s.memory.objectAt(s.memory.slotOf(each.first))) {
				return
			}
		}
	}
}

// Adopt gives a frame the allocas of all deeper ones.
func (s *FrameStack) Adopt(frame uint32) {
	for i := len(s.locals) - 1; i >= 0 && s.locals[i].frame > frame; i-- {
		s.locals[i].frame = frame
	}
}
