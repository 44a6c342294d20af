package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// typedIR is what has been typed. Each entry is compiled as a module of its own, which declares what it uses.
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
	if isBlank(entry) {
		return nil
	}
	if isDefinition(entry) {
		return s.define(entry)
	}
	if name, ok := definedType(entry); ok {
		return s.defineType(name, entry)
	}
	if name, ok := asideName(entry); ok {
		s.typed.asides.set(name, entry)
		return nil
	}
	return s.evaluate(entry)
}

func (s *session) defineType(name, entry string) error {
	if _, err := s.definitionUnit(name, entry).Parse(); err != nil {
		return err
	}
	s.typed.types.set(name, entry)
	return nil
}

func (s *session) define(entry string) error {
	name := definedName(entry)
	unit := s.definitionUnit(name, entry)
	module, err := unit.Parse()
	if err != nil {
		return err
	}
	if s.options.Machine.Checks[invalidIR] == vm.Warn {
		s.warnOfMended(name, unit)
	}
	if err := s.debugger.Define(unit); err != nil {
		return err
	}
	s.lookAgain()
	_, isKnown := s.typed.definitions.values[name]
	if isRedeclaration := isKnown && module.Globals()[0].IsDeclaration(); !isRedeclaration {
		s.typed.definitions.set(name, entry)
	}
	return nil
}

// definitionUnit makes a module of an entry that defines a name. Its first line is empty, as a Unit wants.
func (s *session) definitionUnit(name, entry string) inspector.Unit {
	text := s.withDependencies("\n"+entry+"\n", name)
	return inspector.Unit{Typed: entry, Text: text, MendsDominance: s.toleratesInvalidIR()}
}

// withDependencies appends to some code the types and the declarations that it needs, apart from the name that it
// defines itself.
func (s *session) withDependencies(code, defined string) string {
	var text strings.Builder
	text.WriteString(code)
	seen := map[string]bool{defined: true}
	for pending := []string{code}; len(pending) > 0; pending = pending[1:] {
		for name, following := range namesIn(pending[0]) {
			if seen[name] {
				continue
			}
			seen[name] = true
			if definition, isType := s.typeNamed(name); isType {
				text.WriteString(definition + "\n")
				pending = append(pending, definition)
			} else if needsDeclaration(name) && name != lineFunction {
				text.WriteString(s.declarationOf(name, following) + "\n")
			}
		}
	}
	return text.String()
}

// needsDeclaration is true of any global but an intrinsic, which the parser declares by itself.
func needsDeclaration(name string) bool { return name[0] == '@' && !strings.HasPrefix(name, "@llvm.") }

func (s *session) typeNamed(name string) (string, bool) {
	if definition, ok := s.typed.types.values[name]; ok {
		return definition, true
	}
	definition, ok := s.program.types[name]
	return definition, ok
}

// declarationOf need only tell a function from a variable, since a call has its own types.
func (s *session) declarationOf(name, following string) string {
	if isCalled := firstToken(following).Kind == '('; isCalled || s.debugger.IsLibraryFunction(bare(name)) {
		return "declare void " + name + "()"
	}
	return name + " = external global i8"
}

const lineFunction = `@"` + inspector.LineName + `"`

// blockOpcodes are the instructions that make sense only among basic blocks.
var blockOpcodes = []string{
	"br", "ret", "switch", "indirectbr", "invoke", "callbr", "resume", "unreachable", "phi", "landingpad",
}

// evaluate runs an instruction.
func (s *session) evaluate(entry string) error {
	name, instruction := splitResult(entry)
	if first := firstToken(instruction); first.Kind == irlex.Label || slices.Contains(blockOpcodes, first.Text) {
		const advice = "define a function, and call it"
		return fmt.Errorf("%s needs blocks, which the top level does not have; %s", first.Text, advice)
	}
	params, args := s.typed.bindingsIn(instruction)
	unit := inspector.Unit{Typed: entry, Text: s.withDependencies(asFunction(name, instruction, params), "")}
	if err := checkLine(unit, name); err != nil {
		return err
	}
	s.typed.pending = entry
	return s.showStop(s.debugger.Evaluate(s.cursor.thread, unit, args))
}

// bindingsIn returns a parameter for each bound name that an instruction uses, and their values.
func (t *typedIR) bindingsIn(instruction string) (params []string, args []inspector.Value) {
	isPassed := map[string]bool{}
	for name := range namesIn(instruction) {
		if value, isBound := t.bindings.values[name]; isBound && !isPassed[name] {
			isPassed[name] = true
			params = append(params, value.Type.String()+" "+name)
			args = append(args, value)
		}
	}
	return params, args
}

// asFunction wraps an instruction in a function, whose second line it is. An attribute has the name of its result.
func asFunction(name, instruction string, params []string) string {
	attribute := fmt.Sprintf(`"%s"="%s"`, compile.LineAttribute, strings.ReplaceAll(name, `"`, ""))
	head := fmt.Sprintf(`define void %s(%s) %s { "(line)":`, lineFunction, strings.Join(params, ", "), attribute)
	return head + "\n" + instruction + "\nret void }\n"
}

// checkLine makes sure that such a function has just the one typed instruction, and the ret that was added.
func checkLine(unit inspector.Unit, name string) error {
	module, err := unit.Parse()
	if err != nil {
		return err
	}
	blocks := module.Global(inspector.LineName).(*ir.Function).Blocks()
	code := blocks[0].Instructions()
	if len(blocks) != 1 || len(code) != 2 || isTyped(code[1], unit) {
		return errors.New("the top level takes one instruction to a line")
	}
	if name != "" && code[0].Type() == ir.Void {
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
	if s.typed.pending != "" { // it is empty when a line finishes for a second time, after going back
		s.typed.instructions = append(s.typed.instructions, s.typed.pending)
		s.typed.pending = ""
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

// bind names a value. It may hold pointers, so it becomes a root for the collector.
func (s *session) bind(name string, value inspector.Value) {
	s.typed.bindings.set(name, value)
	s.debugger.Hold(name, value)
}
