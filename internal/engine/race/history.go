package race

import (
	"math"
	"slices"
)

// A history is the accesses to a cell that a later one could still race with. It never changes, so cells can share it.
// Its value is the index of a header among the words, and its records follow that.
//
// The records are in order of slot, so threads that read a table in any order give all of it the same history.
// Only once there are too many do they go in order of arrival, so that the earliest can be dropped.
type history uint32

const noHistory history = 0

// The bits of a header.
const (
	countBits record = 1<<8 - 1
	// hasRaced rules out every shortcut, so that each further access is seen to race too.
	hasRaced record = 1 << 8
	// During a collection the high half has the history's new value.
	movedShift = 32
)

const (
	// maxRecords bounds a history, so that a table which a thousand threads read stays cheap.
	maxRecords = 16
	// leastGarbage is how many words may be added between two collections, however little is in use.
	leastGarbage = 1 << 15
	recentBits   = 11
)

type histories struct {
	words, spare []record
	collectAt    int
	// recent finds most histories that exist already. To miss one costs only room.
	recent [1 << recentBits]hashedHistory
}

type hashedHistory struct {
	hash uint32
	history
}

func newHistories() histories { return histories{words: make([]record, 1), collectAt: leastGarbage} }

func (h *histories) recordsOf(past history) []record {
	return h.words[past+1:][:h.words[past]&countBits]
}

// covers reports whether a history makes an access needless.
func (h *histories) covers(past history, access record) bool {
	essence := access.essence()
	for _, r := range h.recordsOf(past) {
		if (r^access)&essence == 0 {
			return h.words[past]&hasRaced == 0
		}
	}
	return false
}

// extend returns a history with an access in place of those that it supersedes, and one that it races with, or 0.
func (h *histories) extend(past history, access record, t *Thread) (extended history, rival record) {
	start := len(h.words)
	if cap(h.words)-start < len(draft{}) {
		h.grow()
	}
	made, header := (*draft)(h.words[start:start+len(draft{})]), h.words[past]
	count, covered, essence := 0, access&allBytes, access.essence()
	for _, r := range h.recordsOf(past) {
		switch difference := r ^ access; {
		case difference&essence == 0 && header&hasRaced == 0:
			return past, 0
		case difference&^allBytes == 0:
			access |= r
			continue
		case r&covered == 0:
		case !t.follows(r):
			if r.conflictsWith(access) && rival&record(Write) == 0 { // a write tells more than a read
				rival = r
			}
		case access.supersedes(r):
			if r &^= covered; r&allBytes == 0 {
				continue
			}
		}
		count++
		made[count] = r
	}
	count = made.insert(count, access)
	if made[0] = record(count); rival != 0 || header&hasRaced != 0 && count > 1 {
		made[0] |= hasRaced
	}
	if t.novelties++; t.isEraYoung() {
		h.words = h.words[:start+1+count]
		return history(start), rival
	}
	return h.intern(made[:1+count]), rival
}

func (h *histories) grow() {
	if uint64(len(h.words)) > math.MaxUint32/2 {
		panic("the threads have made more accesses than the search for races can remember")
	}
	h.words = slices.Grow(h.words, len(draft{}))
}

// A draft is the room for a header and its records.
type draft [1 + maxRecords]record

// insert adds an access to so many records, and returns how many there are then.
func (d *draft) insert(count int, access record) int {
	if count == maxRecords {
		d.dropEarliestRead()
		d[count] = access
		return count
	}
	at := count
	for ; at > 0 && d[at].slot() > access.slot(); at-- {
		d[at+1] = d[at]
	}
	d[at+1] = access
	return count + 1
}

func (d *draft) dropEarliestRead() {
	records := d[1:]
	earliest := max(slices.IndexFunc(records, func(r record) bool { return r.kind()&Write == 0 }), 0)
	copy(records[earliest:], records[earliest+1:])
}

// intern keeps a header and its records, which lie just past the words, unless it finds them there already.
func (h *histories) intern(made []record) history {
	var hash record
	for _, word := range made {
		hash = (hash ^ hash>>32 ^ word) * goldenRatio
	}
	known, check := &h.recent[hash>>(64-recentBits)], uint32(hash>>(32-recentBits))
	if known.hash != check || !slices.Equal(h.words[known.history:][:1+h.words[known.history]&countBits], made) {
		*known = hashedHistory{check, history(len(h.words))}
		h.words = h.words[:len(h.words)+len(made)]
	}
	return known.history
}

// collect copies the histories that cells still have. It puts off the next collection in proportion to its work.
func (d *Detector) collect() {
	kept, scanned := d.spare[:0], 0
	kept = append(kept, 0) // the header of noHistory
	for cells := range d.usedPages {
		scanned += len(cells)
		for i, past := range cells {
			if past == noHistory {
				continue
			}
			header := &d.words[past]
			if *header>>movedShift == 0 {
				moved := len(kept)
				kept = append(append(kept, *header), d.recordsOf(past)...)
				*header |= record(moved) << movedShift
			}
			cells[i] = history(*header >> movedShift)
		}
	}
	d.words, d.spare = kept, d.words
	d.collectAt = 2*len(kept) + scanned/2 + leastGarbage
	clear(d.recent[:])
	clear(d.steps[:])
	d.caches.clear()
}
