package memory

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// A mapping is what one mmap made, or a heap block to which mprotect has been applied.
//
// It begins as one heap block. To unmap an end shortens the block, and to unmap the middle leaves two.
// The table admits, for each block, only what every page from its start allows, so most accesses take the
// usual check. One that fails it is then judged by its pages, which also serves the pointers into a second
// block, since they still have the tag of the first.
type mapping struct {
	start  Pointer
	size   uint64
	runs   runList
	blocks []Pointer // in order of address
}

type mappingTable struct {
	byPage []*mapping // from the start of the heap; an entry outlives the page, until another takes its place
	live   map[*mapping]struct{}
}

// Map returns zeroed pages, or null if there is no room.
func (m *Memory) Map(size uint64, state PageState, origin uint32) Pointer {
	start := m.Allocate(size, PageSize, Mapped, origin)
	if start.IsNull() {
		return Null
	}
	m.heap.pin(start.low() + extent(size))
	made := m.addMapping(start, size, state)
	if m.mappings.live == nil {
		m.mappings.live = map[*mapping]struct{}{}
	}
	m.mappings.live[made] = struct{}{}
	return start
}

func (m *Memory) addMapping(start Pointer, size uint64, state PageState) *mapping {
	made := &mapping{
		start:  start,
		size:   size,
		runs:   runList{{start: start.low(), end: start.low() + size, state: state}},
		blocks: []Pointer{start},
	}
	first, end := m.pageIndex(start.low()), m.pageIndex(start.low()+size-1)+1
	table := &m.mappings
	if missing := int(end) - len(table.byPage); missing > 0 {
		table.byPage = append(table.byPage, make([]*mapping, missing)...)
	}
	for page := first; page < end; page++ {
		table.byPage[page] = made
	}
	m.admitPages(made, start)
	return made
}

func (m *Memory) pageIndex(address uint64) uint64 { return (address - m.heap.span.Start) / PageSize }

// mappingAt returns the mapping that a pointer was made from and points into, if some of it is left.
func (m *Memory) mappingAt(p Pointer) *mapping {
	page := m.pageIndex(p.low())
	if page >= uint64(len(m.mappings.byPage)) {
		return nil
	}
	found := m.mappings.byPage[page]
	if found == nil || p.Sub(found.start) >= found.size || len(found.blocks) == 0 {
		return nil
	}
	if _, isLive := m.slotStartingAt(found.blocks[0], Heap); !isLive { // a block from malloc has been freed
		return nil
	}
	if !found.owns(m.Resolve(p).Tag) {
		return nil
	}
	return found
}

// owns reports whether a pointer into the mapping may have a tag. One with none leads to an unmapped page.
func (mp *mapping) owns(tag Tag) bool {
	hasTag := func(block Pointer) bool { return block.Tag == tag }
	return tag == mp.start.Tag || tag == 0 || slices.ContainsFunc(mp.blocks, hasTag)
}

// clip returns the low addresses of the part of a range that lies in the mapping.
func (mp *mapping) clip(p Pointer, size uint64) (start, end uint64) {
	return p.low(), p.low() + min(size, mp.size-p.Sub(mp.start))
}

// MappedBlocks yields the blocks that mmap has made, which the system holds whether or not the program does.
func (m *Memory) MappedBlocks() iter.Seq[Pointer] {
	return func(yield func(Pointer) bool) {
		byAddress := func(a, b *mapping) int { return cmp.Compare(a.start.low(), b.start.low()) }
		for _, each := range slices.SortedFunc(maps.Keys(m.mappings.live), byAddress) {
			for _, block := range each.blocks {
				if !yield(block) {
					return
				}
			}
		}
	}
}

// A PageRun is some pages that are all in one state.
type PageRun struct {
	Start Pointer
	Size  uint64
	State PageState
}

// Pages describes a range that lies in a mapping, or returns false if any of it is not mapped.
func (m *Memory) Pages(p Pointer, size uint64) (runs []PageRun, isMapped bool) {
	found := m.mappingAt(p)
	if found == nil {
		return nil, false
	}
	start, end := found.clip(p, size)
	isMapped = end-start == size
	for each := range found.runs.within(start, end) {
		runs = append(runs, PageRun{p.After(each.start - start), each.end - each.start, each.state})
		isMapped = isMapped && each.state&Unmapped == 0
	}
	return runs, isMapped
}

// IsFromMmap reports whether all of a range is mapped, by mmap.
func (m *Memory) IsFromMmap(p Pointer, size uint64) bool {
	_, isMapped := m.Pages(p, size)
	_, isFromMmap := m.mappings.live[m.mappingAt(p)]
	return isMapped && isFromMmap
}

// SetPages gives the bits in a mask new values, for a range of a mapping or of any other heap block.
// It returns false if the pointer leads into neither.
func (m *Memory) SetPages(p Pointer, size uint64, mask, bits PageState) bool {
	found := m.mappingAt(p)
	if found == nil {
		block, exists := m.Find(p)
		isLiveBlock := exists && block.Region == Heap && block.State == Live && block.Family != Break
		if !isLiveBlock || p.Sub(block.First) >= block.Size {
			return false
		}
		found = m.addMapping(block.First, block.Size, Readable|Writable)
	}
	start, end := found.clip(p, size)
	found.runs.set(start, end, mask, bits)
	for _, block := range m.blocksIn(found, start, end) {
		m.admitPages(found, block)
	}
	return true
}

func (m *Memory) endOf(block Pointer) uint64 {
	return block.low() + uint64(m.records[m.slotOf(block)].size)
}

// blocksIn returns the blocks of a mapping that a range touches.
func (m *Memory) blocksIn(mp *mapping, start, end uint64) []Pointer {
	first, _ := slices.BinarySearchFunc(mp.blocks, start+1, func(block Pointer, address uint64) int {
		return cmp.Compare(m.endOf(block), address)
	})
	last := first
	for last < len(mp.blocks) && mp.blocks[last].low() < end {
		last++
	}
	return slices.Clone(mp.blocks[first:last])
}

// admitPages makes the table agree with the states of a block's pages.
func (m *Memory) admitPages(mp *mapping, block Pointer) {
	start, end := block.low(), m.endOf(block)
	readable := mp.runs.permittedEnd(Reading, start, end) - start
	writable := mp.runs.permittedEnd(Writing, start, end) - start
	m.permit(m.slotOf(block), uint32(readable), uint32(writable))
}

// permittedByPages returns how many bytes from p on, up to a size, the pages of a mapping allow an action.
func (m *Memory) permittedByPages(action Action, p Pointer, size uint64) uint64 {
	found := m.mappingAt(p)
	if found == nil {
		return 0
	}
	start, end := found.clip(p, size)
	return found.runs.permittedEnd(action, start, end) - start
}
