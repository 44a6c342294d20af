package memory

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/support/arith"
)

// This file says which bits a person is shown as unwritten. Those are fewer than the undefined ones, since poison
// has the value that the program goes on with. Nothing here adds a cause or a mask: a replay must number them as
// the first run did, whatever was looked at in between.

// hasValue reports whether the bits of a cause are undefined only so that a use of them can be warned of.
func (t *causeTable) hasValue(id CauseID) bool {
	return t.isExcused(id) || t.Cause(t.RootOf(id)).Kind == Poison
}

// ShownOf is [Memory.ContentsOf], with poison taken for written.
func (m *Memory) ShownOf(p Pointer, size uint64) Contents { return m.shown(p, m.ContentsOf(p, size)) }

// ShownRest is [Memory.RestWithTags], with poison taken for written.
func (m *Memory) ShownRest(p Pointer) Contents { return m.shown(p, m.RestWithTags(p)) }

func (m *Memory) shown(p Pointer, c Contents) Contents {
	start, isOwnCopy := p.low()+c.Written.start, false
	m.eachCopiedByte(start, start+uint64(len(c.Written.bits)), func(low uint64, cause CauseID) {
		if c.Written.bits[low-start] == 0xff || !m.hasValue(cause) {
			return
		}
		if !isOwnCopy {
			c.Written, isOwnCopy = c.Written.clone(), true
		}
		c.Written.bits[low-start] = 0xff
	})
	return c
}

// eachCopiedByte visits the bytes in a range of low addresses that undefined bits have been copied to.
func (s *copyStore) eachCopiedByte(start, end uint64, visit func(low uint64, cause CauseID)) {
	for low := start; low < end; low++ {
		cell := s.cellAt(low)
		if cell == nil {
			low |= PageSize - 1
		} else if cell.causeAndBytes>>(low%cellBytes)&1 != 0 {
			visit(low, cell.cause())
		}
	}
}

// UnwrittenIn returns the bits of a word that are shown as unwritten.
func (m *Memory) UnwrittenIn(u Undefined) uint64 {
	if m.hasValue(u.Cause) {
		return 0
	}
	return u.Mask
}

// WrittenExcept says that all is written but the bits that are set in some words.
func WrittenExcept(unwritten ...uint64) Written {
	inverse := make([]uint64, len(unwritten))
	for i, mask := range unwritten {
		inverse[i] = ^mask
	}
	return Written{bits: arith.Bytes(inverse)}
}

// UnwrittenAt returns the bits of one byte that are not written.
func (c Contents) UnwrittenAt(offset uint64) byte {
	if index := offset - c.Written.start; index < uint64(len(c.Written.bits)) { // it wraps before the start
		return ^c.Written.bits[index]
	}
	return 0
}

// IsWritten reports whether every bit is.
func (c Contents) IsWritten() bool { return c.WrittenPrefix().Size() == c.Size() }

// WrittenPrefix returns the bytes before the first that is not wholly written.
func (c Contents) WrittenPrefix() Contents {
	if gap, found := c.Written.First(c.Size()).Gap(); found {
		return c.First(gap)
	}
	return c
}

// UnwrittenRun counts the first bytes that have no written bit.
func (c Contents) UnwrittenRun() (count uint64) {
	if c.Written.start > 0 {
		return 0
	}
	bits := c.Written.First(c.Size()).bits
	for count+8 <= uint64(len(bits)) && binary.LittleEndian.Uint64(bits[count:]) == 0 {
		count += 8
	}
	for count < uint64(len(bits)) && bits[count] == 0 {
		count++
	}
	return count
}

// Scrubbed returns a copy of the bytes and their tags, with zero for each bit that is not written.
func (c Contents) Scrubbed() Contents {
	scrubbed := NewContents(c.Size())
	scrubbed.CopyFrom(c)
	for offset := c.WrittenPrefix().Size(); offset < c.Size(); offset++ {
		if unwritten := c.UnwrittenAt(offset); unwritten != 0 {
			scrubbed.Bytes[offset] &^= unwritten
			scrubbed.Shadow.From(offset).Erase(1)
		}
	}
	return scrubbed
}

// LooksLike is [Contents.Equal], but for whatever happens to lie in the bits that are not written.
func (c Contents) LooksLike(other Contents) bool {
	if c.Size() != other.Size() || c.IsWritten() {
		return c.Equal(other)
	}
	for offset := range c.Size() {
		unwritten := c.UnwrittenAt(offset)
		if unwritten != other.UnwrittenAt(offset) || (c.Bytes[offset]^other.Bytes[offset])&^unwritten != 0 {
			return false
		}
		if unwritten == 0 && c.Shadow.At(offset) != other.Shadow.At(offset) {
			return false
		}
	}
	return true
}
