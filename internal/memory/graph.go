package memory

import (
	"cmp"
	"encoding/binary"
	"iter"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/heap"
)

// A Graph shows the heap to package gc. It is good until memory changes.
//
// Scanning is conservative, and tries every offset, since packed structs hold
// pointers at any. A word counts only if its tag and its address both fit a live
// block, so chance hits are very rare.
type Graph struct {
	memory      *Memory
	pointerSize int
	outside     func(visit func(holder uint32, bytes []byte))
}

// Graph returns the heap as a graph. Outside visits the roots that are not in memory.
func (m *Memory) Graph(pointerSize int, outside func(visit func(holder uint32, bytes []byte))) *Graph {
	return &Graph{m, pointerSize, outside}
}

// Len returns the size of the table, whose slots number the blocks.
func (g *Graph) Len() int { return len(g.memory.records) }

// Object describes a block.
func (g *Graph) Object(block gc.Block) Object { return g.memory.objectAt(uint64(block)) }

// Older orders blocks by when they were allocated.
func (g *Graph) Older(a, b gc.Block) int { return cmp.Compare(g.Object(a).Number, g.Object(b).Number) }

// Blocks yields every live heap block.
func (g *Graph) Blocks() iter.Seq[gc.Block] {
	m := g.memory
	start, end := uint64(0), m.mask+1
	if m.plain {
		start, end = m.heap.span.Start>>granuleShift, m.heap.usable>>granuleShift
	}
	return func(yield func(gc.Block) bool) {
		for slot := start; slot < end; slot++ {
			if m.records[slot].region == Heap && !yield(gc.Block(slot)) {
				return
			}
		}
	}
}

// Roots visits the blocks that globals, allocas, the runtime's objects and the outside point at.
func (g *Graph) Roots(visit func(gc.Block)) {
	m := g.memory
	for _, static := range m.statics {
		if !static.ReadOnly {
			g.scan(m.Unchecked(static.First, static.Size), visit)
		}
	}
	for _, local := range m.stack.locals {
		g.scan(m.Rest(local.first), visit)
	}
	for object := range m.runtime.objects {
		g.scan(m.Rest(object), visit)
	}
	g.outside(func(_ uint32, bytes []byte) { g.scan(bytes, visit) })
}

// Children visits the blocks that a block points at.
func (g *Graph) Children(parent gc.Block, visit func(gc.Block)) {
	b := &g.memory.bounds[parent]
	g.scan(g.memory.Unchecked(b.first, uint64(b.readable)), visit)
}

func (g *Graph) scan(bytes []byte, visit func(gc.Block)) {
	m := g.memory
	start, extent := uint32(m.heap.span.Start), uint32(m.heap.usable-m.heap.span.Start)
	for i := 0; i+g.pointerSize <= len(bytes); i++ {
		address := binary.LittleEndian.Uint32(bytes[i:])
		if address-start > extent {
			continue
		}
		p := Pointer(address)
		if g.pointerSize == 8 {
			p = Pointer(binary.LittleEndian.Uint64(bytes[i:]))
		}
		if m.plain {
			p &= 1<<48 - 1 // the bits that NaN-boxing keeps
		}
		// A pointer just past the end, or with flags in its low bits, keeps a block too.
		if b := m.boundsOf(p); b.first != 0 && uint64(p-b.first) <= max(uint64(b.readable), heap.Granule-1) && b.first.Address() >= uint64(start) {
			visit(gc.Block(m.slotOf(b.first)))
		}
	}
}
