package trace

import (
	"fmt"
	"slices"
	"sort"
)

// A box has a slot for each cell of its form, and after each of those one for every element that it has ever shown.
// So its layout grows as the run goes on, and the trace has the last.

// A slot is a cell of one box.
type slot struct {
	Cell
	origin int // the cell of the form that it is, or is an element of
	value  cellValue
	seat   seat
}

// A grownLayout is one that has elements. Its place in the trace is used again once its boxes have outgrown it.
type grownLayout struct {
	key   string
	boxes int
}

type layouts struct {
	grown      map[int]*grownLayout
	grownByKey map[string]int
	unused     []int
}

// giveForm starts a box's slots afresh, and drops what the trace says of any that it had.
func (r *recorder) giveForm(o *object) {
	if len(o.slots) > 0 {
		r.renumber(o, func(int) int { return None })
	}
	o.slots = make([]slot, len(o.form.cells))
	for i, each := range o.form.cells {
		o.slots[i] = slot{Cell: each.Cell, origin: i, seat: noSeat}
	}
	if o.form.layout == None {
		o.form.layout = r.addLayout(o)
	}
	r.setLayout(o, o.form.layout)
}

// grow gives a box one more slot.
func (r *recorder) grow(o *object, at int, added slot) {
	if at < len(o.slots) {
		r.renumber(o, func(cell int) int {
			if cell >= at {
				return cell + 1
			}
			return cell
		})
	}
	o.slots = slices.Insert(o.slots, at, added)
}

// renumber moves the earlier changes and seats of a box to other cells, or drops them for None.
func (r *recorder) renumber(o *object, to func(cell int) int) {
	t := r.trace
	born := t.Objects[o.index].Born
	kept := sort.Search(len(t.Changes), func(i int) bool { return t.Changes[i].Step >= born })
	for _, change := range t.Changes[kept:] {
		if change.Object == o.index {
			change.Cell = to(change.Cell)
		}
		if change.Cell != None {
			t.Changes[kept] = change
			kept++
		}
	}
	t.Changes = t.Changes[:kept]
	for _, index := range o.seats {
		if seat := &t.Seats[index]; seat.Cell != None {
			seat.Cell = to(seat.Cell)
		}
	}
}

// fitLayout gives a box that has grown the layout of its slots.
func (r *recorder) fitLayout(o *object) {
	key := fmt.Sprint(layoutOf(o))
	index, isKnown := r.grownByKey[key]
	if !isKnown {
		index = r.addLayout(o)
		r.grownByKey[key], r.grown[index] = index, &grownLayout{key: key}
	}
	r.grown[index].boxes++
	r.setLayout(o, index)
}

func (r *recorder) setLayout(o *object, index int) {
	box := &r.trace.Objects[o.index]
	if former := r.grown[box.Layout]; former != nil {
		if former.boxes--; former.boxes == 0 {
			r.jsonBytes -= bytesOf(r.trace.Layouts[box.Layout])
			r.trace.Layouts[box.Layout] = Layout{}
			r.unused = append(r.unused, box.Layout)
			delete(r.grownByKey, former.key)
			delete(r.grown, box.Layout)
		}
	}
	box.Layout = index
}

func (r *recorder) addLayout(o *object) (index int) {
	if last := len(r.unused) - 1; last >= 0 {
		index, r.unused = r.unused[last], r.unused[:last]
	} else {
		index = len(r.trace.Layouts)
		r.trace.Layouts = append(r.trace.Layouts, Layout{})
	}
	r.trace.Layouts[index] = layoutOf(o)
	r.jsonBytes += bytesOf(r.trace.Layouts[index])
	return index
}

func layoutOf(o *object) Layout {
	layout := Layout{Type: o.form.name, Start: o.form.start, Cells: make([]Cell, len(o.slots))}
	for i, each := range o.slots {
		layout.Cells[i] = each.Cell
	}
	return layout
}

func bytesOf(layout Layout) int {
	const bytesPerCell = 80
	size := bytesPerCell + len(layout.Type)
	for _, each := range layout.Cells {
		size += bytesPerCell + len(each.Label) + len(each.Type) + len(each.Row)
	}
	return size
}
