package vm

import (
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/lib"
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

func init() {
	inspect.Open = func(subject inspect.Subject, options any) (any, error) {
		return newInspector(subject, options.(Options))
	}
}

func newInspector(subject inspect.Subject, options Options) (*inspector, error) {
	options.nameProgram()
	name := options.chooseAllocator()
	s := &inspector{run: &run{options: options, allocatorName: name}, subject: subject, tape: host.NewTape(options.newHost())}
	return s, s.open()
}

func (s *inspector) open() error {
	image, err := link.New(s.subject.Module, lib.Catalog{}, s.subject.PlainPointers)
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

func (s *inspector) StartMain(args []string) error {
	s.options.Args = args
	s.options.nameProgram()
	entry, err := (&Program{s.Program}).findEntry(s.options)
	if err == nil {
		s.hasBegun = true
		s.start(func(*inspect.Outcome) {
			defer s.Process.Host.Listen(func() {})() // stepped code looks for signals by its own clock
			s.runFrom(entry)
		})
	}
	return err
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
