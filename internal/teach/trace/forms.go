package trace

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/source/shape"
)

// A form is a [Layout], and how to read each of its cells.
type form struct {
	name   string
	size   uint64
	cells  []cell
	layout int // its index in the trace, or None
	visits int // of parts, while it is being laid out
}

type cell struct {
	Cell
	field    shape.Field // from the start of the object
	isLength bool        // of a vector
}

type formKey struct {
	name         string
	offset, size uint64
}

// The most that a box shows of an array and in all, and the most parts that are looked at for it, since some give no cell.
const (
	maxElements = 10
	maxCells    = 24
	maxVisits   = 512
)

// formOf lays out an object that has a value at an offset, or as many as fit. The shape may be nil.
func (r *recorder) formOf(of *shape.Shape, offset, size uint64) *form {
	key := formKey{offset: offset, size: size}
	if of != nil {
		key.name = of.Name
	}
	if known := r.forms[key]; known != nil {
		return known
	}
	f := &form{name: fmt.Sprintf("%d bytes", size), size: size, layout: None}
	if of != nil && of.Size > 0 && (size-offset)/of.Size > 1 && !of.IsOpenEnded() && (size-offset)%of.Size == 0 {
		of = shape.ArrayOf(of, int64((size-offset)/of.Size))
	}
	if of != nil {
		f.name = of.Name
		f.flatten("", shape.Field{Shape: of, Offset: offset})
	}
	r.forms[key] = f
	return f
}

func (f *form) flatten(label string, field shape.Field) {
	of := field.Shape
	if f.visits++; field.Offset >= f.size {
		return
	}
	if holding, ok := of.EmptyHolding(); ok {
		f.flattenHolder(label, field, holding)
		return
	}
	switch {
	case of.Kind == shape.Array && of.Elem().Kind != shape.Character:
		f.flattenArray(label, field)
	case of.Kind == shape.Record:
		f.flattenRecord(label, field)
	default:
		f.cells = append(f.cells, cell{Cell: Cell{Label: label, Type: of.Name, Offset: field.Offset, IsPointer: of.IsPointer()}, field: field})
	}
}

func (f *form) fold(label string, offset, count uint64) {
	f.cells = append(f.cells, cell{Cell: Cell{Label: label, Offset: offset, Folded: count}})
}

func (f *form) flattenArray(label string, array shape.Field) {
	element, count := array.Shape.Elem(), array.Shape.Count(f.size-array.Offset)
	for i := range count {
		offset := array.Offset + i*element.Size
		if i > 0 && (i >= maxElements || len(f.cells) >= maxCells) && count-i > 1 || f.visits > maxVisits {
			f.fold(label+"[…]", offset, count-i)
			return
		}
		f.flatten(fmt.Sprintf("%s[%d]", label, i), shape.Field{Shape: element, Offset: offset})
	}
}

func (f *form) flattenRecord(label string, record shape.Field) {
	members := record.Shape.Members()
	for i, member := range members {
		if member.Offset += record.Offset; i > 0 && len(f.cells) >= 2*maxCells || f.visits > maxVisits {
			f.fold(label+"…", member.Offset, uint64(len(members)-i))
			return
		}
		name := strings.TrimPrefix(label+"."+member.Name, ".")
		if inner, isOfLibrary := strings.CutPrefix(member.Name, "_M_"); isOfLibrary { // whose innermost name says enough
			name = strings.TrimPrefix(label+"."+inner, ".")
			if member.Shape.Kind == shape.Record {
				name = label
			}
		}
		f.flatten(name, member)
	}
}

// flattenHolder shows a smart pointer as its pointer, and a string or a vector as that and what it holds.
func (f *form) flattenHolder(label string, field shape.Field, holding shape.Holding) {
	const pointerSize = 8
	target, pointerLabel := holding.Shape, label
	if !holding.IsPointer {
		summary := "size"
		if target = target.Elem(); holding.IsString {
			summary = "text"
		}
		pointerLabel = strings.TrimPrefix(label+".data", ".")
		f.cells = append(f.cells, cell{Cell: Cell{Label: strings.TrimPrefix(label+"."+summary, "."), Offset: field.Offset}, field: field, isLength: !holding.IsString})
	}
	pointer := shape.Field{Shape: shape.PointerTo(target, pointerSize), Offset: field.Offset + holding.Offset}
	f.cells = append(f.cells, cell{Cell: Cell{Label: pointerLabel, Type: pointer.Shape.Name, Offset: pointer.Offset, IsPointer: true}, field: pointer})
}

func (r *recorder) layoutOf(f *form) int {
	const bytesPerCell = 70
	if f.layout == None {
		layout := Layout{Type: f.name, Cells: make([]Cell, len(f.cells))}
		for i, each := range f.cells {
			layout.Cells[i], r.bytes = each.Cell, r.bytes+len(each.Label)+len(each.Type)
		}
		f.layout, r.trace.Layouts, r.bytes = len(r.trace.Layouts), append(r.trace.Layouts, layout), r.bytes+bytesPerCell*(len(f.cells)+1)
	}
	return f.layout
}
