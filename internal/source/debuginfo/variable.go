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
	// IsParameter tells the parameters of a function from its other locals.
	IsParameter bool

	scope *ir.Node
}

// Qualifiers returns the named namespaces, classes and functions around a variable, outermost first.
func (v Variable) Qualifiers() (names []string) {
	const most = 32
	for scope := range chain(v.scope, "scope") {
		isInline := word(scope, "exportSymbols") == "true" // a namespace such as std::__cxx11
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

// Holding returns the source variables that optimised code says a value of a function is the whole of.
func Holding(f *ir.Function, value ir.Value) (variables []Variable) {
	for in := range f.Instructions() {
		for _, record := range in.Records() {
			if len(record.Args) <= expressionArg {
				continue
			}
			if held, loads := meaningOf(record); held == value && loads == 0 {
				variables = append(variables, variableOf(asNode(record.Args[variableArg])))
			}
		}
	}
	return variables
}

// ResultOf returns the type that a function returns.
func ResultOf(f *ir.Function) *Type { return typeOf(f.Attachments().Find("dbg").Field("type")).Elem() }

// AllocatedBy returns the type that a new-expression makes one or more of, or nil.
func AllocatedBy(call *ir.Instruction) *Type {
	if node := call.Attachments().Find("heapallocsite"); node != nil {
		return typeOf(node)
	}
	return nil
}

func variableOf(node *ir.Node) Variable {
	declaration := cmp.Or(child(node, "declaration"), node) // a static member's is in its class
	return Variable{
		Name:        nameOf(node),
		Type:        typeOf(node.Field("type")),
		Declared:    locate(node),
		IsParameter: unsigned(node, "arg") != 0,
		scope:       child(declaration, "scope"),
	}
}

// variableNodes returns the DILocalVariable that lies at each address. The first record for an address wins, except
// that a value record yields to the other kinds: it may only say that a copy equals what is stored there.
func variableNodes(f *ir.Function) map[ir.Value]*ir.Node {
	nodes := map[ir.Value]*ir.Node{}
	isDeclared := map[ir.Value]bool{}
	for in := range f.Instructions() {
		for _, record := range in.Records() {
			address, known := addressIn(record).(ir.MetadataValue)
			if !known || asNode(record.Args[variableArg]).Kind() != "DILocalVariable" {
				continue
			}
			storage := withoutBitCasts(address.Value)
			declares := record.Kind != "value"
			if nodes[storage] == nil || declares && !isDeclared[storage] {
				nodes[storage] = asNode(record.Args[variableArg])
				isDeclared[storage] = declares
			}
		}
	}
	return nodes
}
