package repl

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// A watch is a part of memory, and what the user calls it.
type watch struct {
	name string
	operand
}

func (x *examiner) setWatch(text string) error {
	o, err := x.find(text)
	if err == nil && !o.hasPlace && !o.Shape.IsPointer() {
		return fmt.Errorf("%s is not in memory, so nothing can write to it", text)
	} else if err == nil && !o.hasPlace {
		o, err = x.pointee(text, o)
		text = strings.TrimPrefix("*"+text, "*&")
	}
	if err != nil {
		return err
	}
	bytes, err := x.read(o)
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", text, err)
	}
	object, _ := x.space.Find(o.place)
	size := o.Size()
	if o.isBlock || o.Shape.IsOpenEnded() {
		size = uint64(len(x.space.Rest(o.place)))
	}
	label := fmt.Sprintf("%s, %s at %s%+d", text, count(size, "byte"), x.nameOf(object), o.place-object.First)
	point := x.points.Watch(label, object, o.place, size)
	x.watches[point] = watch{text, o}
	x.out.Say("Watch %d on %s, which holds %s", point.ID, label, x.formatter(briefParts).Format(o.Shape, bytes))
	return nil
}

// showEvent says what has happened to an object, or is about to when the stop was reached backwards.
func (s *session) showEvent(stop debug.Stop) {
	x, event := s.examiner(), stop.Event
	name, heading := x.nameOf(event.Object), ""
	if stop.Point != nil {
		heading = fmt.Sprintf("Watch %d, ", stop.Point.ID)
	}
	switch size := count(event.Object.Size, "byte"); {
	case event.IsNew && stop.IsEarly:
		s.out.Say("Breakpoint %d, %s (%s) is about to be allocated", stop.Point.ID, name, size)
	case event.IsNew:
		s.out.Say("Breakpoint %d, %s (%s) was %s", stop.Point.ID, name, size, x.birthOf(event.Object))
	case event.Before != nil:
		x.showWrite(heading, stop)
	case stop.IsEarly:
		s.out.Say("%s%s is about to %s", heading, name, deaths[event.Object.State].coming)
	default:
		s.out.Say("%s%s %s", heading, name, x.deathOf(event.Object))
	}
}

func (x *examiner) showWrite(heading string, stop debug.Stop) {
	event := stop.Event
	changed := x.changedPart(x.watches[stop.Point], event)
	changed.Offset = uint64(changed.place - event.From)
	spell := func(bytes []byte) string { return x.formatter(0).Format(changed.Shape, changed.In(bytes)) }
	if stop.IsEarly {
		x.out.Say("%s%s is about to be written", heading, changed.name)
		x.out.Say("  now:  %s\n  next: %s", spell(event.Before), spell(event.After))
		return
	}
	where := ""
	if event.By != nil {
		where = within(x.debugger.FramesOf(event.By))
	}
	x.out.Say("%s%s was written%s", heading, changed.name, where)
	x.out.Say("  old: %s\n  new: %s", spell(event.Before), spell(event.After))
}

// changedPart narrows a watch to the smallest field or element that holds all that a write has changed.
func (x *examiner) changedPart(w watch, event *debug.Event) watch {
	first, last := changedBytes(event)
	for !isShownWhole(w.Shape, x.space.Rest(w.place)) {
		part, ok := w.Shape.PartAt(uint64(first - w.place))
		if !ok || uint64(last-w.place)-part.Offset >= part.Size() && !part.Shape.IsOpenEnded() {
			break
		}
		w = watch{nameOfPart(w.name, part.Name), w.part(part)}
	}
	end := w.place + memory.Pointer(w.Size())
	isKept, holdsAll := w.place >= event.From && end <= event.From.Plus(len(event.After)), last < end || w.Shape.IsOpenEnded()
	if !isKept || !holdsAll {
		bytes := shape.OfIR(ir.ArrayType(uint64(last-first)+1, ir.I8), x.layout)
		return watch{fmt.Sprintf("%s, from its byte %d,", w.name, first-w.place), placed(bytes, first)}
	}
	return w
}

// isShownWhole is true of a union, whose member cannot be told, and of a type whose fields are the library's business.
func isShownWhole(s *shape.Shape, bytes []byte) bool {
	_, holds := s.Holding(bytes)
	return holds || s.IsUnion
}

// changedBytes returns the first and the last that differ, or that were written if none does.
func changedBytes(event *debug.Event) (first, last memory.Pointer) {
	low, high := 0, len(event.After)-1
	for low <= high && event.Before[low] == event.After[low] {
		low++
	}
	if low > high {
		return event.From, event.From.Plus(high)
	}
	for event.Before[high] == event.After[high] {
		high--
	}
	return event.From.Plus(low), event.From.Plus(high)
}

func nameOfPart(whole, part string) string {
	pointer, isPointee := strings.CutPrefix(whole, "*")
	switch isElement := part[0] == '['; {
	case isPointee && (isElement || pointer[0] == '*'):
		return nameOfPart("("+whole+")", part)
	case isPointee:
		return pointer + "->" + part
	case isElement:
		return whole + part
	}
	return whole + "." + part
}
