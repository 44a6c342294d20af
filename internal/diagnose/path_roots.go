package diagnose

import (
	"fmt"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A rootClass is the roots that a path may start from. The classes are tried in order, since a path
// from a global means most to a reader, and then one from a named local, even if a temporary's is shorter.
type rootClass uint8

const (
	globalRoots rootClass = iota
	namedRoots
	allRoots
)

// A rootedGraph is the heap with one class of its roots.
type rootedGraph struct {
	*memory.Graph
	describer *Describer
	class     rootClass
}

// A reference is a pointer that a root holds.
type reference struct {
	root    *Variable
	offset  int // within the variable
	pointer memory.Pointer
}

func (g rootedGraph) Roots(visit func(gc.Block)) {
	g.eachRootPointer(func(_ reference, block gc.Block) { visit(block) })
}

func (g rootedGraph) eachRootPointer(visit func(reference, gc.Block)) {
	g.EachRoot(func(root memory.Root) {
		if g.class == globalRoots && !g.describer.isGlobal(root.Object) {
			return
		}
		var holder machine.Holder
		if known, ok := root.Holder.(*machine.Holder); ok {
			holder = *known
		}
		var described *Variable // only if it holds a pointer, as most do not
		g.Scan(root.Contents, func(offset int, p memory.Pointer, block gc.Block) {
			if described == nil {
				described = new(g.describer.describeRoot(root.Object, holder))
			}
			if g.class == allRoots || described.Name != "" {
				visit(reference{described, holder.Offset + offset, p}, block)
			}
		})
	})
}

func (d *Describer) isGlobal(root memory.Pointer) bool {
	object, _ := d.space.Find(root)
	return !root.IsNull() && object.Region == memory.Global
}

func (d *Describer) describeRoot(root memory.Pointer, holder machine.Holder) Variable {
	switch object, _ := d.space.Find(root); {
	case d.isGlobal(root):
		return d.globalAt(object.Origin)
	case !root.IsNull() && object.Region == memory.Stack:
		return d.localAt(object.Origin)
	case holder.Variable != nil:
		function := d.machine.Describe(holder.Site).Function
		return d.describeLocal(function, holder.Variable, d.FramesAt(holder.Site))
	case holder.Site != 0:
		return Variable{Kind: fmt.Sprintf("value in `%s`", d.FramesAt(holder.Site)[0].Function)}
	}
	return Variable{Kind: "pointer that the library keeps"}
}
