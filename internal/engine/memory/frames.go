package memory

import (
	"iter"
	"sort"
)

// A FrameStack holds the allocas of one fiber, as far as their addresses are taken. It grows downwards.
//
// Each alloca belongs to a frame. The fiber numbers its frames, and a deeper one has a greater number.
// An origin or an end is the fiber's name for a place in the code.
//
// The room that a native frame would take for the rest is left empty, so that the distance between
// two locals grows with the depth of the calls. Recursion guards measure it.
type FrameStack struct {
	memory *Memory
	room   []local // for its allocas, oldest first
	count  *uint64 // of those
	segment
	outer  []segment // those that are full, oldest first
	limit  uint64    // how deep it may grow by further segments
	number int       // its index among all the stacks
}

type local struct {
	low   uint32
	tag   Tag
	frame Frame
}

// A Frame is the owner of an alloca.
type Frame struct {
	Number uint32
	// Depth is about how many bytes of stack the calls down to this one would take natively, beyond those pushed here.
	Depth uint32
}

func (s *FrameStack) locals() []local { return s.room[:*s.count] }

func (s *FrameStack) isMain() bool { return s.number == 0 }

func (s *FrameStack) firstOf(l local) Pointer {
	return Pointer{Address: s.memory.widen(uint64(l.low)), Tag: l.tag}
}

// Push returns a zeroed alloca, or false if the stack is full.
func (s *FrameStack) Push(size, align uint64, origin uint32, frame Frame) (Pointer, bool) {
	m := s.memory
	top, depth := s.span.End, uint32(0)
	n := s.Count()
	if n > 0 {
		top, depth = uint64(s.room[n-1].low), s.room[n-1].frame.Depth
	}
	if m.ledger.lowestCopy < top && s.isMain() {
		m.forgetDeadCopies(top)
	}
	room := extent(size) + uint64(max(frame.Depth, depth)-depth)
	if size >= spaceEnd || !m.hasRoom() {
		return Null, false
	}
	low := (top - room) &^ (align - 1)
	if room > top || low < s.span.Start {
		if !s.addSegment(room + align) {
			return Null, false
		}
		low = (s.span.End - room) &^ (max(align, 1) - 1)
	}
	p := m.insert(low, record{size: uint32(size), origin: origin, class: class{region: Stack}})
	m.wipeLocal(low, size)
	if n == len(s.room) { // which the main stack's never is
		s.room = append(s.room, local{})
	}
	s.room[n] = local{uint32(low), p.Tag, frame}
	*s.count++
	return p, true
}

// Count returns the number of allocas on the stack.
func (s *FrameStack) Count() int { return int(*s.count) }

// PopFrames ends the allocas of a frame and of all deeper ones.
func (s *FrameStack) PopFrames(frame, end uint32) { s.pop(0, frame, Returned, end) }

// PopNewest ends the newest alloca, as if its function had returned.
func (s *FrameStack) PopNewest(end uint32) { s.pop(uint64(s.Count()-1), 0, Returned, end) }

// PopScope ends the allocas that a frame has made since the stack held count of them.
func (s *FrameStack) PopScope(count uint64, frame, end uint32) { s.pop(count, frame, OutOfScope, end) }

// pop ends the newest allocas, until only keep are left or it reaches a frame that is shallower than the one given.
func (s *FrameStack) pop(keep uint64, frame uint32, state State, end uint32) {
	m := s.memory
	n := *s.count
	for ; n > keep && s.room[n-1].frame.Number >= frame; n-- {
		m.remove(m.slotOf(Pointer{Tag: s.room[n-1].tag}), m.stack.dead.next(), state, end)
	}
	*s.count = n
	if len(s.outer) > 0 {
		s.dropEmptySegments()
	}
}

// Depth returns how far below the top of the stack the newest alloca lies.
func (s *FrameStack) Depth() uint64 {
	if *s.count == 0 {
		return 0
	}
	return s.depthAbove + s.span.End - uint64(s.room[*s.count-1].low)
}

// Above yields the allocas of the frames that are deeper than one, oldest first.
func (s *FrameStack) Above(frame uint32) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		first := sort.Search(s.Count(), func(i int) bool { return s.room[i].frame.Number > frame })
		for _, each := range s.locals()[first:] {
			if !yield(s.memory.objectAt(s.memory.slotOf(s.firstOf(each)))) {
				return
			}
		}
	}
}

// tagAtOrBelow returns that of the nearest alloca that starts at or below a low address, or none.
// The stack must have only one segment.
func (s *FrameStack) tagAtOrBelow(low uint64) Tag {
	locals := s.locals()
	if at := sort.Search(len(locals), func(i int) bool { return uint64(locals[i].low) <= low }); at < len(locals) {
		return locals[at].tag
	}
	return 0
}

// Adopt gives a frame the allocas of all deeper ones.
func (s *FrameStack) Adopt(frame uint32) {
	for i := s.Count() - 1; i >= 0 && s.room[i].frame.Number > frame; i-- {
		s.room[i].frame.Number = frame
	}
}
