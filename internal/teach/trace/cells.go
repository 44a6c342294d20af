package trace

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// refresh reads again all that shows some bytes of an object.
func (r *recorder) refresh(o *object, written span) {
	if o.form != nil {
		r.refreshCells(o, written)
	}
	for _, each := range o.sheets {
		r.refreshSheet(each, written)
	}
}

func (r *recorder) refreshCells(o *object, written span) {
	// The last change of a step is the one to tell of, and that is never a library's bookkeeping.
	for _, isInternal := range []bool{true, false} {
		for i, each := range o.form.cells {
			if each.IsInternal != isInternal || each.Folded > 0 || !bytesOfField(each.field, o.Size).overlaps(written) {
				continue
			}
			if o.index != None {
				r.show(o, i, r.readRows(o, each))
			} else if each.IsPointer && !isInternal {
				r.learnFromPointer(each.field.Shape, r.contentsOf(o, each.field)) // it may give a block its type
			}
		}
	}
}

// bytesOfField takes a field of no size, such as a flexible array, to reach to the end of its object.
func bytesOfField(field shape.Field, objectSize uint64) span {
	if field.Shape.Size == 0 {
		return span{field.Offset, objectSize}
	}
	return span{field.Offset, field.Offset + field.Size()}
}

// contentsOf reads no more of an object than one field, since the rest may be large.
func (r *recorder) contentsOf(o *object, field shape.Field) memory.Contents {
	start := min(field.Offset, o.Size)
	size := o.Size - start
	if !field.Shape.IsOpenEnded() {
		size = min(size, field.Size())
	}
	field.Offset = 0
	return field.In(r.Space().ShownOf(o.First.After(start), size))
}

// show gives a cell of a box's form the value of the first row, and its elements the others.
// The cell's own change comes last, so that a step is told as a container's new size and not as an element's going.
func (r *recorder) show(o *object, origin int, rows []row) {
	head := slices.IndexFunc(o.slots, func(each slot) bool { return each.origin == origin })
	end := r.makeSlots(o, head, rows[1:])
	rest := rows[1:]
	for at := head + 1; at < end; at++ {
		shown := row{seat: noSeat}
		if len(rest) > 0 && rest[0].Cell == o.slots[at].Cell {
			shown, rest = rest[0], rest[1:]
		}
		r.setCell(o, at, shown.value)
		r.setSeat(o, at, shown.seat)
	}
	r.setCell(o, head, rows[0].value)
	r.setSeat(o, head, rows[0].seat)
}

// makeSlots sees to it that those after one have some elements among them, in order. It returns where they end.
func (r *recorder) makeSlots(o *object, head int, elements []row) (end int) {
	origin, count := o.slots[head].origin, len(o.slots)
	end = head + 1
	for end < count && o.slots[end].origin == origin {
		end++
	}
	at := head + 1
	for _, element := range elements {
		skipped := slices.IndexFunc(o.slots[at:end], func(s slot) bool { return s.Cell == element.Cell })
		if skipped >= 0 {
			at += skipped
		} else {
			r.grow(o, at, slot{Cell: element.Cell, origin: origin, seat: noSeat})
			end++
		}
		at++
	}
	if len(o.slots) > count {
		r.fitLayout(o)
	}
	return end
}

func (r *recorder) setCell(o *object, index int, value cellValue) {
	const bytesPerChange = 26
	shown := &o.slots[index]
	staysUnwritten := !shown.value.isSet && value == unwrittenCell && !shown.IsElement
	if shown.value == value || staysUnwritten {
		return
	}
	shown.value = value
	change := Change{Step: r.step, Object: o.index, Cell: index, Content: Content{Target: None}}
	if value.isSet {
		change.Content = value.Content
	}
	r.jsonBytes += bytesPerChange + change.extraBytes()
	r.trace.Changes = append(r.trace.Changes, change)
}

// A seat is the bytes of a container's block that a cell stands for.
type seat struct {
	block int
	span
}

var noSeat = seat{block: None}

func (r *recorder) setSeat(o *object, index int, to seat) {
	const bytesPerSeat = 32
	if o.slots[index].seat == to {
		return
	}
	o.slots[index].seat = to
	o.seats = append(o.seats, len(r.trace.Seats))
	r.jsonBytes += bytesPerSeat
	r.trace.Seats = append(r.trace.Seats, Seat{
		Step: r.step, Object: o.index, Cell: index, Block: to.block, From: to.from, To: to.to,
	})
}
