package trace

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/source/shape"
)

// A form is the cells that every box of one type has, and how to read each of them.
type form struct {
	name        string
	size        uint64
	whole       shape.Field // has no shape if the type is not known
	start       uint64      // of the value that the program thinks of as the object
	cells       []cell
	hasFold     bool
	layout      int  // its index in the trace, or None
	hidesOpaque bool // gives a lock or a context one cell, since irrun uses its fields in a way of its own
	visits      int  // of parts, while it is being laid out
}

type cell struct {
	Cell
	field     shape.Field // from the start of the object
	isInArray bool
}

type formKey struct {
	shape        shape.Identity
	offset, size uint64
}

const (
	// maxElements is the most that a box shows of one array, and maxCells roughly the most in all.
	maxElements = 10
	maxCells    = 24
	// maxColumns and maxRows are the most that it shows of an array of arrays of numbers.
	maxColumns, maxRows = 8, 8
	// maxVisits bounds the work on one box, since some parts, such as empty structs, give no cell.
	maxVisits = 512
)

// formOf lays out an object that has a value at an offset, or as many as fit. The shape may be nil.
func (r *recorder) formOf(of *shape.Shape, offset, size uint64) *form {
	key := formKey{of.Identity(), offset, size}
	if known := r.forms[key]; known != nil {
		return known
	}
	f := &form{name: fmt.Sprintf("%d bytes", size), size: size, layout: None, hidesOpaque: r.learned.hasSeveralStacks}
	if room := size - offset; of != nil && fillsAsArray(of, room) {
		of = shape.ArrayOf(of, int64(room/of.Size))
	}
	if of != nil {
		f.name, f.whole, f.start = of.Name, shape.Field{Shape: of, Offset: offset}, offset+of.HeldAt()
		f.flatten(cell{field: f.whole})
	}
	r.forms[key] = f
	return f
}

// fillsAsArray reports whether several values of a shape fill some room exactly.
func fillsAsArray(of *shape.Shape, room uint64) bool {
	return of.Size > 0 && !of.IsOpenEnded() && room/of.Size > 1 && room%of.Size == 0
}

// flatten adds the cells of a part.
func (f *form) flatten(part cell) {
	f.visits++
	if !part.IsInternal {
		part.field = part.field.Unwrapped()
	}
	switch of := part.field.Shape; {
	case part.field.Offset >= f.size:
	case of.HasMeaning() && !part.IsInternal:
		f.addCell(part)
		part.IsInternal, part.Row = true, ""
		f.flattenRecord(part)
	case of.Kind == shape.Array && of.Elem().Kind != shape.Character:
		f.flattenArray(part)
	case of.Kind == shape.Record && (!f.hidesOpaque || !isOpaque(of)):
		f.flattenRecord(part)
	default:
		f.addCell(part)
	}
}

func (f *form) addCell(c cell) {
	of := c.field.Shape
	c.Type, c.Offset = of.Name, c.field.Offset
	c.IsPointer = of.IsPointer() || of.Handle() != nil || isNullablePointer(of)
	if container := of.Container(); container != nil && container.Kind != shape.Text {
		if isNumber(container.Elem) && container.Kind != shape.Map {
			c.Row = c.Label + "[]"
		}
		c.Label, c.Type = joinLabel(c.Label, sizeLabel), ""
	}
	f.cells = append(f.cells, c)
}

// sizeLabel is that of the cell for the number of a container's elements.
const sizeLabel = "size"

// isNumber is true of what is short enough to lie side by side with its like.
func isNumber(of *shape.Shape) bool { return of.IsInteger() || of.Kind == shape.Float }

// isNullablePointer is true of such as an Option<Box<T>>, which one cell can show.
func isNullablePointer(of *shape.Shape) bool {
	choice := of.Choice()
	if choice == nil || len(choice.Variants) != 2 || len(choice.Variants[0].Fields) > 0 {
		return false
	}
	held, ok := choice.Variants[1].Sole()
	return ok && (held.Unwrapped().Shape.IsPointer() || held.Unwrapped().Shape.Handle() != nil)
}

// fold adds a cell that stands for so many parts that are not shown.
func (f *form) fold(first cell, label string, count uint64) {
	first.Label, first.Offset, first.Folded = label, first.field.Offset, count
	f.cells = append(f.cells, first)
	f.hasFold = f.hasFold || !first.IsInternal
}

// isFull counts only the cells that are shown together with one.
func (f *form) isFull(with cell, most int) bool {
	for _, each := range f.cells {
		if each.IsInternal == with.IsInternal {
			most--
		}
	}
	return most <= 0
}

func (f *form) flattenArray(array cell) {
	of := array.field.Shape.Elem()
	count := array.field.Shape.Count(f.size - array.field.Offset)
	most, fillsBox := uint64(maxElements), true
	element := cell{Cell: Cell{IsInternal: array.IsInternal}, isInArray: true}
	switch {
	case isNumber(of) && array.isInArray && strings.HasSuffix(array.Label, "]"):
		most, fillsBox, element.Row = maxColumns, false, array.Label+"[]"
	case isNumber(of):
		element.Row = array.Label + "[]"
	case isRowOfNumbers(of):
		most, fillsBox = maxRows, array.isInArray
	}
	for i := range count {
		element.Label = fmt.Sprintf("%s[%d]", array.Label, i)
		element.field = shape.Field{Shape: of, Offset: array.field.Offset + i*of.Size}
		hasShownEnough := i > 0 && (i >= most || fillsBox && f.isFull(array, maxCells))
		isLast := i == count-1 // which takes no more room than its fold
		if hasShownEnough && !isLast || f.visits > maxVisits {
			f.fold(element, array.Label+"[…]", count-i)
			return
		}
		f.flatten(element)
	}
}

func isRowOfNumbers(of *shape.Shape) bool {
	row := shape.Field{Shape: of}.Unwrapped().Shape
	return row.Kind == shape.Array && isNumber(row.Elem()) && row.Elem().Kind != shape.Character
}

func (f *form) flattenRecord(record cell) {
	members := record.field.Shape.Members()
	for i, member := range members {
		part := cell{field: member, isInArray: record.isInArray}
		part.field.Offset += record.field.Offset
		part.Label, part.IsInternal = labelOfMember(record.Label, member), record.IsInternal || member.IsInternal
		if i > 0 && f.isFull(part, 2*maxCells) || f.visits > maxVisits {
			f.fold(part, record.Label+"…", uint64(len(members)-i))
			return
		}
		f.flatten(part)
	}
}

// labelOfMember shortens a library's names, whose innermost says enough: "_M_impl._M_start" is just "start".
func labelOfMember(label string, member shape.Field) string {
	name, isLayer := member.ShortName()
	if isLayer {
		return label
	}
	return joinLabel(label, name)
}

// joinLabel takes a member's name, an index in brackets, or nothing.
func joinLabel(outer, inner string) string {
	if outer == "" || inner == "" || inner[0] == '[' {
		return outer + inner
	}
	return outer + "." + inner
}
