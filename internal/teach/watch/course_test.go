package watch

import (
	"strings"
	"testing"
)

// courseThrough takes a word for each step, and begins a line at each that is not "-". The last step is the end.
func courseThrough(steps string) course {
	words := strings.Fields(strings.ReplaceAll(steps, "*", ""))
	c := course{lastStep: len(words) - 1, hasExited: words[len(words)-1] == "exit"}
	for step, word := range words {
		if word != "-" {
			c.visits = append(c.visits, visit{step, line{"main", word}})
		}
	}
	return c
}

func markedStep(steps string) int {
	before, _, _ := strings.Cut(steps, "*")
	return len(strings.Fields(before))
}

func TestPlaceIsKept(t *testing.T) {
	for name, runs := range map[string][2]string{
		"no change":             {"a - b *- c exit", "a - b *- c exit"},
		"the start":             {"*a b exit", "*x a b exit"},
		"a later change":        {"a b *c d exit", "a b *c x y exit"},
		"the next line changed": {"a b *c d exit", "a b *x d exit"},
		"within a changed line": {"a b - *- exit", "a *x - - exit"},
		"a new local":           {"a - b *- c exit", "a - - b *- c exit"},
		"a shorter line":        {"a b - *- c exit", "a b *- c exit"},
		"a line added before":   {"a b *c exit", "a x - b *c exit"},
		"a line gone before":    {"a b c *d exit", "a c *d exit"},
		"the same round":        {"a i j i *j i j exit", "a x i y j i y *j i y j exit"},
		"fewer rounds":          {"a i j i j i *j z exit", "x i j i *j z exit"},
		"the line is gone":      {"a b *c d exit", "x a b *d exit"},
		"an earlier fault":      {"a b c *d exit", "a b *x fault"},
		"a mended fault":        {"a b *fault", "a b *c d exit"},
		"the end":               {"a b *exit", "a b c d *exit"},
		"nothing in common":     {"a b *c exit", "*x y z exit"},
		"a run that is shorter": {"a b c *d exit", "a *b"},
	} {
		got := courseThrough(runs[1]).find(courseThrough(runs[0]), markedStep(runs[0]))
		if want := markedStep(runs[1]); got != want {
			t.Errorf("%s: from %q to %q gives step %d, want %d", name, runs[0], runs[1], got, want)
		}
	}
}
