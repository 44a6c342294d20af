package locale

import (
	"slices"
	"strings"
	"unicode"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/libc"
)

// The two libraries read a time by different rules: libstdc++ gathers the fields and then works out what follows
// from them, as strptime does, while libc++ stores each as it comes. They share the reading of the input.

// The places of two of the virtual functions of time_get.
const (
	getDatePlace = 2
	doGetPlace   = 6
)

// A timeCall is the arguments that all the members of time_get begin with.
type timeCall struct {
	*input
	facet, ios, state, tm guest.Pointer
}

// timeGetMember adapts a member of time_get. More lists its other parameters, which run must take.
func (d *dialect) timeGetMember(char chartype.Type, name, more string, run func(timeCall, *guest.Call)) guest.Function {
	name = char.Spell(name + "(IN, IN, std::ios_base&, " + d.iostate + "&, tm*" + more + ") const")
	return guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
		t := timeCall{facet: c.Pointer(), input: takeInput(p, char, c)}
		t.ios, t.state, t.tm = c.Pointer(), c.Pointer(), c.Pointer()
		run(t, c)
		c.ReturnWords(t.words()...)
	}}
}

// callVirtual passes the call on, with more arguments, and returns the state that is left.
func (t timeCall) callVirtual(place int, more ...byte) numeral.State {
	args := []guest.Word{t.ios.Word(), t.state.Word(), t.tm.Word()}
	for _, c := range more {
		args = append(args, characterWord(rune(c)))
	}
	t.passTo(t.facet, place, args...)
	return numeral.State(t.p.LoadUint(t.state, 4))
}

func (t timeCall) requirePlainField(verb byte) {
	libc.RequireTimeConventions(t.p, regionOf(t.p, t.facet), directive(verb, 0))
}

func (in *input) skipSpace() {
	for unicode.IsSpace(in.Peek()) {
		in.Skip()
	}
}

func (in *input) accept(c rune) bool {
	matches := unicode.ToLower(in.Peek()) == unicode.ToLower(c)
	if matches {
		in.Skip()
	}
	return matches
}

// word reads for as long as what it has read starts one of some words, ignoring case.
// It returns that if it is a whole word, and else "".
func (in *input) word(words []string) (read string) {
	for {
		longer := read + string(unicode.ToLower(in.Peek()))
		startsSo := func(word string) bool { return strings.HasPrefix(strings.ToLower(word), longer) }
		if !slices.ContainsFunc(words, startsSo) {
			break
		}
		read = longer
		in.Skip()
	}
	if !slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, read) }) {
		return ""
	}
	return read
}
