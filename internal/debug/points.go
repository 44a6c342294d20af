package debug

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A Point is a reason to stop: a place in the code, an allocation, or an object that is watched.
type Point struct {
	ID    int
	Label string // what the user asked for, in words

	place      Place
	allocation uint64         // the number of a heap block
	object     memory.Pointer // its first byte
	from       memory.Pointer
	size       uint64
}

// Points are a session's breakpoints and watches. The zero value has none.
type Points struct {
	All    []*Point
	lastID int
}

func (s *Points) add(point *Point) *Point {
	s.lastID++
	point.ID, s.All = s.lastID, append(s.All, point)
	return point
}

// Break adds a breakpoint.
func (s *Points) Break(label string, at Place) *Point { return s.add(&Point{Label: label, place: at}) }

// BreakAtAllocation adds a point that is hit when a heap block is allocated.
func (s *Points) BreakAtAllocation(number uint64) *Point {
	return s.add(&Point{Label: fmt.Sprintf("the allocation of heap #%d", number), allocation: number})
}

// Watch adds a point that is hit when some bytes of an object are written, and when it dies.
func (s *Points) Watch(label string, object memory.Object, from memory.Pointer, size uint64) *Point {
	return s.add(&Point{Label: label, object: object.First, from: from, size: size})
}

// Delete removes a point, and reports whether there was one of that number.
func (s *Points) Delete(id int) bool {
	before := len(s.All)
	s.All = slices.DeleteFunc(s.All, func(point *Point) bool { return point.ID == id })
	return len(s.All) < before
}

// Withdraw removes the point that was added last, and frees its number.
func (s *Points) Withdraw(point *Point) {
	s.Delete(point.ID)
	s.lastID--
}

// forgetObjects removes the watches, whose objects belong to a machine that is gone.
func (s *Points) forgetObjects() {
	s.All = slices.DeleteFunc(s.All, func(point *Point) bool { return point.object != 0 })
}

// An Event is something that has happened to an object.
type Event struct {
	Object memory.Object // as it is afterwards, so dead if it has died
	IsNew  bool
	// From says which of the watched bytes were written, Before and After what they held, and By what wrote them.
	From          memory.Pointer
	Before, After []byte
	By            *ir.Instruction // may be nil

	point *Point
	time  uint64
}

// IsWrite tells a write from a birth or a death.
func (e *Event) IsWrite() bool { return e.Before != nil }

// A watcher turns what happens in memory into events, which the next instruction picks up.
type watcher struct {
	deaf
	d       *Debugger
	corpse  memory.Pointer // is watched for its death alone
	pending *Event
}

// arm has the machine look out for the points.
func (d *Debugger) arm() {
	if !slices.Equal(d.trapped, d.points.All) { // to set traps is to go through all the code
		d.trapped = slices.Clone(d.points.All)
		d.machine.SetTraps(d.trapsIn)
	}
	d.watcher.d, d.watcher.pending, d.Space().Observer, d.lastTrap = d, nil, nil, nil
	if d.watcher.corpse != 0 || slices.ContainsFunc(d.points.All, func(point *Point) bool { return point.place == nil }) {
		d.Space().Observer = &d.watcher
	}
}

func (d *Debugger) trapsIn(function *ir.Function) (traps []*ir.Instruction) {
	for _, point := range d.trapped {
		if point.place != nil {
			traps = append(traps, point.place(d.View, function)...)
		}
	}
	return traps
}

// hit returns the stop that is due before the current instruction, if any.
func (d *Debugger) hit() Stop {
	if event := d.watcher.take(); event != nil {
		return Stop{Reason: AtPoint, Point: event.point, Event: event}
	}
	if !d.machine.IsRunning() || !d.machine.IsAtTrap() {
		return Stop{}
	}
	if in, _ := d.machine.Current(); in != d.lastTrap {
		i := slices.IndexFunc(d.points.All, func(point *Point) bool {
			return point.place != nil && slices.Contains(point.place(d.View, in.Block().Function()), in)
		})
		d.lastTrap, d.lastPoint = in, d.points.All[i]
	}
	return Stop{Reason: AtPoint, Point: d.lastPoint}
}

func (w *watcher) note(event Event) {
	if w.pending == nil || event.Before == nil {
		event.time, w.pending = w.d.Time(), &event
		w.d.machine.SetAlarm(0)
	}
}

// take drops a write by the library that has changed nothing, since it often asks to write where it only might.
func (w *watcher) take() *Event {
	event := w.pending
	if w.pending = nil; event == nil || event.Before == nil {
		return event
	}
	event.After = bytes.Clone(w.d.Space().Unchecked(event.From, uint64(len(event.Before))))
	if isByLibrary := event.By == nil || event.By.IsCall(); isByLibrary && bytes.Equal(event.Before, event.After) {
		return nil
	}
	return event
}

func (w *watcher) Born(object memory.Object) {
	for _, point := range w.d.points.All {
		if object.Region == memory.Heap && point.allocation == object.Number {
			w.note(Event{Object: object, IsNew: true, point: point})
		}
	}
}

func (w *watcher) Died(object memory.Object) {
	if i := slices.IndexFunc(w.d.points.All, func(point *Point) bool { return point.object == object.First }); i >= 0 {
		w.note(Event{Object: object, point: w.d.points.All[i]})
	} else if object.First == w.corpse {
		w.note(Event{Object: object})
	}
}

func (w *watcher) Scoped(object memory.Object) {
	if object.State != memory.Live {
		w.Died(object)
	}
}

func (w *watcher) Writing(p memory.Pointer, size uint64) {
	const maxKept = 1 << 12
	for _, point := range w.d.points.All {
		from, end := max(p, point.from), min(p+memory.Pointer(size), point.from+memory.Pointer(point.size))
		if from >= end {
			continue
		}
		if point.size <= maxKept {
			from, end = point.from, point.from+memory.Pointer(point.size)
		}
		object, _ := w.d.Space().Find(p)
		in, _ := w.d.machine.Current()
		w.note(Event{
			Object: object, From: from, Before: bytes.Clone(w.d.Space().Unchecked(from, uint64(end-from))),
			By: in, point: point,
		})
	}
}
