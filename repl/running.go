package repl

import (
	"errors"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
)

// A move is a way to run on, or back, so many times.
type move func(d *debug.Debugger, times int) (debug.Stop, error)

// repeated makes a move that does something so many times, and ends early at a breakpoint or any other stop.
func repeated(once func(*debug.Debugger) (debug.Stop, error)) move {
	return func(d *debug.Debugger, times int) (stop debug.Stop, err error) {
		for range times {
			stop, err = once(d)
			if err != nil || stop.Reason != debug.Stepped {
				break
			}
		}
		return stop, err
	}
}

// moving makes a command of a move.
func moving(run move) func(*session, string) error {
	return func(s *session, argument string) error {
		times, err := countIn(argument, 1)
		if err != nil {
			return err
		}
		return s.showStop(run(s.debugger, max(times, 1)))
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
	stop, err := s.debugger.Finish(selected.Call)
	if err == nil && stop.Reason == debug.Stepped && stop.Value.Type != nil {
		s.out.Say("%s returned %s", selected.Function, s.format(stop.Value))
	}
	return s.showStop(stop, err)
}

func (s *session) showStop(stop debug.Stop, err error) error {
	if err != nil {
		return err
	}
	shownBefore := s.cursor.shown
	s.cursor = s.cursorAtStop()
	at, _ := s.selectedFrame()
	s.cursor.shown = keyOf(at)
	switch stop.Reason {
	case debug.Ended:
		s.cursor.shown.function = "" // so that the next stop names its frame
		return s.showEnd(stop.Outcome)
	case debug.Interrupted:
		s.out.Say("Interrupted in %s", report.Place(at.Frame))
	case debug.AtStart:
		s.out.Say("This is the start, in %s", report.Place(at.Frame))
	case debug.AtPoint:
		s.showPoint(stop, at)
	default:
		if s.cursor.shown != shownBefore {
			s.out.Say("%s", report.Place(at.Frame))
		}
	}
	s.showLine(at.Frame)
	return nil
}

func (s *session) showPoint(stop debug.Stop, at debug.Frame) {
	if stop.Event == nil {
		s.out.Say("Breakpoint %d, %s", stop.Point.ID, report.Place(at.Frame))
		return
	}
	s.examiner().showEvent(stop)
	s.out.Say("%s", report.Place(at.Frame))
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
	default:
		s.finishLine(outcome.Value)
	}
	return nil
}
