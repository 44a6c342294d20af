package memory

import "encoding/binary"

// A copy takes along which of its bits are written, and the cause of the others.

// putWritten makes a range, which lies inside an object, as written as some bytes that have a gap.
// It returns false if all must count as written; see [Memory.openGap].
func (m *Memory) putWritten(to Pointer, size uint64, written Written, gap uint64) bool {
	m.NoteWritten(to, gap)
	if !m.openGap(to.After(gap), size-gap) {
		m.NoteWritten(to, size)
		return false
	}
	start, end := to.low()+gap, to.low()+size
	if copied := uint64(copy(m.bitsToSet(start, end), written.From(gap).bits)); start+copied < end {
		m.setBits(start+copied, end)
	}
	return true
}

// moveUndefined makes a range as written as another. The two may overlap.
func (m *Memory) moveUndefined(to, from Pointer, size uint64) {
	written := m.WrittenOf(from, size)
	gap, hasGap := written.Gap()
	if !hasGap {
		m.NoteWritten(to, size)
		return
	}
	if to.Sub(from) < size || from.Sub(to) < size {
		written = written.clone()
	}
	first := (from.low() + gap) &^ (cellBytes - 1)
	cells := m.causesOfCells(from, first, written)
	if !m.putWritten(to, size, written, gap) {
		return
	}
	low := first + to.low() - from.low()
	for _, cell := range cells {
		switch bytes := cell.causeAndBytes & allBytesOfCell; {
		case bytes == 0:
		case low%cellBytes == 0:
			m.noteInCell(low, cell)
		default:
			m.noteCopy(low, Undefined{maskOfBytes[bytes], cell.cause(), cell.position})
		}
		low += cellBytes
	}
}

// causesOfCells describes the undefined bytes of what is being copied, by cells from a low address on.
// The result is good until the next copy.
func (m *Memory) causesOfCells(from Pointer, first uint64, written Written) []copyCell {
	b, offset := m.boundsAround(from)
	cells, here := m.moving[:0], m.config.Here()
	var own, before, after CauseID
	start := from.low() + written.start // of the bits
	for low := first; low < start+uint64(len(written.bits)); low += cellBytes {
		bytes := missingBytes(written.bits, int(low-start))
		cell := copyCell{position: Position(0).Plus(8 * (offset + low - from.low()))}
		if bytes == 0 {
			cells = append(cells, cell)
			continue
		}
		var cause CauseID
		if copied := m.cellAt(low); copied != nil && copied.causeAndBytes&bytes != 0 {
			cause, cell.position = copied.cause(), copied.position
		} else {
			if own == 0 {
				own = m.blame(m.recordOf(b))
			}
			cause = own
		}
		if cause != before {
			before, after = cause, m.Extend(cause, Copied, here)
		}
		cell.causeAndBytes = uint32(after)<<cellBytes | bytes
		cells = append(cells, cell)
	}
	m.moving = cells
	return cells
}

// missingBytes has a bit for each of four bytes that is not wholly written. Those outside the slice are.
func missingBytes(bits []byte, first int) (bytes uint32) {
	if first >= 0 && first+cellBytes <= len(bits) {
		return uint32(^wholeBytes(uint64(binary.LittleEndian.Uint32(bits[first:])))) & allBytesOfCell
	}
	for i := max(first, 0); i < min(first+cellBytes, len(bits)); i++ {
		if bits[i] != 0xff {
			bytes |= 1 << (i - first)
		}
	}
	return bytes
}
