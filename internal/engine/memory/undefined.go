package memory

import "math/bits"

// Undefined describes the bits of a word that have no value of the program's making, such as those
// that were never written. The zero value has none.
type Undefined struct {
	Mask     uint64
	Cause    CauseID
	Position Position
}

// A Position is the bit, in the object to blame, that a word's lowest bit stands for. It wraps at [MaxPosition].
// Once arithmetic has mixed the bits it is pinned: it is then the one bit that they all stand for.
type Position uint32

const pinned = MaxPosition

// Plus returns the position of a word that starts so many bits further on.
func (p Position) Plus(bits uint64) Position {
	if p&pinned != 0 {
		return p
	}
	return (p + Position(bits)) % MaxPosition
}

// Blamed returns the bit of the object that the lowest undefined bit came from.
func (u Undefined) Blamed() uint64 {
	return uint64(u.Position.Plus(uint64(bits.TrailingZeros64(u.Mask))) % MaxPosition)
}

// Becoming returns undefined bits that were computed from these, and so blame the same place.
func (u Undefined) Becoming(mask uint64) Undefined {
	return Undefined{Mask: mask, Cause: u.Cause, Position: Position(u.Blamed()) | pinned}
}

// Only returns the part that lies in a mask.
func (u Undefined) Only(mask uint64) Undefined {
	u.Mask &= mask
	return u
}

// A word that has undefined bits has no tags. In their place it has its top bit set, which no tag has,
// and below that an [Undefined]. So whatever copies the word takes all of that along.
const (
	undefinedFlag = 1 << 63
	causeBits     = 18
	maskBits      = 15
	positionBits  = 30

	MaxPosition = 1 << (positionBits - 1)
)

// IsDefined reports whether all of the word's bits are.
func (w Word) IsDefined() bool { return w.Tags&undefinedFlag == 0 }

// Defined returns the word as if all of its bits were.
func (w Word) Defined() Word {
	if w.IsDefined() {
		return w
	}
	return Number(w.Bits)
}

// A maskTable numbers masks. The first 256 numbers have a bit for each byte, and stand for masks of whole bytes.
type maskTable struct {
	masks   []uint64
	numbers map[uint64]uint64
}

const (
	byteMasks     = 1 << 8
	oneInEachByte = 0x0101010101010101
)

// wholeBytes returns a bit for each byte of a mask that is all ones.
func wholeBytes(mask uint64) uint64 {
	mask &= mask >> 4
	mask &= mask >> 2
	mask &= mask >> 1
	return (mask & oneInEachByte) * 0x0102040810204080 >> 56
}

// maskOfBytes has the mask for each set of whole bytes.
var maskOfBytes = func() (masks [byteMasks]uint64) {
	for set := range masks {
		for i := range 8 {
			masks[set] |= uint64(set>>i&1) * 0xff << (8 * i)
		}
	}
	return masks
}()

// numberOf takes only a mask's whole bytes once the table is full. That may miss a fault, and never makes one up.
func (t *maskTable) numberOf(mask uint64) uint64 {
	whole := wholeBytes(mask)
	if maskOfBytes[whole] == mask {
		return whole
	}
	if number, isKnown := t.numbers[mask]; isKnown {
		return number
	}
	number := byteMasks + uint64(len(t.masks))
	if number == 1<<maskBits {
		return whole
	}
	if t.numbers == nil {
		t.numbers = map[uint64]uint64{}
	}
	t.masks, t.numbers[mask] = append(t.masks, mask), number
	return number
}

// TagsFor returns what a word that has some undefined bits has in place of tags. That is zero if it has none.
func (m *Memory) TagsFor(u Undefined) uint64 {
	mask := m.masks.numberOf(u.Mask)
	if mask == 0 {
		return 0
	}
	return undefinedFlag | (uint64(u.Cause)<<maskBits|mask)<<positionBits | uint64(u.Position)
}

// UndefinedIn is the reverse of [Memory.TagsFor]. Bits whose cause has been excused are defined.
func (m *Memory) UndefinedIn(word Word) Undefined {
	cause := CauseID(word.Tags >> (positionBits + maskBits) % (1 << causeBits))
	if word.IsDefined() || m.isExcused(cause) {
		return Undefined{}
	}
	u := Undefined{Cause: cause, Position: Position(word.Tags % (1 << positionBits))}
	if number := word.Tags >> positionBits % (1 << maskBits); number < byteMasks {
		u.Mask = maskOfBytes[number]
	} else {
		u.Mask = m.masks.masks[number-byteMasks]
	}
	return u
}

// UndefinedAt describes the bits that a mask says are missing from the eight bytes at p.
// If some were copied there it blames their cause, and otherwise the object itself.
func (m *Memory) UndefinedAt(p Pointer, mask uint64) Undefined {
	if copied, found := m.copiedTo(p.low(), mask); found {
		if m.isExcused(copied.Cause) {
			return Undefined{}
		}
		return copied
	}
	b, offset := m.boundsAround(p)
	return Undefined{Mask: mask, Cause: m.blame(m.recordOf(b)), Position: Position(0).Plus(8 * offset)}
}

// EachUndefined visits the runs of eight bytes in a range that have undefined bits.
func (m *Memory) EachUndefined(p Pointer, size uint64, visit func(offset uint64, u Undefined)) {
	m.WrittenOf(p, size).eachGap(func(offset, mask uint64) {
		if u := m.UndefinedAt(p.After(offset), mask); u.Mask != 0 {
			visit(offset, u)
		}
	})
}

// SetUndefined follows a store of a word that has undefined bits.
func (m *Memory) SetUndefined(p Pointer, u Undefined) {
	first, size := uint64(bits.TrailingZeros64(u.Mask)/8), uint64(bits.Len64(u.Mask)+7)/8
	if u.Mask == 0 || !m.openGap(p.After(first), size-first) {
		return
	}
	room := m.bitsToSet(p.low()+first, p.low()+size)
	for i := range room {
		room[i] = ^byte(u.Mask >> (8 * (first + uint64(i))))
	}
	m.noteCopy(p.low(), u)
}
