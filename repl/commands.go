package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/support/spell"
)

type command struct {
	name    string
	short   []string
	usage   string // of its argument; empty if it takes none
	summary string
	run     func(s *session, argument string) error
	repeats bool // an empty line does it again
}

type commandGroup struct {
	title    string
	commands []command
}

func commandGroups() []commandGroup {
	return []commandGroup{
		{"Looking", []command{
			{"print", []string{"p"}, "EXPR", "a variable, %value, @global or block #N, with . -> [] * &", examining((*examiner).print), false},
			{"locals", nil, "", "all that has a name in the selected frame", examining((*examiner).showLocals), false},
			{"x", nil, "EXPR [COUNT]", "the bytes of an object, or those that a pointer points at", examining((*examiner).showBytes), false},
			{"stack", nil, "[N]", "the frames and their allocas", examining((*examiner).showStack), false},
			{"heap", nil, "[N]", "the blocks, and a map of used and free space", examining((*examiner).showHeap), false},
			{"why", nil, "EXPR", "the path from a root that keeps a block alive", examining((*examiner).why), false},
			{"leaks", nil, "", "the blocks that would be leaks if the program ended now", examining((*examiner).leaks), false},
			{"gc", nil, "", "collect garbage, and say what was marked and swept", examining((*examiner).collect), false},
			{"stats", nil, "", "figures for the run so far", examining((*examiner).showStats), false},
			{"list", []string{"l"}, "[WHERE|ir|@NAME]", "source or IR", (*session).list, true},
			{"bytecode", nil, "[FUNCTION]", "what a function compiles to", (*session).bytecode, false},
		}},
		{"Running", []command{
			{"load", nil, "[FILE...]", "load a program, or the same one again", (*session).load, false},
			{"run", []string{"r"}, "[ARG...]", "run main in fresh memory", (*session).runMain, false},
			{"start", nil, "[ARG...]", "likewise, and stop at its first line", (*session).start, false},
			{"continue", []string{"c"}, "", "run to the next stop", byLines(repeated((*debug.Debugger).Continue)), true},
			{"step", []string{"s"}, "[N]", "run to the next line, into calls", byLines(repeated((*debug.Debugger).Step)), true},
			{"next", []string{"n"}, "[N]", "run to the next line, over calls", byLines(repeated((*debug.Debugger).Next)), true},
			{"stepi", []string{"si"}, "[N]", "run one IR instruction", byInstructions(repeated((*debug.Debugger).StepInstruction)), true},
			{"finish", []string{"fin"}, "", "run until the selected frame returns", (*session).finish, true},
			{"back", []string{"rs", "reverse-step"}, "[N]", "go back a line", byLines((*debug.Debugger).Back), true},
			{"backi", []string{"rsi", "reverse-stepi"}, "[N]", "go back one IR instruction", byInstructions((*debug.Debugger).BackInstructions), true},
			{"reverse-continue", []string{"rc"}, "", "go back to the last stop", byLines(repeated((*debug.Debugger).ReverseContinue)), true},
		}},
		{"Stopping", []command{
			{"break", []string{"b"}, "[WHERE|#N]", "stop at FUNCTION, [FILE:]LINE, ir:LINE or allocation #N; alone, list", (*session).setBreakpoint, false},
			{"delete", []string{"d"}, "[N...]", "remove breakpoints and watches, or all", (*session).deletePoints, false},
			{"watch", []string{"w"}, "EXPR", "stop when an object or a field is written, or dies", examining((*examiner).setWatch), false},
		}},
		{"Frames", []command{
			{"backtrace", []string{"bt", "where"}, "[N]", "the calls in progress", (*session).backtrace, false},
			{"up", nil, "[N]", "select the caller", (*session).up, true},
			{"down", nil, "[N]", "select the callee", (*session).down, true},
			{"frame", []string{"f"}, "[N]", "select a frame, or show which is", (*session).chooseFrame, false},
		}},
		{"The session", []command{
			{"save", nil, "FILE", "write what was typed as a module", (*session).save, false},
			{"reset", nil, "[freelist|arena|gc]", "empty memory, and keep the definitions", (*session).reset, false},
			{"help", []string{"h", "?"}, "[COMMAND]", "this list", (*session).help, false},
			{"quit", []string{"q", "exit"}, "", "leave; so does Ctrl-D", (*session).quit, false},
		}},
	}
}

func commands() (all []command) {
	for _, group := range commandGroups() {
		all = append(all, group.commands...)
	}
	return all
}

// findCommand takes a name, a short form, or the start of just one name.
func findCommand(name string) (command, error) {
	var names, starting []string
	var candidate command
	for _, each := range commands() {
		if each.name == name || slices.Contains(each.short, name) {
			return each, nil
		}
		if names = append(names, each.name); strings.HasPrefix(each.name, name) {
			candidate, starting = each, append(starting, ":"+each.name)
		}
	}
	switch near, isNear := spell.Nearest(name, slices.Values(names)); {
	case len(starting) == 1:
		return candidate, nil
	case len(starting) > 1 && name != "":
		return command{}, fmt.Errorf(":%s could be any of %s", name, strings.Join(starting, ", "))
	case isNear:
		return command{}, fmt.Errorf("there is no command :%s; did you mean :%s?", name, near)
	}
	return command{}, fmt.Errorf("there is no command :%s; :help lists them", name)
}

func (s *session) command(line string) error {
	name := strings.Fields(line)[0]
	argument := strings.TrimSpace(line[len(name):])
	chosen, err := findCommand(name[1:])
	switch {
	case err != nil:
		return err
	case chosen.usage == "" && argument != "":
		return fmt.Errorf(":%s takes no argument", chosen.name)
	case chosen.repeats:
		s.repeatable = name
	}
	return chosen.run(s, argument)
}

func (s *session) help(name string) error {
	if name != "" {
		chosen, err := findCommand(strings.TrimPrefix(name, ":"))
		if err == nil {
			s.describeCommand(chosen)
		}
		return err
	}
	s.out.Say("An instruction runs at once, and a function, global or type is kept. An empty line repeats a step.")
	for _, group := range commandGroups() {
		s.out.Say("\n%s", group.title)
		for _, each := range group.commands {
			s.describeCommand(each)
		}
	}
	return nil
}

func (s *session) describeCommand(c command) {
	short := ""
	if len(c.short) > 0 {
		short = ":" + c.short[0]
	}
	s.out.Say("  %-27s %-5s %s", strings.TrimSpace(":"+c.name+" "+c.usage), short, c.summary)
}

func (s *session) quit(string) error {
	s.isOver = true
	return nil
}
