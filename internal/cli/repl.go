package cli

import (
	"errors"
	"maps"

	"github.com/irrun/irrun/repl"
	"github.com/irrun/irrun/vm"
)

// statusLineFailed ends a script for the REPL in which a line has failed.
const statusLineFailed = 1

func (inv *invocation) repl(files []string) int {
	inv.showsCompilerWarnings = true
	inv.tools.ShowsVariables = true
	machine := inv.runOptions(nil)
	machine.Checks = map[string]vm.Level{invalidIR: inv.invalidIR}
	maps.Copy(machine.Checks, inv.options.Checks)
	err := repl.Run(repl.Options{
		In: inv.In, Out: inv.Out, Err: inv.Err, Files: files,
		Machine: machine,
		Load:    inv.linkVerified,
	})
	switch {
	case errors.Is(err, repl.ErrLineFailed):
		return statusLineFailed
	case err != nil:
		return inv.fail(err)
	}
	return 0
}
