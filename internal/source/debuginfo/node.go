// Package debuginfo reads source lines, variables and types from the debug
// metadata of LLVM 3.7 and later.
//
// That metadata is a graph of nodes. An instruction's DILocation leads outwards by two fields: "scope", through
// lexical blocks to a DISubprogram, and "inlinedAt", to the location of the call that it was inlined into. Debug
// records, which stand before instructions, tie a DILocalVariable to the IR value that holds it or its address.
// The package builds no index: each answer is read from the nodes when it is asked for.
//
// Nothing has checked that metadata. Where it is missing, malformed, cyclic or
// in an older format, the answers say less; they never fail.
package debuginfo

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/ir"
)

// longestChain bounds every walk along scopes, inlined calls or types.
const longestChain = 1024

// chain yields a node and those that follow from it by one field, stopping before a repeat.
func chain(first *ir.Node, field string) iter.Seq[*ir.Node] {
	return func(yield func(*ir.Node) bool) {
		seen := map[*ir.Node]bool{}
		for node := first; node != nil && !seen[node] && len(seen) < longestChain; node = child(node, field) {
			if !yield(node) {
				return
			}
			seen[node] = true
		}
	}
}

func asNode(metadata ir.Metadata) *ir.Node {
	node, _ := metadata.(*ir.Node)
	return node
}

func child(node *ir.Node, field string) *ir.Node { return asNode(node.Field(field)) }

// children yields the nodes of the tuple in a field.
func children(node *ir.Node, field string) iter.Seq[*ir.Node] {
	return func(yield func(*ir.Node) bool) {
		for _, element := range child(node, field).Fields() {
			if node := asNode(element.Value); node != nil && !yield(node) {
				return
			}
		}
	}
}

func text(node *ir.Node, field string) string {
	value, _ := node.Field(field).(ir.MetadataString)
	return string(value)
}

// nameOf returns a node's name. A very long one is cut short, since a type's spelling may repeat it many times.
func nameOf(node *ir.Node) string {
	const longest = 4096
	name := text(node, "name")
	if len(name) > longest {
		return strings.ToValidUTF8(name[:longest], "") + "..."
	}
	return name
}

// word returns a field that is written without quotes, such as a number or DW_TAG_member.
func word(node *ir.Node, field string) string {
	value, _ := node.Field(field).(ir.MetadataWord)
	return string(value)
}

// unsigned returns 0 for a field that is absent or no such number.
func unsigned(node *ir.Node, field string) uint64 {
	value, err := strconv.ParseUint(word(node, field), 10, 63)
	if err != nil {
		return 0
	}
	return value
}

func signed(node *ir.Node, field string) (int64, bool) {
	value, err := strconv.ParseInt(word(node, field), 10, 64)
	return value, err == nil
}

func hasFlag(node *ir.Node, flag string) bool {
	return slices.Contains(strings.Split(word(node, "flags"), " | "), flag)
}
