package memory

import (
	"slices"
	"sort"

	"github.com/irrun/irrun/heap"
)

// A regionLog lists the blocks allocated since the first mark, oldest first.
type regionLog struct {
	isOpen bool
	blocks []loggedBlock
}

type loggedBlock struct {
	first  Pointer
	number uint64
}

// Mark names the present moment, for [Memory.Release]. A mark never goes stale.
func (m *Memory) Mark() uint64 {
	m.heap.log.isOpen = true
	return m.heap.stats.Allocations
}

// Release frees every block allocated since a mark, or returns false if that is no mark.
// Mappings and the break are left. It works on any heap; an arena gets the memory back, from above those.
func (m *Memory) Release(mark uint64, end uint32) bool {
	log := &m.heap.log
	if !log.isOpen || mark > m.heap.stats.Allocations {
		return false
	}
	kept := sort.Search(len(log.blocks), func(i int) bool { return log.blocks[i].number > mark })
	for _, block := range slices.Backward(log.blocks[kept:]) {
		if m.isLive(block) {
			m.freeBlock(m.slotOf(block.first), Released, end)
		}
	}
	if arena, ok := m.heap.allocator.(*heap.Arena); ok {
		isInArena := func(block loggedBlock) bool { return !m.heap.isSpare(block.first.low()) }
		if oldest := slices.IndexFunc(log.blocks[kept:], isInArena); oldest >= 0 {
			arena.Rewind(max(log.blocks[kept+oldest].first.low(), m.heap.pinned))
		}
	}
	log.blocks = log.blocks[:kept]
	return true
}

func (m *Memory) isLive(block loggedBlock) bool {
	slot, ok := m.slotStartingAt(block.first, Heap)
	return ok && m.records[slot].number() == block.number
}

// logBlock drops the dead now and then, unless they tell an arena where to rewind to.
func (m *Memory) logBlock(block loggedBlock) {
	const slack = 1024
	log := &m.heap.log
	_, isArena := m.heap.allocator.(*heap.Arena)
	if !isArena && uint64(len(log.blocks)) > 2*m.heap.stats.LiveBlocks+slack {
		log.blocks = slices.DeleteFunc(log.blocks, func(each loggedBlock) bool { return !m.isLive(each) })
	}
	// A block that realloc keeps in place stands for the one before it.
	if last := len(log.blocks) - 1; last >= 0 && log.blocks[last].first.low() == block.first.low() {
		log.blocks = log.blocks[:last]
	}
	log.blocks = append(log.blocks, block)
}
