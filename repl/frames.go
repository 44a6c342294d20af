package repl

import (
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/vm"
)

// A cursor is what the user is looking at.
type cursor struct {
	thread  int             // it may have ended, and then there are no frames
	context inspector.Fiber // a suspended one, whose frames take the place of the thread's; or 0
	// outlived is the thread whose end has just stopped a move, for :back to go into; or nil.
	outlived *int
	selected int      // the number of a frame
	shown    frameKey // the frame that was named last, which a stop within it need not name again
	listed   *listing // what :list goes on from
}

// A frameKey tells a frame from the others, whichever line it is at.
type frameKey struct {
	fiber    inspector.Fiber
	call     uint32
	function string
}

func keyOf(frame debug.Frame) frameKey {
	return frameKey{fiber: frame.Call.Fiber, call: frame.Call.Frame, function: frame.Function}
}

// frames yields the backtrace, innermost first.
func (s *session) frames() iter.Seq2[int, debug.Frame] {
	if s.isThreadGone() {
		return func(func(int, debug.Frame) bool) {}
	}
	return debug.Backtrace(s.view())
}

func (s *session) frameNumbered(wanted int) (debug.Frame, bool) {
	for number, each := range s.frames() {
		if number == wanted {
			return each, true
		}
	}
	return debug.Frame{}, false
}

// selectedFrame returns false at the top level, with no call in progress.
func (s *session) selectedFrame() (debug.Frame, bool) { return s.frameNumbered(s.cursor.selected) }

func (s *session) hasCalls() bool {
	_, ok := s.frameNumbered(0)
	return ok
}

// leadingFrame returns the innermost frame that is the program's own, or else the innermost, and its number.
func leadingFrame(frames iter.Seq2[int, debug.Frame]) (_ int, innermost debug.Frame) {
	const farthest = 200
	for number, each := range frames {
		if !each.Library {
			return number, each
		}
		if number == 0 {
			innermost = each
		}
		if number == farthest {
			break
		}
	}
	return 0, innermost
}

// lookAt moves the cursor to the leading frame of a thread, or of a context if that is not 0.
func (s *session) lookAt(thread int, context inspector.Fiber) (at debug.Frame) {
	s.cursor = cursor{thread: thread, context: context}
	s.cursor.selected, at = leadingFrame(s.frames())
	s.cursor.shown = keyOf(at)
	return at
}

// lookAgain is for when the calls of a typed line may have been dropped, and threads with them.
func (s *session) lookAgain() {
	s.lookAt(s.liveOrRunning(s.cursor.thread), 0)
	s.cursor.shown = frameKey{}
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
	if err != nil {
		return err
	}
	if !s.hasCalls() {
		return errNoCalls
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

// selectFrame fails with a message of the caller's if there is no frame of that number.
func (s *session) selectFrame(number int, ifMissing string) error {
	if !s.hasCalls() {
		return errNoCalls
	}
	chosen, ok := s.frameNumbered(number)
	if !ok {
		return errors.New(ifMissing)
	}
	s.cursor = cursor{thread: s.cursor.thread, context: s.cursor.context, selected: number, shown: keyOf(chosen)}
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

func (s *session) goToFrame(argument string) error {
	n, err := countIn(argument, s.cursor.selected)
	if err != nil {
		return err
	}
	return s.selectFrame(n, fmt.Sprintf("there is no frame #%d", n))
}
