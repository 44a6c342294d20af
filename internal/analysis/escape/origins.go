package escape

import "github.com/irrun/irrun/ir"

// MaxOrigins is how many pointers may meet in one value and still be followed through it.
// It bounds the flows that pass through an instruction, so all of them together take linear time.
const MaxOrigins = 32

// Origins is what a pointer may have been made from, by the operations that a [Flow] follows.
type Origins struct {
	Values []ir.Value
	// IsPartial means that there may be others: there are too many, or a call on the way may return something else.
	IsPartial bool
}

// OriginsOf returns the origins of a pointer. One that is made from no other is its own origin.
func (a *Analysis) OriginsOf(pointer ir.Value) Origins {
	if a.origins == nil {
		a.findOrigins()
	}
	if origins, ok := a.origins[pointer]; ok {
		return origins
	}
	return Origins{Values: []ir.Value{pointer}}
}

func (a *Analysis) hasTooManyOrigins(value ir.Value) bool {
	return len(a.OriginsOf(value).Values) > MaxOrigins
}

// A copyGraph has an edge from each pointer to those that are made from it.
type copyGraph struct {
	copies    map[ir.Value][]ir.Value
	originals []ir.Value // the pointers that are made from no other
	calls     []ir.Value // that may return an argument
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
		if len(sources) == 0 {
			g.originals = append(g.originals, value)
		} else if in, ok := value.(*ir.Instruction); ok && in.IsCall() {
			g.calls = append(g.calls, value)
		}
		for _, source := range sources {
			g.copies[source] = append(g.copies[source], value)
		}
		values = append(values, sources...)
	}
	return g
}

// flood visits some values, and goes on to the copies of each for which enter returns true.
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
	for _, original := range g.originals {
		g.flood(g.copies[original], func(value ir.Value) bool {
			origins := a.origins[value]
			count := len(origins.Values)
			isVisited := count > 0 && origins.Values[count-1] == original
			if isVisited || count > MaxOrigins {
				return false
			}
			origins.Values = append(origins.Values, original)
			origins.IsPartial = origins.IsPartial || len(origins.Values) > MaxOrigins
			a.origins[value] = origins
			return true
		})
	}
}
