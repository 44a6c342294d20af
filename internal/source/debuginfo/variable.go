package debuginfo

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/ir"
)

// A Variable is a variable of the source program.
type Variable struct {
	Name     string // empty for a string literal and for an unnamed parameter
	Type     *Type
	Declared Location

	scope *ir.Node
}

// Qualifiers returns the named namespaces, classes and functions around a variable, outermost first.
func (v Variable) Qualifiers() (names []string) {
	const most = 32
	for scope := range chain(v.scope, "scope") {
		isInline := word(scope, "exportSymbols") == "true"
		if name := nameOf(scope); name != "" && !isInline && len(names) < most {
			names = append(names, name)
		}
	}
	slices.Reverse(names)
	return names
}

// Global returns the source variable that a global holds.
func Global(v *ir.Variable) (Variable, bool) {
	for _, attachment := range v.Attachments() {
		node := attachment.Node
		// With an expression, the global holds only a piece or an encoding of the variable.
		if node.Kind() == "DIGlobalVariableExpression" && isEmptyExpression(node.Field("expr")) {
			node = child(node, "var")
		}
		if attachment.Name == "dbg" && node.Kind() == "DIGlobalVariable" {
			return variableOf(node), true
		}
	}
	return Variable{}, false
}

// Locals returns the source variables that a function keeps in memory, by their addresses.
func Locals(f *ir.Function) map[ir.Value]Variable {
	variables := map[ir.Value]Variable{}
	for storage, node := range variableNodes(f) {
		variables[storage] = variableOf(node)
	}
	return variables
}

func variableOf(node *ir.Node) Variable {
	declaration := cmp.Or(child(node, "declaration"), node) // a static member's is in its class
	return Variable{Name: nameOf(node), Type: typeOf(node.Field("type")), Declared: locate(node), scope: child(declaration, "scope")}
}

func variableNodes(f *ir.Function) map[ir.Value]*ir.Node {
	nodes := map[ir.Value]*ir.Node{}
	declared := map[ir.Value]bool{}
	for in := range f.Instructions() {
		for _, record := range in.Records() {
			address, known := addressIn(record).(ir.MetadataValue)
			if !known || asNode(record.Args[1]).Kind() != "DILocalVariable" {
				continue
			}
			// A value record may only say that a copy equals what is stored, so it yields to the other kinds.
			storage, declares := withoutBitCasts(address.Value), record.Kind != "value"
			if nodes[storage] == nil || declares && !declared[storage] {
				nodes[storage], declared[storage] = asNode(record.Args[1]), declares
			}
		}
	}
	return nodes
}

// addressIn returns where a record says that the whole of its variable lies, or nil.
func addressIn(record *ir.DebugRecord) ir.Metadata {
	args := record.Args
	if len(args) < 3 {
		return nil
	}
	switch record.Kind {
	case "declare":
		if isEmptyExpression(args[2]) {
			return args[0]
		}
	case "assign":
		if len(args) >= 6 && isEmptyExpression(args[2]) && isEmptyExpression(args[5]) {
			return args[4]
		}
	case "value":
		if steps := asNode(args[2]).Fields(); len(steps) == 1 && steps[0].Value == ir.MetadataWord("DW_OP_deref") {
			return args[0]
		}
	}
	return nil
}

func isEmptyExpression(expression ir.Metadata) bool { return len(asNode(expression).Fields()) == 0 }

func withoutBitCasts(value ir.Value) ir.Value {
	for range longestChain { // in unreachable code, a cast may be its own operand
		cast, ok := value.(*ir.Instruction)
		if !ok || cast.Op() != ir.BitCast {
			break
		}
		value = cast.Operand(0)
	}
	return value
}
