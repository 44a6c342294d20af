package memory

import (
	"unsafe"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/hostmem"
)

// A ledger has all that changes as an alloca of the main stack is born and dies, beyond the table and the shadows.
// It lies outside Go's heap, so that native code can do what [FrameStack.Push] and [FrameStack.PopFrames] do.
type ledger struct {
	live    uint64 // objects
	lastTag Tag
	count   uint64 // of the main stack's allocas
	buried  uint64 // of those of all stacks

	// Native code only reads these. They say when it must leave the work to Go.
	liveLimit      uint64 // is 0 while a birth has to be told to anything
	isAway         bool   // another stack is running
	floor, ceiling uint64 // the low addresses that a new alloca may have
	stackStart     uint64
	lowestCopy     uint64 // no cell of the [copyStore] is in use from the stack's start up to here
	highHalf       uint64 // of an address in the stack

	graves [StackGraves]Object
	// top stands for the end of the stack. The main stack's allocas follow it.
	top local
}

// The layout of the ledger.
const (
	LiveOffset       = int64(unsafe.Offsetof(ledger{}.live))
	LastTagOffset    = int64(unsafe.Offsetof(ledger{}.lastTag))
	CountOffset      = int64(unsafe.Offsetof(ledger{}.count))
	BuriedOffset     = int64(unsafe.Offsetof(ledger{}.buried))
	LiveLimitOffset  = int64(unsafe.Offsetof(ledger{}.liveLimit))
	IsAwayOffset     = int64(unsafe.Offsetof(ledger{}.isAway))
	FloorOffset      = int64(unsafe.Offsetof(ledger{}.floor))
	CeilingOffset    = int64(unsafe.Offsetof(ledger{}.ceiling))
	StackStartOffset = int64(unsafe.Offsetof(ledger{}.stackStart))
	LowestCopyOffset = int64(unsafe.Offsetof(ledger{}.lowestCopy))
	HighHalfOffset   = int64(unsafe.Offsetof(ledger{}.highHalf))
	GravesOffset     = int64(unsafe.Offsetof(ledger{}.graves))

	// These are of the newest alloca, less its number times LocalBytes. The oldest has number 1.
	LocalLowOffset   = int64(unsafe.Offsetof(ledger{}.top) + unsafe.Offsetof(local{}.low))
	LocalTagOffset   = int64(unsafe.Offsetof(ledger{}.top) + unsafe.Offsetof(local{}.tag))
	LocalFrameOffset = int64(unsafe.Offsetof(ledger{}.top) + unsafe.Offsetof(local{}.frame))
	LocalDepthOffset = LocalFrameOffset + int64(unsafe.Offsetof(Frame{}.Depth))

	LocalBytes  = int64(unsafe.Sizeof(local{}))
	MaxLocals   = maxSlots
	StackGraves = 1 << 12
	LedgerBytes = int64(unsafe.Sizeof(ledger{})) + (MaxLocals+1)*LocalBytes // if all is reserved in full
)

// openLedger returns room for as many allocas as the main stack can hold.
func (m *Memory) openLedger(isInFull bool) (locals []local, err error) {
	const headBytes = uint64(unsafe.Sizeof(ledger{}))
	count := min(m.config.StackBytes/heap.Granule+1, MaxLocals)
	used := headBytes + count*uint64(LocalBytes)
	reserved := used
	if isInFull {
		reserved = uint64(LedgerBytes)
	}
	if m.ledgerMemory, err = hostmem.Reserve[byte](reserved); err != nil {
		return nil, err
	}
	if !m.ledgerMemory.Commit(used) {
		return nil, errNoRoomForStack
	}
	m.ledger = &hostmem.PartOf[ledger](&m.ledgerMemory, 0, 1).Items[0]
	return hostmem.PartOf[local](&m.ledgerMemory, headBytes, count).Items, nil
}

// setLiveLimit follows a change in the size of the table, in the stack that runs, or in what hears of births.
// No native code runs under an [Observer].
func (t *table) setLiveLimit() {
	if t.ledger.liveLimit = t.comfortableLoad(); t.ledger.isAway || t.Races != nil {
		t.ledger.liveLimit = 0
	}
}

// AllowDepths says between which values of [FrameStack.Depth] nothing needs to hear of a new alloca.
func (s *FrameStack) AllowDepths(least, most uint64) {
	if s.isMain() {
		size := s.span.End - s.span.Start
		s.memory.ledger.floor, s.memory.ledger.ceiling = s.span.End-min(most, size), s.span.End-min(least, size)
	}
}
