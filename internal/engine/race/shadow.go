package race

import (
	"iter"
	"maps"
	"slices"
)

const (
	cellBytes = 4
	pageBytes = 8 << 10
	// maxCrowd bounds the accesses that a cell remembers, so that a table which a thousand threads read stays cheap.
	maxCrowd = 16
)

// A cell has the accesses to four bytes that a later one could still race with. Two are nearly always enough: a write,
// and the latest read. Otherwise the second record covers no bytes, and has the number of a crowd.
type cell [2]record

func (c *cell) isCrowded() bool { return c[1] != 0 && c[1]&allBytes == 0 }

func (c *cell) set(records []record) {
	*c = cell{records[0]}
	if len(records) > 1 {
		c[1] = records[1]
	}
}

// A crowd has the records that a cell has no room for, oldest first.
type crowd struct {
	records []record
	// hasRaced rules out every shortcut, so that each further access is seen to race too.
	hasRaced bool
}

func (c *crowd) dropOldestRead() {
	oldest := max(slices.IndexFunc(c.records, func(r record) bool { return r.kind()&Write == 0 }), 0)
	c.records = slices.Delete(c.records, oldest, oldest+1)
}

type page struct {
	released map[uint32]*Clock // by the address of a lock or an atomic variable
	cells    *[pageBytes / cellBytes]cell
}

type shadow struct {
	pages       *[1 << 32 / pageBytes]*page // nil until it is touched
	crowds      []crowd                     // the first is not used
	emptyCrowds []record                    // each as a cell would name it
	nothing     Clock                       // which stays empty
}

func newShadow() shadow {
	return shadow{pages: new([1 << 32 / pageBytes]*page), crowds: make([]crowd, 1)}
}

func nextCell(address uint64) uint64 { return address&^(cellBytes-1) + cellBytes }

// bytesOf returns the bytes of the first cell of a range that the range covers.
func bytesOf(start, end uint64) record {
	return (1<<min(end-start, cellBytes) - 1) << (start % cellBytes) & allBytes
}

func (s *shadow) pageAt(address uint32) *page {
	found := s.pages[address/pageBytes]
	if found == nil {
		found = &page{cells: new([pageBytes / cellBytes]cell)}
		s.pages[address/pageBytes] = found
	}
	return found
}

// cellsIn yields the cells of a range that exist, a page at a time, with the address of the first.
func (s *shadow) cellsIn(address uint32, size uint64) iter.Seq2[uint64, []cell] {
	return func(yield func(uint64, []cell) bool) {
		for at, end := uint64(address), uint64(address)+size; at < end; at += pageBytes - at%pageBytes {
			found, offset := s.pages[at/pageBytes], at%pageBytes
			stop := min(offset+end-at, pageBytes)
			if found != nil && !yield(at, found.cells[offset/cellBytes:(stop+cellBytes-1)/cellBytes]) {
				return
			}
		}
	}
}

func (s *shadow) recordsOf(c *cell) []record {
	if c.isCrowded() {
		return s.crowdOf(c).records
	}
	return c[:]
}

func (s *shadow) crowdOf(c *cell) *crowd { return &s.crowds[c[1]>>cellBytes] }

func (s *shadow) spill(c *cell, records []record, hasRaced bool) {
	if last := len(s.emptyCrowds) - 1; last >= 0 {
		*c, s.emptyCrowds = cell{1: s.emptyCrowds[last]}, s.emptyCrowds[:last]
	} else {
		*c, s.crowds = cell{1: record(len(s.crowds)) << cellBytes}, append(s.crowds, crowd{})
	}
	made := s.crowdOf(c)
	made.records, made.hasRaced = append(made.records[:0], records...), hasRaced
}

func (s *shadow) disband(c *cell) { s.emptyCrowds = append(s.emptyCrowds, c[1]) }

// Forget drops all that is known of a range, where a new object begins. It shares no cell with another.
func (s *shadow) Forget(address uint32, size uint64) {
	for start, cells := range s.cellsIn(address, size) {
		for i := range cells {
			if cells[i].isCrowded() {
				s.disband(&cells[i])
			}
			if cells[i] != (cell{}) { // one that is left alone costs no memory
				cells[i] = cell{}
			}
		}
		s.pages[start/pageBytes].forgetClocks(uint32(start), uint32(len(cells))*cellBytes)
	}
}

func (p *page) forgetClocks(start, size uint32) {
	if len(p.released) < int(size) {
		maps.DeleteFunc(p.released, func(address uint32, _ *Clock) bool { return address-start < size })
		return
	}
	for offset := range size {
		delete(p.released, start+offset)
	}
}

// ClockAt returns what has been released to the lock or the atomic variable at an address.
func (s *shadow) ClockAt(address uint32) *Clock {
	found := s.pageAt(address)
	clock := found.released[address]
	if clock == nil {
		if found.released == nil {
			found.released = map[uint32]*Clock{}
		}
		clock = new(Clock)
		found.released[address] = clock
	}
	return clock
}

// ClockIfAnyAt is ClockAt for a reader, which need not make one where nothing has been released.
func (s *shadow) ClockIfAnyAt(address uint32) *Clock {
	if found := s.pages[address/pageBytes]; found != nil && found.released[address] != nil {
		return found.released[address]
	}
	return &s.nothing
}
