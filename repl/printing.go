package repl

import (
	"fmt"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/expression"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

func (x *examiner) print(text string) error { return x.printWith(x.values.Formatter(usualParts), text) }

func (x *examiner) printRaw(text string) error {
	formatter := x.values.Formatter(usualParts)
	formatter.IsRaw = true
	return x.printWith(formatter, text)
}

func (x *examiner) printWith(formatter shape.Formatter, text string) error {
	o, err := x.values.Evaluate(text)
	if err != nil {
		return err
	}
	value, err := x.values.FormatWith(formatter, o)
	if err != nil {
		return expression.Unreadable(text, err)
	}
	if o.IsGuess {
		value += "   ; the type is a guess from the bytes"
	}
	x.out.Say("%s = (%s) %s", text, o.Shape.Name, value)
	return nil
}

func (x *examiner) showLocals(string) error {
	var locals []expression.Local
	switch at, _ := x.selectedFrame(); {
	case at.IsInFunction():
		locals = x.values.Locals()
	case at.Library:
		const advice = ":up selects its caller"
		return fmt.Errorf("%s is in irrun's library, and has no variables to show; %s", at.Function, advice)
	default:
		for name, value := range x.typed.bindings.all {
			locals = append(locals, expression.Local{Name: name, Operand: x.values.OfValue(value)})
		}
	}
	var rows table
	for _, local := range locals {
		rows.add(x.localRow(local)...)
	}
	x.showTable("", rows)
	if len(rows) == 0 {
		x.out.Say("Nothing has a name here yet.")
	}
	return nil
}

func (x *examiner) localRow(local expression.Local) []string {
	name := local.Name
	switch {
	case local.IsHidden:
		name += " (hidden)"
	case local.IsStatic:
		name += " (static)"
	}
	typeName := shortened(local.Operand.Shape.Name)
	if local.Err != nil {
		return []string{name, typeName, inPlaceOfValue(local.Err)}
	}
	return []string{name, typeName, x.brief(local.Operand)}
}

// format prints an IR value with its type. It uses the IR's notation, unless the value is so large that it must be cut.
func (s *session) format(value inspector.Value) string {
	const mostMembers = 200
	if countMembers(value.Type, mostMembers) > mostMembers {
		x := s.examiner()
		return value.Type.String() + " " + x.brief(x.values.OfValue(value))
	}
	describe := func(p memory.Pointer) string { return debug.DescribePointer(s.debugger.View, p) }
	return value.Type.String() + " " + s.debugger.Format(value, describe)
}

// countMembers counts the members of a struct or an array, however nested. It stops once the count is past a limit.
func countMembers(t *ir.Type, limit int) (count int) {
	if !t.IsAggregate() {
		return 0
	}
	for i := uint64(0); i < t.Len() && count <= limit; i++ {
		count++
		count += countMembers(t.Member(i), limit-count)
	}
	return count
}
