package shape

import (
	"math/big"
	"slices"
	"strings"
)

// A Field is a part of a record.
type Field struct {
	Name   string // empty for a base, and for an anonymous struct or union
	Shape  *Shape
	Offset uint64
	IsBase bool
	// Bits is the width of a bit field, and else 0. FirstBit counts from Offset.
	Bits, FirstBit uint64
}

// Fields returns a record's direct parts, its bases first.
func (s *Shape) Fields() []Field {
	if s.fields == nil {
		return nil
	}
	return s.fields()
}

// Members returns a record's fields as a program names them: with those of its bases
// and anonymous parts in their places, and without the pointer to a virtual table.
func (s *Shape) Members() (members []Field) {
	visitsLeft := 1 << 12 // parts can be shared exponentially
	var add func(record *Shape, offset uint64)
	add = func(record *Shape, offset uint64) {
		for _, field := range record.Fields() {
			if visitsLeft--; visitsLeft < 0 {
				return
			}
			if field.Offset += offset; field.Name == "" {
				add(field.Shape, field.Offset)
			} else if !strings.HasPrefix(field.Name, "_vptr") {
				members = append(members, field)
			}
		}
	}
	add(s, 0)
	return members
}

// Member finds one of the members. A class's own hides a base's.
func (s *Shape) Member(name string) (Field, bool) {
	for _, member := range slices.Backward(s.Members()) {
		if member.Name == name {
			return member, true
		}
	}
	return Field{}, false
}

// Size returns the number of bytes that the field touches.
func (f Field) Size() uint64 {
	if f.Bits > 0 {
		return (f.FirstBit + f.Bits + 7) / 8
	}
	return f.Shape.Size
}

// In returns the field's bytes, or as many as its record's hold. A bit field is widened to its type.
func (f Field) In(record []byte) []byte {
	rest := record[min(f.Offset, uint64(len(record))):]
	switch size := f.Size(); {
	case f.Bits > 0 && size > uint64(len(rest)):
		return nil
	case f.Bits > 0:
		return encode(readBits(rest[:size], f.FirstBit, f.Bits, f.Shape.isSigned), f.Shape.Size)
	case size > uint64(len(rest)) || f.Shape.IsOpenEnded():
		return rest
	default:
		return rest[:size]
	}
}

func encode(n *big.Int, size uint64) []byte {
	bytes := n.Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(8*size))).FillBytes(make([]byte, size))
	slices.Reverse(bytes)
	return bytes
}
