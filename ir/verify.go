package ir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Verify checks what [Parse] cannot see in one line: the types that each operation
// needs, the shape of blocks, that values are defined before they are used, and use lists.
// It returns nil, or an [ErrorList] of the first 20 mistakes.
//
// These are the rules that running a module depends on. [Check] applies the rest of LLVM's.
func Verify(m *Module) error { return verify(m).orNil() }

func verify(m *Module) ErrorList {
	v := &verifier{module: m, layout: m.layout}
	v.checkStructs()
	v.checkAliasChains()
	// The rest is found in source order, so the search can stop early.
	v.limit = len(v.mistakes) + maxErrors
	for _, global := range m.globals {
		if v.hasEnough() {
			break
		}
		v.checkGlobal(global)
	}
	return firstMistakes(v.mistakes)
}

// A verifier gathers mistakes. Most of its checks return the first that they find, or nil.
type verifier struct {
	module   *Module
	layout   *Layout
	mistakes ErrorList
	limit    int

	hasRecursiveStruct bool
}

func (v *verifier) report(pos Pos, e *Error) {
	if e != nil {
		e.Pos = pos
		v.mistakes = append(v.mistakes, e)
	}
}

func (v *verifier) hasEnough() bool { return len(v.mistakes) >= v.limit }

// firstMistakes sorts the mistakes by place, keeping those of one source together.
func firstMistakes(mistakes ErrorList) ErrorList {
	ranks := map[*Source]int{}
	for i, e := range slices.Backward(mistakes) {
		ranks[e.Pos.Source] = i
	}
	slices.SortStableFunc(mistakes, func(a, b *Error) int {
		return cmp.Or(ranks[a.Pos.Source]-ranks[b.Pos.Source], int(a.Pos.Line-b.Pos.Line), int(a.Pos.Column-b.Pos.Column))
	})
	return mistakes[:min(len(mistakes), maxErrors)]
}

// mistake returns an error that is yet to be given its place.
// Values and types among the arguments are spelt as in IR, and cut short if they are long.
func mistake(format string, args ...any) *Error {
	spelt := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Value:
			spelt[i] = briefly(arg)
		case *Type:
			spelt[i] = cutShort(arg.String())
		default:
			spelt[i] = arg
		}
	}
	return &Error{Message: fmt.Sprintf(format, spelt...)}
}

func briefly(value Value) string {
	if in, ok := value.(*Instruction); ok && in.name == "" {
		return "the " + in.op.String()
	}
	return cutShort(Describe(value))
}

func cutShort(text string) string {
	const longest = 100
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}

func (e *Error) withNote(pos Pos, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{pos, mistake(format, args...).Message})
	return e
}

// withDefinition adds a note of where the value comes from, if it comes from anywhere.
func (e *Error) withDefinition(value Value) *Error {
	if global, ok := value.(Global); ok && global.IsDeclaration() {
		return e.withNote(global.Pos(), "%v is declared here", value)
	}
	if value, ok := value.(definedValue); ok {
		return e.withNote(value.defined().pos, "%v is defined here", value)
	}
	return e
}

func (e *Error) withHint(hint string) *Error {
	if hint != "" {
		e.Message += "; " + hint
	}
	return e
}

// wrongType is the mistake of giving an operation a value that is not what it needs.
func wrongType(op Opcode, needs any, value Value) *Error {
	return mistake("%v needs %v, but %v is %v", op, needs, value, value.Type()).withDefinition(value)
}
