package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
)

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
		names = append(names, each.name)
		if strings.HasPrefix(each.name, name) {
			candidate = each
			starting = append(starting, ":"+each.name)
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

func (s *session) runCommand(line string) error {
	name := strings.Fields(line)[0]
	argument := strings.TrimSpace(line[len(name):])
	chosen, err := findCommand(name[1:])
	switch {
	case err != nil:
		return err
	case chosen.usage == "" && argument != "":
		return fmt.Errorf(":%s takes no argument", chosen.name)
	}
	if chosen.repeats {
		s.repeatable = name
	}
	return chosen.run(s, argument)
}

func (s *session) help(name string) error {
	if name != "" {
		chosen, err := findCommand(strings.TrimPrefix(name, ":"))
		if err != nil {
			return err
		}
		s.describeCommand(chosen)
		return nil
	}
	s.out.Say("An instruction runs at once, and a function, global or type is kept. An empty line repeats a move.")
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
