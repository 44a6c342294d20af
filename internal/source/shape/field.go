package shape

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/irlex"
)

// vtablePointer starts the name that debug info gives to a class's pointer to its vtable.
const vtablePointer = "_vptr"

// A Field is a part of a record.
type Field struct {
	Name   string // empty for a base, and for an anonymous struct or union
	Shape  *Shape
	Offset uint64
	IsBase bool
	// IsInternal marks a library's bookkeeping in a block that also holds the program's value.
	IsInternal bool
	// Bits is the width of a bit field, and else 0. FirstBit counts from Offset.
	Bits, FirstBit uint64
}

func (s *Shape) setFields(list func() []Field) {
	s.fields = sync.OnceValue(list)
	s.members = sync.OnceValue(s.gatherMembers)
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
func (s *Shape) Members() []Field {
	if s.members == nil {
		return nil
	}
	return s.members()
}

func (s *Shape) gatherMembers() (members []Field) {
	visitsLeft := 1 << 12 // a base that is shared at every level would be visited exponentially often
	var add func(record *Shape, offset uint64)
	add = func(record *Shape, offset uint64) {
		for _, field := range record.Fields() {
			if visitsLeft == 0 {
				return
			}
			visitsLeft--
			field.Offset += offset
			switch {
			case field.Name == "":
				add(field.Shape, field.Offset)
			case !strings.HasPrefix(field.Name, vtablePointer):
				members = append(members, field)
			}
		}
	}
	add(s, 0)
	return slices.Clip(members)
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

// IsNumbered reports whether the field goes by its position, as those of a tuple or of an IR struct do.
func (f Field) IsNumbered() bool { return f.Name != "" && irlex.IsDigit(f.Name[0]) }

// Size returns the number of bytes that the field touches.
func (f Field) Size() uint64 {
	if f.Bits > 0 {
		return (f.FirstBit + f.Bits + 7) / 8
	}
	return f.Shape.Size
}

// In cuts the field's bytes out of its record's, and returns fewer if those stop short.
// A bit field is widened to its type.
func (f Field) In(record memory.Contents) memory.Contents {
	rest := record.From(min(f.Offset, record.Size()))
	switch size := f.Size(); {
	case f.Bits > 0 && size > rest.Size():
		return memory.Contents{}
	case f.Bits > 0:
		return bitField(rest.First(size), f.FirstBit, f.Bits, f.Shape.Size, f.Shape.isSigned)
	case size > rest.Size() || f.Shape.IsOpenEnded():
		return rest
	default:
		return rest.First(size)
	}
}

// encode returns a number in so many bytes of little-endian two's complement. It changes n.
func encode(n *big.Int, size uint64) []byte {
	n.Mod(n, powerOfTwo(8*size))
	bytes := n.FillBytes(make([]byte, size))
	slices.Reverse(bytes)
	return bytes
}

// PartAt returns the element or the member that holds an offset. An element's name is its index in brackets.
func (s *Shape) PartAt(offset uint64) (Field, bool) {
	if s.Kind == Array && s.Elem().Size > 0 {
		index := offset / s.Elem().Size
		element := Field{Name: fmt.Sprintf("[%d]", index), Shape: s.Elem(), Offset: index * s.Elem().Size}
		return element, s.Length == UnknownLength || index < uint64(s.Length)
	}
	for _, member := range s.Members() {
		if member.Bits > 0 || offset < member.Offset {
			continue
		}
		if offset-member.Offset < member.Size() || member.Shape.IsOpenEnded() {
			return member, true
		}
	}
	return Field{}, false
}

// IsPolymorphic reports whether an object of the shape may be the start of a larger one, of a derived class.
func (s *Shape) IsPolymorphic() bool {
	fields := s.Fields()
	if len(fields) == 0 {
		return false
	}
	first := fields[0]
	return strings.HasPrefix(first.Name, vtablePointer) || first.IsBase && first.Shape.IsPolymorphic()
}

// CountBases counts those of a class, or of the value that a library's block holds, with their own.
func (s *Shape) CountBases() (count int) {
	pending := []*Shape{s}
	for i := 0; i < len(pending) && i < mostSearched; i++ {
		for _, field := range pending[i].Fields() {
			if field.IsBase {
				count++
			}
			if field.Name == "" {
				pending = append(pending, field.Shape)
			}
		}
	}
	return min(count, mostSearched)
}
