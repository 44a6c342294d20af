package abi

import "github.com/irrun/irrun/internal/support/softfloat"

// A Plain is one of the few types that most calls pass, and that fill a word as they are.
type Plain uint8

// The plain types.
const (
	NotPlain Plain = iota
	Nothing
	Int32
	Int64
	Pointer64
	Double
)

// A Shape stands for a signature whose types are all plain, so that one comparison tells whether two agree.
type Shape uint32

// NoShape is that of any other signature.
const NoShape Shape = 0

// ShapeOf returns the shape of a signature.
func ShapeOf(result Plain, params ...Plain) Shape {
	const plainBits, maxParams = 4, 7
	if result == NotPlain || len(params) > maxParams {
		return NoShape
	}
	shape := Shape(result)
	for _, param := range params {
		if param == NotPlain {
			return NoShape
		}
		shape = shape<<plainBits | Shape(param)
	}
	return shape
}

func (s Type) plain() Plain {
	switch {
	case s.Class == Void:
		return Nothing
	case s.Class == Integer && s.Bits == 32 && s.Extension != SignExtended:
		return Int32
	case s.Class == Integer && s.Bits == 64:
		return Int64
	case s.Class == Pointer && s.Bits == 64:
		return Pointer64
	case s.Class == Float && s.Format == softfloat.Double:
		return Double
	}
	return NotPlain
}

// FindShape sets the signature's Shape.
func (s *Signature) FindShape() {
	params := make([]Plain, len(s.Params))
	for i, param := range s.Params {
		params[i] = param.plain()
	}
	s.Shape = ShapeOf(s.Result.plain(), params...)
}
