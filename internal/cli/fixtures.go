package cli

import (
	"flag"

	"github.com/irrun/irrun/vm"
)

// fixtures are the files that a sandboxed program is given, and where they go afterwards.
type fixtures struct{}

// defineFlags defines those of every command that makes a machine.
func (*fixtures) defineFlags(*flag.FlagSet) {}

// defineRunFlags defines those of a plain run.
func (*fixtures) defineRunFlags(*flag.FlagSet) {}

// openFixtures checks the flags, and sets the files in the options. It comes before any command runs.
func (*invocation) openFixtures() error { return nil }

// saveFixtures comes after a run, however that has ended.
func (*invocation) saveFixtures(*vm.Result) error { return nil }
