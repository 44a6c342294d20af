package race

import (
	"bytes"
	"iter"
	"unsafe"
)

// The detector's memory has the caches, and then a cell for each four bytes of the space. A cell is as large as those.
const (
	CellBytes   = 4
	CellsOffset = (uint64(unsafe.Sizeof(caches{})) + alignment - 1) &^ (alignment - 1)
	alignment   = 1 << 16

	PageShift = 13
	pageBytes = 1 << PageShift
	pages     = 1 << 32 / pageBytes
)

type shadow struct {
	caches *caches
	cells  []history
}

func newShadow(memory []byte) shadow {
	cells := memory[CellsOffset:]
	return shadow{
		caches: (*caches)(unsafe.Pointer(&memory[0])),
		cells:  unsafe.Slice((*history)(unsafe.Pointer(&cells[0])), len(cells)/CellBytes),
	}
}

// MemoryFor returns the range of its memory that a detector may use, once a range of the space is in use.
func MemoryFor(start, end uint64) (first, last uint64) {
	if first = start &^ (pageBytes - 1); first > 0 { // the caches go with the lowest range
		first += CellsOffset
	}
	return first, CellsOffset + end + 2*pageBytes // native code takes the next page to be used too
}

func nextCell(address uint64) uint64 { return address&^(CellBytes-1) + CellBytes }

// bytesOf returns the bytes of the first cell of a range that the range covers.
func bytesOf(start, end uint64) record {
	return (1<<min(end-start, CellBytes) - 1) << (start % CellBytes) & allBytes
}

func (s *shadow) markUsed(address uint32, size uint64) {
	for page := uint64(address) / pageBytes; page*pageBytes < uint64(address)+size; page++ {
		s.caches.isUsed[page] = 1
	}
}

// cellsIn yields the cells of a range that may have a history, a page at a time, with the address of the first.
func (s *shadow) cellsIn(address uint32, size uint64) iter.Seq2[uint64, []history] {
	return func(yield func(uint64, []history) bool) {
		for at, end := uint64(address), uint64(address)+size; at < end; at += pageBytes - at%pageBytes {
			stop := min(end+CellBytes-1, at-at%pageBytes+pageBytes)
			if s.caches.isUsed[at/pageBytes] != 0 && !yield(at, s.cells[at/CellBytes:stop/CellBytes]) {
				return
			}
		}
	}
}

// usedPages yields all the cells that may have a history.
func (s *shadow) usedPages(yield func([]history) bool) {
	const cellsPerPage = pageBytes / CellBytes
	for page := 0; ; page++ {
		skipped := bytes.IndexByte(s.caches.isUsed[page:], 1)
		if skipped < 0 {
			return
		}
		page += skipped
		if !yield(s.cells[page*cellsPerPage : min((page+1)*cellsPerPage, len(s.cells))]) {
			return
		}
	}
}
