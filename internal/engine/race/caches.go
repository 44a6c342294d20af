package race

import (
	"math/bits"
	"unsafe"
)

// Native code knows nothing of records or clocks. It cuts an access into pieces of two cells or one, and looks
// the contents of each up in two caches: one of repeats, and one of changes. Only if both miss does it call
// [Detector.TryRecord], which fills them. An entry holds for one era of one thread, and never stands for a race.
//
// The key of a piece is its cells. For a piece of less than a cell, it is four times the cell plus the piece's offset.

type caches struct {
	era     uint64 // of the running thread
	_       [7]uint64
	repeats [shapes][1 << RepeatBits]repeat
	changes [1 << ChangeBits]change
	calls   [1 << CallBits]call
	isUsed  [pages]byte // 1 for each page of the space whose cells may have a history
}

// A repeat lies at the high bits of key * era.
type repeat struct{ key, era uint64 }

// A change lies at the high bits of (key + OriginSpread*stack + OriginSpread*OriginSpread*site) * era.
type change struct {
	key, era uint64
	Origin
	after uint64 // the cells
}

// A call lies at the low bits of OriginSpread*stack + site. It holds for good.
type call struct {
	Origin
	stackOfCallee uint64
}

// An Origin is what native code knows of where an access is made. Within an era, it must always mean the same place.
type Origin struct {
	Stack uint32
	Site  uint32 // below 1<<30
}

// ForPiece tells apart the pieces of one access that could have the same key.
func (o Origin) ForPiece(size uint64) Origin {
	return Origin{o.Stack, 2*o.Site + uint32(size/PieceBytes)}
}

// The layout of the caches, at the start of the detector's memory.
const (
	PieceBytes   = 2 * CellBytes
	OriginSpread = 0x9e37

	EraOffset  = int64(unsafe.Offsetof(caches{}.era))
	UsedOffset = int64(unsafe.Offsetof(caches{}.isUsed))

	RepeatBits  = 11
	RepeatShift = 4
	ChangeBits  = 12
	ChangeShift = 5
	CallBits    = 12
	CallShift   = 4

	ChangesOffset = int64(unsafe.Offsetof(caches{}.changes))
	// These are offsets in an entry. Both kinds begin alike.
	EntryKey   = int64(unsafe.Offsetof(change{}.key))
	EntryEra   = int64(unsafe.Offsetof(change{}.era))
	EntryStack = int64(unsafe.Offsetof(change{}.Origin) + unsafe.Offsetof(Origin{}.Stack))
	EntrySite  = int64(unsafe.Offsetof(change{}.Origin) + unsafe.Offsetof(Origin{}.Site))
	EntryAfter = int64(unsafe.Offsetof(change{}.after))

	CallsOffset = int64(unsafe.Offsetof(caches{}.calls))
	CallOrigin  = int64(unsafe.Offsetof(call{}.Origin)) // as one word, with the stack in its low half
	CallCallee  = int64(unsafe.Offsetof(call{}.stackOfCallee))

	shapes = 8 // a read and a write of each size
)

var (
	_ [1 << RepeatShift]byte = [unsafe.Sizeof(repeat{})]byte{}
	_ [1 << ChangeShift]byte = [unsafe.Sizeof(change{})]byte{}
	_ [1 << CallShift]byte   = [unsafe.Sizeof(call{})]byte{}
)

func shapeOf(size uint64, kind Kind) int {
	return 2*bits.TrailingZeros64(size) + int(kind/Write&1)
}

// RepeatsOffset says where the repeats of a plain read or write of a piece lie.
func RepeatsOffset(size uint64, kind Kind) int64 {
	return int64(unsafe.Offsetof(caches{}.repeats)) + int64(shapeOf(size, kind))<<(RepeatBits+RepeatShift)
}

// AlignmentFor returns what the address of an access must be a multiple of, if the caches are to serve it.
// That is 0 for a size that they never serve.
func AlignmentFor(size uint64) uint64 {
	const largest = 4 * PieceBytes
	if size > largest || size > 2 && size%CellBytes != 0 {
		return 0
	}
	return min(size, CellBytes)
}

func (c *caches) clear() {
	clear(c.repeats[:])
	clear(c.changes[:])
}

// TryRecord is [Detector.Record] for a plain access that the caches have missed. It returns false for a race,
// and then Record is to do all of it again. The place does not matter if the access is a repeat.
func (d *Detector) TryRecord(address uint32, size uint64, kind Kind, place uint32, from Origin) bool {
	access := d.begin(address, size, kind, place)
	at, end := uint64(address), uint64(address)+size
	if alignment := AlignmentFor(size); alignment == 0 || at&(alignment-1) != 0 {
		return d.recordUntilRace(at, end, access) >= end
	}
	for ; at < end; at += PieceBytes {
		if !d.recordPiece(at, min(end-at, PieceBytes), access, from) {
			return false
		}
	}
	return true
}

func (d *Detector) recordPiece(at, size uint64, access record, from Origin) bool {
	cells, part := d.cells[at/CellBytes:], access|bytesOf(at, at+size)
	first, rival := d.extend(cells[0], part, d.running)
	before, after := uint64(cells[0]), uint64(first)
	if size == PieceBytes && rival == 0 {
		second := first
		if cells[1] != cells[0] {
			second, rival = d.extend(cells[1], part, d.running)
		}
		before, after = before|uint64(cells[1])<<32, after|uint64(second)<<32
	}
	if rival != 0 {
		return false
	}
	if cells[0] = first; size == PieceBytes {
		cells[1] = history(after >> 32)
	}
	if after == before || !d.running.isEraYoung() {
		d.remember(at, size, access.kind(), from.ForPiece(size), before, after)
	}
	return true
}

// remember fills the caches with what an access has done to the cells of a piece.
func (d *Detector) remember(at, size uint64, kind Kind, from Origin, before, after uint64) {
	c, key, keyAfter := d.caches, before, after
	if size < CellBytes {
		key, keyAfter = CellBytes*before+at%CellBytes, CellBytes*after+at%CellBytes
	}
	hash := key + OriginSpread*(uint64(from.Stack)+OriginSpread*uint64(from.Site))
	c.changes[hash*c.era>>(64-ChangeBits)] = change{key, c.era, from, after}
	if (d.words[history(after)]|d.words[after>>32])&hasRaced == 0 {
		index := keyAfter * c.era >> (64 - RepeatBits)
		c.repeats[shapeOf(size, kind)][index] = repeat{keyAfter, c.era}
		c.repeats[shapeOf(size, Read)][index] = repeat{keyAfter, c.era} // which a write covers too
	}
}

// NoteCall lets native code give a callee's frame its [Origin.Stack] at once, whenever a call has this origin again.
func (d *Detector) NoteCall(from Origin, stackOfCallee uint32) {
	d.caches.calls[(OriginSpread*from.Stack+from.Site)%(1<<CallBits)] = call{from, uint64(stackOfCallee)}
}
