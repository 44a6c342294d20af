package memory

import "github.com/irrun/irrun/heap"

// The stack region is where allocas lie.
type stackRegion struct {
	span    heap.Span
	all     []*FrameStack // the main one first
	current *FrameStack
	dead    graveyard
	fiberRoom
}

func (s *stackRegion) open(m *Memory, forFibers, forMain heap.Span, locals []local) {
	s.span = heap.Span{Start: forFibers.Start, End: forMain.End}
	l := m.ledger
	l.top.low, l.stackStart, l.lowestCopy = uint32(forMain.End), forMain.Start, forMain.End
	l.highHalf = m.widen(forMain.Start) - forMain.Start
	m.stackLedger = l
	s.current = &FrameStack{memory: m, room: locals, count: &l.count, segment: segment{span: forMain}}
	s.all = []*FrameStack{s.current}
	s.dead = graveyard{graves: l.graves[:], capacity: StackGraves, buried: &l.buried}
	s.fiberRoom.open(forFibers)
}

// MainStack returns the frame stack of the thread that runs main.
func (m *Memory) MainStack() *FrameStack { return m.stack.all[0] }

// UseStack says which frame stack is that of the running code.
func (m *Memory) UseStack(s *FrameStack) {
	m.stack.current, m.ledger.isAway = s, !s.isMain()
	m.setLiveLimit()
}

// EnterScope makes an alloca usable again, with nothing written. It ignores any other pointer.
func (m *Memory) EnterScope(p Pointer) {
	if slot, ok := m.slotStartingAt(p, Stack); ok {
		size := m.records[slot].size
		m.permit(slot, size, size)
		m.Unwrite(p)
		if size <= shortRange && !m.config.StartsWritten { // or what it held last time would be a root
			m.wipeLocal(p.low(), uint64(size))
		}
		if m.Observer != nil {
			m.Observer.Scoped(m.objectAt(slot))
		}
	}
}

// wipeLocal clears whole words, as native code does. The last lies within the alloca's extent.
func (m *Memory) wipeLocal(low, size uint64) { m.wipe(low, low+alignUp(size, 8)) }

// LeaveScope forbids the use of an alloca. Optimised code may legally load from
// it still, and throw the result away, so loads can be left allowed.
func (m *Memory) LeaveScope(p Pointer, allowLoads bool, end uint32) {
	if slot, ok := m.slotStartingAt(p, Stack); ok {
		m.records[slot].numberLow = end
		var readable uint32
		if allowLoads {
			readable = m.records[slot].size
		}
		m.permit(slot, readable, 0)
		if m.Observer != nil {
			m.Observer.Scoped(m.objectAt(slot))
		}
	}
}
