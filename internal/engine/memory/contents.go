package memory

import (
	"bytes"
	"slices"
	"unsafe"
)

// Contents are some bytes, with the tags of the pointers among them, and which of their bits are written.
type Contents struct {
	Bytes   []byte
	Shadow  Shadow
	Written Written
}

// NewContents returns zeros that can be written to.
func NewContents(size uint64) Contents {
	return Contents{Bytes: make([]byte, size), Shadow: NewShadow(size)}
}

// Size returns the number of bytes.
func (c Contents) Size() uint64 { return uint64(len(c.Bytes)) }

// From returns the contents from an offset on.
func (c Contents) From(offset uint64) Contents {
	return Contents{c.Bytes[offset:], c.Shadow.From(offset), c.Written.From(offset)}
}

// First returns the first bytes.
func (c Contents) First(size uint64) Contents {
	return Contents{c.Bytes[:size], c.Shadow, c.Written.First(size)}
}

// Clone returns a copy that shares nothing with the original.
func (c Contents) Clone() Contents {
	cells := slices.Clone(c.Shadow.covering(c.Size()))
	return Contents{slices.Clone(c.Bytes), Shadow{cells: cells, skew: c.Shadow.skew}, c.Written.clone()}
}

// CloneInto is Clone that reuses some room, which must be large enough.
func (c Contents) CloneInto(room Contents) Contents {
	room.CopyFrom(c)
	return Contents{room.Bytes[:c.Size()], room.Shadow, c.Written.clone()}
}

// CopyFrom overwrites the first bytes and their tags with others, which must fit. The two may overlap.
func (c Contents) CopyFrom(from Contents) {
	copy(c.Bytes[:from.Size()], from.Bytes)
	c.Shadow.CopyFrom(from.Shadow, from.Size())
}

// PointerAt reads a pointer of a size.
func (c Contents) PointerAt(offset uint64, size int) Pointer {
	var address uint64
	copy(bytesOf(&address), c.Bytes[offset:][:size])
	return Pointer{Address: address, Tag: c.Shadow.At(offset)}
}

// PutPointer writes a pointer of a size.
func (c Contents) PutPointer(offset uint64, size int, p Pointer) {
	copy(c.Bytes[offset:][:size], bytesOf(&p.Address))
	c.Shadow.From(offset).Erase(uint64(size))
	c.Shadow.Put(offset, p.Tag)
}

// bytesOf views a word. Guests and hosts are all little-endian.
func bytesOf(word *uint64) []byte { return (*[8]byte)(unsafe.Pointer(word))[:] }

// Equal reports whether two contents have the same bytes and tags, and are written alike.
// So a stale pointer differs from a new one to the same address.
func (c Contents) Equal(other Contents) bool {
	if !bytes.Equal(c.Bytes, other.Bytes) || !c.Written.equal(other.Written) {
		return false
	}
	if !c.Shadow.hasTags(c.Size()) {
		return !other.Shadow.hasTags(c.Size())
	}
	for offset := range c.Size() {
		if c.Shadow.At(offset) != other.Shadow.At(offset) {
			return false
		}
	}
	return true
}
