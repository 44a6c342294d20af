// Package debug runs a program step by step, forwards and backwards.
//
// A run is deterministic once its input is recorded, and each IR instruction that it
// reaches has a time. So going back is running again from the start, to an earlier
// time. What the user does in between, such as typing IR, is kept as actions, each
// with its time, and is done again on the way.
package debug

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A Debugger is a machine, its past, and the points at which to stop.
type Debugger struct {
	*inspector.View
	machine  *inspector.Machine
	history  history
	isOfMain bool              // the calls in progress are main's, not a typed line's
	lastEnd  inspector.Outcome // of the task whose calls the machine stands in; zero while that can go on

	points  *Points
	trapped []*Point // those that the machine has traps for
	watcher watcher
	// The trap that was hit last and its breakpoint, which saves searching for that each time round a loop.
	lastTrap  *ir.Instruction
	lastPoint *Point

	// Interrupt uses these from another goroutine.
	wantsPause atomic.Bool
	runCount   atomic.Uint64 // goes up as each run begins and again as it ends, so it is odd during one
}

// A Reason says why a run has stopped.
type Reason uint8

// The reasons.
const (
	Stepped     Reason = iota // it has gone as far as was asked
	AtPoint                   // a breakpoint or a watch was hit
	Interrupted               // by [Debugger.Interrupt]
	AtStart                   // going back has found nothing earlier
	ThreadEnded               // the thread that was being followed is gone
	Ended                     // main or a typed line has finished, or failed
)

// A Stop is why and where a run has stopped.
type Stop struct {
	Reason Reason
	Point  *Point // nil for the death of the object that a fault was about
	Event  *Event // what a watched object has undergone
	// IsEarly means that the event is yet to happen, as the stop was reached backwards.
	IsEarly bool
	// AlsoAt is a breakpoint that the running thread has reached just as another has caused the event.
	AlsoAt *Point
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
	refusal := d.act(func() {
		d.leaveLine()
		err = d.machine.Define(unit)
	})
	return errors.Join(refusal, err)
}

// leaveLine drops what is left of a typed line that has failed or is paused.
func (d *Debugger) leaveLine() {
	if !d.isOfMain {
		d.machine.Abandon()
		d.lastEnd = inspector.Outcome{}
	}
}

// Hold makes a root of a value that the user has given a name, in place of any that had it.
func (d *Debugger) Hold(name string, value inspector.Value) {
	_ = d.act(func() { d.machine.Hold(name, value) }) // in the past it is held already
}

// Evaluate runs a typed line. If main is paused or has failed, the line runs on top of a thread, and stops at no point.
func (d *Debugger) Evaluate(thread int, unit inspector.Unit, args []inspector.Value) (Stop, error) {
	if d.isOfMain && d.Thread(thread) == nil {
		return Stop{}, endedError(thread)
	}
	if err := d.Define(unit); err != nil {
		return Stop{}, err
	}
	if !d.isOfMain {
		if err := d.act(func() { d.machine.StartLine(args) }); err != nil {
			return Stop{}, err
		}
		return d.Continue()
	}
	stop := Stop{Reason: Ended}
	d.beginRun()
	defer d.endRun()
	err := d.act(func() { stop.Outcome = d.machine.RunLine(d.Thread(thread), args) })
	d.noteCancellation(stop.Outcome)
	return stop, err
}

// Start readies main, and runs none of it. The arguments start with the program's name.
func (d *Debugger) Start(args []string) (err error) {
	refusal := d.act(func() {
		err = d.machine.StartMain(args)
		d.isOfMain = err == nil
	})
	return errors.Join(refusal, err)
}

// Activity says what a thread that has not ended is doing, as in "waits for thread 2 to end".
func (d *Debugger) Activity(thread *inspector.Thread) string {
	if isIdle := !d.machine.IsRunning() && d.lastEnd.Err == nil && !d.lastEnd.HasExited; isIdle && thread.Number == 0 {
		return "is at the prompt"
	}
	return d.ActivityOf(thread, d.lastEnd)
}

// ErrInterrupted is the cause of an end that [Debugger.Interrupt] has brought about.
var ErrInterrupted = errors.New("interrupted")

// Interrupt pauses the run. One that cannot pause, as it waits for input or is a line on top of main, is ended
// after a moment instead. Any goroutine may call it.
func (d *Debugger) Interrupt() {
	const patience = 300 * time.Millisecond
	count := d.runCount.Load()
	wasRunning := count%2 == 1
	d.wantsPause.Store(true)
	d.machine.Interrupt()
	time.AfterFunc(patience, func() {
		if isSameRun := d.runCount.Load() == count; wasRunning && isSameRun {
			d.machine.Cancel(ErrInterrupted)
		}
	})
}

// beginRun and endRun enclose a run that the user can interrupt.
func (d *Debugger) beginRun() {
	d.wantsPause.Store(false)
	d.runCount.Add(1)
}

func (d *Debugger) endRun() { d.runCount.Add(1) }

// noteCancellation forgets the past of a run that was cut short within an instruction, as no replay could do the same.
func (d *Debugger) noteCancellation(outcome inspector.Outcome) {
	if errors.Is(outcome.Err, ErrInterrupted) {
		d.forgetPast()
	}
}
