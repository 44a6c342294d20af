package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/driver"
	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/internal/toolchain/object"
)

// A build is one command of irrun cc. It writes nothing until all its work has succeeded.
type build struct {
	*loader
	command  *driver.Command
	messages []string // clang's, for each input

	targets []*product // one for each input under -c, and otherwise just one
	rules   []*product // for make
}

// A product is a file to write.
type product struct {
	files.Output
	data []byte
}

func (inv *invocation) build(ctx context.Context, command *driver.Command) error {
	b := &build{loader: inv.loaderOf(nil), command: command}
	b.chooseFlags()
	if err := b.plan(ctx); err != nil {
		return err
	}
	loaded, err := b.load(ctx)
	for _, messages := range b.messages {
		inv.relay(messages)
	}
	if err != nil {
		return err
	}
	if command.CompilesOnly {
		err = b.makeObjects(loaded)
	} else {
		err = b.makeLinked(ctx, loaded)
	}
	if err != nil {
		return err
	}
	return b.write()
}

// chooseFlags puts --cflags last, so that they can ask for the optimisation that the command's own flags have lost.
func (b *build) chooseFlags() {
	// These keep -Werror from failing on flags that only gcc knows.
	flags := []string{"-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument"}
	if b.printer.Colour && !b.sandbox { // whose note irrun prints in its own way
		flags = append(flags, "-fcolor-diagnostics")
	}
	b.tools.Flags = slices.Concat(flags, b.command.Flags, b.tools.Flags)
	if !b.command.CompilesOnly { // once is enough for a build
		b.noteIgnoredFlags()
	}
}

// plan finds the inputs, and refuses outputs that would destroy the user's work.
func (b *build) plan(ctx context.Context) error {
	for _, named := range b.command.Inputs {
		if err := b.addInput(ctx, named); err != nil {
			return err
		}
		if b.command.CompilesOnly {
			b.addTarget(b.command.ObjectOf(named), files.Object)
		}
	}
	switch {
	case b.command.CompilesOnly:
	case b.command.Link.Kind == object.Program:
		b.addTarget(b.command.Output(), files.Program)
	default:
		b.addTarget(b.command.Output(), files.Object)
	}
	var outputs []files.Output
	for _, each := range slices.Concat(b.targets, b.rules) {
		outputs = append(outputs, each.Output)
	}
	return files.Check(pathsOf(b.inputs), outputs...)
}

func (b *build) addTarget(path string, kind files.Kind) {
	b.targets = append(b.targets, &product{Output: files.Output{Path: path, Kind: kind}})
}

func (b *build) addInput(ctx context.Context, named driver.Input) (err error) {
	path := named.Path
	if named.IsLibrary {
		search := linker.Search{Folders: b.command.LibraryFolders, Tools: b.tools}
		if path, err = search.Find(ctx, named.Path, named.IsStatic); err != nil || path == "" {
			return err
		}
	}
	in := inputAt(path)
	in.position = named.Position
	switch {
	case named.Language != "":
		in.compile = b.compilerOf(named)
	case linker.IsSupplied(path):
		return nil
	case linker.IsNative(path):
		return linker.NativeError(path)
	}
	b.inputs = append(b.inputs, in)
	return nil
}

func (b *build) compilerOf(named driver.Input) func(context.Context, toolchain.Toolchain) ([]byte, error) {
	source := toolchain.Source{Path: named.Path, Language: named.Language}
	rule := &product{Output: files.Output{Kind: files.Rule}}
	if rule.Path, source.DependencyFlags = b.command.DependenciesOf(named); rule.Path != "" {
		// The sources of one program share a file, in which clang leaves the rule of the last.
		b.rules = append(slices.DeleteFunc(b.rules, func(p *product) bool { return p.Path == rule.Path }), rule)
	}
	number := len(b.messages)
	b.messages = append(b.messages, "")
	return func(ctx context.Context, tools toolchain.Toolchain) (text []byte, err error) {
		if source.Path == "-" {
			if source.Input, err = b.readStandardInput(); err != nil {
				return nil, err
			}
		}
		built, err := tools.Build(ctx, source)
		b.messages[number], rule.data = built.Messages, built.Dependencies
		return built.IR, err
	}
}

func (b *build) makeObjects(loaded []linker.Input) error {
	for i, target := range b.targets {
		file, err := linker.Gather(loaded[i:i+1], linker.Options{Kind: object.Relocatable})
		if err != nil {
			return err
		}
		if err := b.verifyUnits(file.Units); err != nil {
			return err
		}
		if target.data, err = file.Encode(target.Path, ""); err != nil {
			return err
		}
	}
	return nil
}

// makeLinked links the units only to find the mistakes. It stores them apart, so that a run can parse them at once.
func (b *build) makeLinked(ctx context.Context, loaded []linker.Input) error {
	if len(loaded) == 1 && loaded[0].IsProgram() {
		return fmt.Errorf("%s is a whole program, and cannot be linked again", b.inputs[0].path)
	}
	file, err := linker.Gather(loaded, b.command.Link)
	if err != nil {
		return err
	}
	target := b.targets[0]
	if target.data, err = file.Encode(target.Path, ownPath()); err != nil {
		return err
	}
	module, err := b.join(file)
	if err == nil {
		err = b.verifyOnce(module)
	}
	if err != nil {
		return err
	}
	return linker.CheckDefined(ctx, b.tools, module, loaded, b.command.Link)
}

// write leaves the targets for last, so that make never takes one for finished when its rule is missing.
func (b *build) write() error {
	for _, each := range slices.Concat(b.rules, b.targets) {
		var err error
		if each.Path == "-" {
			_, err = b.Out.Write(each.data)
		} else {
			err = each.Write(each.data)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", each.Path, withoutPath(err))
		}
	}
	return nil
}
