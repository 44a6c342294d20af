package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/teach/page"
	"github.com/irrun/irrun/internal/teach/watch"
)

// watch is irrun trace --watch. A signal is the usual way to end it, and so no failure.
func (inv *invocation) watch(inputs, argv []string, output files.Output) int {
	for _, path := range inputs {
		if err := checkWatchable(path); err != nil {
			return inv.fail(fmt.Errorf("cannot watch %s: %w", path, withoutPath(err)))
		}
	}
	server, err := watch.Serve()
	if err != nil {
		return inv.fail(err)
	}
	inv.printer.Say("Open %s\nThe page follows each save, until Ctrl-C.", server.URL())
	input := &keptInput{source: inv.In}
	server.Follow(inv.signals.ctx, func(ctx context.Context, dependOn func(string)) watch.Attempt {
		for _, path := range inputs {
			dependOn(path)
		}
		once := inv.fork(ctx)
		once.In, once.tools.OnDependency = input.replay(), dependOn
		return once.attempt(inputs, argv, output)
	})
	return inv.failIf(server.Close())
}

func checkWatchable(path string) error {
	if path == "-" {
		return errors.New("standard input is no file that can be saved")
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	return err
}

// fork returns an invocation with the same flags, which ends with a context and passes no signal to the program.
// It shares nothing that work which has been left behind could still change.
func (inv *invocation) fork(ctx context.Context) *invocation {
	forked := newInvocation(ctx, inv.Streams)
	forked.settings, forked.flags = inv.settings, inv.flags
	return forked
}

// attempt records the program, and says in the terminal too what has come of that.
func (inv *invocation) attempt(inputs, argv []string, output files.Output) watch.Attempt {
	recorded, err := inv.record(inputs, argv)
	if inv.signals.ctx.Err() != nil {
		return watch.Attempt{}
	}
	var text bytes.Buffer
	if err == nil {
		err = page.Write(&text, recorded)
	}
	if err != nil {
		var said strings.Builder
		inv.printer.Error(err)
		inv.printer.PlainTo(&said).Error(err)
		return watch.Attempt{Errors: said.String()}
	}
	if output.Path != "" {
		inv.save(output, text.Bytes(), nil)
	}
	inv.printer.Say("Recorded %s", summaryOf(recorded))
	return watch.Attempt{Run: recorded, Page: text.Bytes()}
}
