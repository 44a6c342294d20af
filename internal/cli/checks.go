package cli

import (
	"flag"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/vm"
)

func (s *settings) defineCheckFlags(flags *flag.FlagSet) {
	flags.Func("allow", "say nothing of these `CHECKS`: "+strings.Join(checkNames(), ", "), s.setLevel(vm.Allow))
	flags.Func("warn", "report these `CHECKS` once for each place, and go on", s.setLevel(vm.Warn))
	flags.Func("deny", "stop with a fault at these `CHECKS`", s.setLevel(vm.Deny))
}

func checkNames() []string { return append(fault.CheckNames(), invalidIR) }

// setLevel reads a list of checks. Of several flags that name one, the last counts.
func (s *settings) setLevel(level vm.Level) func(string) error {
	return func(list string) error {
		if s.options.Checks == nil {
			s.options.Checks = map[string]vm.Level{}
		}
		for name := range strings.SplitSeq(list, ",") {
			switch _, exists := fault.CheckNamed(name); {
			case exists:
				s.options.Checks[name] = level
			case name == invalidIR:
				s.invalidIR = level
			default:
				return fmt.Errorf("%q is none of %s", name, strings.Join(checkNames(), ", "))
			}
		}
		return nil
	}
}
