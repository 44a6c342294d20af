package ir

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
)

// needOneOf returns the mistake of writing a word that is not among those known.
func needOneOf(what, word string, known ...string) *Error {
	if slices.Contains(known, word) {
		return nil
	}
	const fewEnoughToList = 8
	e := mistake("'%v' is not %v", shorten(word), what)
	if near, ok := spell.Nearest(word, slices.Values(known)); ok {
		return e.withHint("did you mean " + near + "?")
	}
	if len(known) <= fewEnoughToList {
		return e.withHint("use one of " + strings.Join(known, ", "))
	}
	return e
}
