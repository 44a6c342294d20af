package escape

import "github.com/irrun/irrun/ir"

// MaxOrigins is how many pointers may meet in one value and still be followed through it.
// It bounds the flows that pass through an instruction, so all of them together take linear time.
const MaxOrigins = 32

// Origins is what a pointer may have been made from, by the steps that a [Flow] follows.
type Origins struct {
	Values []ir.Value
	// IsPartial means that there may be others: there are too many, or a call on the way may return something else.
	IsPartial bool
}

// OriginsOf returns the pointer itself, if it is made from nothing else.
func (a *Analysis) OriginsOf(pointer ir.Value) Origins {
	if a.origins == nil {
		a.findOrigins()
	}
	if origins, ok := a.origins[pointer]; ok {
		return origins
	}
	return Origins{Values: []ir.Value{pointer}}
}

func (a *Analysis) isCrowded(value ir.Value) bool { return len(a.OriginsOf(value).Values) > MaxOrigins }

// A copyGraph has an edge from each pointer to those that are made from it.
type copyGraph struct {
	copies map[ir.Value][]ir.Value
	roots  []ir.Value // which are made from nothing
	calls  []ir.Value // that may return an argument
}

func (a *Analysis) newCopyGraph() copyGraph {
	var values []ir.Value
	for _, f := range a.functions {
		for in := range f.Instructions() {
			if isPointer(in) {
				values = append(values, in)
			}
		}
	}
	g := copyGraph{copies: map[ir.Value][]ir.Value{}}
	seen := map[ir.Value]bool{}
	for i := 0; i < len(values); i++ {
		value := values[i]
		if seen[value] {
			continue
		}
		seen[value] = true
		sources := a.sourcesOf(value)
		if in, ok := value.(*ir.Instruction); len(sources) == 0 {
			g.roots = append(g.roots, value)
		} else if ok && in.IsCall() {
			g.calls = append(g.calls, value)
		}
		for _, source := range sources {
			g.copies[source] = append(g.copies[source], value)
		}
		values = append(values, sources...)
	}
	return g
}

// flood offers enter some values, and the copies of each that it accepts.
func (g copyGraph) flood(starts []ir.Value, enter func(ir.Value) bool) {
	pending := append([]ir.Value(nil), starts...)
	for len(pending) > 0 {
		value := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if enter(value) {
			pending = append(pending, g.copies[value]...)
		}
	}
}

func (a *Analysis) findOrigins() {
	a.origins = map[ir.Value]Origins{}
	g := a.newCopyGraph()
	g.flood(g.calls, func(value ir.Value) bool {
		isNew := !a.origins[value].IsPartial
		a.origins[value] = Origins{IsPartial: true}
		return isNew
	})
	for _, root := range g.roots {
		g.flood(g.copies[root], func(value ir.Value) bool {
			origins := a.origins[value]
			count := len(origins.Values)
			if count > MaxOrigins || count > 0 && origins.Values[count-1] == root {
				return false
			}
			a.origins[value] = Origins{append(origins.Values, root), origins.IsPartial || count == MaxOrigins}
			return true
		})
	}
}
