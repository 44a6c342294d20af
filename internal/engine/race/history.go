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
	if h.covers(past, access) {
		return past, 0
	}
	start := len(h.words)
	if cap(h.words)-start < 1+maxRecords+1 {
		h.grow()
	}
	room := (*[1 + maxRecords + 1]record)(h.words[start : start+1+maxRecords+1])
	kept, covered := room[1:1], access&allBytes
	for _, r := range h.recordsOf(past) {
		switch {
		case (r^access)&^allBytes == 0:
			access |= r
			continue
		case r&covered == 0:
		case !t.follows(r):
			if r.conflictsWith(access) && rival&record(Write) == 0 { // a write tells more than a read
				rival = r
			}
		case access.supersedes(r):
			r &^= covered
		}
		if r&allBytes != 0 {
			kept = append(kept, r)
		}
	}
	kept = insert(kept, access)
	if room[0] = record(len(kept)); rival != 0 || h.words[past]&hasRaced != 0 && len(kept) > 1 {
		room[0] |= hasRaced
	}
	return h.intern(room[:1+len(kept)]), rival
}

func (h *histories) grow() {
	if uint64(len(h.words)) > math.MaxUint32/2 {
		panic("the threads have made more accesses than the search for races can remember")
	}
	h.words = slices.Grow(h.words, 1+maxRecords+1)
}

func insert(records []record, access record) []record {
	if len(records) == maxRecords {
		earliest := max(slices.IndexFunc(records, func(r record) bool { return r.kind()&Write == 0 }), 0)
		return append(slices.Delete(records, earliest, earliest+1), access)
	}
	at := len(records)
	records = append(records, access)
	for ; at > 0 && records[at-1].slot() > access.slot(); at-- {
		records[at] = records[at-1]
	}
	records[at] = access
	return records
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

// collect copies the histories that cells still have. The next collection is put off for long enough to pay for this one.
func (d *Detector) collect() {
	kept, scanned := append(d.spare[:0], 0), 0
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
