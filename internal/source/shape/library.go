package shape

import (
	"math"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A Holding is what a std::string, std::vector, std::unique_ptr or std::shared_ptr of libstdc++ stands for.
type Holding struct {
	// Shape is an array for a string or a vector, and else what is pointed at, which is nil for void.
	Shape *Shape
	First memory.Pointer
	// Offset is where in the holder that pointer is kept.
	Offset              uint64
	IsPointer, IsString bool
	// IsUnwritten means that the pointer or the length is, as before the constructor has run. First is then null.
	IsUnwritten bool
}

// stringSize is that of a std::string: a pointer, a length, and room for a short text.
func (s *Shape) stringSize() uint64 {
	const shortStringRoom = 16
	return 2*s.pointerSize + shortStringRoom
}

// asLength drops the sign bit, so that the garbage in an unconstructed object gives no negative length.
func asLength(n uint64) int64 { return int64(n & math.MaxInt64) }

func (s *Shape) isString() bool { return strings.HasPrefix(s.tag, "basic_string<char,") }

// Elements returns the array that a std::array wraps.
func (s *Shape) Elements() (Field, bool) { return s.Member("_M_elems") }

// Holding reads a string, vector or smart pointer from its bytes, and returns false for any other type.
// The length is not to be trusted, since the object may not have been constructed yet.
func (s *Shape) Holding(data memory.Contents) (Holding, bool) {
	if data.Size() < s.Size {
		return Holding{}, false
	}
	return s.holding(data)
}

// EmptyHolding is what a holder of the shape has when all its bytes are zero.
func (s *Shape) EmptyHolding() (Holding, bool) { return s.holding(memory.Contents{}) }

// holding takes the bytes that are missing for zeros.
func (s *Shape) holding(data memory.Contents) (Holding, bool) {
	switch template, _, _ := strings.Cut(s.tag, "<"); {
	case s.isString() && s.Size == s.stringSize():
		return s.textOfString(data), true
	case template == "vector":
		return s.elementsOfVector(data)
	case template == "unique_ptr":
		return s.pointeeOf("_M_head_impl", data)
	case template == "shared_ptr" || template == "weak_ptr":
		return s.pointeeOf("_M_ptr", data)
	}
	return Holding{}, false
}

func (s *Shape) textOfString(data memory.Contents) Holding {
	word := PointerTo(nil, s.pointerSize)
	first, length := Field{Shape: word}.In(data), Field{Shape: word, Offset: s.pointerSize}.In(data)
	char := &Shape{Kind: Character, Name: "char", Size: 1, isSigned: true}
	if !first.IsWritten() || !length.IsWritten() {
		return Holding{Shape: ArrayOf(char, 0), IsString: true, IsUnwritten: true}
	}
	return Holding{Shape: ArrayOf(char, asLength(PointerIn(length).Address)), First: PointerIn(first), IsString: true}
}

func (s *Shape) elementsOfVector(data memory.Contents) (Holding, bool) {
	start, hasStart := s.pointeeOf("_M_start", data)
	finish, hasFinish := s.pointeeOf("_M_finish", data)
	if !hasStart || !hasFinish || start.Shape == nil || start.Shape.Size == 0 {
		return Holding{}, false
	}
	if start.IsUnwritten || finish.IsUnwritten {
		return Holding{Shape: ArrayOf(start.Shape, 0), Offset: start.Offset, IsUnwritten: true}, true
	}
	if finish.First.Address < start.First.Address {
		return Holding{}, false
	}
	length := asLength(finish.First.Sub(start.First) / start.Shape.Size)
	return Holding{Shape: ArrayOf(start.Shape, length), First: start.First, Offset: start.Offset}, true
}

// Pointing reads a plain pointer or a reference from its bytes.
func (s *Shape) Pointing(data memory.Contents) Holding {
	if !s.IsWrittenIn(data) {
		return Holding{Shape: s.Elem(), IsPointer: true, IsUnwritten: true}
	}
	return Holding{Shape: s.Elem(), First: PointerIn(data.First(min(data.Size(), s.Size))), IsPointer: true}
}

// pointeeOf reads the pointer member that has a name. It searches breadth first, since libstdc++ wraps it in layers.
func (s *Shape) pointeeOf(name string, data memory.Contents) (Holding, bool) {
	const mostSearched = 64
	pending := []Field{{Shape: s}}
	for i := 0; i < len(pending); i++ {
		field := pending[i]
		if field.Name == name && field.Shape.Kind == Pointer {
			holding := field.Shape.Pointing(field.In(data))
			holding.Offset = field.Offset
			return holding, true
		}
		members := field.Shape.Members()
		for _, inner := range members[:min(len(members), mostSearched-len(pending))] {
			inner.Offset += field.Offset
			pending = append(pending, inner)
		}
	}
	return Holding{}, false
}
