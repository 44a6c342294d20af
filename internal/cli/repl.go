package cli

import (
	"errors"

	"github.com/irrun/irrun/repl"
)

// statusLineFailed ends a script for the REPL in which a line has failed.
const statusLineFailed = 1

func (inv *invocation) repl(files []string) int {
	inv.showsCompilerWarnings = true
	err := repl.Run(repl.Options{
		In: inv.In, Out: inv.Out, Err: inv.Err, Files: files,
		Machine: inv.runOptions(nil),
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
