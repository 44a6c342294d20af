package vm

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/machine"
)

// A pathFinder tells how a root leads to a block, as in "global table[2] -> #1.next -> #4".
// It names fields for as long as debug info gives the types, and offsets after that.
type pathFinder struct {
	*run
	graph *memory.Graph
	// A path from a global is the one to tell, and then one from a named local, even if a temporary has a shorter.
	byPreference []gc.Paths
	starts       map[gc.Block]reference
	links        map[[2]gc.Block]reference
}

// A reference is a pointer, and where it is kept.
type reference struct {
	object  memory.Pointer
	holder  machine.Holder
	offset  int
	pointer memory.Pointer
	named   bool
}

// rootedGraph is a graph with other roots.
type rootedGraph struct {
	*memory.Graph
	roots []gc.Block
}

func (g rootedGraph) Roots(visit func(gc.Block)) {
	for _, root := range g.roots {
		visit(root)
	}
}

func (r *run) newPathFinder(graph *memory.Graph) *pathFinder {
	f := &pathFinder{run: r, graph: graph, starts: map[gc.Block]reference{}, links: map[[2]gc.Block]reference{}}
	globals, named := rootedGraph{Graph: graph}, rootedGraph{Graph: graph}
	graph.EachRoot(func(root memory.Root) {
		var found *reference
		graph.Scan(root.Bytes, func(offset int, p memory.Pointer, block gc.Block) {
			known, seen := f.starts[block]
			if known.named {
				return
			}
			if found == nil {
				found = f.referenceFrom(root)
			}
			if found.offset, found.pointer = offset, p; found.named || !seen {
				f.starts[block] = *found
			}
			if object, _ := f.Find(root.Object); found.named && object.Region == memory.Global {
				globals.roots = append(globals.roots, block)
			} else if found.named {
				named.roots = append(named.roots, block)
			}
		})
	})
	f.byPreference = []gc.Paths{gc.FindPaths(globals), gc.FindPaths(named), gc.FindPaths(graph)}
	return f
}

func (f *pathFinder) referenceFrom(root memory.Root) *reference {
	found := &reference{object: root.Object}
	if holder, ok := root.Holder.(*machine.Holder); ok {
		found.holder = *holder
	}
	found.named = f.variableOf(*found).name != ""
	return found
}

func (f *pathFinder) describe(target gc.Block) string {
	const shownAtEachEnd = 3
	var path []gc.Block
	for i := 0; path == nil; i++ {
		path = f.byPreference[i].To(target)
	}
	held := f.starts[path[0]]
	root := f.variableOf(held)
	field, t := root.sourceType.PathTo(int64(held.holder.Offset + held.offset))
	steps := []string{"a " + root.kind}
	if root.owner != "" && root.name != "" {
		steps[0] = fmt.Sprintf("local %s%s of %s", root.name, field, root.owner)
	} else if root.name != "" {
		steps[0] = "global " + root.name + field
	}
	for i, block := range path[:len(path)-1] {
		object, next := f.graph.Object(block), f.link(block, path[i+1])
		field, t = t.PathThrough(int64(next.offset)-int64(held.pointer-object.First), object.Size)
		if held = next; field == "" || field[0] == '+' {
			field = fmt.Sprintf("+%d", next.offset)
		}
		if i < shownAtEachEnd || len(path)-i <= shownAtEachEnd || len(path) == 2*shownAtEachEnd+1 {
			steps = append(steps, fmt.Sprintf("#%d%s", object.Number, field))
		} else if i == shownAtEachEnd {
			steps = append(steps, fmt.Sprintf("(%d more)", len(path)-2*shownAtEachEnd))
		}
	}
	return strings.Join(append(steps, fmt.Sprintf("#%d", f.graph.Object(target).Number)), " -> ")
}

// link scans a parent once, for all its children.
func (f *pathFinder) link(parent, child gc.Block) reference {
	if _, known := f.links[[2]gc.Block{parent, child}]; !known {
		f.graph.Scan(f.graph.Contents(parent), func(offset int, p memory.Pointer, block gc.Block) {
			if _, known := f.links[[2]gc.Block{parent, block}]; !known {
				f.links[[2]gc.Block{parent, block}] = reference{offset: offset, pointer: p}
			}
		})
	}
	return f.links[[2]gc.Block{parent, child}]
}

func (f *pathFinder) variableOf(root reference) variable {
	object, _ := f.Find(root.object)
	switch alloca := root.holder.Variable; {
	case root.object != 0 && object.Region == memory.Global:
		return f.globalAt(object.Origin)
	case root.object != 0 && object.Region == memory.Stack:
		return f.localAt(object.Origin)
	case alloca != nil:
		return f.describeLocal(f.Describe(root.holder.Site).Function, alloca, f.framesAt(root.holder.Site))
	case root.holder.Site != 0:
		return variable{kind: fmt.Sprintf("value in `%s`", f.framesAt(root.holder.Site)[0].Function)}
	}
	return variable{kind: "pointer that the library keeps"}
}
