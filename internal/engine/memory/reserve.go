package memory

import (
	"errors"
	"math/bits"
	"unsafe"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/race"
)

// What a check reads lies just before the space in the host's memory, so native code reaches all from one address:
//
//	| bounds | a use for each page | annex | space |
const (
	AnnexDistance    = regionAlign
	PageUsesDistance = AnnexDistance + PageUsesBytes
	BoundsDistance   = PageUsesDistance + TableBytes + TableSlack // if all is reserved in full

	PageUsesBytes = 1 << 32 / PageSize
	TableBytes    = maxSlots * slotBytes
	TableSlack    = regionAlign
	// WideBytes holds whatever starts at a low address, valid or not.
	WideBytes = 1<<32 + regionAlign
)

// The layout of the table. A tag's slot lies at SlotScale times its masked bits.
const (
	TagMaskBits = 28
	TagStep     = tagStep
	EndOfTags   = endOfTags
	// ShortLocal is the size of the largest alloca that a new scope wipes.
	ShortLocal     = shortRange
	SlotScale      = slotBytes / tagStep
	KeyOffset      = int64(unsafe.Offsetof(bounds{}.key))
	ReadableOffset = int64(unsafe.Offsetof(bounds{}.readable))
	WritableOffset = int64(unsafe.Offsetof(bounds{}.writable))
	SizeOffset     = int64(unsafe.Offsetof(record{}.size))
	ScopeEndOffset = int64(unsafe.Offsetof(record{}.numberLow))
	OriginOffset   = int64(unsafe.Offsetof(record{}.origin))
	RegionOffset   = int64(unsafe.Offsetof(record{}.region))
)

// A Chart says where the host keeps the parts of memory. Each is reserved in full, so no low address and no tag
// can lead out of one.
type Chart struct {
	Space, Cells, Written, Bounds, Records, PageUses, Ledger unsafe.Pointer
	// Annex has [AnnexDistance] bytes, for the caller's own use.
	Annex unsafe.Pointer
	// Races is the detector's memory, and is nil without [Config.HasFibers].
	Races unsafe.Pointer
}

// Chart returns false unless [Config.WantsChart] is set, and the host has the address space to spare.
func (m *Memory) Chart() (Chart, bool) {
	return Chart{
		Space: m.base, Cells: m.tagBase, Written: m.writtenBase, PageUses: m.usesBase, Annex: m.annex,
		Bounds: unsafe.Pointer(m.bounds), Records: unsafe.Pointer(unsafe.SliceData(m.records)),
		Races: unsafe.Pointer(unsafe.SliceData(m.raceMemory.Items)), Ledger: unsafe.Pointer(m.ledger),
	}, m.annex != nil
}

// WatchRaces sets [Memory.Races]. It needs [Config.HasFibers].
func (m *Memory) WatchRaces() {
	m.Races = race.New(m.raceMemory.Items)
	m.setLiveLimit()
}

// commitRaces is [Memory.commit] for the detector.
func (m *Memory) commitRaces(start, end uint64) bool {
	first, last := race.MemoryFor(start, end)
	return !m.config.HasFibers || m.raceMemory.CommitRange(first, min(last, uint64(len(m.raceMemory.Items))))
}

// TagMask returns the bits of a tag that choose its slot. They grow with the table.
func (t *table) TagMask() Tag { return t.tagMask }

// reserve sets aside the host's address space for the space, its shadows and the table.
func (m *Memory) reserve(size, hostRoom uint64, isInFull bool) error {
	slots := min(1<<bits.Len64(size/heap.Granule), maxSlots, max(hostRoom/8/slotBytes/2, minSlots))
	tableBytes := alignUp(slots*slotBytes, regionAlign)
	if isInFull {
		size, tableBytes = WideBytes, TableBytes+TableSlack
	}
	spaceStart := tableBytes + PageUsesDistance
	var errs [5]error
	m.reserved, errs[0] = hostmem.Reserve[byte](spaceStart + size)
	m.tagMemory, errs[1] = hostmem.Reserve[Tag](size / cellBytes)
	m.writtenMemory, errs[2] = hostmem.Reserve[byte](size)
	m.recordMemory, errs[3] = hostmem.Reserve[record](tableBytes / slotBytes)
	if m.config.HasFibers {
		m.raceMemory, errs[4] = hostmem.Reserve[byte](race.CellsOffset + size)
	}
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	m.space = hostmem.PartOf[byte](&m.reserved, spaceStart, size)
	m.boundsMemory = hostmem.PartOf[bounds](&m.reserved, 0, slots)
	m.base, m.usesBase = unsafe.Pointer(&m.space.Items[0]), unsafe.Pointer(&m.reserved.Items[tableBytes])
	m.tagBase, m.writtenBase = unsafe.Pointer(&m.tagMemory.Items[0]), unsafe.Pointer(&m.writtenMemory.Items[0])
	m.bounds = (*[1 << 32]bounds)(unsafe.Pointer(&m.boundsMemory.Items[0]))
	if isInFull {
		m.annex = unsafe.Add(m.base, -AnnexDistance)
	}
	if !m.reserved.CommitRange(tableBytes, spaceStart) || !m.resize(minSlots) {
		return errors.New("the system has too little memory for the object table")
	}
	return nil
}
