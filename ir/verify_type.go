package ir

import "slices"

// checkStructs finds the structs that contain themselves, or are too deep to be walked by recursion.
func (v *verifier) checkStructs() {
	var unsized []*Type
	places := map[*Type]Pos{}
	isTooDeep := false
	for _, named := range v.module.structs {
		if !v.layout.isSized(named.typ) {
			unsized = append(unsized, named.typ)
			places[named.typ] = named.pos
		} else if !isTooDeep && v.layout.extentOf(named.typ).depth > maxTypeDepth {
			isTooDeep = true
			v.report(named.pos, mistake("%v has structs and arrays nested more than %d deep", named.typ, maxTypeDepth))
		}
	}
	for _, cycle := range findCycles(unsized, (*Type).containedTypes) {
		cycle = slices.DeleteFunc(cycle, func(t *Type) bool { return t.name == "" })
		e := mistake("%v contains itself, so it has no size; a pointer can refer to it instead", cycle[0])
		if last := cycle[len(cycle)-1]; last != cycle[0] {
			e = e.withNote(places[last], "it contains %v, which contains %v", last, cycle[0])
		}
		v.report(places[cycle[0]], e)
		v.hasRecursiveStruct = true
	}
}

// findCycles returns some of the cycles that can be reached from the roots, and at least one if there are any.
// It searches depth first with a stack of its own, since a chain may be of any length.
func findCycles[T comparable](roots []T, successors func(T) []T) [][]T {
	const finished = -1
	var cycles [][]T
	var path []T
	pending := [][]T{roots} // the nodes still to visit at each depth; it has one more entry than path
	depths := map[T]int{}   // of each node on the path, or finished
	for len(cycles) < maxErrors {
		top := len(path)
		if len(pending[top]) == 0 {
			if top == 0 {
				break
			}
			depths[path[top-1]] = finished
			path = path[:top-1]
			pending = pending[:top]
			continue
		}
		node := pending[top][0]
		pending[top] = pending[top][1:]
		if depth, seen := depths[node]; !seen {
			depths[node] = top
			path = append(path, node)
			pending = append(pending, successors(node))
		} else if depth != finished {
			cycles = append(cycles, slices.Clone(path[depth:]))
			depths[node] = finished // so that it begins only one cycle
		}
	}
	return cycles
}

// needSize checks that a type has a size. The subject, a word or a value, is what needs one.
func (v *verifier) needSize(subject any, t *Type) *Error {
	if v.layout.isSized(t) || v.hasRecursiveStruct && t.IsAggregate() { // that would only repeat the mistake
		return nil
	}
	part := v.unsizedPart(t)
	e := mistake("%v needs a type that has a size, but %v has none", subject, t)
	switch {
	case part.opaque:
		e.Message += phrase(": %v is opaque", part)
		if i := slices.IndexFunc(v.module.structs, func(s namedStruct) bool { return s.typ == part }); i >= 0 {
			e = e.withNote(v.module.structs[i].pos, "%v is declared here", part)
		}
	case part != t:
		e.Message += phrase(": it contains %v", part)
	case t.kind == FunctionKind:
		e = e.withHint("the address of a function is a ptr")
	}
	return e
}

// unsizedPart returns the innermost reason why a type has no size.
func (v *verifier) unsizedPart(t *Type) *Type {
	for seen := map[*Type]bool{}; !seen[t]; {
		seen[t] = true
		parts := t.containedTypes()
		if i := slices.IndexFunc(parts, func(part *Type) bool { return !v.layout.isSized(part) }); i >= 0 {
			t = parts[i]
		}
	}
	return t
}

// sameLaneCount reports whether two types are both vectors of one length, or neither is a vector.
func sameLaneCount(a, b *Type) bool {
	if a.kind != VectorKind || b.kind != VectorKind {
		return a.kind != VectorKind && b.kind != VectorKind
	}
	return a.count == b.count && a.scalable == b.scalable
}

// withLanesOf returns the scalar type, or if the model is a vector, a vector of the scalar with as many lanes.
func withLanesOf(model, scalar *Type) *Type {
	if model.kind != VectorKind {
		return scalar
	}
	head := model.typeHead
	head.elem = scalar
	return internType(head)
}
