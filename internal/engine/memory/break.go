package memory

import "github.com/irrun/irrun/heap"

// The memory below the program break is one heap block, which grows and shrinks where it lies.
// So its room is set aside when it is first asked for: half of the heap's, or as much of that as is left.
type breakRegion struct {
	block Pointer
	size  uint64
	room  uint64
}

// Break returns the program break, or null if the heap has no room for one.
func (m *Memory) Break(origin uint32) Pointer {
	b := &m.programBreak
	half := func(room uint64) uint64 { return room / 2 &^ (PageSize - 1) }
	for room := half(m.heap.capacity()); b.block.IsNull() && room >= PageSize; room = half(room) {
		if address, ok := m.findRoom(room, PageSize); ok {
			b.block = m.addBlock(address, 0, Break, origin)
			b.room = room
			m.heap.pin(address + room)
		}
	}
	return b.block.After(b.size)
}

// BreakBlock returns the block that ends at the break, or null if nothing has asked for one.
func (m *Memory) BreakBlock() Pointer { return m.programBreak.block }

// BreakRoom returns the addresses that are set aside for that block, of which there are none until it exists.
func (m *Memory) BreakRoom() heap.Span {
	b := &m.programBreak
	return heap.Span{Start: b.block.Address, End: b.block.Address + b.room}
}

// MoveBreak puts the break at an address, or returns false if that lies outside its room. What it gains is zero.
func (m *Memory) MoveBreak(address uint64, endedBy uint32) bool {
	b := &m.programBreak
	start := b.block.low()
	size := address - b.block.Address
	if b.block.IsNull() || size > b.room || extent(size) > b.room {
		m.heap.stats.Refusals++
		return false
	}
	if size > b.size {
		m.zero(start+b.size, start+size)
	}
	if size != b.size {
		b.size = size
		m.reshape(b.block, b.block, size, endedBy)
		m.heap.reached = max(m.heap.reached, start+extent(size))
	}
	return true
}

// unusedBreakRoom is the part of the heap's footprint that was only set aside.
func (m *Memory) unusedBreakRoom() uint64 {
	b := &m.programBreak
	if b.block.IsNull() || m.heap.reached <= b.block.low()+b.room {
		return 0
	}
	return b.room - extent(b.size)
}
