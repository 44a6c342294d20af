package shape

import (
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
}

const shortStringRoom = 16

func (s *Shape) isString() bool { return strings.HasPrefix(s.tag, "basic_string<char,") }

// Elements returns the array that a std::array wraps.
func (s *Shape) Elements() (Field, bool) { return s.Member("_M_elems") }

// Holding returns false for any other type. The bytes of an object that is not yet constructed may hold any length.
func (s *Shape) Holding(bytes []byte) (Holding, bool) {
	if uint64(len(bytes)) < s.Size {
		return Holding{}, false
	}
	return s.holding(bytes)
}

// EmptyHolding is what a holder of the shape has when all its bytes are zero.
func (s *Shape) EmptyHolding() (Holding, bool) { return s.holding(nil) }

// holding takes the bytes that are missing for zeros.
func (s *Shape) holding(bytes []byte) (Holding, bool) {
	switch template, _, _ := strings.Cut(s.tag, "<"); {
	case s.isString() && s.Size == 2*s.pointerSize+shortStringRoom:
		word := func(nth uint64) memory.Pointer {
			return PointerIn(Field{Shape: PointerTo(nil, s.pointerSize), Offset: nth * s.pointerSize}.In(bytes))
		}
		char := &Shape{Kind: Character, Name: "char", Size: 1, isSigned: true}
		return Holding{Shape: ArrayOf(char, int64(word(1)&^(1<<63))), First: word(0), IsString: true}, true
	case template == "vector":
		return s.elementsOfVector(bytes)
	case template == "unique_ptr":
		return s.pointeeOf("_M_head_impl", bytes)
	case template == "shared_ptr" || template == "weak_ptr":
		return s.pointeeOf("_M_ptr", bytes)
	}
	return Holding{}, false
}

func (s *Shape) elementsOfVector(bytes []byte) (Holding, bool) {
	start, hasStart := s.pointeeOf("_M_start", bytes)
	finish, hasFinish := s.pointeeOf("_M_finish", bytes)
	if !hasStart || !hasFinish || start.Shape == nil || start.Shape.Size == 0 || finish.First < start.First {
		return Holding{}, false
	}
	length := int64(uint64(finish.First-start.First) / start.Shape.Size &^ (1 << 63))
	return Holding{Shape: ArrayOf(start.Shape, length), First: start.First, Offset: start.Offset}, true
}

// pointeeOf follows the pointer of a name, however deep the library has wrapped it.
func (s *Shape) pointeeOf(name string, bytes []byte) (Holding, bool) {
	const mostSearched = 64
	pending := []Field{{Shape: s}}
	for i := 0; i < len(pending); i++ {
		field := pending[i]
		if field.Name == name && field.Shape.Kind == Pointer {
			return Holding{Shape: field.Shape.Elem(), First: PointerIn(field.In(bytes)), Offset: field.Offset, IsPointer: true}, true
		}
		members := field.Shape.Members()
		for _, inner := range members[:min(len(members), mostSearched-len(pending))] {
			inner.Offset += field.Offset
			pending = append(pending, inner)
		}
	}
	return Holding{}, false
}
