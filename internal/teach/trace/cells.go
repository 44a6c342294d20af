package trace

import (
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// A cellValue is what a cell shows. The zero value is that of one which has had no change.
type cellValue struct {
	isSet  bool
	text   string
	target int
	offset int64
}

// refresh reads again the cells that overlap some bytes.
func (r *recorder) refresh(o *object, written span) {
	if o.form == nil {
		return
	}
	for i, each := range o.form.cells {
		if each.Folded > 0 || !each.overlaps(written) {
			continue
		}
		if part := r.contentsOf(o, each.field); o.index != None {
			r.setCell(o, i, r.read(each, o.First.After(each.Offset), part))
		} else if each.IsPointer && part.Size() == each.field.Size() {
			pointing := each.field.Shape.Pointing(part)
			r.targetOf(pointing.First, pointing.Shape) // it has no box, but may give a block its type
		}
	}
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

// overlaps takes a cell of no size, such as a flexible array, to reach to the end of its object.
func (c cell) overlaps(bytes span) bool {
	endsBefore := c.field.Shape.Size > 0 && c.Offset+c.field.Size() <= bytes.from
	return c.Offset < bytes.to && !endsBefore
}

func (r *recorder) read(c cell, at memory.Pointer, data memory.Contents) cellValue {
	const maxParts = 40
	of := c.field.Shape
	switch {
	case data.Size() > 0 && data.UnwrittenRun() == data.Size():
		return unwrittenCell
	case c.IsPointer && data.Size() >= of.Size:
		return r.pointerCell(of.Pointing(data))
	case isOpaque(of):
		return textCell(r.describeOpaque(of, at))
	case c.isLength:
		if holding, ok := of.Holding(data); ok && !holding.IsUnwritten {
			return textCell(strconv.FormatInt(holding.Shape.Length, 10))
		}
		return unwrittenCell // it is half made
	}
	pointer := func(p memory.Pointer) string { return debug.DescribePointer(&r.View, p) }
	formatter := shape.Formatter{Pointer: pointer, Rest: r.Space().ShownRest, Parts: maxParts}
	return textCell(formatter.Format(of, data))
}

func textCell(text string) cellValue { return cellValue{isSet: true, text: text, target: None} }

var unwrittenCell = textCell(shape.Unknown)

// targetOf returns the object that a pointer belongs to, or nil, and the offset in it.
// It learns from the pointer's type what that object is.
func (r *recorder) targetOf(p memory.Pointer, pointee *shape.Shape) (target *object, offset int64) {
	found, ok := debug.TargetOf(r.Space(), p)
	target = r.byFirst[found.First.Identity()]
	if !ok || target == nil {
		return nil, 0
	}
	typedAt := found.Offset
	if pointee != nil && found.StartsArrayOf(pointee.Size) {
		typedAt = 0
	}
	r.learn(target, typedAt, pointee, fitOf)
	return target, found.Offset
}

func (r *recorder) pointerCell(pointing shape.Holding) cellValue {
	if pointing.IsUnwritten {
		return unwrittenCell
	}
	p := pointing.First
	target, offset := r.targetOf(p, pointing.Shape)
	if target != nil {
		r.learned.isPointedAt[target.serial] = true
	}
	if target == nil || target.index == None {
		return textCell(strings.TrimPrefix(debug.DescribePointer(&r.View, p), "→ "))
	}
	return cellValue{isSet: true, target: target.index, offset: offset}
}

func (r *recorder) setCell(o *object, index int, value cellValue) {
	const bytesPerChange = 26
	staysUnwritten := !o.shown[index].isSet && value == unwrittenCell
	if o.shown[index] != value && !staysUnwritten {
		o.shown[index] = value
		r.jsonBytes += bytesPerChange + len(value.text)
		r.trace.Changes = append(r.trace.Changes, Change{
			Step: r.step, Object: o.index, Cell: index, Text: value.text, Target: value.target, Offset: value.offset,
		})
	}
}
