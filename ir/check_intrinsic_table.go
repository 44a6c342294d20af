package ir

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed tables/intrinsics.txt
var intrinsicTable string

// An intrinsic is a function that LLVM itself provides.
type intrinsic struct {
	name  string          // without llvm. and without the suffixes that name types
	forms []intrinsicForm // the current one first
}

// An intrinsicForm is a signature, in the notation that tables/intrinsics.txt explains.
type intrinsicForm struct {
	text      string
	results   []string
	params    []string
	immediate []bool // for each parameter
	variadic  bool
	last      release // 0 if LLVM still reads it
}

// tableRows returns the rows of a table in which each heading is followed by indented words.
func tableRows(table string) (headings []string, words [][]string) {
	for line := range strings.Lines(table) {
		switch {
		case line[0] == '#' || strings.TrimSpace(line) == "":
		case line[0] == '\t':
			words[len(words)-1] = append(words[len(words)-1], strings.Fields(line)...)
		default:
			headings = append(headings, strings.TrimSpace(line))
			words = append(words, nil)
		}
	}
	return headings, words
}

var intrinsics = sync.OnceValue(func() map[string]*intrinsic {
	byName := map[string]*intrinsic{}
	signatures, names := tableRows(intrinsicTable)
	for i, signature := range signatures {
		form := parseIntrinsicForm(signature)
		for _, name := range names[i] {
			if byName[name] == nil {
				byName[name] = &intrinsic{name: name}
			}
			byName[name].forms = append(byName[name].forms, form)
		}
	}
	return byName
})

func parseIntrinsicForm(row string) intrinsicForm {
	text, until, _ := strings.Cut(row, " until ")
	last, _ := strconv.ParseFloat(until, 64)
	results, params, _ := strings.Cut(strings.TrimSuffix(text, ")"), " (")
	form := intrinsicForm{text: text, results: commaSeparated(results), last: release(last)}
	for _, param := range commaSeparated(params) {
		switch term, isImmediate := strings.CutPrefix(param, "imm "); term {
		case "":
		case "...":
			form.variadic = true
		default:
			form.params = append(form.params, term)
			form.immediate = append(form.immediate, isImmediate)
		}
	}
	return form
}

// findIntrinsic returns the intrinsic that a function's name stands for, or nil.
// As in LLVM, the longest name wins, and any suffix will do for one that is overloaded.
func findIntrinsic(function string) *intrinsic {
	name, ok := strings.CutPrefix(function, "llvm.")
	for end := len(name); ok && end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if found := intrinsics()[name[:end]]; found != nil {
			if end < len(name) && !found.isOverloaded() {
				return nil
			}
			return found
		}
	}
	return nil
}

// isOverloaded reports whether the signature has a type variable, which is written as a capital letter.
func (i *intrinsic) isOverloaded() bool {
	return strings.ToLower(i.forms[0].text) != i.forms[0].text
}

// intrinsicCalledBy returns the name of the intrinsic whose call a value is, or "".
func intrinsicCalledBy(value Value) string {
	if call, ok := value.(*Instruction); ok && callsIntrinsic(call) {
		if found := findIntrinsic(call.Callee().(*Function).name); found != nil {
			return found.name
		}
	}
	return ""
}

// belongsToTarget reports whether a name is like those of one processor's intrinsics, which the table leaves out.
func belongsToTarget(function string) bool {
	target, _, _ := strings.Cut(strings.TrimPrefix(function, "llvm."), ".")
	return slices.Contains([]string{
		"aarch64", "amdgcn", "arm", "bpf", "dx", "hexagon", "loongarch", "mips", "nvvm", "ppc", "r600", "riscv",
		"s390", "spv", "ve", "wasm", "x86", "xcore",
	}, target)
}
