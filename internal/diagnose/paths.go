package diagnose

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
)

// PathTo tells how a root leads to a heap block, or returns false if none does.
func (d *Describer) PathTo(block memory.Pointer) (string, bool) {
	graph := d.space.Graph()
	target, ok := graph.BlockAt(block)
	if !ok || !gc.Mark(graph).Has(target) {
		return "", false
	}
	return d.pathsTo(graph, []gc.Block{target})[target], true
}

// pathsTo tells how a root leads to each of some reachable blocks, as in "global table[2] -> #1.next -> #4".
// It names fields for as long as debug info gives the types, and offsets after that.
func (d *Describer) pathsTo(graph *memory.Graph, targets []gc.Block) map[gc.Block]string {
	told := map[gc.Block]string{}
	fields, owners := map[fieldQuery]typedField{}, d.findRootOwners()
	for class := globalRoots; class <= allRoots && len(told) < len(targets); class++ {
		f := &pathFinder{rootedGraph: rootedGraph{graph, d, class}, told: told, fields: fields, owners: owners}
		f.tellPathsTo(targets)
	}
	return told
}

// A pathFinder follows the paths from one class of roots. They form a tree, which it walks once,
// so the many paths down a long list cost no more than one.
type pathFinder struct {
	rootedGraph
	shortest  gc.Paths
	isAwaited []bool // by block: it is on the way to a target, and has not been reached
	isTarget  map[gc.Block]bool
	pending   []partialPath

	told   map[gc.Block]string
	fields map[fieldQuery]typedField
	owners rootOwners
}

const shownAtEachEnd = 3

// A partialPath leads from a root to a block. It keeps only the hops that may be shown.
type partialPath struct {
	block       gc.Block
	pointer     memory.Pointer  // by which the block is reached
	pointerType *debuginfo.Type // nil if it is not known
	root        string
	hops        int
	first, last [shownAtEachEnd]hop
}

// A hop is a pointer in a block.
type hop struct {
	block  uint64 // its number
	offset int
	field  string
}

// A fieldQuery has the arguments of [debuginfo.Type.PathThrough], which are the same for each node of a list.
type fieldQuery struct {
	pointerType debuginfo.Type
	offset      int64
	room        uint64
}

type typedField struct {
	name string
	typ  *debuginfo.Type
}

func (f *pathFinder) tellPathsTo(targets []gc.Block) {
	f.shortest = gc.FindPaths(f.rootedGraph)
	f.isAwaited, f.isTarget = make([]bool, f.Len()), map[gc.Block]bool{}
	for _, target := range targets {
		if _, isReached := f.shortest.Parent(target); isReached && f.told[target] == "" {
			f.await(target)
		}
	}
	if len(f.isTarget) == 0 {
		return
	}
	f.eachRootPointer(func(held reference, block gc.Block) {
		if f.isAwaited[block] {
			f.isAwaited[block] = false
			f.pending = append(f.pending, f.startOfPath(held, block))
		}
	})
	for len(f.pending) > 0 {
		path := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		f.goOnFrom(&path)
	}
}

func (f *pathFinder) await(target gc.Block) {
	f.isTarget[target] = true
	for block := target; !f.isAwaited[block]; block, _ = f.shortest.Parent(block) {
		f.isAwaited[block] = true
	}
}

func (f *pathFinder) startOfPath(held reference, block gc.Block) partialPath {
	field, pointerType := held.root.SourceType.PathTo(int64(held.offset))
	root := f.owners.nameOf(held, field)
	return partialPath{block: block, pointer: held.pointer, pointerType: pointerType, root: root}
}

func (f *pathFinder) goOnFrom(path *partialPath) {
	object := f.Object(path.block)
	if f.isTarget[path.block] {
		f.told[path.block] = path.spell(object.Number)
	}
	f.Scan(f.Contents(path.block), func(offset int, p memory.Pointer, child gc.Block) {
		if parent, _ := f.shortest.Parent(child); parent != path.block || !f.isAwaited[child] {
			return
		}
		f.isAwaited[child] = false
		var field typedField
		if path.pointerType != nil {
			fromPointer := int64(offset) - int64(path.pointer.Sub(object.First))
			field = f.fieldAt(fieldQuery{*path.pointerType, fromPointer, object.Size})
		}
		longer := *path
		longer.block, longer.pointer, longer.pointerType = child, p, field.typ
		longer.add(hop{object.Number, offset, field.name})
		f.pending = append(f.pending, longer)
	})
}

func (f *pathFinder) fieldAt(query fieldQuery) typedField {
	field, isKnown := f.fields[query]
	if !isKnown {
		field.name, field.typ = query.pointerType.PathThrough(query.offset, query.room)
		f.fields[query] = field
	}
	return field
}

func (p *partialPath) add(next hop) {
	if p.hops < shownAtEachEnd {
		p.first[p.hops] = next
	}
	p.last[p.hops%shownAtEachEnd] = next
	p.hops++
}

// spell leaves out the middle of a path, unless that is one block.
func (p *partialPath) spell(target uint64) string {
	parts := []string{p.root}
	for _, each := range p.first[:min(p.hops, shownAtEachEnd)] {
		parts = append(parts, each.String())
	}
	resumeAt := shownAtEachEnd
	if hidden := p.hops + 1 - 2*shownAtEachEnd; hidden > 1 {
		parts = append(parts, fmt.Sprintf("(%d more)", hidden))
		resumeAt += hidden
	}
	for i := resumeAt; i < p.hops; i++ {
		parts = append(parts, p.last[i%shownAtEachEnd].String())
	}
	return strings.Join(append(parts, fmt.Sprintf("#%d", target)), " -> ")
}

func (h hop) String() string {
	if h.field == "" || h.field[0] == '+' {
		return fmt.Sprintf("#%d+%d", h.block, h.offset)
	}
	return fmt.Sprintf("#%d%s", h.block, h.field)
}
