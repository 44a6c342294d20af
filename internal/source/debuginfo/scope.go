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
	function, hasRun := at.Block().Function(), Passed(at)
	scope, location := function.Attachments().Find("dbg"), (*ir.Node)(nil)
	if locations := slices.Collect(chain(NextLocated(at).Location(), "inlinedAt")); frame < len(locations) {
		location, scope = locations[frame], child(locations[frame], "scope")
	}
	scopes := slices.Collect(chain(scope, "scope"))
	for _, each := range describedIn(function, surroundingsOf(scope).subprogram, child(location, "inlinedAt")) {
		if depth := slices.Index(scopes, child(each.node, "scope")); depth >= 0 && nameOf(each.node) != "" {
			variable := each.placeAt(at, int(unsigned(location, "line")), hasRun)
			variable.depth, placed = depth, append(placed, variable)
		}
	}
	slices.SortStableFunc(placed, func(a, b Placed) int {
		return cmp.Or(b.depth-a.depth, a.Declared.Line-b.Declared.Line)
	})
	return placed
}

// A described is a variable with the records that speak of it, each before its instruction.
type described struct {
	node    *ir.Node
	records map[*ir.Instruction]*ir.DebugRecord // the last, if there are several
	home    *ir.DebugRecord                     // gives it an address for good
	homeAt  *ir.Instruction
}

// describedIn returns the variables of one copy of a subprogram, which may have been inlined many times.
func describedIn(function *ir.Function, subprogram, inlinedAt *ir.Node) (all []*described) {
	byNode := map[*ir.Node]*described{}
	find := func(node *ir.Node) *described {
		if byNode[node] == nil {
			byNode[node] = &described{node: node, records: map[*ir.Instruction]*ir.DebugRecord{}}
			all = append(all, byNode[node])
		}
		return byNode[node]
	}
	for node := range children(subprogram, "retainedNodes") {
		if node.Kind() == "DILocalVariable" {
			find(node)
		}
	}
	for in := range function.Instructions() {
		for _, record := range in.Records() {
			args := record.Args
			if len(args) < 4 || asNode(args[1]).Kind() != "DILocalVariable" || child(asNode(args[len(args)-1]), "inlinedAt") != inlinedAt {
				continue
			}
			variable := find(asNode(args[1]))
			variable.records[in] = record
			if _, loads := meaningOf(record); loads > 0 && record.Kind != "value" && variable.home == nil {
				variable.home, variable.homeAt = record, in
			}
		}
	}
	return all
}

func (d *described) placeAt(at *ir.Instruction, line int, hasRun func(*ir.Instruction) bool) Placed {
	placed := Placed{Variable: variableOf(d.node)}
	if d.home != nil && d.home.Kind == "declare" {
		// A jump can pass over a declaration, so the lines count too.
		placed.IsAhead = placed.Declared.Line >= line && d.homeAt != at && !hasRun(d.homeAt) && unsigned(d.node, "arg") == 0
	} else {
		placed.IsAhead = placed.Declared.Line > line && line > 0
	}
	if d.home != nil {
		placed.Value, placed.Loads = meaningOf(d.home)
	} else {
		placed.Value, placed.Loads = d.valueAt(at)
	}
	if in, ok := placed.Value.(*ir.Instruction); ok && !hasRun(in) {
		placed.Value = nil
	}
	return placed
}

// valueAt searches back along every path, and returns what the last records say if they all agree.
func (d *described) valueAt(at *ir.Instruction) (value ir.Value, loads int) {
	code := at.Block().Instructions()
	seen := map[*ir.Block]bool{}
	for pending := [][]*ir.Instruction{code[:slices.Index(code, at)+1]}; len(pending) > 0; pending = pending[1:] {
		block := pending[0][0].Block()
		if record := d.lastIn(pending[0]); record != nil {
			said, saidLoads := meaningOf(record)
			if said == nil || value != nil && (said != value || saidLoads != loads) {
				return nil, 0
			}
			value, loads = said, saidLoads
			continue
		}
		if block == block.Function().Blocks()[0] {
			return nil, 0
		}
		for _, before := range block.Predecessors() {
			if !seen[before] {
				seen[before], pending = true, append(pending, before.Instructions())
			}
		}
	}
	return value, loads
}

func (d *described) lastIn(code []*ir.Instruction) *ir.DebugRecord {
	for _, in := range slices.Backward(code) {
		if record := d.records[in]; record != nil {
			return record
		}
	}
	return nil
}

// meaningOf reads a record that gives the whole of its variable, with no arithmetic.
func meaningOf(record *ir.DebugRecord) (value ir.Value, loads int) {
	if address := definedValue(addressIn(record)); address != nil {
		return withoutBitCasts(address), 1
	}
	if record.Kind == "declare" {
		loads++
	}
	for _, step := range asNode(record.Args[2]).Fields() {
		switch step.Value {
		case ir.MetadataWord("DW_OP_deref"):
			loads++
		case ir.MetadataWord("DW_OP_stack_value"):
		default:
			return nil, 0
		}
	}
	if value = definedValue(record.Args[0]); value == nil {
		return nil, 0
	}
	return value, loads
}

func definedValue(metadata ir.Metadata) ir.Value {
	wrapped, _ := metadata.(ir.MetadataValue)
	if _, isUndefined := wrapped.Value.(ir.Undefined); isUndefined {
		return nil
	}
	return wrapped.Value
}

// Passed returns a test of whether every path to an instruction has run another, of the same function, to its end.
func Passed(at *ir.Instruction) func(*ir.Instruction) bool {
	here, code := at.Block(), at.Block().Instructions()
	dominators, before := here.Function().Dominators(), code[:slices.Index(code, at)]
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
