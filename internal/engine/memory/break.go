package memory

import "math/bits"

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
	for room := half(m.heap.capacity()); b.block == 0 && room >= PageSize; room = half(room) {
		if address, ok := m.findRoom(room, PageSize); ok {
			b.block = m.addBlock(address, 0, Break, origin)
			b.room = room
			m.heap.pin(address + room)
		}
	}
	return b.block + Pointer(b.size)
}

// BreakBlock returns the block that ends at the break, or null if nothing has asked for one.
func (m *Memory) BreakBlock() Pointer { return m.programBreak.block }

// MoveBreak puts the break at an address, or returns false if that lies outside its room. What it gains is zero.
func (m *Memory) MoveBreak(address uint64, endedBy uint32) bool {
	b := &m.programBreak
	start := b.block.Address()
	size := address - start
	if b.block == 0 || size > b.room || extent(size, m.plain) > b.room {
		m.heap.stats.Refusals++
		return false
	}
	if size > b.size {
		m.zero(start+b.size, address)
	}
	b.size = size
	if m.plain { // resizing then rewrites a slot for each granule, so grow by an eighth at a time
		size = min(alignUp(size, 1<<bits.Len64(size/16)), b.room-extent(0, true))
	}
	if size != uint64(m.records[m.slotOf(b.block)].size) {
		m.reshape(b.block, b.block, size, endedBy)
		m.heap.reached = max(m.heap.reached, start+extent(size, m.plain))
	}
	return true
}

// unusedBreakRoom is the part of the heap's footprint that was only set aside.
func (m *Memory) unusedBreakRoom() uint64 {
	b := &m.programBreak
	if b.block == 0 || m.heap.reached <= b.block.Address()+b.room {
		return 0
	}
	return b.room - extent(b.size, m.plain)
}
