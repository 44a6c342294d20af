package expression

import (
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// An Operand is what an expression stands for: a part of memory, or a value that has no address.
type Operand struct {
	shape.Field // gives its shape, and its bits if it is a bit field; the offset is 0
	InMemory    bool
	Address     memory.Pointer // if it is in memory
	IsBlock     bool           // it was named as #N, so it means the block even if that holds a pointer
	IsGuess     bool           // its shape was guessed from its bytes

	contents memory.Contents // if it is not in memory
}

// At returns the operand of a shape that lies at an address.
func At(s *shape.Shape, address memory.Pointer) Operand {
	return Operand{Field: shape.Field{Shape: s}, InMemory: true, Address: address}
}

// fromContents returns an operand that is not in memory.
func fromContents(s *shape.Shape, data memory.Contents) Operand {
	return Operand{Field: shape.Field{Shape: s}, contents: s.Padded(data)}
}

func fromWord(s *shape.Shape, word memory.Word) Operand {
	return fromContents(s, memory.WordsOf(word).Contents())
}

// Part returns a field or an element of the operand.
func (o Operand) Part(field shape.Field) Operand {
	if !o.InMemory {
		return Operand{Field: shape.Field{Shape: field.Shape}, contents: field.In(o.contents)}
	}
	part := Operand{Field: field, InMemory: true, Address: o.Address.After(field.Offset), IsGuess: o.IsGuess}
	part.Offset = 0
	return part
}

// OfValue returns an IR value as an operand.
func (e *Evaluator) OfValue(value inspector.Value) Operand {
	return fromContents(shape.OfIR(value.Type, e.layout), value.Contents())
}

// OfObject returns a whole object as an operand.
func (e *Evaluator) OfObject(object memory.Object) Operand {
	s, isGuess := e.shapes.Of(object)
	o := At(s, object.First)
	o.IsGuess = isGuess
	return o
}

// whatIsAt gives a type to a pointer that has none: that of the largest thing that starts where it points, or else i8.
func (e *Evaluator) whatIsAt(p memory.Pointer) Operand {
	object, ok := e.space.Find(p)
	if ok && p.Sub(object.First) <= object.Size {
		if part, ok := partStartingAt(e.OfObject(object), p); ok {
			return part
		}
	}
	return At(shape.OfIR(ir.I8, e.layout), p)
}

func partStartingAt(o Operand, p memory.Pointer) (Operand, bool) {
	for !o.Address.Equal(p) {
		field, ok := o.Shape.PartAt(p.Sub(o.Address))
		if !ok {
			return Operand{}, false
		}
		o = o.Part(field)
	}
	return o, true
}
