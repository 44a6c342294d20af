// Package debug runs a program step by step, forwards and backwards.
//
// A run is deterministic once its input is recorded, and each IR instruction that it
// reaches has a time. So going back is running again from the start, to an earlier
// time. What the user does in between, such as typing IR, is kept as events, each
// with its time, and is done again on the way.
package debug

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A Debugger is a machine, its past, and the points at which to stop.
type Debugger struct {
	*inspector.View
	machine *inspector.Machine
	history
	points   *Points
	trapped  []*Point // those that the machine has traps for
	watcher  watcher
	isOfMain bool              // the calls in progress are main's, not a typed line's
	failure  inspector.Outcome // of the task whose calls the machine stands in
	pause    atomic.Bool       // the user has asked for one
	turn     atomic.Uint64     // odd while a run may be cancelled

	lastTrap  *ir.Instruction
	lastPoint *Point // that it belongs to
}

// A Reason says why a run has stopped.
type Reason uint8

// The reasons.
const (
	Stepped Reason = iota
	AtPoint
	Interrupted
	AtStart // going back has found nothing earlier
	Ended
)

// A Stop is why and where a run has stopped.
type Stop struct {
	Reason Reason
	Point  *Point // nil for the death of the object that a fault was about
	Event  *Event // what a watched object has undergone
	// IsEarly means that the event is yet to happen, as the stop was reached backwards.
	IsEarly bool
	// Outcome is set once a task has ended. After Finish it has the value that was returned, if any.
	inspector.Outcome
}

// New returns a debugger on an idle machine. The points may outlast it.
func New(subject inspector.Subject, options vm.Options, points *Points) (*Debugger, error) {
	machine, err := inspector.New(subject, options)
	if err != nil {
		return nil, err
	}
	points.forgetObjects()
	return &Debugger{View: &machine.View, machine: machine, points: points}, nil
}

// Close gives back the machine's memory and files.
func (d *Debugger) Close() error { return d.machine.Close() }

// Define adds typed IR.
func (d *Debugger) Define(unit inspector.Unit) (err error) {
	if _, err := unit.Parse(); err != nil {
		return err
	}
	return errors.Join(d.do(func() {
		d.leaveLine()
		err = d.machine.Define(unit)
	}), err)
}

// leaveLine drops what is left of a typed line that has failed or is paused.
func (d *Debugger) leaveLine() {
	if !d.isOfMain {
		d.machine.Abandon()
		d.failure = inspector.Outcome{}
	}
}

// Hold makes roots of the pointers that the user has given a name, in place of any that had it.
func (d *Debugger) Hold(name string, pointers []memory.Pointer) {
	_ = d.do(func() { d.machine.Hold(name, pointers) }) // in the past they are held already
}

// Evaluate runs a typed line. If main is paused or has failed, the line runs on top of it, and stops at no point.
func (d *Debugger) Evaluate(unit inspector.Unit, args []uint64) (Stop, error) {
	if err := d.Define(unit); err != nil {
		return Stop{}, err
	}
	if !d.isOfMain {
		if err := d.do(func() { d.machine.StartLine(args) }); err != nil {
			return Stop{}, err
		}
		return d.Continue()
	}
	stop := Stop{Reason: Ended}
	defer d.beginTurn()()
	err := d.do(func() { stop.Outcome = d.machine.RunLine(args) })
	d.noteCancellation(stop.Outcome)
	return stop, err
}

// Start readies main, and runs none of it. The arguments start with the program's name.
func (d *Debugger) Start(args []string) (err error) {
	return errors.Join(d.do(func() {
		err = d.machine.StartMain(args)
		d.isOfMain = err == nil
	}), err)
}

// ErrInterrupted is the cause of an end that [Debugger.Interrupt] has brought about.
var ErrInterrupted = errors.New("interrupted")

// Interrupt pauses the run, or ends it if it is waiting or on top of another. Any goroutine may call it.
func (d *Debugger) Interrupt() {
	const patience = 300 * time.Millisecond
	turn := d.turn.Load()
	d.pause.Store(true)
	d.machine.Interrupt()
	time.AfterFunc(patience, func() {
		if turn%2 == 1 && d.turn.Load() == turn {
			d.machine.Cancel(ErrInterrupted)
		}
	})
}

// beginTurn marks a time in which the machine may be cancelled, and returns what ends it.
func (d *Debugger) beginTurn() (end func()) {
	d.pause.Store(false)
	d.turn.Add(1)
	return func() { d.turn.Add(1) }
}

// noteCancellation forgets the past of a run that was cut short within an instruction, as no replay could do the same.
func (d *Debugger) noteCancellation(outcome inspector.Outcome) {
	if errors.Is(outcome.Err, ErrInterrupted) {
		d.forgetPast()
	}
}
