package cli

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/internal/teach/page"
	"github.com/irrun/irrun/internal/teach/trace"
	"github.com/irrun/irrun/ir"
)

func (inv *invocation) trace(words []string) int {
	inputs, rest := splitInputs(words)
	if len(rest) >= 2 && rest[0] == "-o" { // -o may follow the inputs, as it does for a compiler
		inv.outputPath, rest = rest[1], rest[2:]
	}
	if len(inputs) == 0 {
		return inv.fail(errNoInput)
	}
	output := files.Output{Path: cmp.Or(inv.outputPath, pageFor(inputs[0])), Kind: files.Page}
	if err := files.Check(inputs, output); err != nil {
		return inv.fail(err)
	}
	args := inv.programArguments(rest)
	inv.confineQuotes(inputs)
	inv.showsCompilerWarnings = true
	inv.signals.start()
	module, err := whileLoading(inv, func(ctx context.Context) (*ir.Module, error) {
		return inv.linkVerified(ctx, inputs)
	})
	if err != nil {
		return inv.fail(err)
	}
	subject := inspector.Subject{Module: module}
	options := trace.Options{
		Title:   filepath.Base(inputs[0]),
		Machine: inv.runOptions(argvOf(inputs, args)),
		From:    int(inv.from),
		Steps:   int(inv.steps),
		Sources: inv.printer,
	}
	options.Machine.Signals = inv.signals.toProgram
	options.Machine.OnWarning = inv.printer.Warning
	recorded, err := whileRunning(inv, func(ctx context.Context) (*trace.Trace, error) {
		return trace.Record(ctx, subject, options)
	})
	if err != nil {
		return inv.fail(err)
	}
	return inv.writePage(output, recorded)
}

func pageFor(input string) string {
	if input == "-" {
		return "trace.html"
	}
	name := strings.TrimSuffix(filepath.Base(input), filepath.Ext(input)) + ".html"
	if strings.HasPrefix(name, "-") {
		return "./" + name // or it would be refused, as a flag that has slipped into a name's place
	}
	return name
}

func (inv *invocation) writePage(output files.Output, recorded *trace.Trace) int {
	var text bytes.Buffer
	err := page.Write(&text, recorded)
	status := inv.save(output, text.Bytes(), err)
	if status == 0 {
		steps := spell.Count(len(recorded.Steps)-1, "step")
		inv.printer.Say("Wrote %s, with %s. %s", output.Path, steps, recorded.End.Message)
	}
	return status
}
