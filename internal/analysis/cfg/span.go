package cfg

// noParent is the parent of a root, in a forest whose nodes are numbers.
const noParent = -1

// A span is the positions that a subtree takes in the preorder of its forest. The first is that of its root.
// So one node is an ancestor of another if its span contains the other's, which takes constant time to test.
type span struct{ first, size int32 }

func (s span) end() int32 { return s.first + s.size }

func (s span) contains(other span) bool { return s.first <= other.first && other.first < s.end() }

// spansOf returns the span of each node of a forest. A parent must have a lower number than its children.
func spansOf(parents []int32) []span {
	spans := make([]span, len(parents))
	var total int32
	// From the leaves up, find each size, and each position relative to the parent's.
	for node := len(parents) - 1; node >= 0; node-- {
		own := &spans[node]
		own.size++
		if parent := parents[node]; parent == noParent {
			own.first = total
			total += own.size
		} else {
			own.first = 1 + spans[parent].size
			spans[parent].size += own.size
		}
	}
	for node, parent := range parents {
		if parent != noParent {
			spans[node].first += spans[parent].first
		}
	}
	return spans
}
