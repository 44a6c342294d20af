package shape

import "slices"

// recordOf makes up a record that debug info does not describe. It is told apart by its name and by another shape.
// A field without a name is the value that the record exists to hold.
func recordOf(name string, madeFor *Shape, fields []Field, more ...Field) *Shape {
	record := &Shape{Kind: Record, Name: name, source: madeFor.source, pointerSize: madeFor.pointerSize}
	fields = slices.Concat(fields, more)
	for _, field := range fields {
		record.Size = max(record.Size, field.Offset+field.Size())
	}
	record.isMadeUp = true
	record.fields = func() []Field { return fields }
	record.members = record.fields
	return record
}

// HeldAt returns the offset of the value that a library's block holds after its own fields, and 0 for any other shape.
func (s *Shape) HeldAt() uint64 {
	if fields := s.Fields(); s.isMadeUp && len(fields) > 0 && fields[len(fields)-1].Name == "" {
		return fields[len(fields)-1].Offset
	}
	return 0
}

// internal marks some fields as a library's bookkeeping.
func internal(fields []Field) []Field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].IsInternal = true
	}
	return fields
}

// pairOf lays out two values as a std::pair does.
func pairOf(first, second *Shape) *Shape {
	pair := recordOf("pair<"+first.Name+", "+second.Name+">", second, []Field{
		{Name: "first", Shape: first},
		{Name: "second", Shape: second, Offset: second.alignedFrom(first.Size)},
	})
	pair.Size = pair.alignedFrom(pair.Size)
	return pair
}

// alignedFrom returns the first offset at which a value of the shape may lie, from some offset on.
func (s *Shape) alignedFrom(offset uint64) uint64 {
	align := s.alignment()
	return (offset + align - 1) / align * align
}

// alignment is worked out from the parts, since debug info gives it only where the source demands one.
func (s *Shape) alignment() uint64 {
	align := max(s.source.Alignment(), 1)
	pending := []*Shape{s}
	for i := 0; i < len(pending) && i < mostSearched; i++ {
		switch part := pending[i]; {
		case part.Kind == Array:
			pending = append(pending, part.Elem())
		case len(part.Fields()) > 0:
			align = max(align, part.source.Alignment())
			for _, field := range part.Fields() {
				pending = append(pending, field.Shape)
			}
		case part.Kind == Record: // it is empty, or only declared
			align = max(align, min(part.Size, part.pointerSize))
		default:
			align = max(align, min(part.Size, widestNumber))
		}
	}
	if lowestBit := s.Size & -s.Size; s.Size > 0 && !s.isMadeUp { // a packed record's size tells on it
		return min(align, lowestBit)
	}
	return align
}
