package memory

import (
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/heap"
)

// A Root is something outside the heap that may hold pointers into it.
type Root struct {
	Contents
	Object Pointer // the global, alloca or runtime object that the bytes are; null for a Holder's
	Holder any     // what the owner of the memory says that they are
}

// A Graph shows the heap to package gc. It is good until something is allocated.
//
// A word that has a tag keeps that object alive and no other, even from just outside it. So a stale pointer keeps
// nothing. Any other word is scanned conservatively, at every offset: it keeps the block that it points into.
// Either may have flags in its low bits, or in those above an address's. A word that counts as unwritten keeps
// nothing, though it may be left over from when its local was last in scope.
//
// A block that Boehm's collector may free is kept only by the memory that it scans.
// Any pointer keeps any other block.
type Graph struct {
	memory  *Memory
	scanned uint64
	// isCollecting settles a doubt in favour of keeping a block. The search for leaks takes the likelier answer.
	isCollecting bool
	// seeksOnlyBoehms spares a collection the memory that could keep none of the blocks that it may free.
	seeksOnlyBoehms bool
}

// Graph returns the heap as a graph.
func (m *Memory) Graph() *Graph { return &Graph{memory: m} }

// Len returns the size of the table, whose slots number the blocks.
func (g *Graph) Len() int { return len(g.memory.records) }

// Object describes a block.
func (g *Graph) Object(block gc.Block) Object { return g.memory.objectAt(uint64(block)) }

// Older orders blocks by when they were allocated.
func (g *Graph) Older(a, b gc.Block) int {
	return cmp.Compare(g.memory.records[a].number(), g.memory.records[b].number())
}

// maxStray is how far outside its block a pointer may lie and still keep it alive. Arrays whose indices do not
// start at zero are kept so. Further off, the word is likelier to be a number that was computed from the pointer.
const maxStray = 16 << 20

// BlockAt returns the block that a pointer keeps alive.
func (g *Graph) BlockAt(p Pointer) (gc.Block, bool) {
	p = g.memory.Resolve(p)
	if block, isHeld := g.blockOfTag(p); isHeld || p.Tag != 0 && !g.memory.related.has(p.Tag) {
		return block, isHeld
	}
	return g.blockEndingAt(p.Address)
}

// otherBlockAt returns the second block that a pointer may mean, if it is
// judged by its address. The start of one block may be the end of another.
func (g *Graph) otherBlockAt(p Pointer) (gc.Block, bool) {
	if p.Tag == 0 {
		return g.blockEndingAt(p.Address)
	}
	return g.blockOfTag(p)
}

func (g *Graph) blockOfTag(p Pointer) (gc.Block, bool) {
	m := g.memory
	slot, isLive := m.slotOfTag(p.Tag)
	if !isLive || m.records[slot].region != Heap {
		return 0, false
	}
	offset, size := p.Sub(m.firstOf(slot)), uint64(m.records[slot].size)
	if offset <= max(size, heap.Granule-1) {
		return gc.Block(slot), true
	}
	// Boehm's collector would not see it, and a program that relies on that is told so.
	return gc.Block(slot), offset+maxStray <= size+2*maxStray && !m.records[slot].family.IsBoehms()
}

func (g *Graph) blockEndingAt(address uint64) (gc.Block, bool) {
	m := g.memory
	slot, isLive := m.slotOfTag(m.tagAround(address - 1))
	if !isLive || m.records[slot].region != Heap {
		return 0, false
	}
	return gc.Block(slot), m.firstOf(slot).Address+uint64(m.records[slot].size) == address
}

// Blocks yields every live heap block.
func (g *Graph) Blocks() iter.Seq[gc.Block] {
	m := g.memory
	return func(yield func(gc.Block) bool) {
		for slot := range m.mask + 1 {
			if m.records[slot].region == Heap && !yield(gc.Block(slot)) {
				return
			}
		}
	}
}

// EachRoot visits the globals, the allocas that are in scope, the owner's roots and the runtime's objects.
func (g *Graph) EachRoot(visit func(Root)) {
	m := g.memory
	visitObject := func(first Pointer) { visit(Root{Contents: m.RestWithTags(first), Object: first}) }
	for i := range m.statics {
		if static := &m.statics[i]; !static.ReadOnly && static.Size > 0 {
			visitObject(static.First)
		}
	}
	for _, stack := range m.stack.all {
		for _, local := range stack.locals() {
			visitObject(stack.firstOf(local))
		}
	}
	m.config.Roots(visit)
	for _, tag := range slices.Sorted(maps.Keys(m.runtime.objects)) {
		visitObject(m.runtime.objects[tag])
	}
}

// Roots visits the blocks that the roots point at.
func (g *Graph) Roots(visit func(gc.Block)) {
	g.EachRoot(func(root Root) { g.follow(root.Object, root.Contents, true, visit) })
}

// HeldRoots is [Graph.Roots] for those outside memory.
func (g *Graph) HeldRoots(visit func(gc.Block)) {
	g.memory.config.Roots(func(root Root) {
		g.Scan(root.Contents, func(_ int, _ Pointer, block gc.Block) { visit(block) })
	})
}

// Children visits the blocks that a block points at.
func (g *Graph) Children(parent gc.Block, visit func(gc.Block)) {
	family := g.memory.records[parent].family
	// Boehm's libgccpp makes operator new a source of roots, and IR does not say whether it is linked.
	isScanned := family != Malloc && !family.isSystems() && family != GCAtomic
	if isScanned || !g.seeksOnlyBoehms {
		g.follow(g.memory.firstOf(uint64(parent)), g.Contents(parent), isScanned, visit)
	}
}

// follow visits the blocks that the bytes of an object keep alive.
func (g *Graph) follow(holder Pointer, contents Contents, isScanned bool, visit func(gc.Block)) {
	m := g.memory
	if m.Client == nil || isScanned && !m.Client.MayIgnore() {
		g.Scan(contents, func(_ int, _ Pointer, block gc.Block) { visit(block) })
		return
	}
	g.Scan(contents, func(offset int, p Pointer, block gc.Block) {
		if family := m.records[block].family; family == GC || family == GCAtomic {
			first := m.firstOf(uint64(block))
			if !isScanned || m.Client.Ignores(holder, offset, p.Sub(first)) {
				return
			}
		}
		visit(block)
	})
}

// Contents returns what a block holds.
func (g *Graph) Contents(block gc.Block) Contents {
	return g.memory.ContentsOf(g.memory.firstOf(uint64(block)), uint64(g.memory.records[block].size))
}

// Scan visits each pointer to a block that some bytes hold.
func (g *Graph) Scan(contents Contents, visit func(offset int, p Pointer, block gc.Block)) {
	m := g.memory
	g.scanned += contents.Size()
	bytes, size := contents.Bytes, m.PointerSize()
	start, width := m.widen(m.heap.span.Start)-maxStray, m.heap.reached-m.heap.span.Start+2*maxStray
	for i := 0; i+size <= len(bytes); i++ {
		address := uint64(binary.LittleEndian.Uint32(bytes[i:]))
		if size == 8 {
			address = binary.LittleEndian.Uint64(bytes[i:]) & (1<<AddressBits - 1)
		}
		if address-start > width {
			continue
		}
		p := Pointer{Address: address, Tag: contents.Shadow.At(uint64(i))}
		block, isHeld := g.BlockAt(p)
		if !isHeld || contents.From(uint64(i)).First(uint64(size)).UnwrittenRun() == uint64(size) {
			continue
		}
		visit(i, p, block)
		if g.isCollecting && (p.Tag == 0 || m.related.has(p.Tag)) {
			if other, mayBeMeant := g.otherBlockAt(p); mayBeMeant && other != block {
				visit(i, p, other)
			}
		}
	}
}
