package repl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/ir"
)

func (s *session) save(argument string) error {
	path := unquoted(argument)
	if path == "" {
		return errors.New("name a file, as in :save session.ll")
	}
	entry := "main"
	if _, _, isTaken := s.debugger.Global(entry); isTaken {
		entry = "typed"
	}
	text, err := s.withDeclarations(s.typed.asModule(entry))
	if err != nil {
		return err
	}
	if err := s.write(path, []byte(text)); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	s.out.Say("Saved %s.", path)
	if entry != "main" && len(s.typed.instructions) > 0 {
		s.out.Say("There is a main already, so the top level is @typed: run it with --entry=typed.")
	}
	if len(s.program.paths) > 0 {
		s.out.Say("It needs the loaded files beside it: irrun %s %s", strings.Join(s.program.paths, " "), path)
	}
	return nil
}

func (s *session) writeUnlessLoaded(path string, text []byte) error {
	if files.IsAmong(path, s.program.paths) {
		return fmt.Errorf("%s is loaded, and would be left with only what was typed; name another file", path)
	}
	return files.Output{Path: path, Kind: files.IR}.Write(text)
}

// entryHead starts the function that holds the top level's instructions.
const entryHead = "define i32 "

// asModule returns all that was typed, with the top level's instructions in a function of the given name.
func (t *typedIR) asModule(entry string) string {
	var parts []string
	for _, group := range []named[string]{t.types, t.definitions, t.asides} {
		for _, name := range group.names {
			parts = append(parts, strings.TrimSpace(group.values[name]))
		}
	}
	if len(t.instructions) > 0 || entry == "main" {
		parts = append(parts, entryHead+"@"+entry+"() {\n"+withOneNameEach(t.instructions)+"  ret i32 0\n}")
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// withOneNameEach returns instructions as a function's body, in SSA form: a second %x becomes %x.2.
// It also turns %7 into %v7, since LLVM wants numbered values in order.
func withOneNameEach(instructions []string) string {
	var body strings.Builder
	current := map[string]string{} // what each typed name is called by now
	taken := takenNames{}
	for _, entry := range instructions {
		name, instruction := splitResult(entry)
		instruction = strings.TrimSpace(renamed(instruction, current))
		if name != "" {
			current[name] = taken.fresh(name)
			instruction = current[name] + " = " + instruction
		}
		body.WriteString("  " + instruction + "\n")
	}
	return body.String()
}

// takenNames has the names in use, each with the last suffix that was given to it: 3 once there is an x.3, and else 1.
type takenNames map[string]int

func (taken takenNames) fresh(name string) string {
	stem := bare(name)
	if _, err := strconv.Atoi(stem); err == nil {
		stem = "v" + stem
	}
	fresh := stem
	for taken[fresh] > 0 {
		taken[stem]++
		fresh = fmt.Sprintf("%s.%d", stem, taken[stem])
	}
	taken[fresh] = 1
	if isQuoted := name[1] == '"'; isQuoted {
		return `%"` + fresh + `"`
	}
	return "%" + fresh
}

// withDeclarations adds the loaded program's types to a text, and declares what it uses and does not define.
// It parses the text with provisional declarations first, so that a function can get the type of its first call.
func (s *session) withDeclarations(text string) (string, error) {
	undefined, provisional := s.undefinedIn(text)
	text = s.loadedTypes() + text
	module, err := ir.Parse(inspector.InputName, []byte(text+provisional))
	if err != nil {
		return "", err
	}
	if len(undefined) == 0 {
		return text, nil
	}
	declarations := make([]string, len(undefined))
	for i, name := range undefined {
		declarations[i] = declarationByUse(name, module.Global(bare(name)))
	}
	return text + "\n" + strings.Join(declarations, "\n") + "\n", nil
}

// undefinedIn returns the globals that a text uses and does not define, and declarations that will let it be parsed.
func (s *session) undefinedIn(text string) (undefined []string, declarations string) {
	var lines strings.Builder
	isListed := map[string]bool{}
	for name, following := range namesIn(text) {
		_, wasTyped := s.typed.definitions.values[name]
		before := text[:len(text)-len(following)-len(name)]
		isEntry := strings.HasSuffix(before, entryHead)
		if wasTyped || isEntry || isListed[name] || !needsDeclaration(name) {
			continue
		}
		isListed[name] = true
		undefined = append(undefined, name)
		lines.WriteString(s.declarationOf(name, following) + "\n")
	}
	return undefined, lines.String()
}

// loadedTypes returns the definitions of the program's types, apart from those that typed ones have replaced.
func (s *session) loadedTypes() string {
	var types strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.program.types)) {
		if _, isTyped := s.typed.types.values[name]; !isTyped {
			types.WriteString(s.program.types[name] + "\n")
		}
	}
	return types.String()
}

func declarationByUse(name string, global ir.Global) string {
	if _, isFunction := global.(*ir.Function); !isFunction {
		return name + " = external global i8"
	}
	for _, use := range global.Uses() {
		const calleeIndex = 0
		if call, ok := use.User.(*ir.Instruction); ok && call.IsCall() && use.Index == calleeIndex {
			result := call.ElemType().Result().String()
			params := strings.TrimSpace(strings.TrimPrefix(call.ElemType().String(), result))
			return "declare " + result + " " + name + params
		}
	}
	return "declare void " + name + "()"
}
