// Package shape says how bytes are to be read, and prints them.
//
// A Shape comes from a source type or, without debug info, from an IR type, and those
// who show memory need not care which. Its parts are made when they are asked for, so a
// list's node can point at itself. Nothing trusts the metadata: a value nests only so
// deep, and bytes that are missing or unwritten are shown as ?. A virtual base is left out.
//
// A record of a standard library may have a meaning besides its members: it is a [Container], a [Handle] or a
// [Choice], or wraps one value. What those are is the same for every library. Where a library keeps their parts is
// known to one file each, such as libstdcxx.go or libcxx.go, which is listed in meaning.go.
//
// Shapes share their parts, so they must not be changed, nor used by two goroutines at once.
package shape

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A Kind is a way of reading bytes.
type Kind uint8

// The kinds.
const (
	Opaque Kind = iota // void, or a type whose parts are not known
	Integer
	Character
	Boolean
	Float
	Enum
	Pointer
	Reference
	Array
	Record // a struct, union or class
	Function
)

// UnknownLength is that of an array which runs to the end of its object.
const UnknownLength = debuginfo.UnknownLength

// deepest bounds how values nest, since bad metadata can make a type contain itself.
const deepest = 32

// A Shape is a type, as far as reading it goes.
type Shape struct {
	Kind Kind
	Name string // as people write it
	Size uint64 // 0 if it is not known
	// Length counts an array's elements, and may be [UnknownLength].
	Length  int64
	IsUnion bool

	isSigned    bool
	isCodePoint bool
	isMadeUp    bool
	bits        uint64 // of an integer that does not fill its bytes
	format      softfloat.Format
	enumerators []debuginfo.Enumerator
	tag         string // a record's own name, whatever typedef it goes by
	pointerSize uint64
	elem        func() *Shape
	fields      func() []Field
	members     func() []Field
	meaning     func() meaning
	source      debuginfo.Type // without its typedefs; that of the innermost element, for an array
	reader      sourceReader
	depth       int
}

// An Identity is equal for two shapes that are read alike.
type Identity struct {
	name     string
	size     uint64
	source   debuginfo.Type
	isMadeUp bool
	first    string // the field that a made-up record starts with, since the nodes of two containers may differ only so
}

// Identity tells apart types of one name. The shape may be nil.
func (s *Shape) Identity() Identity {
	if s == nil {
		return Identity{}
	}
	identity := Identity{name: s.Name, size: s.Size, source: s.source, isMadeUp: s.isMadeUp}
	if s.isMadeUp && len(s.Fields()) > 0 {
		identity.first = s.Fields()[0].Name
	}
	return identity
}

// Elem returns an array's element or what a pointer points at. It is nil if that is void or not known.
func (s *Shape) Elem() *Shape {
	if s.elem == nil {
		return nil
	}
	return s.elem()
}

// IsPointer reports whether the shape is a pointer or a reference.
func (s *Shape) IsPointer() bool { return s.Kind == Pointer || s.Kind == Reference }

// IsInteger reports whether [Shape.Int] can read the shape.
func (s *Shape) IsInteger() bool {
	return s.Kind == Integer || s.Kind == Character || s.Kind == Boolean || s.Kind == Enum
}

// IsOpenEnded reports whether the shape is, or ends in, an array that runs to the end of its object.
func (s *Shape) IsOpenEnded() bool {
	if fields := s.Fields(); len(fields) > 0 {
		return fields[len(fields)-1].Shape.IsOpenEnded()
	}
	return s.Kind == Array && s.Length == UnknownLength
}

// Count returns how many of an array's elements lie in so many bytes.
func (s *Shape) Count(room uint64) uint64 {
	size := s.Elem().Size
	switch {
	case size == 0:
		return 0
	case s.Length == UnknownLength:
		return room / size
	}
	return min(uint64(s.Length), room/size)
}

// Int reads an integer, of whose bytes there must be enough.
func (s *Shape) Int(bytes []byte) *big.Int {
	bits := s.bits
	if bits == 0 {
		bits = 8 * s.Size
	}
	return readBits(bytes[:s.Size], 0, bits, s.isSigned)
}

// readBits reads count bits of a little-endian number, starting at bit from.
func readBits(bytes []byte, from, count uint64, isSigned bool) *big.Int {
	bigEndian := slices.Clone(bytes)
	slices.Reverse(bigEndian)
	limit := powerOfTwo(count)
	n := new(big.Int).SetBytes(bigEndian)
	n.Rsh(n, uint(from))
	n.Mod(n, limit)
	if isSigned && count > 0 && n.Bit(int(count)-1) == 1 {
		n.Sub(n, limit)
	}
	return n
}

func powerOfTwo(exponent uint64) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// PointerIn reads a pointer of four bytes or eight, with its tag.
func PointerIn(data memory.Contents) memory.Pointer {
	if data.Size() == 0 {
		return memory.Null
	}
	return data.PointerAt(0, int(min(data.Size(), 8)))
}

// PointerTo returns the shape of a pointer to another, which may be nil.
func PointerTo(target *Shape, pointerSize uint64) *Shape {
	pointer := &Shape{Kind: Pointer, Name: "void *", Size: pointerSize, elem: func() *Shape { return target }}
	if target != nil {
		pointer.Name, pointer.source = declare(target.Name, "*"), target.source
	}
	return pointer
}

// ArrayOf returns the shape of so many elements in a row. A negative length is an unknown one.
func ArrayOf(elem *Shape, length int64) *Shape {
	array := &Shape{Kind: Array, source: elem.source, pointerSize: elem.pointerSize}
	array.elem = func() *Shape { return elem }
	if length < 0 {
		array.Name = declare(elem.Name, "[]")
		array.Length = UnknownLength
		return array
	}
	array.Name = declare(elem.Name, "["+strconv.FormatInt(length, 10)+"]")
	array.Length = length
	// No object is this large. Both factors are capped too, so that their product cannot overflow.
	const largest = 1 << 32
	array.Size = min(min(uint64(length), largest-1)*min(elem.Size, largest), largest)
	return array
}
