package ir

import (
	"iter"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
)

// nearest returns the candidate that a misspelt name was most likely meant to be.
func nearest(name string, candidates iter.Seq[string]) (string, bool) {
	return spell.Nearest(name, candidates)
}

// needOneOf returns the mistake of writing a word that is not among those known.
func needOneOf(what, word string, known ...string) *Error {
	if slices.Contains(known, word) {
		return nil
	}
	const fewEnoughToList = 8
	e := mistake("'%v' is not %v", shorten(word), what)
	if near, ok := nearest(word, slices.Values(known)); ok {
		return e.withHint("did you mean " + near + "?")
	}
	if len(known) <= fewEnoughToList {
		return e.withHint("use one of " + strings.Join(known, ", "))
	}
	return e
}
