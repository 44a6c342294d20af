package repl

import (
	"errors"
	"fmt"
	"maps"

	"github.com/google/shlex"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/ir"
)

// A program is what has been loaded. The zero value is nothing.
type program struct {
	paths  []string
	module *ir.Module
	types  map[string]string // the text of each named type
	args   []string          // of the last :run
}

// restart gives the session a fresh machine, with a program and the definitions that have been typed.
func (s *session) restart(loaded program) (err error) {
	if loaded.module == nil {
		loaded.module, err = ir.Parse(inspector.InputName, nil)
		if err != nil {
			return err
		}
	}
	fresh, err := s.newDebugger(loaded.module)
	if err != nil {
		return err
	}
	if s.debugger != nil {
		err = s.debugger.Close() // a failure is reported, but does not stop the restart
	}
	s.debugger = fresh
	s.current.Store(fresh)
	s.program = loaded
	s.cursor = cursor{}
	clear(s.watches)
	s.typed.bindings = named[inspector.Value]{}
	s.typed.instructions = nil
	s.defineAgain()
	return err
}

func (s *session) newDebugger(module *ir.Module) (*debug.Debugger, error) {
	options := s.options.Machine
	options.Entry = ""
	options.Checks = maps.Clone(options.Checks)
	delete(options.Checks, invalidIR)
	options.Stdin = s.console
	options.Stdout = s.screen.ProgramOutput(s.options.Out)
	options.Stderr = s.screen.ProgramOutput(s.options.Err)
	options.OnWarning = s.err.Warning
	return debug.New(inspector.Subject{Module: module}, options, &s.points)
}

// defineAgain gives the typed definitions to a fresh machine. It drops one that
// no longer holds, as when a type has changed, since that would fail every run.
func (s *session) defineAgain() {
	before := s.typed.definitions
	s.typed.definitions = named[string]{}
	for name, entry := range before.all {
		if err := s.debugger.Define(s.definitionUnit(name, entry)); err != nil {
			s.showError(err)
			s.err.Say("%s no longer holds, and is dropped.", name)
		} else {
			s.typed.definitions.set(name, entry)
		}
	}
}

func (s *session) interrupt() {
	if current := s.current.Load(); current != nil {
		current.Interrupt()
	}
}

func (s *session) reset(heapName string) error {
	machine := &s.options.Machine
	switch heapName {
	case "":
	case "freelist", "gc":
		machine.Allocator = nil
		machine.Collect = heapName == "gc"
	case "arena":
		machine.Allocator = new(heap.Arena)
		machine.Collect = false
	default:
		return fmt.Errorf("there is no heap %q; the choices are freelist, arena and gc", heapName)
	}
	if err := s.restart(s.program); err != nil {
		return err
	}
	s.out.Say("Memory is empty, and the heap is %s.", s.allocatorName())
	return nil
}

// startMain keeps the arguments of the last run, unless it is given others.
func (s *session) startMain(argument string) error {
	loaded := s.program
	if argument != "" {
		args, err := shlex.Split(argument)
		if err != nil {
			return err
		}
		loaded.args = args
	}
	global, _, _ := s.debugger.Global("main")
	if main, ok := global.(*ir.Function); !ok || main.IsDeclaration() {
		return errors.New("there is no @main to run; :load a program, or define one")
	}
	if err := s.restart(loaded); err != nil {
		return err
	}
	name := "program"
	if len(loaded.paths) > 0 {
		name = loaded.paths[0]
	}
	return s.debugger.Start(append([]string{name}, loaded.args...))
}

func (s *session) runMain(argument string) error {
	if err := s.startMain(argument); err != nil {
		return err
	}
	return s.showStop(s.debugger.Continue())
}

// start is :run that stops at main's first line.
func (s *session) start(argument string) error {
	if err := s.startMain(argument); err != nil {
		return err
	}
	point := s.points.Break("main", debug.InFunction("main"))
	stop, err := s.debugger.Continue()
	s.points.Withdraw(point)
	if stop.Point == point {
		stop.Reason = debug.Stepped
	}
	return s.showStop(stop, err)
}
