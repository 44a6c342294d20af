// Package spell has the helpers of messages: the name that a misspelt one was meant to be, plurals,
// and text that is safe to print.
package spell

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	mostEdits   = 3
	longestName = 256 // edit distance takes quadratic time, and nobody types longer names
)

// Nearest returns the candidate that is fewest edits from name, if any is close:
// about one edit in three letters, with case costing nothing. The order of the
// candidates does not matter, and name itself is never offered.
func Nearest(name string, candidates iter.Seq[string]) (string, bool) {
	if len(name) > longestName {
		return "", false
	}
	folded := strings.ToLower(name)
	best := ""
	limit := min(mostEdits, len(name)/3) // the most edits that a candidate may need; it falls to those of the best
	for candidate := range candidates {
		lengthsDifferBy := max(len(candidate)-len(name), len(name)-len(candidate))
		if candidate == name || candidate == "" || lengthsDifferBy > limit {
			continue
		}
		edits := distance(folded, strings.ToLower(candidate))
		if edits < limit || edits == limit && (best == "" || candidate < best) {
			best, limit = candidate, edits
		}
	}
	return best, best != ""
}

// distance counts edits, taking a lone swap of neighbours as one.
func distance(a, b string) int {
	if len(a) == len(b) {
		i := 0
		for i < len(a) && a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return levenshtein.ComputeDistance(a, b)
}
