package vm

import (
	"errors"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/ir"
)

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
	lastLine := int32(strings.Count(typed, "\n") + 1)
	if pos.Source, pos.Line = (&ir.Source{Name: name, Text: typed}), pos.Line-1; pos.Line < 1 || pos.Line > lastLine {
		pos.Line, pos.Column = lastLine, int32(len(typed)-strings.LastIndexByte(typed, '\n'))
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

func (s *inspector) Hold(name string, pointers []memory.Pointer) {
	held := typedValues.Of(s.Process)
	if place, isKnown := held.places[name]; isKnown {
		held.values[place] = pointers
		return
	}
	held.places[name] = len(held.values)
	held.values = append(held.values, pointers)
}

// heldPointers are those that the REPL has given names to, in the order of the names.
type heldPointers struct {
	values [][]memory.Pointer
	places map[string]int
}

var typedValues = guest.NewState(func(*guest.Process) *heldPointers { return &heldPointers{places: map[string]int{}} })

func (h *heldPointers) HeldPointers(visit func(guest.Pointer)) {
	for _, value := range h.values {
		for _, p := range value {
			visit(p)
		}
	}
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
