package repl

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/vm"
)

// A frame is a line of a backtrace. Several share a call if the compiler has inlined them.
type frame struct {
	vm.Frame
	call inspector.Call
	nth  int // among the call's frames, innermost first
}

// A cursor is what the user is looking at.
type cursor struct {
	selected int // the number of a frame
	// shown is the frame that the last stop was in, which a step within it need not name again.
	shownFrame    uint32
	shownFunction string
	listed        *listing // what :list goes on from
}

// frames yields the backtrace, innermost first.
func (s *session) frames() iter.Seq2[int, frame] {
	return func(yield func(int, frame) bool) {
		number := 0
		for call := range s.debugger.Calls() {
			for nth, each := range s.debugger.FramesOfCall(call) {
				if !yield(number, frame{each, call, nth}) {
					return
				}
				number++
			}
		}
	}
}

func (s *session) frameNumbered(wanted int) (frame, bool) {
	for number, each := range s.frames() {
		if number == wanted {
			return each, true
		}
	}
	return frame{}, false
}

// selectedFrame returns false at the top level, with no call in progress.
func (s *session) selectedFrame() (frame, bool) { return s.frameNumbered(s.cursor.selected) }

// cursorAtStop selects the innermost frame that is the program's own.
func (s *session) cursorAtStop() cursor {
	const farthest = 200
	for number, each := range s.frames() {
		if !each.Library {
			return cursor{selected: number}
		} else if number == farthest {
			break
		}
	}
	return cursor{}
}

var errNoCalls = errors.New("no call is in progress")

// countIn reads a command's argument, which may be left out.
func countIn(argument string, otherwise int) (int, error) {
	if argument == "" {
		return otherwise, nil
	}
	n, err := strconv.Atoi(argument)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%q is not a count", argument)
	}
	return n, nil
}

func (s *session) backtrace(argument string) error {
	const usual = 40
	most, err := countIn(argument, usual)
	if _, isCalling := s.frameNumbered(0); err != nil || !isCalling {
		return cmp.Or(err, errNoCalls)
	}
	for number, each := range s.frames() {
		if number == most {
			s.out.Say("  ... and more; :bt %d shows more of them", max(10*most, usual))
			break
		}
		mark := " "
		if number == s.cursor.selected {
			mark = ">"
		}
		s.out.Say("%s #%d %s", mark, number, report.Place(each.Frame))
	}
	return nil
}

func (s *session) selectFrame(number int, otherwise string) error {
	if _, isCalling := s.frameNumbered(0); !isCalling {
		return errNoCalls
	}
	chosen, ok := s.frameNumbered(number)
	if !ok {
		return errors.New(otherwise)
	}
	s.cursor = cursor{selected: number, shownFrame: chosen.call.Frame, shownFunction: chosen.Function}
	s.out.Say("#%d %s", number, report.Place(chosen.Frame))
	s.showLine(chosen.Frame)
	return nil
}

func (s *session) showLine(at vm.Frame) {
	if at.File != "" {
		s.out.Line(at)
	}
}

func (s *session) up(argument string) error {
	n, err := countIn(argument, 1)
	if err != nil {
		return err
	}
	return s.selectFrame(s.cursor.selected+n, "there is no frame that far out")
}

func (s *session) down(argument string) error {
	n, err := countIn(argument, 1)
	if err != nil {
		return err
	}
	return s.selectFrame(s.cursor.selected-n, "there is no frame that far in")
}

func (s *session) chooseFrame(argument string) error {
	n, err := countIn(argument, s.cursor.selected)
	if err != nil {
		return err
	}
	return s.selectFrame(n, fmt.Sprintf("there is no frame #%d", n))
}
