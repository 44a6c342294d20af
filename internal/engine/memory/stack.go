package memory

import "github.com/irrun/irrun/heap"

// The stack region holds the allocas whose address is taken. It grows downwards.
type stackRegion struct {
	span   heap.Span
	top    uint64
	locals []local
	dead   graveyard
}

type local struct {
	first Pointer
	frame uint32
}

func (s *stackRegion) open(span heap.Span) {
	s.span, s.top = span, span.End
	s.dead.capacity = 1 << 12
}

// PushLocal returns a zeroed alloca, or false if the stack is full.
// Frames are numbered by the caller, and a deeper one has a greater number.
func (m *Memory) PushLocal(size, align uint64, origin, frame uint32) (Pointer, bool) {
	s := &m.stack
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

// Locals returns the number of allocas on the stack.
func (m *Memory) Locals() int { return len(m.stack.locals) }

// PopFrames ends the allocas of a frame and of all deeper ones.
func (m *Memory) PopFrames(frame, end uint32) { m.popLocals(0, frame, Returned, end) }

// PopLocal ends the newest alloca, as if its function had returned.
func (m *Memory) PopLocal(end uint32) { m.popLocals(uint64(m.Locals()-1), 0, Returned, end) }

// PopScope ends the allocas that a frame made since the stack held count of them.
func (m *Memory) PopScope(count uint64, frame, end uint32) {
	m.popLocals(count, frame, OutOfScope, end)
}

func (m *Memory) popLocals(keep uint64, frame uint32, state State, end uint32) {
	s := &m.stack
	n := len(s.locals)
	for ; uint64(n) > keep && s.locals[n-1].frame >= frame; n-- {
		m.remove(m.slotOf(s.locals[n-1].first), s.dead.next(), state, end)
	}
	s.locals, s.top = s.locals[:n], s.span.End
	if n > 0 {
		s.top = s.locals[n-1].first.Address()
	}
}

// EnterScope makes an alloca usable again. It ignores any other pointer.
func (m *Memory) EnterScope(p Pointer) {
	if slot, ok := m.slotStartingAt(p, Stack); ok {
		size := m.records[slot].size
		if m.set(slot, bounds{p, size, size}); m.Observer != nil {
			m.Observer.Scoped(m.objectAt(slot))
		}
	}
}

// LeaveScope forbids the use of an alloca. Optimised code may legally load from
// it still, and throw the result away, so loads can be left allowed.
func (m *Memory) LeaveScope(p Pointer, allowLoads bool, end uint32) {
	if slot, ok := m.slotStartingAt(p, Stack); ok {
		m.records[slot].numberLow = end
		b := bounds{first: p}
		if allowLoads {
			b.readable = m.records[slot].size
		}
		if m.set(slot, b); m.Observer != nil {
			m.Observer.Scoped(m.objectAt(slot))
		}
	}
}
