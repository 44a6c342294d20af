package repl

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/expression"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// A watch is a part of memory, and what the user calls it.
type watch struct {
	name string
	expression.Operand
}

func (x *examiner) setWatch(text string) error {
	w, err := x.findWatched(text)
	if err != nil {
		return err
	}
	data, err := x.values.Read(w.Operand)
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", w.name, err)
	}
	object, _ := x.space.Find(w.Address)
	size := w.Size()
	if w.IsBlock || w.Shape.IsOpenEnded() {
		size = uint64(len(x.space.Rest(w.Address)))
	}
	label := fmt.Sprintf("%s, %s at %s%+d", w.name, byteCount(size), x.nameOf(object), w.Address.Sub(object.First))
	point := x.points.Watch(label, object, w.Address, size)
	x.watches[point] = w
	value := x.values.Formatter(briefParts).Format(w.Shape, data)
	x.out.Say("Watch %d on %s, which holds %s", point.ID, label, value)
	return nil
}

// findWatched takes a pointer that is not itself in memory, such as %p or &n, to mean what it points at.
func (x *examiner) findWatched(text string) (watch, error) {
	o, err := x.values.Evaluate(text)
	switch {
	case err != nil:
		return watch{}, err
	case o.InMemory:
		return watch{name: text, Operand: o}, nil
	case !o.Shape.IsPointer():
		return watch{}, fmt.Errorf("%s is not in memory, so nothing can write to it", text)
	}
	pointee, err := x.values.Pointee(text, o)
	return watch{name: strings.TrimPrefix("*"+text, "*&"), Operand: pointee}, err
}

// showEvent says what has happened to an object, or is about to when the stop was reached backwards.
func (x *examiner) showEvent(stop debug.Stop) {
	event := stop.Event
	name, size := x.nameOf(event.Object), byteCount(event.Object.Size)
	heading, by := "", x.ifThreaded(" by %s", event.Thread)
	if stop.Point != nil {
		heading = fmt.Sprintf("Watch %d, ", stop.Point.ID)
	}
	switch {
	case event.IsNew && stop.IsEarly:
		x.out.Say("Breakpoint %d, %s (%s) is about to be allocated%s", stop.Point.ID, name, size, by)
	case event.IsNew:
		x.out.Say("Breakpoint %d, %s (%s) was %s%s", stop.Point.ID, name, size, x.birthOf(event.Object), by)
	case event.IsWrite():
		x.showWrite(heading, by, stop)
	case stop.IsEarly:
		x.out.Say("%s%s is about to %s%s", heading, name, deaths[event.Object.State].coming, x.inThread(event.Thread))
	default:
		x.out.Say("%s%s %s%s", heading, name, x.deathOf(event.Object), x.inThread(event.Thread))
	}
}

func (x *examiner) showWrite(heading, by string, stop debug.Stop) {
	event := stop.Event
	changed := x.changedPart(x.watches[stop.Point], event)
	field := changed.Field
	field.Offset = changed.Address.Sub(event.From) // within the event's bytes
	formatter := x.values.Formatter(usualParts)
	before := formatter.Format(field.Shape, field.In(event.Before))
	after := formatter.Format(field.Shape, field.In(event.After))
	if stop.IsEarly {
		x.out.Say("%s%s is about to be written%s", heading, changed.name, by)
		x.out.Say("  now:  %s\n  next: %s", before, after)
		return
	}
	where := ""
	if event.By != nil {
		where = within(x.debugger.FramesOf(event.By))
	}
	x.out.Say("%s%s was written%s%s", heading, changed.name, by, where)
	x.out.Say("  old: %s\n  new: %s", before, after)
}

// changedPart narrows a watch to the smallest field or element that holds all that a write has changed.
// If the event does not have all of that part's bytes, it returns the changed bytes as an array.
func (x *examiner) changedPart(w watch, event *debug.Event) watch {
	first, last := changedBytes(event)
	for !isShownWhole(w.Shape) {
		field, ok := w.Shape.PartAt(first.Sub(w.Address))
		if !ok {
			break
		}
		part := watch{name: nameOfPart(w.name, field.Name), Operand: w.Part(field)}
		if !part.reaches(last) {
			break
		}
		w = part
	}
	isInEvent := w.Address.Address >= event.From.Address && w.end() <= event.From.Address+event.After.Size()
	if isInEvent && w.reaches(last) {
		return w
	}
	bytes := shape.OfIR(ir.ArrayType(last.Sub(first)+1, ir.I8), x.debugger.Layout())
	name := fmt.Sprintf("%s, from its byte %d,", w.name, first.Sub(w.Address))
	return watch{name: name, Operand: expression.At(bytes, first)}
}

func (w watch) end() uint64 { return w.Address.After(w.Size()).Address }

// reaches reports whether the watched part extends as far as a byte.
func (w watch) reaches(p memory.Pointer) bool { return p.Address < w.end() || w.Shape.IsOpenEnded() }

// isShownWhole is true of a union, since nothing says which member was written,
// and of a container, a smart pointer or an optional, whose fields would mean nothing to the user.
func isShownWhole(s *shape.Shape) bool {
	return s.IsUnion || s.Container() != nil || s.Handle() != nil || s.Choice() != nil
}

// changedBytes returns the first and the last that differ, if only in a tag or in being written.
// If none does, it returns those of the whole event.
func changedBytes(event *debug.Event) (first, last memory.Pointer) {
	isSame := func(offset int) bool {
		return event.Before.From(uint64(offset)).First(1).LooksLike(event.After.From(uint64(offset)).First(1))
	}
	low, high := 0, len(event.After.Bytes)-1
	for low <= high && isSame(low) {
		low++
	}
	if low > high {
		return event.From, event.From.Plus(high)
	}
	for isSame(high) {
		high--
	}
	return event.From.Plus(low), event.From.Plus(high)
}

// nameOfPart writes the expression for a field or an [index] of another: s.next, p->next, a[1] or (*p)[1].
func nameOfPart(whole, part string) string {
	pointer, isPointee := strings.CutPrefix(whole, "*")
	switch isElement := part[0] == '['; {
	case isPointee && (isElement || pointer[0] == '*' || pointer[0] == '('):
		return nameOfPart("("+whole+")", part)
	case isPointee:
		return pointer + "->" + part
	case isElement:
		return whole + part
	}
	return whole + "." + part
}
