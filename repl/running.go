package repl

import (
	"errors"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/report"
)

// A move is a way to run on, or back.
type move func(*debug.Debugger) (debug.Stop, error)

// stepping returns a command that makes a move, as often as its argument says.
func stepping(once move, showsIR bool) func(*session, string) error {
	return func(s *session, argument string) error {
		times, err := countIn(argument, 1)
		if err != nil {
			return err
		}
		var stop debug.Stop
		for i := 0; i < max(times, 1) && err == nil && stop.Reason == debug.Stepped; i++ {
			stop, err = once(s.debugger)
		}
		if err = s.showStop(stop, err); err == nil && showsIR {
			s.showInstruction()
		}
		return err
	}
}

// start is :run that stops at main's first line.
func (s *session) start(argument string) error {
	if err := s.startMain(argument); err != nil {
		return err
	}
	point := s.points.Break("main", debug.InFunction("main"))
	stop, err := s.debugger.Continue()
	if s.points.Withdraw(point); stop.Point == point {
		stop.Reason = debug.Stepped
	}
	return s.showStop(stop, err)
}

func (s *session) finish(string) error {
	selected, ok := s.selectedFrame()
	if !ok {
		return errNoCalls
	}
	stop, err := s.debugger.Finish(selected.call)
	if err == nil && stop.Reason == debug.Stepped && stop.Value.Type != nil {
		s.out.Say("%s returned %s", selected.Function, s.format(stop.Value))
	}
	return s.showStop(stop, err)
}

// showInstruction adds the IR to a stop that has shown a line of source.
func (s *session) showInstruction() {
	if at, ok := s.frameNumbered(0); ok && at.IR.Source != nil && at.File != at.IR.Source.Name {
		s.out.Say("   IR | %s", report.Instruction(at.IR))
	}
}

func (s *session) showStop(stop debug.Stop, err error) error {
	if err != nil {
		return err
	}
	before := s.cursor
	s.cursor = s.cursorAtStop()
	at, _ := s.selectedFrame()
	s.cursor.shownFrame, s.cursor.shownFunction = at.call.Frame, at.Function
	switch stop.Reason {
	case debug.Ended:
		s.cursor.shownFunction = ""
		return s.showEnd(stop.Outcome)
	case debug.Interrupted:
		s.out.Say("Interrupted in %s", report.Place(at.Frame))
	case debug.AtStart:
		s.out.Say("This is the start, in %s", report.Place(at.Frame))
	case debug.AtPoint:
		s.showPoint(stop, at)
	default:
		if before.shownFrame != at.call.Frame || before.shownFunction != at.Function {
			s.out.Say("%s", report.Place(at.Frame))
		}
	}
	s.showLine(at.Frame)
	return nil
}

func (s *session) showPoint(stop debug.Stop, at frame) {
	if stop.Event == nil {
		s.out.Say("Breakpoint %d, %s", stop.Point.ID, report.Place(at.Frame))
		return
	}
	s.showEvent(stop)
	s.out.Say("%s", report.Place(at.Frame))
}

func (s *session) showEnd(outcome inspect.Outcome) error {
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
