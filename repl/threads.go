package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/report"
)

// view has the calls and the thread-local variables that are selected.
func (s *session) view() *inspector.View {
	return s.debugger.OfThread(s.debugger.Thread(s.cursor.thread)).OfFiber(s.cursor.context)
}

func (s *session) isThreadGone() bool { return s.debugger.Thread(s.cursor.thread) == nil }

// liveOrRunning returns a thread if that is alive, or else one that is.
func (s *session) liveOrRunning(thread int) int {
	switch running := s.debugger.RunningThread(); {
	case s.debugger.Thread(thread) != nil:
		return thread
	case running.HasEnded:
		return 0
	default:
		return running.Number
	}
}

// ifThreaded puts a thread's name in a phrase, which is empty until the program has started one.
func (s *session) ifThreaded(format string, thread int) string {
	if s.debugger.ThreadsStarted() == 1 {
		return ""
	}
	return fmt.Sprintf(format, sched.NameOf(thread))
}

func (s *session) inThread(thread int) string { return s.ifThreaded(" (%s)", thread) }

func (s *session) listThreads(argument string) error {
	const usual = 40
	most, err := countIn(argument, usual)
	if err != nil {
		return err
	}
	threads, contexts := s.debugger.Threads(), s.debugger.SuspendedContexts()
	var rows table
	for _, thread := range threads[:min(len(threads), most)] {
		isSelected := thread.Number == s.cursor.thread && s.cursor.context == 0
		label := strconv.Itoa(thread.Number)
		if thread.Name != "" {
			label += " " + strconv.Quote(thread.Name)
		}
		rows.add(marked(label, isSelected), placeIn(s.debugger.OfThread(thread)), s.stateOf(thread))
	}
	for _, context := range contexts[:min(len(contexts), most-len(rows))] {
		label := marked(fmt.Sprint("ucontext ", context), context == s.cursor.context)
		rows.add(label, placeIn(s.debugger.OfFiber(context)), "is suspended")
	}
	s.showTable("", rows)
	if all := len(threads) + len(contexts); len(rows) < all {
		s.out.Say("  ... and %d more; :threads %d shows them", all-len(rows), all)
	}
	if ended := s.debugger.ThreadsStarted() - len(threads); ended > 0 {
		s.out.Say("  and %s ended", count(ended, "thread"))
	}
	return nil
}

func marked(label string, isSelected bool) string {
	if isSelected {
		return "> " + label
	}
	return "  " + label
}

func placeIn(view *inspector.View) string {
	_, at := leadingFrame(debug.Backtrace(view))
	if at.Function == "" {
		return "(no calls)"
	}
	return report.Place(at.Frame)
}

// stateOf returns a phrase such as "waits for thread 2 to end; holds the mutex `m`".
func (s *session) stateOf(thread *inspector.Thread) string {
	state := s.debugger.Activity(thread)
	if locks := s.debugger.LocksOf(thread); len(locks) > 0 {
		state += "; holds " + strings.Join(locks, ", ")
	}
	return state
}

func (s *session) selectThread(argument string) error {
	number, err := countIn(argument, s.cursor.thread)
	if err != nil {
		return fmt.Errorf("%q is not the number of a thread; :threads lists them", argument)
	}
	if number >= s.debugger.ThreadsStarted() {
		return fmt.Errorf("there is no thread %d; :threads lists them", number)
	}
	at := s.lookAt(number, 0)
	name := sched.NameOf(number)
	name = strings.ToUpper(name[:1]) + name[1:]
	if s.isThreadGone() {
		s.out.Say("%s has ended; :back goes to its last line.", name)
		return nil
	}
	s.out.Say("%s %s.", name, s.stateOf(s.debugger.Thread(number)))
	s.showSelected(at)
	return nil
}

func (s *session) selectContext(argument string) error {
	number, err := strconv.ParseUint(argument, 10, 32)
	context := inspector.Fiber(number)
	if err != nil || !slices.Contains(s.debugger.SuspendedContexts(), context) {
		return fmt.Errorf("%q is not the number of a suspended context; :threads lists them", argument)
	}
	s.showSelected(s.lookAt(s.liveOrRunning(s.cursor.thread), context))
	return nil
}

func (s *session) showSelected(at debug.Frame) {
	if at.Function != "" {
		s.out.Say("#%d %s", s.cursor.selected, report.Place(at.Frame))
		s.showLine(at.Frame)
	}
}

func (s *session) setSeed(argument string) error {
	if argument != "" {
		seed, err := strconv.ParseUint(argument, 0, 64)
		if err != nil {
			return fmt.Errorf("%q is not a seed, which is a number from 0 up", argument)
		}
		s.options.Machine.Seed = seed
	}
	s.out.Say("The next :run, :start or :reset schedules threads by seed %d.", s.options.Machine.Seed)
	return nil
}
