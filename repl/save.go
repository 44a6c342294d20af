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
	if s.out.Say("Saved %s.", path); entry != "main" && len(s.typed.instructions) > 0 {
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

// asModule puts the top level's instructions into a function of some name.
func (t *typedIR) asModule(entry string) string {
	var parts []string
	for _, group := range []named[string]{t.types, t.definitions, t.asides} {
		for _, name := range group.names {
			parts = append(parts, strings.TrimSpace(group.values[name]))
		}
	}
	if len(t.instructions) > 0 || entry == "main" {
		parts = append(parts, "define i32 @"+entry+"() {\n"+withOneNameEach(t.instructions)+"  ret i32 0\n}")
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// withOneNameEach renames what was bound again, and the numbers, which LLVM wants in order.
func withOneNameEach(instructions []string) string {
	var body strings.Builder
	current, taken := map[string]string{}, takenNames{}
	for _, entry := range instructions {
		name, instruction := splitResult(entry)
		instruction = strings.TrimSpace(replaceTokens(instruction, func(token string) string {
			if renamed, ok := current[token]; ok {
				return renamed
			}
			return token
		}))
		if name != "" {
			current[name] = taken.fresh(name)
			instruction = current[name] + " = " + instruction
		}
		body.WriteString("  " + instruction + "\n")
	}
	return body.String()
}

// takenNames has the names in use, each with the number of the last that was made from it.
type takenNames map[string]int

func (taken takenNames) fresh(name string) string {
	stem, quote := bare(name), strings.Repeat(`"`, strings.Count(name, `"`)/2)
	if _, err := strconv.Atoi(stem); err == nil {
		stem = "v" + stem
	}
	fresh := stem
	for taken[fresh] > 0 {
		taken[stem]++
		fresh = fmt.Sprintf("%s.%d", stem, taken[stem])
	}
	taken[fresh] = 1
	return "%" + quote + fresh + quote
}

// withDeclarations declares what a text uses and does not define. A function gets the type of its first call.
func (s *session) withDeclarations(text string) (string, error) {
	var undefined []string
	isListed := map[string]bool{}
	var probe, types strings.Builder
	for at, token := range tokens(text) {
		_, isDefined := s.typed.definitions.values[token]
		isOwn := isDefined || strings.HasSuffix(text[:at], "define i32 ") || strings.HasPrefix(token, "@llvm.")
		if token[0] == '@' && !isOwn && !isListed[token] {
			isListed[token] = true
			undefined = append(undefined, token)
			probe.WriteString(s.declarationOf(token, text[at+len(token):]) + "\n")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.program.types)) {
		if _, isTyped := s.typed.types.values[name]; !isTyped {
			types.WriteString(s.program.types[name] + "\n")
		}
	}
	text = types.String() + text
	module, err := ir.Parse(inspector.InputName, []byte(text+probe.String()))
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

func declarationByUse(name string, global ir.Global) string {
	if _, isFunction := global.(*ir.Function); !isFunction {
		return name + " = external global i8"
	}
	for _, use := range global.Uses() {
		if call, ok := use.User.(*ir.Instruction); ok && call.IsCall() && use.Index == 0 {
			result := call.ElemType().Result().String()
			return "declare " + result + " " + name + strings.TrimSpace(strings.TrimPrefix(call.ElemType().String(), result))
		}
	}
	return "declare void " + name + "()"
}
