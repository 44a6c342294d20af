package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// maxInputBytes is far above any real module, and stops an endless input such as a device.
const maxInputBytes = 512 << 20

var (
	errNoInput  = errors.New(`no input file is given; see "irrun help"`)
	errTooLarge = fmt.Errorf("it is over %d MiB", maxInputBytes>>20)
)

// splitInputs separates the files from the program's own arguments.
func splitInputs(words []string) (inputs, args []string) {
	n := min(1, len(words))
	for n < len(words) && (toolchain.Ending(words[n]) == ".ll" || toolchain.Handles(words[n])) {
		n++
	}
	if inputs, args = words[:n], words[n:]; len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	return inputs, args
}

// link reads and links the inputs. What it returns is still to be verified.
func (inv *invocation) link(ctx context.Context, inputs []string) (*ir.Module, error) {
	modules, err := inv.load(ctx, inputs, len(inputs) > 1) // several must be sound before they are linked
	if err != nil {
		return nil, err
	}
	return ir.Link(modules...)
}

func (inv *invocation) linkVerified(ctx context.Context, inputs []string) (*ir.Module, error) {
	module, err := inv.link(ctx, inputs)
	if err != nil {
		return nil, err
	}
	return module, ir.Verify(module)
}

func (inv *invocation) compile(ctx context.Context, inputs []string) (*vm.Program, error) {
	module, err := inv.link(ctx, inputs)
	if err != nil {
		return nil, err
	}
	return vm.Compile(module, vm.CompileOptions{PlainPointers: inv.pointers == "plain", Unoptimized: inv.unoptimized})
}

// load parses the inputs, and gathers the mistakes of all of them.
func (inv *invocation) load(ctx context.Context, inputs []string, verify bool) ([]*ir.Module, error) {
	if len(inputs) == 0 {
		return nil, errNoInput
	}
	var modules []*ir.Module
	var mistakes ir.ErrorList
	for _, path := range inputs {
		name, text, err := inv.read(ctx, path)
		if err != nil {
			return nil, err
		}
		module, err := ir.Parse(name, text)
		if err == nil && verify {
			err = ir.Verify(module)
		}
		list, _ := errors.AsType[ir.ErrorList](err)
		modules, mistakes = append(modules, module), append(mistakes, list...)
	}
	if len(mistakes) > 0 {
		return nil, mistakes
	}
	return modules, nil
}

// read returns an input as IR, and the name to give it in messages.
func (inv *invocation) read(ctx context.Context, path string) (name string, text []byte, err error) {
	if path == "-" {
		text, err = readAll(inv.In, 0)
		return "<stdin>", text, describeReadError("standard input", err)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder")
	case info.Size() > maxInputBytes:
		err = errTooLarge
	}
	if err != nil {
		return "", nil, describeReadError(path, err)
	}
	if toolchain.Handles(path) {
		if text, err = inv.tools.ToIR(ctx, path); len(text) > maxInputBytes {
			err = describeReadError(path+" as IR", errTooLarge)
		}
		return path + " (as IR)", text, err
	}
	file, err := os.Open(path)
	if err == nil {
		text, err = readAll(file, info.Size())
		err = errors.Join(err, file.Close())
	}
	return path, text, describeReadError(path, err)
}

func readAll(input io.Reader, expected int64) ([]byte, error) {
	text := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(input, maxInputBytes+1)); err != nil {
		return nil, err
	}
	if text.Len() > maxInputBytes {
		return nil, errTooLarge
	}
	return text.Bytes(), nil
}

func describeReadError(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
}
