package repl

import (
	"errors"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/report"
)

// A move is a way to run on, or back, so many times.
type move func(d *debug.Debugger, from cursor, times int) (debug.Stop, error)

// repeated makes a move that takes a thread on so many times, and ends early at a breakpoint or any other stop.
func repeated(once func(d *debug.Debugger, thread int) (debug.Stop, error)) move {
	return func(d *debug.Debugger, from cursor, times int) (stop debug.Stop, err error) {
		for range times {
			stop, err = once(d, from.thread)
			if err != nil || stop.Reason != debug.Stepped {
				break
			}
		}
		return stop, err
	}
}

// inAnyThread makes a move that takes no count, and follows no thread.
func inAnyThread(run func(*debug.Debugger) (debug.Stop, error)) move {
	return func(d *debug.Debugger, _ cursor, _ int) (debug.Stop, error) { return run(d) }
}

// backwards makes a move that undoes those of [repeated], even one that has run a thread to its end.
func backwards(run func(d *debug.Debugger, thread, times int) (debug.Stop, error)) move {
	return func(d *debug.Debugger, from cursor, times int) (debug.Stop, error) {
		if from.outlived != nil {
			return run(d, *from.outlived, times)
		}
		return run(d, from.thread, times)
	}
}

// moving makes a command of a move.
func moving(run move) func(*session, string) error {
	return func(s *session, argument string) error {
		times, err := countIn(argument, 1)
		if err != nil {
			return err
		}
		return s.showStop(run(s.debugger, s.cursor, max(times, 1)))
	}
}

// movingInIR is like moving, and also shows the IR instruction if the stop has shown a line of source.
func movingInIR(run move) func(*session, string) error {
	return func(s *session, argument string) error {
		if err := moving(run)(s, argument); err != nil {
			return err
		}
		if at, ok := s.frameNumbered(0); ok && at.IR.Source != nil && at.File != at.IR.Source.Name {
			s.out.Say("   IR | %s", report.Instruction(at.IR))
		}
		return nil
	}
}

func (s *session) finish(string) error {
	selected, ok := s.selectedFrame()
	if !ok {
		return errNoCalls
	}
	stop, err := s.debugger.Finish(s.cursor.thread, selected.Call)
	if err == nil && stop.Reason != debug.Ended && stop.Value.Type != nil {
		s.out.Say("%s returned %s", selected.Function, s.format(stop.Value))
	}
	return s.showStop(stop, err)
}

func (s *session) showStop(stop debug.Stop, err error) error {
	if err != nil {
		return err
	}
	before := s.cursor
	at := s.lookAt(s.threadOf(stop), 0)
	if stop.Reason == debug.Ended {
		s.cursor.shown.function = "" // so that the next stop names its frame
		return s.showEnd(stop.Outcome)
	}
	switch from, to := sched.NameOf(before.thread), sched.NameOf(s.cursor.thread); {
	case stop.Reason == debug.ThreadEnded:
		s.cursor.outlived = &before.thread
		s.out.Say("Switched to %s, as %s has ended.", to, from)
	case from != to:
		s.out.Say("Switched from %s to %s.", from, to)
	}
	switch {
	case stop.Reason == debug.Interrupted:
		s.out.Say("Interrupted in %s", s.placeOf(at))
	case stop.Reason == debug.AtStart:
		s.out.Say("This is the start, in %s", s.placeOf(at))
	case stop.Reason == debug.AtPoint:
		s.showPoint(stop, at)
	case s.cursor.shown != before.shown:
		s.out.Say("%s", s.placeOf(at))
	}
	s.showLine(at.Frame)
	return nil
}

// threadOf returns the thread that a stop is about.
func (s *session) threadOf(stop debug.Stop) int {
	switch {
	case stop.Reason == debug.Ended:
		return s.liveOrRunning(stop.Thread)
	case stop.Event != nil:
		return s.liveOrRunning(stop.Event.Thread)
	}
	return s.debugger.RunningThread().Number
}

// placeOf gives a frame of the selected thread.
func (s *session) placeOf(at debug.Frame) string {
	if at.Function == "" { // the library is beginning or ending it
		return sched.NameOf(s.cursor.thread)
	}
	return report.Place(at.Frame) + s.inThread(s.cursor.thread)
}

func (s *session) showPoint(stop debug.Stop, at debug.Frame) {
	if stop.Event == nil {
		s.out.Say("Breakpoint %d, %s", stop.Point.ID, s.placeOf(at))
		return
	}
	if stop.AlsoAt != nil && !stop.IsEarly {
		s.out.Say("Breakpoint %d is reached too, by %v.", stop.AlsoAt.ID, s.debugger.RunningThread())
	}
	s.examiner().showEvent(stop)
	s.out.Say("%s", s.placeOf(at))
}

func (s *session) showEnd(outcome inspector.Outcome) error {
	switch {
	case errors.Is(outcome.Err, debug.ErrInterrupted):
		s.out.Say("Interrupted within a call, which cannot be continued.")
	case outcome.Err != nil:
		return outcome.Err
	case outcome.HasExited:
		s.out.Say("The program has exited with status %d.", outcome.Status)
		s.out.Leaks(s.debugger.Summary(true).Leaks, false)
		s.out.Unjoined(s.debugger.Unjoined())
	default:
		s.finishLine(outcome.Value)
	}
	return nil
}
