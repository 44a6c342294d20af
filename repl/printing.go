package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/irrun/irrun/internal/debuginfo"
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/internal/shape"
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

// A table is rows of cells, to be shown in columns.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

func (s *session) showTable(indent string, rows table) {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")) // a Builder cannot fail
	}
	_ = columns.Flush()
	for line := range strings.Lines(text.String()) {
		s.out.Say("%s%s", indent, strings.TrimRight(line, " \n"))
	}
}

func (x *examiner) row(name string, o operand) []string {
	return []string{name, shortened(o.Shape.Name), x.brief(o)}
}

func shortened(typeName string) string {
	const widest = 36
	if letters := []rune(typeName); len(letters) > widest {
		return string(letters[:widest-3]) + "..."
	}
	return typeName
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

// target returns where an operand points, or else where it lies.
func (x *examiner) target(name string, o operand) (p memory.Pointer, isPointer bool, err error) {
	holding, holds, err := x.holding(name, o)
	switch {
	case o.isBlock || !holds && o.hasPlace && err == nil:
		return o.place, false, nil
	case err != nil:
		return 0, false, err
	case !holds:
		return 0, false, fmt.Errorf("%s is not a pointer, and is not in memory", name)
	case holding.First == 0:
		return 0, false, fmt.Errorf("%s is null, so it points at nothing", name)
	}
	return holding.First, true, nil
}

// splitCount takes a number off the end of an argument.
func splitCount(argument string) (text string, n uint64, hasCount bool) {
	if space := strings.LastIndexAny(argument, " \t"); space >= 0 {
		if n, err := strconv.ParseUint(argument[space+1:], 0, 64); err == nil {
			return strings.TrimSpace(argument[:space]), n, true
		}
	}
	return argument, 0, false
}

func (x *examiner) showBytes(argument string) error {
	const usual, most = 256, 1 << 16
	text, wanted, hasCount := splitCount(argument)
	if wanted > most {
		return errors.New("that is more bytes than can be shown at once")
	}
	o, err := x.find(text)
	if err != nil {
		return err
	}
	p, isPointer, err := x.target(text, o)
	if err != nil {
		return err
	}
	if _, err := x.read(placed(shape.OfIR(ir.I8, x.layout), p)); err != nil {
		return unreadable(text, err)
	}
	bytes := x.space.Rest(p)
	if !hasCount {
		if wanted = usual; !isPointer && !o.isBlock && o.Size() > 0 && !o.Shape.IsOpenEnded() {
			bytes = bytes[:min(o.Size(), uint64(len(bytes)))]
		}
	}
	object, _ := x.space.Find(p)
	x.out.Say("%s, %s at %#x", x.nameOf(object), count(object.Size, "byte"), object.First.Address())
	x.dump(uint64(p-object.First), bytes[:min(wanted, uint64(len(bytes)))])
	if left := uint64(len(bytes)); hasCount && wanted > left {
		x.out.Say("  The object ends there.")
	} else if !hasCount && wanted < left {
		x.out.Say("  ... and %d more, which :x %s %d shows", left-wanted, text, min(left, most))
	}
	return nil
}

func (x *examiner) dump(offset uint64, bytes []byte) {
	const across = 16
	width := len(strconv.FormatUint(offset+uint64(len(bytes)), 10))
	for row := range slices.Chunk(bytes, across) {
		letters := slices.Clone(row)
		for i, c := range letters {
			if c < ' ' || c > '~' {
				letters[i] = '.'
			}
		}
		half := min(len(row), across/2)
		x.out.Say("  +%-*d  %-48s  |%s|", width, offset, fmt.Sprintf("% x  % x", row[:half], row[half:]), letters)
		offset += across
	}
}
