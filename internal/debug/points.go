package debug

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A Point is a reason to stop: a place in the code, an allocation, or an object that is watched.
type Point struct {
	ID    int
	Label string // what the user asked for, in words

	place      Place          // of a breakpoint in the code
	allocation uint64         // of a breakpoint at an allocation: the number of the heap block
	object     memory.Pointer // of a watch: the first byte of the object
	from       memory.Pointer // of a watch: the first byte that is watched
	size       uint64         // of a watch: how many are
}

// Points are a session's breakpoints and watches. The zero value has none.
type Points struct {
	All    []*Point
	lastID int
}

func (s *Points) add(point *Point) *Point {
	s.lastID++
	point.ID = s.lastID
	s.All = append(s.All, point)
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
	s.All = slices.DeleteFunc(s.All, func(point *Point) bool { return !point.object.IsNull() })
}

// arm has the machine look out for the points.
func (d *Debugger) arm() {
	if !slices.Equal(d.trapped, d.points.All) { // setting traps is slow, as it goes through all the code
		d.trapped = slices.Clone(d.points.All)
		d.machine.SetTraps(d.trapsIn)
	}
	d.lastTrap = nil
	d.watcher.debugger = d
	d.watcher.pending = nil
	d.Space().Observer = nil
	isAboutMemory := func(point *Point) bool { return point.place == nil }
	if !d.watcher.faultObject.IsNull() || slices.ContainsFunc(d.points.All, isAboutMemory) {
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

// stopAtPoint returns the stop that a point calls for before the current instruction, or else the zero Stop.
func (d *Debugger) stopAtPoint() Stop {
	switch event, reached := d.watcher.take(), d.breakpointHere(); {
	case event != nil && event.Thread != d.RunningThread().Number:
		return Stop{Reason: AtPoint, Point: event.point, Event: event, AlsoAt: reached}
	case event != nil:
		return Stop{Reason: AtPoint, Point: event.point, Event: event}
	case reached != nil:
		return Stop{Reason: AtPoint, Point: reached}
	}
	return Stop{}
}

// breakpointHere returns the one at the current instruction, or nil.
func (d *Debugger) breakpointHere() *Point {
	if !d.machine.IsRunning() || !d.machine.IsAtTrap() {
		return nil
	}
	if in, _ := d.machine.Current(); in != d.lastTrap {
		i := slices.IndexFunc(d.points.All, func(point *Point) bool {
			return point.place != nil && slices.Contains(point.place(d.View, in.Block().Function()), in)
		})
		d.lastTrap, d.lastPoint = in, d.points.All[i]
	}
	return d.lastPoint
}
