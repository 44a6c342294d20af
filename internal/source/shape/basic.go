package shape

import (
	"strings"

	"github.com/irrun/irrun/ir"
)

// OfBasic returns the shape of a scalar type by its name in C or in the IR, such as "unsigned long" or "i32".
func OfBasic(name string, layout *ir.Layout) (*Shape, bool) {
	long := ir.IntType(layout.PointerBits())
	types := map[string]*ir.Type{
		"char": ir.I8, "short": ir.I16, "int": ir.I32, "unsigned": ir.I32, "long": long, "long long": ir.I64,
		"bool": ir.I1, "float": ir.Float, "double": ir.Double,
		"i8": ir.I8, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64, "ptr": ir.Ptr,
	}
	t, ok := types[strings.TrimPrefix(name, "unsigned ")]
	if !ok {
		return nil, false
	}
	s := OfIR(t, layout)
	s.Name = name
	s.isSigned = s.isSigned && !strings.HasPrefix(name, "unsigned")
	if name == "char" {
		s.Kind = Character
	}
	return s, true
}
