package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/driver"
)

// statusBuildFailed is what a compiler gives, whatever has gone wrong.
const statusBuildFailed = 1

const ccDetails = `It takes clang's flags, such as -c, -o, -MMD, -L and -l, but builds at -O0 with debug info.
Its objects hold IR. Its programs run under irrun, with the flags in the variable IRRUN_FLAGS.
`

const execDetails = `A program that irrun cc has made starts irrun in this way.
Every word after PROGRAM is the program's. irrun's own flags come from the variable IRRUN_FLAGS.
`

func (inv *invocation) cc(words []string) int  { return inv.standInForCompiler("cc", words) }
func (inv *invocation) cxx(words []string) int { return inv.standInForCompiler("c++", words) }

func (inv *invocation) standInForCompiler(name string, words []string) int {
	if self, _ := findCommand(name); slices.Equal(words, []string{"--help"}) {
		return inv.printHelp(self)
	}
	inv.signals.start()
	command, err := inv.parseCompilerCommand(words, name == "c++")
	if err == nil {
		_, err = whileLoading(inv, func(ctx context.Context) (any, error) {
			if command.Forwarded != nil {
				return nil, inv.forward(ctx, command)
			}
			return nil, inv.build(ctx, command)
		})
	}
	if err == nil {
		return 0
	}
	if refusal, isBare := err.(*toolchain.Refusal); isBare { //nolint:errorlint // a wrapper has more to say
		inv.relay(refusal.Messages())
	} else if status := inv.fail(err); status > statusSignalled {
		return status
	}
	return statusBuildFailed
}

func (inv *invocation) parseCompilerCommand(words []string, isCXX bool) (*driver.Command, error) {
	if toolchain.IsCalledByIrrun() { // that irrun has done all that there is to do, and wants the real clang
		return driver.Forward(words, isCXX), nil
	}
	words, err := expandResponseFiles(words)
	if err != nil {
		return nil, err
	}
	if inv.flags, err = inv.parseFlagsVariable(); err != nil {
		return nil, err
	}
	if !inv.sandbox {
		inv.timeout, inv.maxMemory = 0, memoryLimit{} // they are meant for the programs, and a compile takes more
	}
	var clangs []string
	for _, word := range words {
		name, value, _ := strings.Cut(strings.TrimPrefix(word, "--"), "=")
		if !strings.HasPrefix(word, "--") || !slices.Contains([]string{"cc", "cflags", "rustflags"}, name) {
			clangs = append(clangs, word)
		} else if err := inv.flags.Set(name, value); err != nil {
			return nil, fmt.Errorf("%s: %w", word, err)
		}
	}
	return driver.Parse(clangs, isCXX)
}

// forward has clang do work that gives nothing for irrun to run.
func (inv *invocation) forward(ctx context.Context, command *driver.Command) (err error) {
	if err := files.CheckIsNoInput(command.Output(), command.Paths()); err != nil {
		return err
	}
	var input []byte
	if slices.Contains(command.Paths(), "-") {
		if input, err = inv.readStandardInput(); err != nil {
			return err
		}
	}
	tools, words := inv.tools, command.Forwarded
	if len(command.Inputs) > 0 {
		words = slices.Concat(words, tools.Flags)
		if tools, err = inv.toolsFor(command.Paths()); err != nil {
			return err
		}
	}
	output, said, err := tools.Forward(ctx, words, input)
	_, writeErr := inv.Out.Write(output)
	if err == nil {
		inv.relay(said)
	}
	return cmp.Or(err, writeErr)
}

// relay passes on clang's messages as they are, since editors and build tools read them.
func (inv *invocation) relay(messages string) {
	if messages != "" {
		_, _ = io.WriteString(inv.Err, messages+"\n")
	}
}

// exec runs a program that irrun cc has made, for its launcher.
func (inv *invocation) exec(argv []string) int {
	if self, _ := findCommand("exec"); slices.Equal(argv, []string{"--help"}) {
		return inv.printHelp(self)
	}
	if len(argv) == 0 {
		return inv.fail(errNoInput)
	}
	flags, err := inv.parseFlagsVariable()
	if err == nil {
		err = inv.applyFlags(flags)
	}
	if err != nil {
		return inv.fail(err)
	}
	return inv.runProgram(argv[:1], argv)
}

// ownPath returns the irrun for a program's launcher to start. That must not be a copy that is named as another tool.
func ownPath() string {
	path, err := os.Executable()
	if err == nil {
		path, err = files.RealPath(path)
	}
	if err != nil || len(withLinkedCommand([]string{path})) > 0 {
		return "irrun"
	}
	return path
}
