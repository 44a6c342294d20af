package ir

import (
	"iter"

	"github.com/irrun/irrun/internal/spell"
)

// nearest returns the candidate that a misspelt name was most likely meant to be.
func nearest(name string, candidates iter.Seq[string]) (string, bool) {
	return spell.Nearest(name, candidates)
}
