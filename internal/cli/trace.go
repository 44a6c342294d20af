package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/page"
	"github.com/irrun/irrun/internal/trace"
)

func (inv *invocation) trace(words []string) int {
	inputs, args := splitInputs(words)
	if rest := words[len(inputs):]; len(rest) >= 2 && rest[0] == "-o" { // where people put it
		inv.outputPath = rest[1]
		_, args = splitInputs(append([]string{""}, rest[2:]...))
	}
	if inv.sandbox {
		inv.printer.MayRead = func(path string) bool { return isAmong(path, inputs) }
	}
	module, err := inv.linkVerified(inputs)
	if err != nil {
		return inv.fail(err)
	}
	ctx, cancel := inv.timeLimit()
	defer cancel()
	recorded, err := trace.Record(ctx, inspect.Subject{Module: module, PlainPointers: inv.pointers == "plain"}, trace.Options{
		Title: filepath.Base(inputs[0]), Machine: inv.runOptions(append(inputs[:1:1], args...)),
		From: int(inv.from), Steps: int(inv.steps), Sources: inv.printer,
	})
	if err != nil {
		return inv.fail(err)
	}
	name := strings.TrimSuffix(filepath.Base(inputs[0]), filepath.Ext(inputs[0]))
	return inv.writePage(cmp.Or(inv.outputPath, strings.Replace(name+".html", "-.html", "trace.html", 1)), recorded)
}

func (inv *invocation) writePage(path string, recorded *trace.Trace) int {
	var text bytes.Buffer
	err := page.Write(&text, recorded)
	if err := save(path)(text.Bytes(), err); err != nil {
		return inv.fail(fmt.Errorf("cannot write the page: %w", err))
	}
	inv.printer.Say("Wrote %s, with %d steps. %s", path, len(recorded.Steps)-1, recorded.End.Message)
	return 0
}
