package vm

import (
	"fmt"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A rootClass is the roots that a path may start from. A path from a global is the one
// to tell, and then one from a named local, even if a temporary has a shorter.
type rootClass uint8

const (
	globalRoots rootClass = iota
	namedRoots
	allRoots
)

// A rootedGraph is the heap with one class of its roots.
type rootedGraph struct {
	*memory.Graph
	run   *run
	class rootClass
}

// A reference is a pointer that a root holds.
type reference struct {
	root    *variable
	offset  int // within the variable
	pointer memory.Pointer
}

func (g rootedGraph) Roots(visit func(gc.Block)) {
	g.eachRootPointer(func(_ reference, block gc.Block) { visit(block) })
}

func (g rootedGraph) eachRootPointer(visit func(reference, gc.Block)) {
	g.EachRoot(func(root memory.Root) {
		if g.class == globalRoots && !g.run.isGlobal(root.Object) {
			return
		}
		var holder machine.Holder
		if known, ok := root.Holder.(*machine.Holder); ok {
			holder = *known
		}
		var described *variable // only if it holds a pointer, as most do not
		g.Scan(root.Bytes, func(offset int, p memory.Pointer, block gc.Block) {
			if described == nil {
				described = new(g.run.variableOf(root.Object, holder))
			}
			if g.class == allRoots || described.name != "" {
				visit(reference{described, holder.Offset + offset, p}, block)
			}
		})
	})
}

func (r *run) isGlobal(root memory.Pointer) bool {
	object, _ := r.Find(root)
	return root != 0 && object.Region == memory.Global
}

func (r *run) variableOf(root memory.Pointer, holder machine.Holder) variable {
	switch object, _ := r.Find(root); {
	case r.isGlobal(root):
		return r.globalAt(object.Origin)
	case root != 0 && object.Region == memory.Stack:
		return r.localAt(object.Origin)
	case holder.Variable != nil:
		return r.describeLocal(r.Describe(holder.Site).Function, holder.Variable, r.framesAt(holder.Site))
	case holder.Site != 0:
		return variable{kind: fmt.Sprintf("value in `%s`", r.framesAt(holder.Site)[0].Function)}
	}
	return variable{kind: "pointer that the library keeps"}
}
