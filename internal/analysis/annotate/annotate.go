// Package annotate adds plain comments to IR, saying what it does with memory.
//
// The comments go between the lines of the text that was read, which is otherwise
// left as it is, so the result is the same module.
package annotate

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// Options say how to explain.
type Options struct {
	// StackLimit is the size of the largest block that is said to fit on the stack.
	StackLimit uint64
	// Lines returns the text of the source file that a location names, or nil.
	Lines func(debuginfo.Location) []string
}

type explainer struct {
	Options
	analysis *escape.Analysis
	layout   *ir.Layout
	comments map[int32][]string // by the line that they stand before

	outcomes map[*ir.Instruction]*opt.Outcome
	optError error // why there are none

	// These concern the function in hand.
	variables map[ir.Value]debuginfo.Variable
	quoted    debuginfo.Location // the source line that was shown last
}

// Module returns the text of a verified module, which must be as it was read from one source, with comments.
func Module(m *ir.Module, options Options) string {
	e := &explainer{Options: options, analysis: escape.Analyze(m), layout: m.Layout(), comments: map[int32][]string{}}
	e.outcomes, e.optError = outcomesOf(m, options.StackLimit)
	for _, global := range m.Globals() {
		if name := symbol.Readable(global.Name(), true); name != global.Name() {
			e.say(global.Pos(), "%s", name)
		}
		switch global := global.(type) {
		case *ir.Variable:
			e.variable(global)
		case *ir.Function:
			e.function(global)
		}
	}
	return e.weave(m.Source().Text)
}

// say adds a comment before a line. It escapes line breaks, so that no name can end the comment and become IR.
func (e *explainer) say(before ir.Pos, format string, args ...any) {
	e.comments[before.Line] = append(e.comments[before.Line], spell.OneLine(fmt.Sprintf(format, args...)))
}

// weave returns the text with the comments between its lines, each indented as the line that follows it.
func (e *explainer) weave(text string) string {
	var woven strings.Builder
	number := int32(0)
	for line := range strings.Lines(text) {
		number++
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		for _, comment := range e.comments[number] {
			woven.WriteString(indent + "; " + comment + "\n")
		}
		woven.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return woven.String()
}

func (e *explainer) variable(v *ir.Variable) {
	if v.IsDeclaration() || strings.HasPrefix(v.Name(), "llvm.") {
		return
	}
	kind := "global"
	if v.IsReadOnly() {
		kind = "constant"
	}
	e.say(v.Pos(), "%s: %s, alive for the whole run", kind, bytes(e.layout.SizeOf(v.ValueType())))
}

func (e *explainer) function(f *ir.Function) {
	if f.IsDeclaration() {
		return
	}
	e.variables = debuginfo.Locals(f)
	e.quoted = debuginfo.Location{}
	for _, param := range f.Params() {
		if param.Type() == ir.Ptr {
			e.say(f.Pos(), "%s: %s", ir.Describe(param), describeFlow(e.analysis.Of(param)))
		}
	}
	for in := range f.Instructions() {
		e.quoteSource(in)
		for _, sentence := range e.describe(in) {
			e.say(in.Pos(), "%s", sentence)
		}
	}
}

// quoteSource shows a line of the source where its code begins.
func (e *explainer) quoteSource(in *ir.Instruction) {
	locations := debuginfo.Locations(in)
	if len(locations) == 0 {
		return
	}
	at := locations[len(locations)-1] // the function's own line, and not one inlined into it
	if at.Line <= 0 || at.Line == e.quoted.Line && at.File == e.quoted.File {
		return
	}
	e.quoted = at
	if lines := e.Lines(at); at.Line <= len(lines) {
		e.say(in.Pos(), "%s:%d | %s", at.File, at.Line, strings.TrimSpace(lines[at.Line-1]))
	} else {
		e.say(in.Pos(), "%s:%d", at.File, at.Line)
	}
}

func bytes(count uint64) string { return spell.Count(count, "byte") }
