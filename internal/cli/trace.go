package cli

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/page"
	"github.com/irrun/irrun/internal/spell"
	"github.com/irrun/irrun/internal/trace"
	"github.com/irrun/irrun/ir"
)

func (inv *invocation) trace(words []string) int {
	inputs, args := splitInputs(words)
	if rest := words[len(inputs):]; len(rest) >= 2 && rest[0] == "-o" { // where people put it
		inv.outputPath = rest[1]
		_, args = splitInputs(append([]string{""}, rest[2:]...))
	}
	if len(inputs) == 0 {
		return inv.fail(errNoInput)
	}
	path := cmp.Or(inv.outputPath, pageFor(inputs[0]))
	if err := spareInputs(inputs, path); err != nil {
		return inv.fail(err)
	}
	inv.confineQuotes(inputs)
	module, err := whileLoading(inv, func(ctx context.Context) (*ir.Module, error) { return inv.linkVerified(ctx, inputs) })
	if err != nil {
		return inv.fail(err)
	}
	subject, options := inspect.Subject{Module: module, PlainPointers: inv.pointers == "plain"}, trace.Options{
		Title: filepath.Base(inputs[0]), Machine: inv.runOptions(append(inputs[:1:1], args...)),
		From: int(inv.from), Steps: int(inv.steps), Sources: inv.printer,
	}
	recorded, err := whileRunning(inv, func(ctx context.Context) (*trace.Trace, error) { return trace.Record(ctx, subject, options) })
	if err != nil {
		return inv.fail(err)
	}
	return inv.writePage(path, recorded)
}

func pageFor(input string) string {
	if input == "-" {
		return "trace.html"
	}
	return strings.TrimSuffix(filepath.Base(input), filepath.Ext(input)) + ".html"
}

func (inv *invocation) writePage(path string, recorded *trace.Trace) int {
	var text bytes.Buffer
	err := page.Write(&text, recorded)
	status := inv.save("the page", path, text.Bytes(), err)
	if status == 0 {
		inv.printer.Say("Wrote %s, with %s. %s", path, spell.Count(len(recorded.Steps)-1, "step"), recorded.End.Message)
	}
	return status
}
