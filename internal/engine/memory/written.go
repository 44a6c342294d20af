package memory

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/irrun/irrun/internal/engine/hostmem"
)

// Most objects are written from their start. So each has a watermark, below which all is written, and a load is checked
// against that in place of the size. A store that touches the watermark raises it.
//
// Above the watermark, a writtenStore has one bit for each bit of the object, which is set once that is written.
// It is as large as the space, and is touched only by a store that leaves a gap. Below the watermark it means nothing.
type writtenStore struct {
	// writtenBase is the start of writtenMemory. In place of the null zone's bits lies a byte
	// for each page, which is 1 once a store that starts in that page has set any.
	writtenBase   unsafe.Pointer
	writtenMemory hostmem.Array[byte]
}

// The next few serve the machine's inner loop, and must stay small enough to be inlined.

// WrittenAt returns where the host keeps the written bits of the bytes at an address.
func (w *writtenStore) WrittenAt(address uint64) unsafe.Pointer {
	return unsafe.Add(w.writtenBase, uint32(address))
}

// WritingAt is WrittenAt for a caller that will set some.
func (w *writtenStore) WritingAt(address uint64) unsafe.Pointer {
	*(*byte)(unsafe.Add(w.writtenBase, uint32(address)/PageSize)) = 1
	return unsafe.Add(w.writtenBase, uint32(address))
}

// LeavesGap is told of a store that [table.CanWrite] allows. It raises the watermark if it can.
// Otherwise it returns true, and the caller must set the written bits.
func (t *table) LeavesGap(address uint64, tag Tag, size uint64) bool {
	b := t.boundsOf(tag)
	offset, watermark := keyOf(address, tag)-b.key, uint64(b.readable)
	if offset+size <= watermark {
		return false
	}
	if offset <= watermark {
		b.readable = uint32(offset + size)
	}
	return offset > watermark
}

func (w *writtenStore) mayHaveBits(page uint64) bool {
	return w.writtenMemory.Items[page]|w.writtenMemory.Items[page-1] != 0
}

// eachPartWithBits visits the parts of a range of low addresses in whose pages any bit may be set.
func (w *writtenStore) eachPartWithBits(start, end uint64, visit func(start, end uint64)) {
	for start < end {
		partEnd := min(end, alignUp(start+1, PageSize))
		if w.mayHaveBits(start / PageSize) {
			visit(start, partEnd)
		}
		start = partEnd
	}
}

// bitsToSet returns the written bits of a range of low addresses, which is not empty.
func (w *writtenStore) bitsToSet(start, end uint64) []byte {
	for page := start / PageSize; page <= (end-1)/PageSize; page++ {
		w.writtenMemory.Items[page] = 1
	}
	return w.writtenMemory.Items[start:end]
}

func (w *writtenStore) setBits(start, end uint64) {
	room := w.bitsToSet(start, end)
	for ; len(room) >= 8; room = room[8:] {
		binary.LittleEndian.PutUint64(room, ^uint64(0))
	}
	for i := range room {
		room[i] = 0xff
	}
}

// boundsAround returns the bounds of the object that a pointer leads into, and its offset there.
func (m *Memory) boundsAround(p Pointer) (b *bounds, offset uint64) {
	b = m.boundsOf(p.Tag)
	if offset = keyOf(p.Address, p.Tag) - b.key; offset < uint64(max(b.readable, b.writable)) {
		return b, offset
	}
	p = m.Resolve(p)
	b = m.boundsOf(p.Tag)
	return b, keyOf(p.Address, p.Tag) - b.key
}

// Unwrite makes all of a live object count as never written, unless [Config.StartsWritten] is set. Null is ignored.
func (m *Memory) Unwrite(first Pointer) {
	if b := m.boundsOf(first.Tag); !m.config.StartsWritten && !first.IsNull() {
		b.readable = 0
		m.forget(first.low(), first.low()+uint64(b.writable))
	}
}

// forget clears all that is known of a range of low addresses above a watermark.
func (m *Memory) forget(start, end uint64) {
	m.eachPartWithBits(start, end, func(start, end uint64) {
		clear(m.writtenMemory.Items[start:end])
		m.forgetCopies(start, end)
	})
}

// NoteWritten makes a range, which is known to lie inside an object, count as written.
func (m *Memory) NoteWritten(p Pointer, size uint64) {
	if size == 0 {
		return
	}
	b, offset := m.boundsAround(p)
	if offset >= uint64(b.writable) {
		return
	}
	end := min(offset+size, uint64(b.writable))
	if offset <= uint64(b.readable) {
		b.readable = max(b.readable, uint32(end))
	} else {
		m.setBits(p.low(), p.low()+end-offset)
	}
}

// openGap lowers the watermark to a range, whose written bits the caller will set. It returns false if all must
// count as written. That goes for pages from the system, since a run of them may be several objects.
func (m *Memory) openGap(p Pointer, size uint64) bool {
	b, offset := m.boundsAround(p)
	if offset >= uint64(b.writable) || offset+size > uint64(b.writable) || m.recordOf(b).family.isSystems() {
		return false
	}
	if watermark := uint64(b.readable); offset+size < watermark {
		m.setBits(p.low()+size, p.low()+watermark-offset)
	}
	b.readable = min(b.readable, uint32(offset))
	return true
}

// carryOverWritten gives a block that realloc has made what was known of the bytes that it has kept.
func (m *Memory) carryOverWritten(resized, old Pointer, watermark, kept uint64) {
	b, start := m.boundsOf(resized.Tag), resized.low()
	b.readable = uint32(min(watermark, kept))
	if resized.Equal(old) {
		m.forget(start+kept, start+uint64(b.writable))
		return
	}
	m.forget(start, start+uint64(b.writable))
	distance := start - old.low()
	m.eachPartWithBits(old.low()+watermark, old.low()+kept, func(start, end uint64) {
		copy(m.bitsToSet(start+distance, end+distance), m.writtenMemory.Items[start:end])
		m.moveCopies(start, end, distance)
	})
}

// BelowWatermark returns how many bytes from p on are known at a glance to be written.
func (m *Memory) BelowWatermark(p Pointer) uint64 {
	b, offset := m.boundsAround(p)
	return max(uint64(b.readable), offset) - offset
}

// HasWrittenBits reports whether 1 to 8 bytes are known by their bits to be written, as a field past padding is.
func (m *Memory) HasWrittenBits(p Pointer, size uint64) bool {
	return size-1 < 8 && m.CanWrite(p.Address, p.Tag, size) && ^*(*uint64)(m.WrittenAt(p.Address))<<(64-8*size) == 0
}

// Written says which bits of some bytes are written. The zero value says that all are.
type Written struct {
	start uint64 // the first byte that is in doubt
	bits  []byte // of that byte and the next; any after those are written
}

// WrittenOf returns a view of what is written in a range that is known to lie inside an object.
func (m *Memory) WrittenOf(p Pointer, size uint64) Written {
	if size == 0 || m.CanRead(p.Address, p.Tag, size) {
		return Written{}
	}
	b, offset := m.boundsAround(p)
	if offset >= uint64(b.writable) {
		return Written{}
	}
	start, end := max(offset, uint64(b.readable))-offset, min(size, uint64(b.writable)-offset)
	if start >= end {
		return Written{}
	}
	return Written{start, m.writtenMemory.Items[p.low()+start : p.low()+end]}
}

// From returns what is written from an offset on.
func (w Written) From(offset uint64) Written {
	if offset <= w.start {
		return Written{w.start - offset, w.bits}
	}
	return Written{0, w.bits[min(offset-w.start, uint64(len(w.bits))):]}
}

// First returns what is written of the first bytes.
func (w Written) First(size uint64) Written {
	if size <= w.start {
		return Written{}
	}
	return Written{w.start, w.bits[:min(size-w.start, uint64(len(w.bits)))]}
}

func (w Written) clone() Written { return Written{w.start, slices.Clone(w.bits)} }

func (w Written) equal(other Written) bool {
	isEqual := true
	for _, pair := range [...][2]Written{{w, other}, {other, w}} {
		pair[0].eachGap(func(offset, mask uint64) { isEqual = isEqual && pair[1].From(offset).Missing() == mask })
	}
	return isEqual
}

// Gap returns the offset of the first byte that is not wholly written, or false if there is none.
func (w Written) Gap() (offset uint64, found bool) {
	i := 0
	for i+8 <= len(w.bits) && binary.LittleEndian.Uint64(w.bits[i:]) == ^uint64(0) {
		i += 8
	}
	for i < len(w.bits) && w.bits[i] == 0xff {
		i++
	}
	return w.start + uint64(i), i < len(w.bits)
}

// Missing returns the bits of the first eight bytes that are not written.
func (w Written) Missing() (mask uint64) {
	if w.start == 0 && len(w.bits) >= 8 {
		return ^binary.LittleEndian.Uint64(w.bits)
	}
	for i, written := range w.First(8).bits {
		mask |= uint64(^written) << (8 * (w.start + uint64(i)))
	}
	return mask
}

// eachGap visits the runs of eight bytes that are not wholly written, with the bits that they miss.
func (w Written) eachGap(visit func(offset, mask uint64)) {
	for done := uint64(0); ; done += 8 {
		gap, found := w.From(done).Gap()
		if !found {
			return
		}
		done += gap &^ 7
		visit(done, w.From(done).Missing())
	}
}
