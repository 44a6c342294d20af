package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

func (x *examiner) print(text string) error {
	o, err := x.find(text)
	if err != nil {
		return err
	}
	value, err := x.spell(o, 0)
	switch {
	case err != nil:
		return unreadable(text, err)
	case o.isGuess:
		value += "   ; the type is a guess from the bytes"
	}
	x.out.Say("%s = (%s) %s", text, o.Shape.Name, value)
	return nil
}

func (x *examiner) row(name string, o operand) []string {
	return []string{name, shortened(o.Shape.Name), x.brief(o)}
}

func (x *examiner) showLocals(string) error {
	var rows table
	switch at, isInCode := x.inCode(); {
	case !isInCode && at.Library:
		return fmt.Errorf("%s is in irrun's library, and has no variables to show; :up selects its caller", at.Function)
	case !isInCode:
		for _, name := range x.typed.bindings.names {
			rows.add(x.row(name, x.inRegisters(x.typed.bindings.values[name]))...)
		}
	case hasDebugInfo(at):
		rows = x.variableRows(at)
	default:
		rows = x.valueRows(at)
	}
	if x.showTable("", rows); len(rows) == 0 {
		x.out.Say("Nothing has a name here yet.")
	}
	return nil
}

func hasDebugInfo(at frame) bool {
	_, ok := debuginfo.OfFunction(at.call.Instruction.Block().Function())
	return ok
}

func (x *examiner) variableRows(at frame) (rows table) {
	locals := slices.DeleteFunc(x.locals(), func(local debuginfo.Placed) bool {
		return local.IsAhead || strings.HasPrefix(local.Name, "__") && !at.Library // the compiler's own
	})
	for i, local := range locals {
		name := local.Name
		if slices.ContainsFunc(locals[i+1:], func(inner debuginfo.Placed) bool { return inner.Name == name }) {
			name += " (hidden)"
		}
		if o, err := x.local(local); err == nil {
			rows.add(x.row(name, o)...)
		} else if declared := shape.OfSource(local.Type, x.layout); declared != nil {
			rows.add(name, shortened(declared.Name), "<"+err.Error()+">")
		}
	}
	for global, p := range x.debugger.Globals() {
		if source := sourceOf(global); source.Name != "" && source.Declared.Function != "" && isIn(at, source.Declared) {
			rows.add(x.row(source.Name+" (static)", x.whatIsAt(p))...)
		}
	}
	return rows
}

func (x *examiner) valueRows(at frame) (rows table) {
	hasRun := debuginfo.Passed(at.call.Instruction)
	for value := range valuesOf(at.call) {
		if in, ok := value.(*ir.Instruction); ok && !hasRun(in) {
			continue
		}
		if words, ok := x.debugger.ValueOf(at.call, value); ok {
			rows.add(x.row(ir.Describe(value), x.inRegisters(words))...)
		}
	}
	return rows
}

// format prints an IR value with its type: as the IR would, unless it must be cut short.
func (s *session) format(value inspector.Value) string {
	const mostParts = 200
	x := s.examiner()
	if partsLeft := mostParts; !spendParts(value.Type, &partsLeft) {
		return value.Type.String() + " " + x.brief(x.inRegisters(value))
	}
	return value.Type.String() + " " + s.debugger.Format(value, x.describe)
}

// spendParts reports whether a type's members, however nested, fit in a budget.
func spendParts(t *ir.Type, left *int) bool {
	if t.IsAggregate() {
		for i := range t.Len() {
			if *left--; *left < 0 || !spendParts(t.Member(i), left) {
				return false
			}
		}
	}
	return true
}
