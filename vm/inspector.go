package vm

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/compile"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/host"
	"github.com/irrun/irrun/vm/internal/libc"
	"github.com/irrun/irrun/vm/internal/link"
	"github.com/irrun/irrun/vm/internal/machine"
)

// An inspector is a machine that can be paused, looked into, added to, and run again
// from the start. Package internal/debug says what each of its methods does.
type inspector struct {
	*run
	subject  inspect.Subject
	tape     *host.Tape
	task     *task
	hasBegun bool // the start-up code has run

	mutex  sync.Mutex // for what Interrupt and Cancel reach from another goroutine
	cancel context.CancelCauseFunc
}

// A task is main or a typed line, in a coroutine, since it may pause inside a call from the library.
type task struct {
	resume   func() (struct{}, bool)
	abandon  func()
	mustStop func() bool
	outcome  inspect.Outcome
}

// Inspect serves irrun's own REPL and traces. It is no part of the API: no other module can call it.
func Inspect(subject inspect.Subject, options Options) (*inspector, error) { //nolint:revive // unexported on purpose
	options.nameProgram()
	name := options.chooseAllocator()
	s := &inspector{run: &run{options: options, allocatorName: name}, subject: subject, tape: host.NewTape(options.newHost())}
	return s, s.open()
}

func (s *inspector) open() error {
	image, err := link.New(s.subject.Module, s.subject.PlainPointers)
	if err != nil {
		return err
	}
	fresh, err := newRun(machine.NewProgram(image, compile.Stepped), s.options, s.allocatorName, s.tape.Host())
	if err != nil {
		return err
	}
	fresh.shown = showTyped
	fresh.Watch(context.Background())
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.run, s.hasBegun = fresh, false
	return nil
}

func (s *inspector) close() (err error) {
	s.tape.Rewind(func() {
		s.Abandon()
		err = s.run.Close()
	})
	return err
}

func (s *inspector) Close() error {
	defer s.tape.Release()
	return s.close()
}

func (s *inspector) Rewind() error   { return errors.Join(s.close(), s.open()) }
func (s *inspector) CanRewind() bool { return s.tape.IsWhole() }
func (s *inspector) ForgetPast()     { s.tape.Cut() }

// parseUnit puts what was typed into the source's name, where each position can find it.
func parseUnit(unit inspect.Unit) (*ir.Module, error) {
	module, err := ir.Parse(inspect.InputName+"\x00"+unit.Typed, []byte(unit.Text))
	if err == nil {
		err = ir.Verify(module)
	}
	return module, showTypedIn(err)
}

// showTyped moves a position in a unit to the text that was typed.
func showTyped(pos ir.Pos) ir.Pos {
	if pos.Source == nil {
		return pos
	}
	name, typed, isUnit := strings.Cut(pos.Source.Name, "\x00")
	if !isUnit {
		return pos
	}
	lines := strings.Split(typed, "\n")
	if pos.Source, pos.Line = (&ir.Source{Name: name, Text: typed}), pos.Line-1; pos.Line < 1 || int(pos.Line) > len(lines) {
		pos.Line, pos.Column = int32(len(lines)), int32(len(lines[len(lines)-1])+1)
	}
	return pos
}

func showTypedIn(err error) error {
	list, _ := errors.AsType[ir.ErrorList](err)
	for _, mistake := range list {
		mistake.Message = strings.ReplaceAll(mistake.Message, ` in @"`+inspect.LineName+`"`, "")
		mistake.Pos = showTyped(mistake.Pos)
		mistake.Notes = slices.DeleteFunc(mistake.Notes, func(note ir.Note) bool { return showTyped(note.Pos).Line != note.Pos.Line-1 })
		for i := range mistake.Notes {
			mistake.Notes[i].Pos = showTyped(mistake.Notes[i].Pos)
		}
	}
	return err
}

func (*inspector) Check(unit inspect.Unit) (*ir.Module, error) { return parseUnit(unit) }

func (s *inspector) Define(unit inspect.Unit) error {
	module, err := parseUnit(unit)
	if err != nil {
		return err
	}
	clear(s.locals)
	if end := catch(func() { err = s.Extend(module, func(site machine.Site) any { return s.framesAt(site) }) }); end != nil {
		return s.explainEnd(end)
	}
	return showTypedIn(err)
}

func (s *inspector) Hold(pointers []memory.Pointer) { *typedValues.Of(s.Process) = pointers }

// heldPointers are those that the REPL has given names to.
type heldPointers []memory.Pointer

var typedValues = guest.NewState[heldPointers](nil)

func (h *heldPointers) HeldPointers(visit func(guest.Pointer)) {
	for _, p := range *h {
		visit(p)
	}
}

func (s *inspector) StartMain(args []string) error {
	s.options.Args = args
	s.options.nameProgram()
	entry, err := (&Program{s.Program}).findEntry(s.options)
	if err == nil {
		s.hasBegun = true
		s.start(func(*inspect.Outcome) { s.runFrom(entry) })
	}
	return err
}

func (s *inspector) StartLine(args []uint64) {
	s.start(func(outcome *inspect.Outcome) { s.runLine(args, outcome) })
}

// RunLine does not count in the clock, nor stop at traps.
func (s *inspector) RunLine(args []uint64) (outcome inspect.Outcome) {
	before, position := s.Stepping, s.Position()
	s.Alarm, s.Hook = ^uint64(0), func() {}
	s.watched(func() { outcome = s.attempt(func(outcome *inspect.Outcome) { s.runLine(args, outcome) }) })
	s.Unwind(position)
	s.Stepping = before
	return outcome
}

// runLine calls the function that stands for a typed line, and takes the value of its first instruction.
func (s *inspector) runLine(args []uint64, outcome *inspect.Outcome) {
	if !s.hasBegun {
		s.hasBegun = true
		libc.Start(s.Process, s.startUp())
	}
	symbol, _ := (&Program{s.Program}).definedFunction(inspect.LineName)
	function, position := symbol.Global.(*ir.Function), s.Position()
	typed, line := function.Blocks()[0].Instructions()[0], s.CallOf(symbol.Pointer)
	s.Invoke(symbol.Pointer, s.Program.Body(function).Signature, args)
	s.HandDown(s.Frame(position)+1, s.Frame(position))
	if words, ok := s.ValueIn(line, typed); ok && typed.Type() != ir.Void {
		outcome.Value = inspect.Value{Type: typed.Type(), Words: words}
	}
}

func (s *inspector) attempt(work func(*inspect.Outcome)) (outcome inspect.Outcome) {
	end := s.flushAfter(catch(func() { work(&outcome) }))
	if end != nil && end != (abandoned{}) {
		outcome.Err = s.explainEnd(end)
		outcome.HasExited, outcome.Status = outcome.Err == nil, s.result.ExitStatus
		if violation, ok := end.(*memory.Violation); ok && violation.Object != nil {
			if outcome.Culprit = violation.Object.First; violation.Object.State != memory.Live {
				outcome.Corpse = outcome.Culprit
			}
		}
	}
	return outcome
}

// abandoned is the panic that ends a paused task.
type abandoned struct{}

func (s *inspector) start(work func(*inspect.Outcome)) {
	t := &task{}
	t.resume, t.abandon = iter.Pull(func(pause func(struct{}) bool) {
		s.Hook = func() {
			if t.mustStop() && !pause(struct{}{}) {
				panic(abandoned{})
			}
		}
		t.outcome = s.attempt(work)
	})
	s.task = t
}

func (s *inspector) IsRunning() bool { return s.task != nil }

func (s *inspector) Resume(mustStop func() bool) (outcome inspect.Outcome, hasEnded bool) {
	t := s.task
	t.mustStop = mustStop
	s.watched(func() {
		if _, isPaused := t.resume(); !isPaused {
			s.task, hasEnded = nil, true
			s.Clock++ // so that the end is a moment of its own
		}
	})
	return t.outcome, hasEnded
}

func (s *inspector) Abandon() {
	if s.task != nil {
		s.task.abandon()
		s.task = nil
		s.Clock++
	}
	s.Unwind(machine.Position{})
}

// watched runs the machine under a context that Cancel can end.
func (s *inspector) watched(work func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	stop := s.Watch(ctx)
	s.mutex.Lock()
	s.cancel = cancel
	s.mutex.Unlock()
	work()
	stop()
	s.Watch(context.Background())
}

func (s *inspector) Interrupt() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.run.Interrupt()
}

func (s *inspector) Cancel(cause error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.cancel != nil {
		s.cancel(cause)
	}
}

func (s *inspector) Time() uint64         { return s.Clock }
func (s *inspector) SetAlarm(time uint64) { s.Alarm = time }
func (s *inspector) Flush()               { catch(s.Process.Flush) }
func (s *inspector) Collect() (ran bool) {
	s.ForgetFresh()
	catch(func() { ran = s.Memory.Collect() })
	return ran
}
