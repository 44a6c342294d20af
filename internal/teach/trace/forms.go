package trace

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/source/shape"
)

// A form is a [Layout], and how to read each of its cells.
type form struct {
	name        string
	size        uint64
	cells       []cell
	layout      int  // its index in the trace, or None
	hidesOpaque bool // gives a lock or a context one cell, since irrun uses its fields in a way of its own
	visits      int  // of parts, while it is being laid out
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

const (
	// maxElements is the most that a box shows of one array, and maxCells roughly the most in all.
	maxElements = 10
	maxCells    = 24
	// maxVisits bounds the work on one box, since some parts, such as empty structs, give no cell.
	maxVisits = 512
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
	f := &form{name: fmt.Sprintf("%d bytes", size), size: size, layout: None, hidesOpaque: r.learned.hasSeveralStacks}
	if room := size - offset; of != nil && fillsAsArray(of, room) {
		of = shape.ArrayOf(of, int64(room/of.Size))
	}
	if of != nil {
		f.name = of.Name
		f.flatten("", shape.Field{Shape: of, Offset: offset})
	}
	r.forms[key] = f
	return f
}

// fillsAsArray reports whether several values of a shape fill some room exactly.
func fillsAsArray(of *shape.Shape, room uint64) bool {
	return of.Size > 0 && !of.IsOpenEnded() && room/of.Size > 1 && room%of.Size == 0
}

// flatten adds the cells of a field.
func (f *form) flatten(label string, field shape.Field) {
	of := field.Shape
	f.visits++
	if field.Offset >= f.size {
		return
	}
	if holding, ok := of.EmptyHolding(); ok {
		f.flattenHolder(label, field, holding)
		return
	}
	switch {
	case of.Kind == shape.Array && of.Elem().Kind != shape.Character:
		f.flattenArray(label, field)
	case of.Kind == shape.Record && (!f.hidesOpaque || !isOpaque(of)):
		f.flattenRecord(label, field)
	default:
		f.addCell(label, field)
	}
}

func (f *form) addCell(label string, field shape.Field) {
	shown := Cell{Label: label, Type: field.Shape.Name, Offset: field.Offset, IsPointer: field.Shape.IsPointer()}
	f.cells = append(f.cells, cell{Cell: shown, field: field})
}

// fold adds a cell that stands for so many parts that are not shown.
func (f *form) fold(label string, offset, count uint64) {
	f.cells = append(f.cells, cell{Cell: Cell{Label: label, Offset: offset, Folded: count}})
}

func (f *form) flattenArray(label string, array shape.Field) {
	element, count := array.Shape.Elem(), array.Shape.Count(f.size-array.Offset)
	for i := range count {
		offset := array.Offset + i*element.Size
		hasShownEnough := i > 0 && (i >= maxElements || len(f.cells) >= maxCells)
		isLast := i == count-1 // which takes no more room than its fold
		if hasShownEnough && !isLast || f.visits > maxVisits {
			f.fold(label+"[…]", offset, count-i)
			return
		}
		f.flatten(fmt.Sprintf("%s[%d]", label, i), shape.Field{Shape: element, Offset: offset})
	}
}

func (f *form) flattenRecord(label string, record shape.Field) {
	members := record.Shape.Members()
	for i, member := range members {
		member.Offset += record.Offset
		if i > 0 && len(f.cells) >= 2*maxCells || f.visits > maxVisits {
			f.fold(label+"…", member.Offset, uint64(len(members)-i))
			return
		}
		f.flatten(labelOfMember(label, member), member)
	}
}

// labelOfMember shortens the names of libstdc++, whose innermost says enough: "_M_impl._M_start" is just "start".
func labelOfMember(label string, member shape.Field) string {
	name, isOfLibrary := strings.CutPrefix(member.Name, "_M_")
	if isOfLibrary && member.Shape.Kind == shape.Record {
		return label
	}
	return joinLabel(label, name)
}

func joinLabel(outer, inner string) string { return strings.TrimPrefix(outer+"."+inner, ".") }

// flattenHolder shows a smart pointer as its pointer, and a string or a vector as that and what it holds.
func (f *form) flattenHolder(label string, field shape.Field, holding shape.Holding) {
	const pointerSize = 8
	target, pointerLabel := holding.Shape, label
	if !holding.IsPointer {
		target = target.Elem()
		pointerLabel = joinLabel(label, "data")
		summary := Cell{Label: joinLabel(label, "size"), Offset: field.Offset}
		if holding.IsString {
			summary.Label = joinLabel(label, "text")
		}
		f.cells = append(f.cells, cell{Cell: summary, field: field, isLength: !holding.IsString})
	}
	pointer := shape.PointerTo(target, pointerSize)
	f.addCell(pointerLabel, shape.Field{Shape: pointer, Offset: field.Offset + holding.Offset})
}

// layoutOf returns the index of a form's [Layout], which it adds to the trace the first time.
func (r *recorder) layoutOf(f *form) int {
	const bytesPerCell = 70
	if f.layout == None {
		layout := Layout{Type: f.name, Cells: make([]Cell, len(f.cells))}
		for i, each := range f.cells {
			layout.Cells[i] = each.Cell
			r.jsonBytes += len(each.Label) + len(each.Type)
		}
		f.layout = len(r.trace.Layouts)
		r.trace.Layouts = append(r.trace.Layouts, layout)
		r.jsonBytes += bytesPerCell * (len(f.cells) + 1)
	}
	return f.layout
}
