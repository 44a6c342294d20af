package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// typedIR is what has been typed. Each entry becomes a module of its own, which names the rest.
type typedIR struct {
	types       named[string] // the text of each
	definitions named[string]
	asides      named[string] // attributes and metadata, which only :save needs

	bindings     named[inspector.Value]
	instructions []string // that have run to their end
	pending      string   // the one that is running
}

// named keeps things in the order in which their names were first given.
type named[T any] struct {
	names  []string
	values map[string]T
}

func (n *named[T]) set(name string, value T) {
	if n.values == nil {
		n.values = map[string]T{}
	}
	if _, known := n.values[name]; !known {
		n.names = append(n.names, name)
	}
	n.values[name] = value
}

// all yields each name with its value, in order.
func (n *named[T]) all(yield func(string, T) bool) {
	for _, name := range n.names {
		if !yield(name, n.values[name]) {
			return
		}
	}
}

func (s *session) enterIR(entry string) error {
	p := patterns()
	switch found := p.typeDefinition.FindStringSubmatch(entry); {
	case isBlank(entry):
		return nil
	case p.definition.MatchString(entry):
		return s.define(entry)
	case found != nil:
		if _, err := s.unitOf("", entry, entry, found[1]).Parse(); err != nil {
			return err
		}
		s.typed.types.set(found[1], entry)
		return nil
	case p.aside.MatchString(entry):
		s.typed.asides.set(p.aside.FindStringSubmatch(entry)[1], entry)
		return nil
	}
	return s.evaluate(entry)
}

func (s *session) define(entry string) error {
	name := firstGlobal(entry)
	unit := s.unitOf("", entry, entry, name)
	module, err := unit.Parse()
	if err == nil {
		err = s.debugger.Define(unit)
	}
	if err != nil {
		return err
	}
	s.cursor = s.cursorAtStop()
	if _, isKnown := s.typed.definitions.values[name]; !isKnown || !module.Globals()[0].IsDeclaration() {
		s.typed.definitions.set(name, entry)
	}
	return nil
}

// unitOf puts after some code the types and the declarations that it needs, but for the name that it defines.
func (s *session) unitOf(firstLine, typed, code, defined string) inspector.Unit {
	var text strings.Builder
	text.WriteString(firstLine + "\n" + code + "\n")
	seen := map[string]bool{defined: true}
	for pending := []string{text.String()}; len(pending) > 0; pending = pending[1:] {
		for at, token := range tokens(pending[0]) {
			if seen[token] || token == lineFunction {
				continue
			}
			if definition, isType := s.typeNamed(token); isType {
				text.WriteString(definition + "\n")
				pending = append(pending, definition)
			} else if token[0] == '@' && !strings.HasPrefix(token, "@llvm.") {
				text.WriteString(s.declarationOf(token, pending[0][at+len(token):]) + "\n")
			}
			seen[token] = true
		}
	}
	return inspector.Unit{Typed: typed, Text: text.String()}
}

func (s *session) typeNamed(name string) (string, bool) {
	if definition, ok := s.typed.types.values[name]; ok {
		return definition, true
	}
	definition, ok := s.program.types[name]
	return definition, ok
}

// declarationOf need only tell a function from a variable, since a call has its own types.
func (s *session) declarationOf(name, following string) string {
	if strings.HasPrefix(strings.TrimSpace(following), "(") || s.debugger.IsLibraryFunction(bare(name)) {
		return "declare void " + name + "()"
	}
	return name + " = external global i8"
}

const lineFunction = `@"` + inspector.LineName + `"`

// The instructions that make sense only among blocks.
var needBlocks = []string{"br", "ret", "switch", "indirectbr", "invoke", "callbr", "resume", "unreachable", "phi", "landingpad"}

// splitResult returns the name that an instruction binds, if any, and the instruction with that blanked out.
func splitResult(entry string) (name, rest string) {
	found := patterns().result.FindStringSubmatch(entry)
	if found == nil {
		return "", entry
	}
	return found[1], strings.Repeat(" ", len(found[0])) + entry[len(found[0]):]
}

// evaluate wraps an instruction in a function whose parameters are the names that it uses.
func (s *session) evaluate(entry string) error {
	name, instruction := splitResult(entry)
	if words := strings.Fields(instruction); len(words) > 0 && (slices.Contains(needBlocks, words[0]) || strings.HasSuffix(words[0], ":")) {
		return fmt.Errorf("%s needs blocks, which the top level does not have; define a function, and call it", words[0])
	}
	var params []string
	var args []uint64
	isPassed := map[string]bool{}
	for _, token := range tokens(instruction) {
		if value, isBound := s.typed.bindings.values[token]; isBound && !isPassed[token] {
			isPassed[token] = true
			params, args = append(params, value.Type.String()+" "+token), append(args, value.Words...)
		}
	}
	head := fmt.Sprintf(`define void %s(%s) "%s"="%s" { "(line)":`,
		lineFunction, strings.Join(params, ", "), compile.LineAttribute, strings.ReplaceAll(name, `"`, ""))
	unit := s.unitOf(head, entry, instruction+"\nret void }", "")
	if err := s.checkLine(unit, name); err != nil {
		return err
	}
	s.typed.pending = entry
	return s.showStop(s.debugger.Evaluate(unit, args))
}

func (s *session) checkLine(unit inspector.Unit, name string) error {
	module, err := unit.Parse()
	if err != nil {
		return err
	}
	blocks := module.Global(inspector.LineName).(*ir.Function).Blocks()
	switch code := blocks[0].Instructions(); {
	case len(blocks) != 1 || len(code) != 2 || isTyped(code[1], unit):
		return errors.New("the top level takes one instruction to a line")
	case name != "" && code[0].Type() == ir.Void:
		return fmt.Errorf("this instruction gives no value for %s to name", name)
	}
	return nil
}

// isTyped tells an instruction of the user's from those that wrap it.
func isTyped(in *ir.Instruction, unit inspector.Unit) bool {
	const firstLine = 2
	return int(in.Pos().Line) <= firstLine+strings.Count(unit.Typed, "\n")
}

// finishLine shows and binds the result of the instruction that was typed last.
func (s *session) finishLine(value inspector.Value) {
	name, _ := splitResult(s.typed.pending)
	if s.typed.pending != "" { // it is not, when a line is finished again after going back
		s.typed.instructions, s.typed.pending = append(s.typed.instructions, s.typed.pending), ""
	}
	switch {
	case value.Type == nil:
	case name == "":
		s.out.Say("%s", s.format(value))
	default:
		s.out.Say("%s = %s", name, s.format(value))
		s.bind(name, value)
	}
}

func (s *session) bind(name string, value inspector.Value) {
	s.typed.bindings.set(name, value)
	held := make([]memory.Pointer, len(value.Words))
	for i, word := range value.Words {
		held[i] = memory.Pointer(word)
	}
	s.debugger.Hold(name, held)
}
