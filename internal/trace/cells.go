package trace

import (
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/internal/shape"
)

// A cellValue is what a cell shows. The zero value is that of one which has not been written.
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
	bytes := r.Space().Unchecked(o.First, o.Size)
	for i, each := range o.form.cells {
		if each.Folded > 0 || each.Offset >= written.to || each.field.Shape.Size > 0 && each.Offset+each.field.Size() <= written.from {
			continue
		}
		if value := r.read(each, each.field.In(bytes)); o.index != None {
			r.setCell(o, i, value)
		}
	}
}

func (r *recorder) read(c cell, bytes []byte) cellValue {
	const maxParts = 40
	of := c.field.Shape
	switch {
	case c.IsPointer && uint64(len(bytes)) >= of.Size:
		return r.pointerCell(shape.PointerIn(bytes[:of.Size]), of.Elem())
	case c.isSummary && !isString(of):
		holding, _ := of.Holding(bytes)
		return textCell(strconv.FormatInt(holding.Shape.Length, 10))
	}
	pointer := func(p memory.Pointer) string { return debug.DescribePointer(r, p) }
	return textCell(shape.Formatter{Pointer: pointer, Rest: r.Space().Rest, Parts: maxParts}.Format(of, bytes))
}

func textCell(text string) cellValue { return cellValue{isSet: true, text: text, target: None} }

// pointerCell also learns from the pointer's type what it points at.
func (r *recorder) pointerCell(p memory.Pointer, pointee *shape.Shape) cellValue {
	if p == 0 {
		return textCell("null")
	}
	found, ok := r.Space().Find(p)
	target := r.byFirst[found.First]
	if !ok || target == nil {
		return textCell(strings.TrimPrefix(debug.DescribePointer(r, p), "→ "))
	}
	r.learnFromPointer(target, int64(p-found.First), pointee)
	if target.index == None {
		return textCell(debug.NameOf(r, found))
	}
	return cellValue{isSet: true, target: target.index, offset: int64(p - found.First)}
}

func (r *recorder) setCell(o *object, index int, value cellValue) {
	const bytesPerChange = 26
	if o.shown[index] != value {
		o.shown[index], r.bytes = value, r.bytes+bytesPerChange+len(value.text)
		r.trace.Changes = append(r.trace.Changes, Change{r.step, o.index, index, value.text, value.target, value.offset})
	}
}
