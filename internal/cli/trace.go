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
	output := files.Output{Path: inv.outputPath, Kind: files.Page}
	if !inv.watches {
		output.Path = cmp.Or(output.Path, pageFor(inputs[0]))
	}
	if err := files.Check(inputs, output); err != nil {
		return inv.fail(err)
	}
	argv := argvOf(inputs, inv.programArguments(rest))
	inv.signals.start()
	if inv.watches {
		return inv.watch(inputs, argv, output)
	}
	recorded, err := inv.record(inputs, argv)
	if err != nil {
		return inv.fail(err)
	}
	return inv.writePage(output, recorded)
}

// record links the inputs, and runs them.
func (inv *invocation) record(inputs, argv []string) (*trace.Trace, error) {
	inv.confineQuotes(inputs)
	inv.showsCompilerWarnings = true
	inv.tools.ShowsVariables = true
	module, err := whileLoading(inv, func(ctx context.Context) (*ir.Module, error) {
		return inv.linkVerified(ctx, inputs)
	})
	if err != nil {
		return nil, err
	}
	options := trace.Options{
		Title:   filepath.Base(inputs[0]),
		Machine: inv.runOptions(argv),
		From:    int(inv.from),
		Steps:   int(inv.steps),
		Sources: inv.printer,
	}
	options.Machine.Signals = inv.signals.toProgram
	options.Machine.OnWarning = inv.printer.Warning
	return whileRunning(inv, func(ctx context.Context) (*trace.Trace, error) {
		return trace.Record(ctx, inspector.Subject{Module: module}, options)
	})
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
		inv.printer.Say("Wrote %s, with %s", output.Path, summaryOf(recorded))
	}
	return status
}

func summaryOf(recorded *trace.Trace) string {
	return spell.Count(len(recorded.Steps)-1, "step") + ". " + recorded.End.Message
}
