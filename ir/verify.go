package ir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Verify checks what [Parse] cannot see in one line, and what edits can break: that each operation has operands of
// the types it needs, that each block ends in a terminator, that phis match their blocks' predecessors, that each
// definition dominates its uses, and that use lists are right.
// It returns nil, or an [ErrorList] of the first 20 mistakes.
//
// These are the rules that running a module depends on. [Check] applies the rest of LLVM's.
func Verify(m *Module) error { return verify(m).orNil() }

func verify(m *Module) ErrorList { return (&verifier{module: m, layout: m.layout}).checkModule() }

func (v *verifier) checkModule() ErrorList {
	v.checkStructs()
	v.checkAliasChains()
	// The rest is found in source order, so the search can stop early.
	v.limit = len(v.mistakes) + maxErrors
	for _, global := range v.module.globals {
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
	mender   *mender // if set, it takes the uses that are not dominated

	predecessors       predecessorTable
	holdings           map[holding]bool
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
		return cmp.Or(cmp.Compare(ranks[a.Pos.Source], ranks[b.Pos.Source]), comparePos(a.Pos, b.Pos))
	})
	return mistakes[:min(len(mistakes), maxErrors)]
}

// mistake returns an error that has no position yet. Its message is formatted by phrase.
func mistake(format string, args ...any) *Error { return &Error{Message: phrase(format, args...)} }

// phrase is like fmt.Sprintf, but spells values and types as in IR, cut short if they are long.
func phrase(format string, args ...any) string {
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
	return fmt.Sprintf(format, spelt...)
}

// briefly names a value for a message.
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
	e.Notes = append(e.Notes, Note{Pos: pos, Message: phrase(format, args...)})
	return e
}

// withDefinition adds a note of where the value is defined or declared. A constant gets none.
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
