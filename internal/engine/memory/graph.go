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
	Bytes  []byte
	Object Pointer // the global, alloca or runtime object that the bytes are; null for a Holder's
	Holder any     // what the owner of the memory says that they are
}

// A Graph shows the heap to package gc. It is good until something is allocated.
//
// Scanning is conservative, and tries every offset, since packed structs hold
// pointers at any. A word counts only if its tag and its address both fit a live
// block, so chance hits are very rare.
//
// A block that Boehm's collector may free is kept only by the memory that it scans.
// Any pointer keeps any other block.
type Graph struct {
	memory  *Memory
	scanned uint64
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

// BlockAt returns the block that a pointer keeps alive.
// One just past the end does, and so does one with flags in its low bits.
func (g *Graph) BlockAt(p Pointer) (gc.Block, bool) {
	m := g.memory
	b := m.boundsOf(p)
	fits := uint64(p-b.first) <= max(uint64(b.readable), heap.Granule-1) && b.first.Address() >= m.heap.span.Start
	return gc.Block(m.slotOf(b.first)), fits
}

// Blocks yields every live heap block.
func (g *Graph) Blocks() iter.Seq[gc.Block] {
	m := g.memory
	start, end := uint64(0), m.mask+1
	if m.plain {
		start, end = m.heap.span.Start>>granuleShift, m.heap.reached>>granuleShift
	}
	return func(yield func(gc.Block) bool) {
		for slot := start; slot < end; slot++ {
			if m.records[slot].region == Heap && !yield(gc.Block(slot)) {
				return
			}
		}
	}
}

// EachRoot visits the globals, the allocas that are in scope, the owner's roots and the runtime's objects.
func (g *Graph) EachRoot(visit func(Root)) {
	m := g.memory
	visitObject := func(first Pointer) { visit(Root{Bytes: m.Rest(first), Object: first}) }
	for i := range m.statics {
		if static := &m.statics[i]; !static.ReadOnly && static.Size > 0 {
			visitObject(static.First)
		}
	}
	for _, local := range m.stack.main.locals {
		visitObject(local.first)
	}
	m.config.Roots(visit)
	for _, object := range slices.Sorted(maps.Keys(m.runtime.objects)) {
		visitObject(object)
	}
}

// Roots visits the blocks that the roots point at.
func (g *Graph) Roots(visit func(gc.Block)) {
	g.EachRoot(func(root Root) { g.follow(root.Object, root.Bytes, true, visit) })
}

// HeldRoots is [Graph.Roots] for those outside memory.
func (g *Graph) HeldRoots(visit func(gc.Block)) {
	g.memory.config.Roots(func(root Root) {
		g.Scan(root.Bytes, func(_ int, _ Pointer, block gc.Block) { visit(block) })
	})
}

// Children visits the blocks that a block points at.
func (g *Graph) Children(parent gc.Block, visit func(gc.Block)) {
	family := g.memory.records[parent].family
	// Boehm's libgccpp makes operator new a source of roots, and IR does not say whether it is linked.
	isScanned := family != Malloc && !family.isSystems() && family != GCAtomic
	if isScanned || !g.seeksOnlyBoehms {
		g.follow(g.memory.bounds[parent].first, g.Contents(parent), isScanned, visit)
	}
}

// follow visits the blocks that the bytes of an object keep alive.
func (g *Graph) follow(holder Pointer, bytes []byte, isScanned bool, visit func(gc.Block)) {
	m := g.memory
	if m.Client == nil || isScanned && !m.Client.MayIgnore() {
		g.Scan(bytes, func(_ int, _ Pointer, block gc.Block) { visit(block) })
		return
	}
	g.Scan(bytes, func(offset int, p Pointer, block gc.Block) {
		if family := m.records[block].family; family == GC || family == GCAtomic {
			first := m.bounds[block].first
			if !isScanned || m.Client.Ignores(holder, offset, uint64(p-first)) {
				return
			}
		}
		visit(block)
	})
}

// Contents returns the bytes of a block.
func (g *Graph) Contents(block gc.Block) []byte {
	return g.memory.Unchecked(g.memory.bounds[block].first, uint64(g.memory.records[block].size))
}

// Scan visits each pointer to a block that some bytes hold.
func (g *Graph) Scan(bytes []byte, visit func(offset int, p Pointer, block gc.Block)) {
	m := g.memory
	g.scanned += uint64(len(bytes))
	start, extent, size := uint32(m.heap.span.Start), uint32(m.heap.reached-m.heap.span.Start), m.config.PointerSize
	for i := 0; i+size <= len(bytes); i++ {
		address := binary.LittleEndian.Uint32(bytes[i:])
		if address-start > extent {
			continue
		}
		p := Pointer(address)
		if size == 8 {
			p = Pointer(binary.LittleEndian.Uint64(bytes[i:]))
		}
		if m.plain {
			p &= 1<<48 - 1 // the bits that NaN-boxing keeps
		}
		if block, ok := g.BlockAt(p); ok {
			visit(i, p, block)
		}
	}
}
