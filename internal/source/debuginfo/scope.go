package debuginfo

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/ir"
)

// A Placed is a local variable, and where it is when some instruction is about to run.
type Placed struct {
	Variable
	// Value gives the variable after so many Loads: none if it is the variable, one if it is its address.
	// It is nil if the variable has been optimised out, or is described in a way that is not simple.
	Value ir.Value
	Loads int
	// IsAhead means that its declaration is yet to come.
	IsAhead bool

	depth int // of its scope, outwards from the innermost
}

// InScope returns the variables of the scopes around an instruction, the outermost first, so that a
// later one hides an earlier of the same name. The frame is an index into the instruction's [Locations].
func InScope(at *ir.Instruction, frame int) (placed []Placed) {
	function := at.Block().Function()
	hasRun := Passed(at)
	var location *ir.Node
	scope := function.Attachments().Find("dbg")
	if locations := slices.Collect(chain(NextLocated(at).Location(), "inlinedAt")); frame < len(locations) {
		location = locations[frame]
		scope = child(location, "scope")
	}
	scopes := slices.Collect(chain(scope, "scope"))
	for _, each := range localsOf(function, surroundingsOf(scope).subprogram, child(location, "inlinedAt")) {
		if depth := slices.Index(scopes, child(each.node, "scope")); depth >= 0 && nameOf(each.node) != "" {
			variable := each.placeAt(at, int(unsigned(location, "line")), hasRun)
			variable.depth = depth
			placed = append(placed, variable)
		}
	}
	slices.SortStableFunc(placed, func(a, b Placed) int {
		return cmp.Or(b.depth-a.depth, a.Declared.Line-b.Declared.Line)
	})
	return placed
}

// A local is a local variable, with the debug records that describe it.
type local struct {
	node    *ir.Node
	records map[*ir.Instruction]*ir.DebugRecord // the last one before each instruction
	home    *ir.DebugRecord                     // the first that gives it an address for its whole life, if any
	homeAt  *ir.Instruction                     // what that stands before
}

// localsOf returns the variables of one copy of a subprogram, which may have been inlined many times.
func localsOf(function *ir.Function, subprogram, inlinedAt *ir.Node) (all []*local) {
	byNode := map[*ir.Node]*local{}
	findOrAdd := func(node *ir.Node) *local {
		if byNode[node] == nil {
			byNode[node] = &local{node: node, records: map[*ir.Instruction]*ir.DebugRecord{}}
			all = append(all, byNode[node])
		}
		return byNode[node]
	}
	for node := range children(subprogram, "retainedNodes") { // these include the ones that were optimised out
		if node.Kind() == "DILocalVariable" {
			findOrAdd(node)
		}
	}
	for in := range function.Instructions() {
		for _, record := range in.Records() {
			if !describesLocalOf(record, inlinedAt) {
				continue
			}
			variable := findOrAdd(asNode(record.Args[variableArg]))
			variable.records[in] = record
			if _, loads := meaningOf(record); loads > 0 && record.Kind != "value" && variable.home == nil {
				variable.home, variable.homeAt = record, in
			}
		}
	}
	return all
}

// describesLocalOf reports whether a record is about a variable of the copy that was inlined at a location.
// The location is nil for the function's own variables.
func describesLocalOf(record *ir.DebugRecord, inlinedAt *ir.Node) bool {
	args := record.Args
	locationArg := len(args) - 1
	if locationArg <= expressionArg || asNode(args[variableArg]).Kind() != "DILocalVariable" {
		return false
	}
	return child(asNode(args[locationArg]), "inlinedAt") == inlinedAt
}

// placeAt says where the variable is when an instruction, which is on a line, is about to run.
func (l *local) placeAt(at *ir.Instruction, line int, hasRun func(*ir.Instruction) bool) Placed {
	placed := Placed{Variable: variableOf(l.node)}
	if l.home != nil && l.home.Kind == "declare" {
		isParameter := unsigned(l.node, "arg") != 0
		isDeclared := isParameter || l.homeAt == at || hasRun(l.homeAt)
		// A jump can pass over a declaration, so one on an earlier line counts as made even if it has not run.
		placed.IsAhead = !isDeclared && placed.Declared.Line >= line
	} else {
		placed.IsAhead = placed.Declared.Line > line && line > 0
	}
	if l.home != nil {
		placed.Value, placed.Loads = meaningOf(l.home)
	} else {
		placed.Value, placed.Loads = l.valueAt(at)
	}
	if in, ok := placed.Value.(*ir.Instruction); ok && !hasRun(in) {
		placed.Value = nil
	}
	return placed
}

// valueAt finds the records that reach an instruction, by searching back along every path to the last one on it.
// It returns what they say if they all agree, and nil if they do not or some path has none.
func (l *local) valueAt(at *ir.Instruction) (value ir.Value, loads int) {
	code := at.Block().Instructions()
	seen := map[*ir.Block]bool{}
	pending := [][]*ir.Instruction{code[:slices.Index(code, at)+1]} // the code of the blocks to search
	for len(pending) > 0 {
		next := pending[0]
		pending = pending[1:]
		if record := l.lastIn(next); record != nil {
			said, saidLoads := meaningOf(record)
			disagrees := value != nil && (said != value || saidLoads != loads)
			if said == nil || disagrees {
				return nil, 0
			}
			value, loads = said, saidLoads
			continue
		}
		block := next[0].Block()
		if block == block.Function().Blocks()[0] {
			return nil, 0
		}
		for _, before := range block.Predecessors() {
			if !seen[before] {
				seen[before] = true
				pending = append(pending, before.Instructions())
			}
		}
	}
	return value, loads
}

func (l *local) lastIn(code []*ir.Instruction) *ir.DebugRecord {
	for _, in := range slices.Backward(code) {
		if record := l.records[in]; record != nil {
			return record
		}
	}
	return nil
}

// Passed returns a test of whether another instruction of the function is sure to have finished when this one is
// about to run: whether it dominates this one. An invoke finishes only on the edge to its normal successor.
func Passed(at *ir.Instruction) func(*ir.Instruction) bool {
	here, code := at.Block(), at.Block().Instructions()
	dominators := here.Function().Dominators()
	before := code[:slices.Index(code, at)]
	return func(earlier *ir.Instruction) bool {
		block := earlier.Block()
		switch {
		case block == here:
			return slices.Contains(before, earlier)
		case earlier.Op() == ir.Invoke:
			return dominators.Dominates(block, here) && dominators.Dominates(block.Successors()[0], here)
		}
		return dominators.Dominates(block, here)
	}
}

// LibraryNamespace returns the namespace into which the headers of a function's file bring C's declarations, or "".
// That is "std" with libstdc++, and the inline namespace with libc++.
func LibraryNamespace(f *ir.Function) string {
	for imported := range children(child(subprogramOfBody(f), "unit"), "imports") {
		if scope := child(imported, "scope"); scope.Kind() == "DINamespace" {
			return nameOf(scope)
		}
	}
	return ""
}
