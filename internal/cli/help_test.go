package cli

import (
	"flag"
	"os"
	"strings"
	"testing"
)

func TestEachCommandHasAnExampleThatParses(t *testing.T) {
	for _, each := range commands() {
		var help strings.Builder
		Main(strings.Fields("help "+each.name), Streams{Out: &help, Err: &help})
		if each.example == "" || !strings.Contains(help.String(), "Example:\n  "+each.spelt(each.example)) {
			t.Errorf("the help of %q has no example:\n%s", each.name, &help)
		}
		if each.parsesOwnWords {
			continue
		}
		if err := new(settings).flagsOf(each).Parse(strings.Fields(each.example)); err != nil {
			t.Errorf("the example of %q: %v", each.name, err)
		}
	}
}

func TestManualHasEveryFlag(t *testing.T) {
	manual := readPage(t, "command-line.md") + readPage(t, "compiler-writers.md")
	for _, each := range commands() {
		new(settings).flagsOf(each).VisitAll(func(f *flag.Flag) {
			if spelt := strings.TrimSpace(spellFlag(f.Name, "")); !strings.Contains(manual, spelt) {
				t.Errorf("the manual lacks %s, a flag of %q", spelt, each.name)
			}
		})
	}
}

func readPage(t *testing.T, name string) string {
	text, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
