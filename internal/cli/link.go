package cli

import (
	"context"
	"fmt"

	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/internal/toolchain/object"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// gather reads the inputs, and chooses the units that make up the program.
func (inv *invocation) gather(ctx context.Context, paths []string) (*loader, *object.File, error) {
	inputs := make([]*input, len(paths))
	for i, path := range paths {
		inputs[i] = inputAt(path)
	}
	l := inv.loaderOf(inputs)
	l.showsProgress = true
	loaded, err := l.load(ctx)
	if err != nil {
		return nil, nil, err
	}
	options := linker.Options{Kind: object.Program}
	if inv.options.Entry != "" {
		options.Wanted = []string{inv.options.Entry}
	}
	file, err := linker.Gather(loaded, options)
	return l, file, err
}

// join links the units of a file. What it returns is still to be verified.
func (l *loader) join(file *object.File) (*ir.Module, error) {
	units := file.AllUnits()
	err := inParallel(units, func(unit *object.Unit) error {
		_, err := unit.Module()
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(units) > 1 { // several must be sound before they are linked
		if err := l.verifyUnits(units); err != nil {
			return nil, err
		}
	}
	return linker.Join(file)
}

func (l *loader) verifyUnits(units []*object.Unit) error {
	var mistakes []error
	for _, unit := range units {
		module, err := unit.Module()
		if err == nil {
			err = l.verifyOnce(module)
		}
		mistakes = append(mistakes, err)
	}
	return joinMistakes(mistakes)
}

// link reads and links the inputs. What it returns is still to be verified.
func (inv *invocation) link(ctx context.Context, paths []string) (*ir.Module, error) {
	l, file, err := inv.gather(ctx, paths)
	if err != nil {
		return nil, err
	}
	return l.join(file)
}

func (inv *invocation) linkVerified(ctx context.Context, paths []string) (*ir.Module, error) {
	module, err := inv.link(ctx, paths)
	if err != nil {
		return nil, err
	}
	return module, inv.verify(module)
}

// onlyModule reads a file for a command that works on its text, which it must therefore have.
func (inv *invocation) onlyModule(ctx context.Context, path string) (*ir.Module, error) {
	_, file, err := inv.gather(ctx, []string{path})
	if err != nil {
		return nil, err
	}
	units := file.AllUnits()
	if len(units) > 1 {
		return nil, fmt.Errorf("%s was linked from %d sources; name one of those, or its object", path, len(units))
	}
	return units[0].Module()
}

func (inv *invocation) compile(ctx context.Context, paths []string) (*vm.Program, error) {
	module, err := inv.link(ctx, paths)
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
