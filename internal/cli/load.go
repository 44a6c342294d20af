package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/internal/toolchain/object"
	"github.com/irrun/irrun/ir"
)

var errNoInput = errors.New(`no input file is given; see "irrun help"`)

// An input is a file on its way to the linker.
type input struct {
	path     string
	position linker.Position
	// compile is nil unless the file is a source.
	compile func(context.Context, toolchain.Toolchain) ([]byte, error)

	// Loading sets one of the first two.
	module   *ir.Module
	stored   linker.Input // what irrun cc has made
	mistakes error        // in the IR
	warnings []string     // the compiler's
}

func inputAt(path string) *input {
	in := &input{path: path}
	if toolchain.Handles(path) && !files.HoldsBitcode(path) {
		in.compile = func(ctx context.Context, tools toolchain.Toolchain) ([]byte, error) {
			return tools.ToIR(ctx, path)
		}
	}
	return in
}

func (in *input) isSource() bool { return in.compile != nil }

// A loader turns some inputs into one module.
type loader struct {
	*invocation
	inputs        []*input
	isVerified    map[*ir.Module]bool
	showsProgress bool
}

func (inv *invocation) loaderOf(inputs []*input) *loader {
	return &loader{invocation: inv, inputs: inputs, isVerified: map[*ir.Module]bool{}}
}

// load reads the inputs, several at once, and gathers their mistakes. The IR is read first, since the sources are
// compiled for its target.
func (l *loader) load(ctx context.Context) ([]linker.Input, error) {
	if len(l.inputs) == 0 {
		return nil, errNoInput
	}
	tools, err := l.toolsFor(pathsOf(l.inputs))
	if err != nil {
		return nil, err
	}
	defer l.showCompilerWarnings()
	sources := slices.DeleteFunc(slices.Clone(l.inputs), func(in *input) bool { return !in.isSource() })
	others := slices.DeleteFunc(slices.Clone(l.inputs), (*input).isSource)
	if err := l.loadEach(ctx, tools, others); err != nil {
		return nil, err
	}
	tools.Target = targetOf(l.inputs)
	if err := l.loadEach(ctx, tools, sources); err != nil {
		return nil, err
	}
	loaded := make([]linker.Input, len(l.inputs))
	for i, in := range l.inputs {
		loaded[i] = in.stored
		if in.module != nil {
			loaded[i] = linker.InputOf(object.UnitOf(in.path, in.module))
		}
		if loaded[i].IsProgram() && len(l.inputs) > 1 {
			return nil, fmt.Errorf("%s is a whole program, so nothing can be linked with it", in.path)
		}
		loaded[i].Position = in.position
	}
	return loaded, nil
}

func (l *loader) loadEach(ctx context.Context, tools toolchain.Toolchain, inputs []*input) error {
	var progress *report.Progress
	if l.showsProgress && slices.ContainsFunc(inputs, (*input).isSource) {
		progress = report.NewProgress(l.Err, len(inputs))
	}
	err := inParallel(inputs, func(in *input) error {
		progress.Begin(in.path)
		defer progress.End(in.path)
		return l.loadOne(ctx, tools, in)
	})
	progress.Erase()
	if err != nil {
		return err
	}
	var mistakes []error
	for _, in := range inputs {
		if in.module != nil && len(l.inputs) > 1 { // several must be sound before they are linked
			in.mistakes = l.verifyOnce(in.module)
		}
		mistakes = append(mistakes, in.mistakes)
	}
	err = joinMistakes(mistakes)
	if slices.ContainsFunc(inputs, func(in *input) bool { return in.isSource() && in.mistakes != nil }) {
		return outcome.Mark(outcome.Unsupported, err) // the compiler has accepted the source
	}
	return err
}

func (l *loader) loadOne(ctx context.Context, tools toolchain.Toolchain, in *input) error {
	if l.showsCompilerWarnings {
		tools.OnWarnings = func(more []string) { in.warnings = append(in.warnings, more...) }
	}
	name, data, err := l.read(ctx, tools, in)
	if err != nil {
		return err
	}
	if isStored(in.path, data) {
		in.stored, err = linker.Reader{IsConfined: l.sandbox}.Read(name, data)
		return err
	}
	text := unsafe.String(unsafe.SliceData(data), len(data)) // nothing else has the data, so it never changes
	switch module, err := ir.ParseString(name, text); {
	case err == nil:
		in.module = module
	case isMachineCode(in.path):
		return outcome.Mark(outcome.Unsupported, err)
	default:
		in.mistakes = err
	}
	return nil
}

// isStored leaves it to the parser to say what is wrong with an archive that is named as IR.
func isStored(path string, data []byte) bool {
	return object.KindOf(data) != "" || object.IsArchive(data) && files.KindByName(path) != files.IR
}

func (l *loader) verifyOnce(module *ir.Module) error {
	if l.isVerified[module] {
		return nil
	}
	l.isVerified[module] = true
	return l.verify(module)
}

func (l *loader) showCompilerWarnings() {
	var warnings []string
	for _, in := range l.inputs {
		warnings = append(warnings, in.warnings...)
	}
	l.printer.CompilerWarnings(warnings)
}

func pathsOf(inputs []*input) []string {
	paths := make([]string, len(inputs))
	for i, in := range inputs {
		paths[i] = in.path
	}
	return paths
}

// targetOf leaves out what irrun cc has made. As in a native build, the flags must choose the target of that.
func targetOf(inputs []*input) toolchain.Target {
	var paths []string
	var modules []*ir.Module
	for _, in := range inputs {
		if in.isSource() || in.module != nil {
			paths, modules = append(paths, in.path), append(modules, in.module)
		}
	}
	return toolchain.TargetOf(paths, modules)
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
