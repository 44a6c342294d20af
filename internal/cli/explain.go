package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/irrun/irrun/internal/analysis/annotate"
	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func (inv *invocation) explain(inputs []string) int {
	if len(inputs) > 1 {
		return inv.fail(errors.New("explain takes one file, since it writes comments into that file's text"))
	}
	if len(inputs) == 0 {
		return inv.fail(errNoInput)
	}
	module, err := inv.onlyModule(context.Background(), inputs[0])
	if err == nil {
		err = inv.verify(module)
	}
	if err != nil {
		return inv.fail(err)
	}
	return inv.print(annotate.Module(module, annotate.Options{
		StackLimit: cmp.Or(inv.stackLimit, opt.DefaultStackLimit),
		Lines: func(at debuginfo.Location) []string {
			inModule := ir.Pos{Source: module.Source()}
			return inv.printer.Lines(vm.Frame{File: at.File, Directory: at.Directory, Line: at.Line, IR: inModule})
		},
	}))
}
