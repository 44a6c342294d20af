package debug

import (
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// An Event is something that has happened to an object: its allocation, a write to it, or its death.
type Event struct {
	Object memory.Object // as it is afterwards, so dead if it has died
	IsNew  bool
	Thread int // that has caused it, and may since have lost the turn
	// For a write, Before and After are what the watched bytes from From on held, and By is what wrote them.
	From          memory.Pointer
	Before, After memory.Contents
	By            *ir.Instruction // may be nil

	point *Point
	time  uint64
}

// IsWrite tells a write from an allocation or a death.
func (e *Event) IsWrite() bool { return e.Before.Bytes != nil }

// A watcher turns what happens in memory into events. The machine cannot pause within
// an instruction, so an event is pending until the debugger takes it before the next one.
type watcher struct {
	nopObserver
	debugger    *Debugger
	faultObject memory.Pointer // the dead object that a fault was about, whose death is an event without a point
	pending     *Event
}

// note makes an event the pending one. Of several in one instruction, a write never replaces another event.
func (w *watcher) note(event Event) {
	if w.pending != nil && event.IsWrite() {
		return
	}
	event.time, event.Thread = w.debugger.Time(), w.debugger.RunningThread().Number
	w.pending = &event
	w.debugger.machine.SetAlarm(0)
}

// take returns the pending event, or nil. It drops a write by the library that has changed
// nothing, since the library often announces a write to bytes that it only might write.
func (w *watcher) take() *Event {
	event := w.pending
	w.pending = nil
	if event == nil || !event.IsWrite() {
		return event
	}
	event.After = w.copyOf(event.From, event.Before.Size())
	if isByLibrary := event.By == nil || event.By.IsCall(); isByLibrary && event.Before.LooksLike(event.After) {
		return nil
	}
	return event
}

func (w *watcher) copyOf(from memory.Pointer, size uint64) memory.Contents {
	return w.debugger.Space().ShownOf(from, size).Clone()
}

func (w *watcher) Born(object memory.Object) {
	for _, point := range w.debugger.points.All {
		if object.Region == memory.Heap && point.allocation == object.Number {
			w.note(Event{Object: object, IsNew: true, point: point})
		}
	}
}

func (w *watcher) Died(object memory.Object) {
	for _, point := range w.debugger.points.All {
		if point.object.Identity() == object.First.Identity() {
			w.note(Event{Object: object, point: point})
			return
		}
	}
	if object.First.Identity() == w.faultObject.Identity() {
		w.note(Event{Object: object})
	}
}

func (w *watcher) Scoped(object memory.Object) {
	if object.State != memory.Live {
		w.Died(object)
	}
}

// Writing keeps what a watch held before a write: all of a small watch, and of a large one only the part written.
func (w *watcher) Writing(p memory.Pointer, size uint64) {
	const largestKeptWhole = 1 << 12
	for _, point := range w.debugger.points.All {
		start, end := max(p.Address, point.from.Address), min(p.Address+size, point.from.Address+point.size)
		if start >= end {
			continue
		}
		object, _ := w.debugger.Space().Find(p)
		if object.First.Tag != point.object.Tag { // the watched object has died, and this one has its address
			continue
		}
		from, kept := point.from, point.size
		if kept > largestKeptWhole {
			from, kept = from.After(start-from.Address), end-start
		}
		in, _ := w.debugger.machine.Current()
		w.note(Event{Object: object, From: from, Before: w.copyOf(from, kept), By: in, point: point})
	}
}
