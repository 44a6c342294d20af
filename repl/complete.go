package repl

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/ir"
)

// complete is the session's [terminal.Completer]. A word that more must follow ends in a space.
func (s *session) complete(line string) (start int, words []string) {
	if isCommand(line) {
		start, words = s.choicesInCommand(line)
	} else {
		start, words = s.choicesInIR(line)
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, line[start:]) })
	slices.Sort(words)
	return start, slices.Compact(words)
}

// lastNameAt returns where the name that a line ends in starts, with its sigil if it has one.
// It reads backwards, since that name is unfinished: it may be empty, or lack its closing quote.
func lastNameAt(line string) int {
	followsSigil := func(at int) bool { return at > 0 && (line[at-1] == '%' || line[at-1] == '@') }
	quote := strings.LastIndexByte(line, '"')
	if followsSigil(quote) && !strings.ContainsAny(line[quote:], " \t") {
		return quote - 1
	}
	start := len(line)
	for start > 0 && irlex.IsNameByte(line[start-1]) {
		start--
	}
	if followsSigil(start) {
		return start - 1
	}
	// Without a sigil these characters separate names, as in list.head.
	return start + strings.LastIndexAny(line[start:], "-$.") + 1
}

func (s *session) choicesInCommand(line string) (start int, words []string) {
	name := strings.Fields(line)[0]
	start = strings.LastIndexAny(line, " \t") + 1
	if strings.TrimSpace(line[:start]) == "" {
		return start, commandNames(":")
	}
	chosen, _ := findCommand(name[1:])
	switch word := line[start:]; chosen.name {
	case "load", "save":
		return filesAt(line, start)
	case "break", "list", "bytecode":
		if strings.HasPrefix(word, "@") {
			return start, s.globalNames()
		}
		return start, s.functionNames()
	case "reset":
		return start, []string{"freelist", "arena", "gc"}
	case "help":
		if strings.HasPrefix(word, ":") {
			return start, commandNames(":")
		}
		return start, commandNames("")
	case "print", "raw", "watch", "why", "x":
		return lastNameAt(line), s.variableNames()
	}
	return start, nil
}

func commandNames(prefix string) (names []string) {
	for _, each := range commands() {
		if each.usage != "" {
			each.name += " "
		}
		names = append(names, prefix+each.name)
	}
	return names
}

// filesAt completes the last part of the path that a line has from an offset on, or from an open quote.
func filesAt(line string, offset int) (start int, names []string) {
	if strings.Count(line, `"`)%2 == 1 {
		offset = strings.LastIndexByte(line, '"') + 1
	}
	folder, typed := filepath.Split(line[offset:])
	entries, _ := os.ReadDir(cmp.Or(folder, ".")) // one that cannot be read offers nothing
	for _, entry := range entries {
		name := entry.Name()
		if info, err := os.Stat(folder + name); err == nil && info.IsDir() {
			name += "/"
		}
		if isHidden := name[0] == '.'; typed != "" || !isHidden {
			names = append(names, name)
		}
	}
	return len(line) - len(typed), names
}

// variableNames returns what can be named from the selected frame, in the source and in the IR.
func (s *session) variableNames() []string {
	return slices.Concat(s.typed.bindings.names, s.globalNames(), s.examiner().values.SourceNames())
}

func (s *session) globalNames() (names []string) {
	for global := range s.debugger.Globals() {
		name := "@" + global.Name()
		if needsQuotes := lastNameAt(name) > 0; needsQuotes {
			name = `@"` + global.Name() + `"`
		}
		if name != lineFunction {
			names = append(names, name)
		}
	}
	return names
}

func (s *session) choicesInIR(line string) (start int, words []string) {
	start = lastNameAt(line)
	before, word := line[:start], line[start:]
	result, code := splitResult(before)
	switch {
	case strings.HasPrefix(word, "%"):
		loadedTypes := slices.Collect(maps.Keys(s.program.types))
		return start, slices.Concat(s.typed.bindings.names, s.typed.types.names, loadedTypes)
	case strings.HasPrefix(word, "@"):
		words = slices.Concat(s.globalNames(), s.typed.definitions.names)
		for _, each := range s.debugger.LibraryNames() {
			words = append(words, "@"+each)
		}
		return start, words
	case strings.TrimSpace(code) != "":
		return start, strings.Fields(typeWords + operandWords)
	case result == "":
		return start, append(opcodeWords(), "define ", "declare ")
	}
	return start, append(opcodeWords(), "type ")
}

const (
	typeWords    = "void i1 i8 i16 i32 i64 i128 ptr half bfloat float double x86_fp80 fp128 label "
	operandWords = "null true false undef poison zeroinitializer global constant align inbounds"
)

func opcodeWords() (words []string) {
	for op := ir.Ret; op < ir.Aggregate; op++ {
		words = append(words, op.String()+" ")
	}
	return words
}
