package cli

import (
	"flag"
	"slices"
)

type command struct {
	name    string
	usage   string
	summary string
	details string // lines that follow the usage in its help
	example string
	flags   func(*settings, *flag.FlagSet)
	run     func(*invocation, []string) int

	// A command that stands in for another tool takes that tool's command line, so run gets it as it was typed.
	parsesOwnWords bool
	// A link to irrun by one of these names runs the command. A version or .exe may follow the name.
	linkNames []string
}

// commands has the one without a name, which runs a program, first.
// Completion goes by the names of values in usages and flags, such as FILE and DIR; see [offerValues].
func commands() []command {
	return []command{
		{
			name:    "",
			usage:   "[flags] FILE... [--] [ARG...]",
			summary: "link the files and run the program",
			example: "--leaks=error list.c 10",
			flags:   (*settings).defineRunFlags,
			run:     (*invocation).run,
		},
		{
			name:    "repl",
			usage:   "[flags] [FILE...]",
			summary: "type IR, or debug a program; also a bare irrun",
			example: "list.c",
			flags:   (*settings).defineMachineFlags,
			run:     (*invocation).repl,
		},
		{
			name:    "trace",
			usage:   "[flags] FILE... [--] [ARG...]",
			summary: "write or serve a page that plays the run's stack and heap",
			example: "list.c -o run.html",
			flags:   (*settings).defineTraceFlags,
			run:     (*invocation).trace,
		},
		{
			name:    "demo",
			usage:   "[LESSON] [-o FILE]",
			summary: "list the lessons on lifetimes, or tell one",
			example: "leak",
			flags:   (*settings).defineDemoFlags,
			run:     (*invocation).demo,
		},
		{
			name:    "explain",
			usage:   "[flags] FILE",
			summary: "print the IR with comments on what it does with memory",
			example: "list.c",
			flags:   (*settings).defineStackLimitFlag,
			run:     (*invocation).explain,
		},
		{
			name:    "opt",
			usage:   "[flags] FILE...",
			summary: "rewrite the IR to allocate less, and say why",
			example: "-o better.ll list.ll",
			flags:   (*settings).defineOptFlags,
			run:     (*invocation).opt,
		},
		{
			name:    "check",
			usage:   "[flags] FILE...",
			summary: "find the mistakes that llvm-as would, and run nothing",
			example: "output.ll",
			flags:   (*settings).defineInputFlags,
			run:     (*invocation).check,
		},
		{
			name:    "dump",
			usage:   "[flags] FILE...",
			summary: "show the bytecode",
			example: "program.ll",
			flags:   (*settings).defineDumpFlags,
			run:     (*invocation).dump,
		},
		{
			name:    "cc",
			usage:   "[clang's flags] FILE...",
			summary: "stand in for the C compiler in a build",
			details: ccDetails,
			example: "-o list main.c list.c",
			flags:   (*settings).defineInputFlags,
			run:     (*invocation).cc,

			parsesOwnWords: true,
			linkNames:      []string{"cc", "gcc", "clang"},
		},
		{
			name:    "c++",
			usage:   "[clang's flags] FILE...",
			summary: "stand in for the C++ compiler",
			details: ccDetails,
			example: "-c list.cpp",
			flags:   (*settings).defineInputFlags,
			run:     (*invocation).cxx,

			parsesOwnWords: true,
			linkNames:      []string{"c++", "g++", "clang++"},
		},
		{
			name:    "exec",
			usage:   "PROGRAM [ARG...]",
			summary: "run a program of irrun cc's, as it runs itself",
			details: execDetails,
			example: "list 10",
			flags:   func(*settings, *flag.FlagSet) {},
			run:     (*invocation).exec,

			parsesOwnWords: true,
		},
		{
			name:    "lli",
			usage:   "[lli's flags] [FILE] [ARG...]",
			summary: "stand in for lli, as a link named lli does",
			details: lliDetails,
			example: "-extra-module=runtime.c program.ll",
			flags:   defineLLIFlags,
			run:     (*invocation).lli,

			parsesOwnWords: true,
			linkNames:      []string{"lli"},
		},
		{
			name:    "completion",
			usage:   "bash|zsh|fish",
			summary: "print the script by which a shell completes irrun's words",
			details: completionDetails,
			example: "bash",
			flags:   noFlags,
			run:     (*invocation).completion,
		},
		{
			name:    "help",
			usage:   "[COMMAND]",
			summary: "show how to use a command",
			example: "check",
			flags:   noFlags,
			run:     (*invocation).help,
		},
	}
}

func noFlags(*settings, *flag.FlagSet) {}

// chooseCommand returns the command that a command line asks for, and the words that are for it.
func chooseCommand(args []string) (command, []string) {
	if len(args) > 0 {
		if named, ok := findCommand(args[0]); ok {
			return named, args[1:]
		}
	}
	return commands()[0], args
}

func findCommand(name string) (command, bool) {
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == name }); i > 0 {
		return all[i], true
	}
	return all[0], false
}
