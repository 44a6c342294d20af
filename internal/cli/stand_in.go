package cli

// This file has what is shared by the commands that stand in for another tool.

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"
)

// flagsVariable holds irrun's own flags where the command line belongs to another tool, or to the program.
const flagsVariable = "IRRUN_FLAGS"

// withLinkedCommand takes a process's argv and returns irrun's arguments.
// They begin with a command if argv[0] is one of its link names.
func withLinkedCommand(argv []string) []string {
	name := toolName(argv[0])
	for _, c := range commands() {
		if slices.Contains(c.linkNames, name) {
			return slices.Concat([]string{c.name}, argv[1:])
		}
	}
	return argv[1:]
}

// toolName drops the folder, the version and .exe. It ignores case, as the file systems of Windows and macOS do.
func toolName(path string) string {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
	if tool, version, _ := strings.Cut(name, "-"); strings.Trim(version, "0123456789.") == "" {
		return tool
	}
	return name
}

// parseFlagsVariable gives the settings the flags of a plain run that IRRUN_FLAGS holds. They are still to be applied.
// It resets the settings that flags can set, so a command makes its own changes afterwards.
func (inv *invocation) parseFlagsVariable() (*flag.FlagSet, error) {
	flags := inv.flagsOf(commands()[0])
	if err := inv.parseOnlyFlags(flags, os.Getenv(flagsVariable)); err != nil {
		return nil, fmt.Errorf("%s: %w", flagsVariable, err)
	}
	inv.hasEndOfFlags = true // the command line is not irrun's, so it draws no notes
	return flags, nil
}

func (s *settings) parseOnlyFlags(flags *flag.FlagSet, text string) error {
	words, err := shlex.Split(text)
	if err != nil {
		return errors.New("a quote is left open, or it ends in a backslash")
	}
	switch err := flags.Parse(words); {
	case errors.Is(err, flag.ErrHelp) || s.showVersion:
		return errors.New("--help and --version belong on the command line")
	case err != nil:
		return explainFlagError(err, words, flags, commands()[0])
	case flags.NArg() > 0:
		return fmt.Errorf("it may hold only flags, and %q is not one", flags.Arg(0))
	}
	return nil
}
