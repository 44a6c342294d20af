package cli

import (
	"flag"
	"fmt"
	"runtime/debug"
	"strings"
)

const introduction = `irrun runs LLVM IR with every memory access checked.
A FILE is IR (.ll, or - for standard input), bitcode, C, C++ or Rust.
With no FILE, a module that is piped in is run.
`

const statuses = `
Exit status:
  the program's own, or 128 plus a signal's number (134 after abort)
  23   lost blocks, under --leaks=error
  123  a fault in the program
  124  the step or time limit
  125  irrun cannot run it
`

func (inv *invocation) help(args []string) int {
	if len(args) == 0 || args[0] == "run" {
		return inv.printHelp(commands()[0])
	}
	chosen, ok := findCommand(args[0])
	if !ok {
		return inv.fail(fmt.Errorf(`there is no command %q; see "irrun help"`, args[0]))
	}
	return inv.printHelp(chosen)
}

func (c command) spelt(rest string) string {
	return strings.Join(strings.Fields("irrun "+c.name+" "+rest), " ")
}

func (inv *invocation) printHelp(chosen command) int {
	var text strings.Builder
	shown := []command{chosen}
	if chosen.name == "" {
		shown = commands()
		text.WriteString(introduction + "\n")
	}
	text.WriteString("Usage:\n")
	for _, each := range shown {
		fmt.Fprintf(&text, "  %-42s %s\n", each.spelt(each.usage), each.summary)
	}
	if chosen.details != "" {
		text.WriteString("\n" + chosen.details)
	}
	fmt.Fprintf(&text, "\nExample:\n  %s\n", chosen.spelt(chosen.example))
	heading := "\nFlags:\n"
	new(settings).flagsOf(chosen).VisitAll(func(f *flag.Flag) {
		value, usage := describeFlag(f)
		fmt.Fprintf(&text, "%s  %s\n      %s\n", heading, spellFlag(f.Name, value), usage)
		heading = ""
	})
	if chosen.name == "" {
		text.WriteString(statuses)
	}
	return inv.print(text.String())
}

// describeFlag returns the name of a flag's value, and its usage. A name that begins the usage is no part of its text.
func describeFlag(f *flag.Flag) (value, usage string) {
	value, usage = flag.UnquoteUsage(f)
	if strings.HasPrefix(f.Usage, "`") {
		usage = strings.TrimPrefix(usage, value)
	}
	return value, usage
}

func spellFlag(name, value string) string {
	if len(name) == 1 {
		return "-" + name + " " + value
	}
	return strings.TrimSuffix("--"+name+"="+value, "=")
}

func (inv *invocation) printVersion() int { return inv.print("irrun " + version() + "\n") }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
