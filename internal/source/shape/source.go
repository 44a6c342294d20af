package shape

import (
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// OfSource returns the shape of a source type, or nil for void.
func OfSource(t *debuginfo.Type, layout *ir.Layout) *Shape {
	return newSourceReader(layout).outermost(t)
}

// A sourceReader makes each shape once, since a type may have exponentially many parts that are alike.
type sourceReader struct {
	layout *ir.Layout
	known  map[nestedType]*Shape
}

func newSourceReader(layout *ir.Layout) sourceReader {
	return sourceReader{layout: layout, known: map[nestedType]*Shape{}}
}

// isAppleSilicon goes by the layout, which has Mach-O's names and no x87.
func (r sourceReader) isAppleSilicon() bool {
	return strings.Contains(r.layout.String(), "-m:o") && !strings.Contains(r.layout.String(), "f80")
}

// argument returns the shape of one of a template's type arguments, or nil.
func (s *Shape) argument(index int) *Shape {
	if arguments := s.source.TypeArguments(); index < len(arguments) && s.reader.known != nil {
		return s.part(arguments[index])
	}
	return nil
}

// part returns the shape of a type that a record holds.
func (s *Shape) part(t *debuginfo.Type) *Shape { return s.reader.shapeOf(t, s.depth+1) }

type nestedType struct {
	debuginfo.Type
	depth int
}

func (r sourceReader) outermost(t *debuginfo.Type) *Shape {
	if t.Underlying().Kind() == debuginfo.Void {
		return nil
	}
	return r.shapeOf(t, 0)
}

func (r sourceReader) shapeOf(t *debuginfo.Type, depth int) *Shape {
	if t == nil {
		return &Shape{Name: "void"}
	}
	key := nestedType{Type: *t, depth: depth}
	if r.known[key] == nil {
		r.known[key] = r.read(t, depth)
	}
	return r.known[key]
}

func (r sourceReader) read(t *debuginfo.Type, depth int) *Shape {
	plain := t.Underlying()
	s := &Shape{
		Name:        readable(withoutPrivateNames(t).String()),
		Size:        t.Size(),
		pointerSize: uint64(r.layout.PointerBits() / 8),
		reader:      r,
		depth:       depth,
	}
	if plain != nil {
		s.source = *plain
	}
	if s.source.IsRust() {
		s.Name = readableRust(t.String())
	}
	if depth > deepest {
		return s
	}
	switch plain.Kind() {
	case debuginfo.Base:
		s.readAsBase(plain, r.layout)
	case debuginfo.Enum:
		s.readAsEnum(plain)
	case debuginfo.Pointer, debuginfo.Reference, debuginfo.RvalueReference:
		s.Kind = Reference
		if plain.Kind() == debuginfo.Pointer {
			s.Kind = Pointer
		}
		s.Size = s.pointerSize
		s.elem = sync.OnceValue(func() *Shape { return r.outermost(plain.Elem()) })
	case debuginfo.Array:
		dimensions := plain.Dimensions()
		array := nestedArrays(r.shapeOf(plain.Elem(), depth+max(len(dimensions), 1)), dimensions)
		if array.Name = s.Name; plain.Elem().IsRust() {
			array.Name = readableRust(t.String())
		}
		return array
	case debuginfo.Struct, debuginfo.Class, debuginfo.Union:
		s.Kind = Record
		s.IsUnion = plain.Kind() == debuginfo.Union
		s.tag = plain.Name()
		s.setFields(func() []Field { return r.fieldsOf(plain, depth+1) })
		s.meaning = sync.OnceValue(s.findMeaning)
		s.completeString()
	case debuginfo.Function:
		s.Kind = Function
	}
	return s
}

// widestNumber is in bytes.
const widestNumber = 16

func (s *Shape) readAsBase(t *debuginfo.Type, layout *ir.Layout) {
	if s.Size == 0 || s.Size > widestNumber {
		return
	}
	switch encoding := t.Encoding(); encoding {
	case debuginfo.Boolean:
		s.Kind = Boolean
	case debuginfo.Float:
		if format, ok := floatFormat(t.Name(), s.Size, layout); ok {
			s.Kind = Float
			s.format = format
		}
	case debuginfo.Signed, debuginfo.SignedChar, debuginfo.Unsigned, debuginfo.UnsignedChar, debuginfo.Unicode:
		s.Kind = Integer
		s.isSigned = encoding == debuginfo.Signed || encoding == debuginfo.SignedChar
		if s.Size == 1 && (t.Name() == "char" || t.Name() == "char8_t") {
			s.Kind = Character
		}
		s.isCodePoint = encoding == debuginfo.Unicode && s.Size == 4
	}
}

// floatFormat tells x87's long double from a quad by the layout, since their sizes are the same.
func floatFormat(name string, size uint64, layout *ir.Layout) (softfloat.Format, bool) {
	hasX87 := layout.String() == "" || strings.Contains(layout.String(), "f80")
	switch {
	case name == "long double" && size >= 10 && hasX87:
		return softfloat.X87, true
	case name == "__bf16" && size == 2:
		return softfloat.BFloat, true
	}
	format, ok := formatsBySize[size]
	return format, ok
}

var formatsBySize = map[uint64]softfloat.Format{
	2: softfloat.Half, 4: softfloat.Single, 8: softfloat.Double, 16: softfloat.Quad,
}

func (s *Shape) readAsEnum(t *debuginfo.Type) {
	if s.Size > 0 && s.Size <= widestNumber {
		encoding := t.Elem().Underlying().Encoding()
		s.Kind = Enum
		s.enumerators = t.Enumerators()
		s.isSigned = encoding != debuginfo.Unsigned && encoding != debuginfo.UnsignedChar
	}
}

func nestedArrays(elem *Shape, dimensions []int64) *Shape {
	if len(dimensions) == 0 || len(dimensions) > deepest {
		return ArrayOf(elem, UnknownLength)
	}
	for _, length := range slices.Backward(dimensions) {
		elem = ArrayOf(elem, length)
	}
	return elem
}

func (r sourceReader) fieldsOf(t *debuginfo.Type, depth int) (fields []Field) {
	bases := t.Bases()
	for i, member := range append(bases, t.Members()...) {
		field := Field{
			Name:   member.Name,
			Shape:  r.shapeOf(member.Type, depth),
			Offset: member.BitOffset / 8,
			IsBase: i < len(bases),
		}
		if t.IsRust() && rustPosition.MatchString(field.Name) {
			field.Name = strings.TrimPrefix(field.Name, "__")
		}
		if member.BitField && field.Shape.IsInteger() {
			field.Bits = min(member.BitSize, 8*field.Shape.Size)
			field.FirstBit = member.BitOffset % 8
		}
		if !member.Virtual && !isLibcxxPadding(field.Shape) {
			fields = append(fields, field)
		}
	}
	return fields
}
