// Package race finds data races by vector clocks, as FastTrack does.
//
// Each thread has a clock of its own, which moves on whenever it releases, and a vector with the latest time of each
// other thread that it has synchronised with (clocks.go). Memory remembers who last wrote and read each byte, and
// when. Two accesses race if one is a write, one is not atomic, and the earlier is later than what the
// other's thread knows. So a race is found even if this run happened to put the two far apart.
//
// Most bytes have the same history as many others. So each history is kept once (history.go), and the shadow has only
// its number (shadow.go). What an access does to a history is then worth caching, and native code records most accesses
// by those caches alone (caches.go).
//
// The package knows nothing of objects or code. An address is a place in a 4 GiB space, and where an access was made
// is a number that the user chooses and interprets.
package race

import "math/bits"

// A Kind says what an access does.
type Kind uint8

// The kinds. Atomic may be added to either of the others.
const (
	Read   Kind = 0
	Write  Kind = 1 << 4
	Atomic Kind = 1 << 5
)

// MaxPlaces bounds the numbers that say where an access was made.
const MaxPlaces = 1 << placeBits

// An Access is one side of a race.
type Access struct {
	Thread int
	Kind   Kind
	Place  uint32
}

// A Conflict is an earlier access that races with the present one.
type Conflict struct {
	Access
	Address uint32 // of the first byte that both touch
}

// A Detector watches one address space.
type Detector struct {
	running *Thread
	eras    uint64 // how many have begun
	shadow
	histories
	slots
	clockTable
	// A loop over an array meets cells that have one of a few pasts, and gives those the same future.
	steps [1 << stepBits]step
}

const stepBits = 8

type step struct {
	era           uint64
	access        record
	before, after history
}

// New returns a detector whose first thread, number 0, is running. Its memory must be all zeros,
// and have [CellsOffset] bytes more than the space.
func New(memory []byte) *Detector {
	d := &Detector{shadow: newShadow(memory), histories: newHistories()}
	d.clockTable = newClockTable(len(d.cells) * CellBytes)
	d.Run(d.newThread(0, nil))
	return d
}

// Running returns the thread that makes the accesses.
func (d *Detector) Running() *Thread { return d.running }

// Run makes a thread the running one.
func (d *Detector) Run(t *Thread) { d.running, d.caches.era = t, t.era }

// IsRepeat reports whether the running thread has made such an access since it last released, so that there is
// nothing to check or to record.
func (d *Detector) IsRepeat(address uint32, size uint64, kind Kind) bool {
	access, known := d.running.epoch|record(kind), noHistory
	for at, end := uint64(address), uint64(address)+size; at < end; at = nextCell(at) {
		past, part := d.cells[at/CellBytes], bytesOf(at, end)
		if past == known && past != noHistory {
			continue
		}
		if !d.covers(past, access|part) {
			return false
		}
		if part == allBytes {
			known = past
		}
	}
	return true
}

// Record notes an access by the running thread, and returns the first that it races with.
func (d *Detector) Record(address uint32, size uint64, kind Kind, place uint32) (first Conflict, isFound bool) {
	access, end := d.begin(address, size, kind, place), uint64(address)+size
	for at := uint64(address); at < end; at = nextCell(at) {
		if at = d.recordUntilRace(at, end, access); at >= end {
			break
		}
		cell, part := &d.cells[at/CellBytes], access|bytesOf(at, end)
		var rival record
		if *cell, rival = d.extend(*cell, part, d.running); !isFound {
			first, isFound = d.conflictAt(at, rival&(part|^allBytes)), true
		}
	}
	return first, isFound
}

// begin prepares to record an access, and returns its record but for the bytes.
func (d *Detector) begin(address uint32, size uint64, kind Kind, place uint32) record {
	if len(d.words) > d.collectAt {
		d.collect()
	}
	d.markUsed(address, size)
	return d.running.epoch | record(place)<<placeShift | record(kind)
}

// recordUntilRace returns the address at which it has stopped, which is at least the end if there is no race.
func (d *Detector) recordUntilRace(at, end uint64, access record) uint64 {
	for at < end {
		cell, part := &d.cells[at/CellBytes], access|bytesOf(at, end)
		before := *cell
		var after history
		var rival record
		if d.running.isEraYoung() {
			after, rival = d.extend(before, part, d.running)
		} else {
			after, rival = d.extendAsBefore(before, part)
		}
		if rival != 0 {
			break
		}
		*cell, at = after, nextCell(at)
		for ; part&allBytes == allBytes && at+CellBytes <= end && d.cells[at/CellBytes] == before; at += CellBytes {
			d.cells[at/CellBytes] = after
		}
	}
	return at
}

// extendAsBefore is [histories.extend] with a cache.
func (d *Detector) extendAsBefore(before history, access record) (after history, rival record) {
	era := d.running.era
	known := &d.steps[(uint64(access)+uint64(before)<<32)*goldenRatio>>(64-stepBits)]
	if known.era == era && known.access == access && known.before == before {
		return known.after, 0
	}
	if after, rival = d.extend(before, access, d.running); rival == 0 {
		*known = step{era, access, before, after}
	}
	return after, rival
}

// goldenRatio is odd, and spreads the products of nearby numbers over their high bits.
const goldenRatio = 0x9e3779b97f4a7c15

// CheckEnd is Record for a write that ends the bytes' life, and so need not be remembered.
func (d *Detector) CheckEnd(address uint32, size uint64) (Conflict, bool) {
	checked := noHistory
	for start, cells := range d.cellsIn(address, size) {
		for i, past := range cells {
			if past == checked {
				continue
			}
			for _, r := range d.recordsOf(past) {
				if !d.running.follows(r) {
					return d.conflictAt(start+uint64(i)*CellBytes, r), true
				}
			}
			checked = past
		}
	}
	return Conflict{}, false
}

// Forget drops all that is known of a range, where a new object begins. It shares no cell with another.
func (d *Detector) Forget(address uint32, size uint64) {
	for _, cells := range d.cellsIn(address, size) {
		for i, past := range cells {
			if past != noHistory { // a page that is left alone costs no memory
				clear(cells[i:])
				break
			}
		}
	}
	d.forgetClocks(address, size)
}

func (d *Detector) conflictAt(inCell uint64, rival record) Conflict {
	address := inCell&^(CellBytes-1) + uint64(bits.TrailingZeros64(uint64(rival)))
	return Conflict{Access{d.threadOf(rival), rival.kind(), rival.place()}, uint32(address)}
}
