package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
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
	if err := errors.Join(program.Dump(out), out.Flush()); err != nil {
		return inv.fail(fmt.Errorf("cannot write the output: %w", err))
	}
	return 0
}
