package shape

import (
	"math"
	"strconv"
	"sync"

	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// OfIR returns the shape of a verified IR type, or nil for void. A struct's fields are named 0, 1 and so on.
func OfIR(t *ir.Type, layout *ir.Layout) *Shape {
	if t.Kind() == ir.VoidKind {
		return nil
	}
	return ofIR(t, layout, 0)
}

func ofIR(t *ir.Type, layout *ir.Layout, depth int) *Shape {
	s := &Shape{Name: t.String()}
	if t.Kind() == ir.FunctionKind {
		s.Kind = Function
		return s
	}
	s.Size = layout.SizeOf(t)
	if depth > deepest {
		return s
	}
	switch t.Kind() {
	case ir.IntKind:
		s.bits = uint64(t.Bits())
		if t == ir.I1 {
			s.Kind = Boolean
		} else {
			s.Kind = Integer
			s.isSigned = true
		}
	case ir.FloatKind:
		if format, ok := formats[t]; ok {
			s.Kind = Float
			s.format = format
		}
	case ir.PointerKind:
		s.Kind = Pointer
	case ir.ArrayKind, ir.VectorKind:
		// The elements of a vector such as <8 x i1> are packed, and have no bytes of their own.
		if t.Kind() == ir.ArrayKind || layout.BitsOf(t.Elem()) == 8*layout.SizeOf(t.Elem()) {
			s.Kind = Array
			s.Length = int64(min(t.Len(), math.MaxInt64))
			s.elem = sync.OnceValue(func() *Shape { return ofIR(t.Elem(), layout, depth+1) })
		}
	case ir.StructKind:
		s.Kind = Record
		s.setFields(func() (fields []Field) {
			for i := range t.Len() {
				fields = append(fields, Field{
					Name:   strconv.FormatUint(i, 10),
					Shape:  ofIR(t.Member(i), layout, depth+1),
					Offset: layout.OffsetOf(t, i),
				})
			}
			return fields
		})
	}
	return s
}

var formats = map[*ir.Type]softfloat.Format{
	ir.Half: softfloat.Half, ir.BFloat: softfloat.BFloat, ir.Float: softfloat.Single, ir.Double: softfloat.Double,
	ir.X86FP80: softfloat.X87, ir.FP128: softfloat.Quad,
}
