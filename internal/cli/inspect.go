package cli

import (
	"bufio"
	"cmp"
	"context"
)

// check takes each file by itself, so that it serves for many programs at once.
func (inv *invocation) check(inputs []string) int {
	if _, err := inv.load(context.Background(), inputs, true); err != nil {
		return inv.fail(err)
	}
	return 0
}

func (inv *invocation) dump(inputs []string) int {
	program, err := inv.compile(context.Background(), inputs)
	if err != nil {
		return inv.fail(err)
	}
	out := bufio.NewWriter(inv.Out)
	return inv.checkWritten("the output", cmp.Or(program.Dump(out), out.Flush()))
}
