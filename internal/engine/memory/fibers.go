package memory

import "github.com/irrun/irrun/heap"

// A thousand stacks of 8 MiB do not fit in the space. So only the first fibers get their whole stack at once, and a
// later one gets a small segment and more as it needs them. Allocas are separate objects, so only a program that
// compares their addresses can tell.

const leastSegment = 64 << 10

// A fiberRoom holds the stacks of all fibers but the first, and thread-local variables.
type fiberRoom struct {
	allocator      heap.FreeList
	capacity, used uint64
}

// A segment is a run of addresses in a [FrameStack].
type segment struct {
	span       heap.Span
	firstLocal int    // the index of the oldest alloca in it
	depthAbove uint64 // what the earlier segments hold
}

func (r *fiberRoom) open(span heap.Span) {
	r.allocator.Reset(span)
	r.capacity = span.End - span.Start
}

func (m *Memory) takeFiberRoom(size, align uint64) (heap.Span, bool) {
	room := &m.stack.fiberRoom
	if size > room.capacity || align > room.capacity {
		return heap.Span{}, false
	}
	start, ok := room.allocator.Allocate(size, align)
	if !ok {
		return heap.Span{}, false
	}
	span := heap.Span{Start: start, End: start + size}
	room.used += size
	if !m.commit(span.Start, span.End) {
		room.giveBack(span)
		return heap.Span{}, false
	}
	return span, true
}

func (r *fiberRoom) giveBack(span heap.Span) {
	r.allocator.Free(span.Start, span.End-span.Start)
	r.used -= span.End - span.Start
}

// HasFibers reports whether room was set aside for more stacks.
func (m *Memory) HasFibers() bool { return m.config.HasFibers }

// NewStack returns a frame stack that would natively have some size, and may grow to a
// limit; or false if there is no room.
func (m *Memory) NewStack(size, limit uint64) (*FrameStack, bool) {
	region := &m.stack
	if size = alignUp(size, PageSize); region.used+size > region.capacity/2 {
		size = min(size, leastSegment)
	}
	span, ok := m.takeFiberRoom(size, PageSize)
	if !ok {
		return nil, false
	}
	made := &FrameStack{memory: m, count: new(uint64), segment: segment{span: span}, limit: limit}
	made.number = len(region.all)
	region.all = append(region.all, made)
	return made, true
}

// Close ends the allocas of a stack that [Memory.NewStack] made, and gives back its room.
func (s *FrameStack) Close() {
	region := &s.memory.stack
	s.PopFrames(0, 0)
	region.giveBack(s.span)
	last := region.all[len(region.all)-1]
	region.all[s.number], last.number = last, s.number
	region.all = region.all[:len(region.all)-1]
}

// addSegment goes on in one that has room for at least so many bytes, and doubles the stack if it can.
func (s *FrameStack) addSegment(least uint64) bool {
	depth := s.Depth()
	if depth+least > s.limit {
		return false
	}
	span, ok := s.memory.takeFiberRoom(alignUp(max(least, depth), leastSegment), PageSize)
	if ok {
		s.outer = append(s.outer, s.segment)
		s.segment = segment{span: span, firstLocal: s.Count(), depthAbove: depth}
	}
	return ok
}

func (s *FrameStack) dropEmptySegments() {
	for last := len(s.outer) - 1; last >= 0 && s.Count() <= s.firstLocal; last-- {
		s.memory.stack.giveBack(s.span)
		s.segment, s.outer = s.outer[last], s.outer[:last]
	}
}

// NewThreadLocal is [Memory.NewStatic] for one thread's copy of a global.
func (m *Memory) NewThreadLocal(object Object, align uint64) (Pointer, bool) {
	if !m.hasRoom() {
		return Null, false
	}
	span, ok := m.takeFiberRoom(extent(object.Size), max(align, heap.Granule))
	if !ok {
		return Null, false
	}
	p := m.createStatic(span.Start, object)
	m.wipe(span.Start, span.Start+object.Size)
	m.runtime.objects[p.Tag] = p
	return p, true
}

// EndThreadLocal ends the life of what [Memory.NewThreadLocal] returned.
func (m *Memory) EndThreadLocal(p Pointer) {
	grave := m.runtime.dead.next()
	m.remove(m.slotOf(p), grave, ThreadEnded, 0)
	m.stack.giveBack(heap.Span{Start: p.low(), End: p.low() + extent(grave.Size)})
	delete(m.runtime.objects, p.Tag)
}
