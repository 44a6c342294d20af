package diagnose

import (
	"cmp"
	"fmt"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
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
	object  memory.Pointer // the root, if it lies in memory
	fiber   guest.Fiber    // if it is in registers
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
				visit(reference{described, holder.Offset + offset, p, root.Object, holder.Fiber}, block)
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

// rootOwners has phrases such as " in thread 2" for the roots that belong to one thread or context.
// A program that has a single stack needs none.
type rootOwners struct {
	ofObject     map[memory.Identity]string
	ofFiber      map[guest.Fiber]string
	ofMainThread string // which has the thread-local variables that were linked
}

func (d *Describer) findRootOwners() rootOwners {
	owners := rootOwners{ofObject: map[memory.Identity]string{}, ofFiber: map[guest.Fiber]string{}}
	p := d.machine.Process
	for _, thread := range p.Threads.Threads() {
		phrase := " in " + thread.String()
		if p.Threads.IsAlone() {
			phrase = ""
		}
		if thread.Number == 0 {
			owners.ofMainThread = phrase
		}
		p.InThread(thread, func() {
			owners.ofFiber[p.Fiber()] = phrase
			for _, own := range p.ThreadLocals() {
				owners.ofObject[own.Identity()] = phrase
			}
		})
	}
	for _, fiber := range d.machine.AllFibers() {
		if _, hasThread := owners.ofFiber[fiber]; !hasThread {
			owners.ofFiber[fiber] = " in a suspended context"
		}
		if phrase := owners.ofFiber[fiber]; phrase != "" {
			p.InFiber(fiber, func() {
				for local := range d.space.StackObjects() {
					owners.ofObject[local.First.Identity()] = phrase
				}
			})
		}
	}
	return owners
}

// nameOf gives a root as a path starts with it. The field is the part of it that holds the pointer.
func (o rootOwners) nameOf(held reference, field string) string {
	root, owner := held.root, cmp.Or(o.ofObject[held.object.Identity()], o.ofFiber[held.fiber])
	switch global, _ := root.Storage.(*ir.Variable); {
	case root.Name == "":
		return "a " + root.Kind + owner
	case root.Owner != "":
		return fmt.Sprintf("local %s%s of %s%s", root.Name, field, root.Owner, owner)
	case global != nil && global.IsThreadLocal():
		return "thread-local " + root.Name + field + cmp.Or(owner, o.ofMainThread)
	}
	return "global " + root.Name + field
}
