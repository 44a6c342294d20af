package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
)

func (s *settings) defineStackLimitFlag(flags *flag.FlagSet) {
	s.defineInputFlags(flags)
	flags.Func("stack-limit",
		"the `SIZE` of the largest block that may move to the stack (default: 1KiB)", size(&s.stackLimit))
}

func (s *settings) defineOptFlags(flags *flag.FlagSet) {
	s.defineStackLimitFlag(flags)
	flags.StringVar(&s.outputPath, "o", s.outputPath, "write the IR to `FILE` (default: standard output)")
	all, names := opt.Passes(), passNames()
	usage := "the `PASSES` to run, in order (default: " + strings.Join(names, ",") + ")"
	flags.Func("passes", usage, func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			at := slices.Index(names, strings.TrimSpace(name))
			if at < 0 {
				return fmt.Errorf("the passes are %s", strings.Join(names, ", "))
			}
			s.passes = append(s.passes, all[at])
		}
		return nil
	})
}

func passNames() (names []string) {
	for _, pass := range opt.Passes() {
		names = append(names, pass.Name)
	}
	return names
}

func (inv *invocation) opt(inputs []string) int {
	if at := slices.Index(inputs, "-o"); at > 0 && at == len(inputs)-2 { // -o may come last, as it does for a compiler
		inputs, inv.outputPath = inputs[:at], inputs[at+1]
	}
	output := files.Output{Path: inv.outputPath, Kind: files.IR}
	isText := func(path string) bool {
		return !toolchain.Handles(path) && !slices.Contains([]files.Kind{files.Bitcode, files.Object, files.Program},
			files.KindByContent(path))
	}
	protected := slices.DeleteFunc(slices.Clone(inputs), isText) // IR as text may be rewritten in place
	if err := files.Check(protected, output); err != nil {
		return inv.fail(err)
	}
	module, err := inv.linkVerified(context.Background(), inputs)
	if err != nil {
		return inv.fail(err)
	}
	if inv.passes == nil {
		inv.passes = opt.Passes()
	}
	outcomes, err := opt.Run(module, inv.passes, cmp.Or(inv.stackLimit, opt.DefaultStackLimit))
	if err != nil {
		return inv.fail(err)
	}
	for _, o := range outcomes {
		inv.printer.Say("%s: %s in %s: %s", o.Place, o.Allocator, o.Function, cmp.Or(o.Deed, "kept"))
		inv.sayObstacles(o.Obstacles)
	}
	if inv.outputPath == "" || inv.outputPath == "-" {
		return inv.print(module.String())
	}
	return inv.save(output, []byte(module.String()), nil)
}

// sayObstacles gives a reason once, though several passes share it.
func (inv *invocation) sayObstacles(obstacles []opt.Obstacle) {
	var passes []string
	for i, obstacle := range obstacles {
		passes = append(passes, obstacle.Pass)
		if i+1 == len(obstacles) || obstacles[i+1].Reason != obstacle.Reason {
			inv.printer.Say("    %s: %s", strings.Join(passes, ", "), obstacle.Reason)
			passes = nil
		}
	}
}
