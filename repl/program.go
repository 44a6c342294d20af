package repl

import (
	"errors"
	"fmt"
	"slices"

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
		if loaded.module, err = ir.Parse(inspector.InputName, nil); err != nil {
			return err
		}
	}
	options := s.options.Machine
	options.Stdin, options.Entry = s.console, ""
	options.Stdout, options.Stderr = s.screen.ProgramOutput(s.options.Out), s.screen.ProgramOutput(s.options.Err)
	fresh, err := debug.New(inspector.Subject{Module: loaded.module, PlainPointers: s.options.PlainPointers}, options, &s.points)
	if err != nil {
		return err
	}
	if s.debugger != nil {
		err = s.debugger.Close()
	}
	s.debugger, s.program, s.cursor = fresh, loaded, cursor{}
	s.current.Store(fresh)
	clear(s.watches)
	s.typed.bindings, s.typed.instructions = named[inspector.Value]{}, nil
	s.defineAgain()
	return err
}

// defineAgain drops a definition that no longer holds, as when a type has changed, since it would fail every run.
func (s *session) defineAgain() {
	before := s.typed.definitions
	s.typed.definitions = named[string]{}
	for _, name := range before.names {
		entry := before.values[name]
		if err := s.debugger.Define(s.unitOf("", entry, entry, name)); err != nil {
			s.show(err)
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
		machine.Allocator, machine.Collect = nil, heapName == "gc"
	case "arena":
		machine.Allocator, machine.Collect = new(heap.Arena), false
	default:
		return fmt.Errorf("there is no heap %q; the choices are freelist, arena and gc", heapName)
	}
	if err := s.restart(s.program); err != nil {
		return err
	}
	s.out.Say("Memory is empty, and the heap is %s.", s.debugger.Summary(false).Heap.Allocator)
	return nil
}

// startMain keeps the arguments of the last run, unless it is given others.
func (s *session) startMain(argument string) error {
	loaded := s.program
	if argument != "" {
		var err error
		if loaded.args, err = shlex.Split(argument); err != nil {
			return err
		}
	}
	global, _, _ := s.debugger.Global("main")
	if main, ok := global.(*ir.Function); !ok || main.IsDeclaration() {
		return errors.New("there is no @main to run; :load a program, or define one")
	}
	if err := s.restart(loaded); err != nil {
		return err
	}
	name := append(slices.Clone(loaded.paths), "program")[0]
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
	if s.points.Withdraw(point); stop.Point == point {
		stop.Reason = debug.Stepped
	}
	return s.showStop(stop, err)
}
