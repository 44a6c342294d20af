package shape

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// This file adds the IR's notation to the Formatter. It writes aggregates as the IR does, member by member, so that
// [2 x i8] is [104, 105] where the source notation has "hi". Numbers and lists are printed by the same code in both.

// SpellAddress prints a pointer as a number.
func SpellAddress(p memory.Pointer) string {
	if p.IsNull() {
		return "null"
	}
	return fmt.Sprintf("%#x", p.Address)
}

// The most members that are shown of one aggregate, and of a value as a whole.
const maxValueMembers, maxValueParts = 200, 10_000

// FormatValue prints an IR value in the IR's notation, from the words that hold it as memory would.
// It refuses, through [link.Refuse], a floating-point type that irrun does not have.
func FormatValue(layout *ir.Layout, t *ir.Type, words memory.Words, pointer func(memory.Pointer) string) string {
	return FormatContents(layout, t, words.Contents(), pointer)
}

// FormatContents is [FormatValue] for a value that may have unwritten bits.
func FormatContents(layout *ir.Layout, t *ir.Type, data memory.Contents, pointer func(memory.Pointer) string) string {
	f := Formatter{Pointer: pointer, Parts: maxValueParts}
	return f.irValue(layout, t, data)
}

var irBrackets = map[ir.TypeKind]string{ir.VectorKind: "<%s>", ir.ArrayKind: "[%s]", ir.StructKind: "{ %s }"}

func (f *Formatter) irValue(layout *ir.Layout, t *ir.Type, data memory.Contents) string {
	f.Parts--
	isFloatOrPointer := t.Kind() == ir.FloatKind || t.Kind() == ir.PointerKind
	if isFloatOrPointer && !areBitsWritten(data, 0, layout.BitsOf(t)) {
		return Unknown
	}
	switch t.Kind() {
	case ir.IntKind:
		integer := OfIR(t, layout)
		return integer.scalar(integer.Padded(data))
	case ir.FloatKind:
		return formatFloat(link.FormatOf(t), data.Bytes)
	case ir.PointerKind:
		return f.Pointer(PointerIn(data))
	case ir.VectorKind, ir.ArrayKind, ir.StructKind:
		members, shown := f.list(min(t.Len(), maxValueMembers), func(i uint64) (string, uint64) {
			return f.irValue(layout, t.Member(i), memberBytes(layout, t, i, data)), 1
		})
		if shown < t.Len() {
			members = append(members, more)
		}
		return fmt.Sprintf(irBrackets[t.Kind()], strings.Join(members, ", "))
	}
	return ""
}

// memberBytes cuts member i out of a value of type t. A vector's elements are packed, so they may start within a byte.
func memberBytes(layout *ir.Layout, t *ir.Type, i uint64, whole memory.Contents) memory.Contents {
	member := Field{Shape: &Shape{Size: layout.StoreSize(t.Member(i))}}
	if t.IsAggregate() {
		member.Offset = layout.OffsetOf(t, i)
		return member.In(whole)
	}
	bits := layout.BitsOf(t.Member(i))
	if bits%8 == 0 {
		member.Offset = i * bits / 8
		return member.In(whole)
	}
	return bitField(whole, i*bits, bits, member.Size(), false)
}

// Padded returns enough bytes for the shape, with zeros for any that a value's words do not reach.
// It never writes to those that it is given.
func (s *Shape) Padded(data memory.Contents) memory.Contents {
	if data.Size() >= s.Size {
		return data
	}
	longer := memory.NewContents(s.Size)
	longer.CopyFrom(data)
	longer.Written = data.Written
	return longer
}
