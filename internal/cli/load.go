package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var (
	errNoInput  = errors.New(`no input file is given; see "irrun help"`)
	errTooLarge = fmt.Errorf("it is over %d MiB", toolchain.MaxModuleBytes>>20)
)

// link reads and links the inputs. What it returns is still to be verified.
func (inv *invocation) link(ctx context.Context, inputs []string) (*ir.Module, error) {
	modules, err := inv.load(ctx, inputs, len(inputs) > 1) // several must be sound before they are linked
	if err != nil {
		return nil, err
	}
	module, err := ir.Link(modules...)
	return module, diagnose.ExplainLinkError(err, modules, inputs)
}

func (inv *invocation) linkVerified(ctx context.Context, inputs []string) (*ir.Module, error) {
	module, err := inv.link(ctx, inputs)
	if err != nil {
		return nil, err
	}
	return module, inv.verify(module)
}

func (inv *invocation) compile(ctx context.Context, inputs []string) (*vm.Program, error) {
	module, err := inv.link(ctx, inputs)
	if err != nil {
		return nil, err
	}
	options := vm.CompileOptions{Unoptimized: inv.unoptimized}
	program, err := vm.Compile(module, options)
	if err == nil { // so a sound module is verified only once
		return program, nil
	}
	if err := inv.verify(module); err != nil {
		return nil, err
	}
	return vm.Compile(module, options)
}

// load parses the inputs, and gathers their mistakes. The IR is read first, since the sources are compiled for
// its target.
func (inv *invocation) load(ctx context.Context, inputs []string, verify bool) ([]*ir.Module, error) {
	if len(inputs) == 0 {
		return nil, errNoInput
	}
	tools := inv.toolsFor(inputs)
	modules := make([]*ir.Module, len(inputs))
	mistakes := make([]error, len(inputs))
	var warnings []string
	if inv.showsCompilerWarnings {
		tools.OnWarnings = func(more []string) { warnings = append(warnings, more...) }
		defer func() { inv.printer.CompilerWarnings(warnings) }()
	}
	for _, wantsSources := range []bool{false, true} {
		for i, path := range inputs {
			if isSource(path) != wantsSources {
				continue
			}
			name, text, err := inv.read(ctx, tools, path)
			if err != nil {
				return nil, err
			}
			modules[i], mistakes[i] = inv.parse(name, text, verify)
		}
		if err := joinMistakes(mistakes); err != nil {
			return nil, err
		}
		tools.Target = toolchain.TargetOf(inputs, modules)
	}
	return modules, nil
}

func isSource(path string) bool { return toolchain.Handles(path) && !files.HoldsBitcode(path) }

func (inv *invocation) parse(name string, text []byte, verify bool) (*ir.Module, error) {
	module, err := ir.Parse(name, text)
	if err == nil && verify {
		err = inv.verify(module)
	}
	return module, err
}

// joinMistakes makes one list of those of several inputs, which is mendable if each of them is.
func joinMistakes(ofInputs []error) error {
	var all ir.ErrorList
	isMendable := true
	for _, err := range ofInputs {
		if err == nil {
			continue
		}
		list, isList := errors.AsType[ir.ErrorList](err)
		if !isList {
			return err
		}
		all = append(all, list...)
		isMendable = isMendable && errors.As(err, new(mendable))
	}
	switch {
	case all == nil:
		return nil
	case isMendable:
		return mendable{all}
	}
	return all
}

// toolsFor returns the compilers, confined to some inputs if --sandbox is given.
func (inv *invocation) toolsFor(inputs []string) toolchain.Toolchain {
	tools := inv.tools
	if inv.sandbox {
		tools.Sandbox = &toolchain.Sandbox{Inputs: inputs}
	}
	return tools
}

// read returns an input as IR, and the name to give it in messages.
func (inv *invocation) read(ctx context.Context, tools toolchain.Toolchain, path string) (string, []byte, error) {
	if path == "-" {
		data, err := readAll(inv.In, 0)
		if err != nil {
			return "", nil, describeReadError("standard input", err)
		}
		return asText(ctx, tools, "<stdin>", data)
	}
	size, err := sizeOfInput(path)
	if err == nil {
		err = tools.Sandbox.Admit(path)
	}
	if err != nil {
		return "", nil, describeReadError(path, err)
	}
	if isSource(path) {
		text, err := tools.ToIR(ctx, path)
		return converted(path, text, err)
	}
	data, err := readFile(path, size)
	if err != nil {
		return "", nil, describeReadError(path, err)
	}
	return asText(ctx, tools, path, data)
}

func sizeOfInput(path string) (int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return 0, err
	case info.IsDir():
		return 0, errors.New("it is a folder")
	case info.Size() > toolchain.MaxModuleBytes:
		return 0, errTooLarge
	case files.KindByName(path) == files.Header && !files.HoldsBitcode(path):
		return 0, errors.New("it is a header, which is no program; name the sources that include it")
	}
	return info.Size(), nil
}

// asText takes IR in either form.
func asText(ctx context.Context, tools toolchain.Toolchain, name string, data []byte) (string, []byte, error) {
	if !files.IsBitcode(data) {
		return name, data, nil
	}
	text, err := tools.Disassemble(ctx, name, data)
	return converted(name, text, err)
}

// converted takes what a tool has made of an input.
func converted(name string, text []byte, err error) (string, []byte, error) {
	if len(text) > toolchain.MaxModuleBytes {
		err = describeReadError(name+" as IR", errTooLarge)
	}
	return name + " (as IR)", text, err
}

func readFile(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := readAll(file, size)
	return data, errors.Join(err, file.Close())
}

func readAll(input io.Reader, expected int64) ([]byte, error) {
	text := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(input, toolchain.MaxModuleBytes+1)); err != nil {
		return nil, err
	}
	if text.Len() > toolchain.MaxModuleBytes {
		return nil, errTooLarge
	}
	return text.Bytes(), nil
}

func describeReadError(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
}
