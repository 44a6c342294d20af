package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/irrun/irrun/ir"
)

// check takes each file by itself, so that it serves for many programs at once.
func (inv *invocation) check(inputs []string) int {
	if len(inputs) == 0 {
		return inv.fail(errNoInput)
	}
	tools, err := inv.toolsFor(inputs)
	if err != nil {
		return inv.fail(err)
	}
	var mistakes ir.ErrorList
	for _, path := range inputs {
		name, text, err := inv.read(context.Background(), tools, inputAt(path))
		if err == nil && isStored(path, text) {
			err = fmt.Errorf("%s is an object, a library or a program, and check takes IR or a source", name)
		}
		if err != nil {
			return inv.fail(err)
		}
		remarks, err := ir.Check(name, text)
		inv.printer.Remarks(remarks)
		list, _ := errors.AsType[ir.ErrorList](err)
		mistakes = append(mistakes, list...)
	}
	if len(mistakes) > 0 {
		return inv.fail(mistakes)
	}
	return 0
}

func (inv *invocation) dump(inputs []string) int {
	program, err := inv.compile(context.Background(), inputs)
	if err != nil {
		return inv.fail(err)
	}
	out := bufio.NewWriter(inv.Out)
	dump := program.Dump
	if inv.dumpsNative {
		dump = program.DumpNative
	}
	return inv.checkWritten("the output", cmp.Or(dump(out), out.Flush()))
}
