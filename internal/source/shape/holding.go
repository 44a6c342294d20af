package shape

import (
	"math"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A Holding is what a smart pointer, or a container that is one array, says in its own bytes that it leads to.
type Holding struct {
	// Shape is an array for a container, and else what is pointed at, which is nil for void.
	Shape     *Shape
	First     memory.Pointer
	IsPointer bool
}

// Holding reads no memory, so its length is not to be trusted. It returns false for any other type, and for a value
// that is unwritten or has its elements in itself. It looks into wrappers, and into a choice of one thing.
func (s *Shape) Holding(data memory.Contents) (Holding, bool) {
	inner := Field{Shape: s}.Innermost(data)
	isWrapped := inner.Shape != s
	s, data = inner.Shape, inner.In(data)
	referent := Referent{IsUnwritten: true}
	switch container, handle := s.Container(), s.Handle(); {
	case container != nil && container.isContiguous:
		// With no memory to be found in, the one run is taken for damage.
		found := container.Open(noMemory{}, memory.Null, data, 0)
		if found.Within.Shape != nil {
			return Holding{}, false
		}
		array := ArrayOf(container.Elem, int64(found.Count&math.MaxInt64))
		return Holding{Shape: array, First: found.Damage}, !found.IsUnwritten
	case handle != nil:
		referent = handle.Follow(noMemory{}, data)
	case isWrapped && s.IsPointer():
		referent = s.Pointing(data)
	}
	return Holding{Shape: referent.Shape, First: referent.First, IsPointer: true}, !referent.IsUnwritten
}

// Innermost is like [Field.Unwrapped], and also goes into each choice that holds just one thing.
// The bytes are those of the field's record.
func (f Field) Innermost(record memory.Contents) Field {
	for range deepest {
		f = f.Unwrapped()
		choice := f.Shape.Choice()
		if choice == nil {
			break
		}
		active, ok := choice.Active(f.In(record))
		if !ok {
			break
		}
		inner, ok := choice.Variants[active].Sole()
		if !ok {
			break
		}
		f.Shape, f.Offset = inner.Shape, f.Offset+inner.Offset
	}
	return f
}
