package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// A row is a cell with its value.
type row struct {
	Cell
	value cellValue
	seat  seat
}

// A rowReader reads one cell of a box's form, and then the elements that it has just now.
type rowReader struct {
	*recorder
	holder *object
	head   cell
	rows   []row
	isCut  bool // the rows leave something out
}

// A position is where a value lies in its box.
type position struct {
	label string
	shown string // the label with the keys of maps in place of their positions
	depth int    // how many containers, choices and arrays it is in
}

func (p position) within(label string) position {
	return position{joinLabel(p.label, label), joinLabel(p.shown, label), p.depth}
}

func (r *recorder) readRows(o *object, head cell) []row {
	reader := &rowReader{recorder: r, holder: o, head: head}
	at := position{}
	if head.isInArray {
		at.depth++
	}
	r.memory.readFor(o, bytesOfField(head.field, o.Size), func() {
		reader.read(head, at, o.First, r.contentsOf(o, head.field))
	})
	if reader.isCut && !head.IsInternal {
		r.outline(o)
	}
	return reader.rows
}

// read adds the rows for a cell of the record at a pointer.
func (x *rowReader) read(c cell, at position, record memory.Pointer, data memory.Contents) {
	of := c.field.Shape
	switch {
	case c.IsInternal || !of.HasMeaning():
		x.add(c.Cell, at, x.plainValue(of, record.After(c.Offset), data))
	case of.Container() != nil:
		x.readContainer(c, at, record.After(c.field.Offset), data)
	case of.Handle() != nil:
		x.readHandle(c, at, of.Handle(), data)
	default:
		x.readChoice(c, at, record.After(c.Offset), data)
	}
}

func (x *rowReader) add(c Cell, at position, value cellValue) *row {
	if at.shown != at.label {
		value.Label = joinLabel(at.shown, c.Label)
	}
	if c.Label = joinLabel(at.label, c.Label); c.Row != "" {
		c.Row = joinLabel(at.label, c.Row)
	}
	c.Offset, c.IsElement = x.head.Offset, len(x.rows) > 0
	x.isCut = x.isCut || value.Target == None && shape.MayBeCut(value.Text)
	x.rows = append(x.rows, row{Cell: c, value: value, seat: noSeat})
	return &x.rows[len(x.rows)-1]
}

// showsElements is false for a library's block. Its container shows them.
func (x *rowReader) showsElements() bool {
	const maxRowsOfCell = 128
	return !x.learned.isInternal[x.holder.serial] && len(x.rows) < maxRowsOfCell
}

func (x *rowReader) readHandle(c cell, at position, handle *shape.Handle, data memory.Contents) {
	referent := x.follow(handle, data, x.holder)
	x.add(c.Cell, at, x.handleCell(referent))
	if handle.IsCounted && x.showsElements() {
		x.add(Cell{Label: "count"}, at.within(c.Label), countCell(referent))
	}
}

func (x *rowReader) readChoice(c cell, at position, p memory.Pointer, data memory.Contents) {
	const deepest = 4
	choice := c.field.Shape.Choice()
	active, ok := choice.Active(data)
	if !ok {
		x.add(c.Cell, at, unwrittenCell)
		return
	}
	variant := choice.Variants[active]
	switch {
	case c.IsPointer && len(variant.Fields) > 0:
		c.field = variant.Fields[0].Unwrapped()
		x.read(c, at, p, c.field.In(data))
	case !slices.ContainsFunc(variant.Fields, x.leadsElsewhere):
		for _, field := range variant.Fields {
			x.claimTexts(field, p)
		}
		x.add(c.Cell, at, x.plainValue(c.field.Shape, p, data))
	case at.depth >= deepest || !x.showsElements():
		x.add(c.Cell, at, variantCell(variant))
		x.isCut = true
	default:
		x.add(c.Cell, at, variantCell(variant))
		inner := at.within(c.Label)
		inner.depth++
		for _, field := range variant.Fields {
			x.readValue(field, inner.within(labelInVariant(variant, field)), p, "")
		}
	}
}

// leadsElsewhere reports whether a field has more to show than a text can: a pointer, or elements.
func (r *recorder) leadsElsewhere(field shape.Field) bool {
	return slices.ContainsFunc(r.formOf(field.Shape, 0, field.Shape.Size).cells, func(c cell) bool {
		return !c.IsInternal && (c.IsPointer || c.field.Shape.HasMeaning() && !isText(c.field.Shape))
	})
}

func isText(of *shape.Shape) bool { return of.Container() != nil && of.Container().Kind == shape.Text }

// claimTexts takes note of the blocks of the strings in a field that is shown as one text.
func (x *rowReader) claimTexts(field shape.Field, record memory.Pointer) {
	for _, c := range x.formOf(field.Shape, 0, field.Shape.Size).cells {
		if !c.IsInternal && isText(c.field.Shape) {
			p := record.After(field.Offset)
			x.open(c.field.Shape, p.After(c.field.Offset), c.field.At(&x.memory, p), 0, x.holder)
		}
	}
}

// readValue adds the rows for a field of the record at a pointer. If it is a number, it lies in a row with others.
func (x *rowReader) readValue(field shape.Field, at position, record memory.Pointer, row string) {
	if isNumber(field.Shape) {
		value := x.plainValue(field.Shape, record, field.At(&x.memory, record))
		x.add(Cell{Type: field.Shape.Name}, at, value).Row = row
		x.seatLastRow(record.After(field.Offset), field.Size())
		return
	}
	p := record.After(field.Offset)
	for _, c := range x.formOf(field.Shape, 0, field.Shape.Size).cells {
		first := len(x.rows)
		switch {
		case c.IsInternal:
			continue
		case c.Folded > 0:
			x.addFold(c.Cell, at, fmt.Sprint(c.Folded))
		default:
			x.read(c, at, p, c.field.At(&x.memory, p))
		}
		x.rows[first].seat = x.seatOf(p.After(c.Offset), c.field.Size())
	}
}

func (x *rowReader) addFold(c Cell, at position, count string) {
	x.add(Cell{Label: c.Label, Row: c.Row}, at, textCell("+"+count))
	x.isCut = true
}

func (x *rowReader) seatLastRow(p memory.Pointer, size uint64) {
	x.rows[len(x.rows)-1].seat = x.seatOf(p, size)
}

// seatOf returns none unless the bytes are in a container's block.
func (x *rowReader) seatOf(p memory.Pointer, size uint64) seat {
	block := x.objectAt(p)
	if block == nil || block.index == None || !x.learned.isInternal[block.serial] {
		return noSeat
	}
	return seat{block.index, span{p.Sub(block.First), p.Sub(block.First) + size}}
}

// mostElements is how many of a container's a box shows, which is fewer the larger they are and the deeper it lies.
func (x *rowReader) mostElements(container *shape.Container, depth int) uint64 {
	const mostOfLarge, fewest = 8, 2
	switch isInRow := isNumber(container.Elem); {
	case depth > 1 || !x.showsElements() || container.Kind == shape.Text:
		return 0
	case isInRow && depth == 0:
		return maxElements
	case isInRow:
		return maxColumns
	}
	cells := x.formOf(container.Elem, 0, container.Elem.Size).cells
	size := len(slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.IsInternal }))
	return uint64(min(max(maxCells/max(size, 1), fewest), mostOfLarge) >> depth)
}

func (x *rowReader) readContainer(c cell, at position, p memory.Pointer, data memory.Contents) {
	container := c.field.Shape.Container()
	most := x.mostElements(container, at.depth)
	found, summary := x.open(c.field.Shape, p, data, most, x.holder)
	x.add(c.Cell, at, summary)
	isOwner := len(found.Blocks) > 0
	if container.Kind == shape.Text {
		if isOwner && len(found.Runs) > 0 {
			x.seatLastRow(found.Runs[0].First, found.Count+1)
		}
		return
	}
	inner := at.within(strings.TrimSuffix(strings.TrimSuffix(c.Label, sizeLabel), "."))
	inner.depth++
	first, row := len(x.rows), x.rows[len(x.rows)-1].Row
	shown := min(found.Found(), most)
	for i := range shown {
		x.readElement(container, found, i, inner, row)
	}
	if shown < found.Count && !found.IsDamaged && x.showsElements() {
		x.addFold(Cell{Label: "[…]"}, inner, found.SpellCount(shown))
		x.rows[len(x.rows)-1].Row = row
		if rest, _, ok := container.At(found, shown); ok && len(found.Runs) == 1 {
			x.seatLastRow(rest, container.BytesFor(found.Count-shown))
		}
	}
	for i := first; i < len(x.rows) && !isOwner; i++ {
		x.rows[i].seat = noSeat
	}
}

func (x *rowReader) readElement(
	container *shape.Container, found shape.Elements, index uint64, in position, row string,
) {
	p, element, _ := container.At(found, index)
	first, at := len(x.rows), in.within(fmt.Sprintf("[%d]", index))
	if container.Kind == shape.Map {
		key, value := container.Entry()
		at.label = joinLabel(in.label, fmt.Sprintf("[#%d]", index))
		at.shown = joinLabel(in.shown, "["+x.spellKey(key, p)+"]")
		if key.Shape.IsPointer() || key.Shape.Handle() != nil {
			x.readValue(key, at.within("key"), p, "")
		}
		element = value
	}
	x.readValue(element, at, p, row)
	if len(x.rows) > first && x.rows[first].seat != noSeat { // a pointer to its node or its key is one to it
		x.rows[first].seat.from = x.seatOf(p, 0).from - found.Lead
	}
}

func (x *rowReader) spellKey(key shape.Field, entry memory.Pointer) string {
	x.claimTexts(key, entry)
	text := x.formatter().Format(key.Shape, key.At(&x.memory, entry))
	x.isCut = x.isCut || shape.MayBeCut(text) || !key.Shape.IsPointer() && x.leadsElsewhere(key)
	if _, character, ok := strings.Cut(text, " "); ok && key.Shape.Kind == shape.Character {
		return character
	}
	return text
}
