package boehm

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// scanning is what the program has said about where its pointers are.
type scanning struct {
	roots    map[guest.Identity]uint64 // the size of each added range, by its start
	excluded []span                    // sorted, and none overlaps another

	layouts     map[guest.Identity]typedBlock
	bitmaps     []string
	bitmapBytes int

	displacements map[uint64]bool
	// These two are copies of settings, as of the last collection.
	needsDisplacement, skipsGlobals bool
	// opaque has the blocks that are being kept without what they point at.
	opaque map[guest.Identity]bool
}

func newScanning() scanning {
	return scanning{
		roots:         map[guest.Identity]uint64{},
		layouts:       map[guest.Identity]typedBlock{},
		displacements: map[uint64]bool{0: true},
	}
}

// A span holds addresses and not pointers, since one may cover several globals.
type span struct{ start, end uint64 }

type typedBlock struct {
	identity
	layout
}

func (c *collector) setLayout(block guest.Pointer, described layout) {
	if object := blockAround(c.Process, block); !object.First.IsNull() {
		c.layouts[object.First.Identity()] = typedBlock{identity: identityOf(object), layout: described}
	}
}

func (c *collector) layoutOf(block guest.Pointer) (layout, bool) {
	typed, ok := c.layouts[c.Identify(block)]
	return typed.layout, ok && c.isAlive(typed.identity)
}

// MayIgnore reports whether Ignores can ever be true. It is false for most programs.
func (c *collector) MayIgnore() bool {
	registered := len(c.layouts) + len(c.opaque) + len(c.excluded) + len(c.shortLinks) + len(c.longLinks)
	return registered > 0 || c.skipsGlobals || c.needsDisplacement
}

// Ignores reports whether the program has told the collector to pass over a pointer, which lies at an offset
// in its holder and points at a displacement in its block. It is asked only about memory that is scanned.
func (c *collector) Ignores(holder guest.Pointer, offset int, displacement uint64) bool {
	if holder.IsNull() {
		return false
	}
	object, _ := c.Find(holder)
	at := holder.Plus(offset)
	switch {
	case object.Region == memory.Stack, object.Region == memory.Runtime:
		return false
	case c.needsDisplacement && !c.displacements[displacement]:
		return true
	case object.Region == memory.Global:
		return c.skipsGlobals || c.isExcluded(at)
	case !object.Family.IsBoehms(): // from operator new, which only libgccpp would have scanned
		return c.shortLinks.has(at.Identity()) || c.longLinks.has(at.Identity())
	}
	described, isTyped := c.layoutOf(holder)
	return c.opaque[holder.Identity()] || isTyped && !c.holdsPointerAt(described, uint64(offset))
}

// HeldPointers visits the added roots, and what finalizers and toggle references keep.
func (c *collector) HeldPointers(visit func(guest.Pointer)) {
	for _, key := range slices.SortedFunc(maps.Keys(c.roots), byAddress) {
		start := key.Pointer()
		c.EachPointerIn(start, c.roots[key], func(offset int, p guest.Pointer) {
			displacement := p.Sub(blockAround(c.Process, p).First)
			isRecognized := !c.needsDisplacement || c.displacements[displacement]
			if isRecognized && !c.isExcluded(start.Plus(offset)) {
				visit(p)
			}
		})
	}
	c.visitFinalizers(visit)
	for _, each := range c.toggles {
		if each.isStrong {
			visit(each.block.first())
		}
	}
}

func byAddress(a, b guest.Identity) int { return cmp.Compare(a.Pointer().Address, b.Pointer().Address) }

func addRoots(p *guest.Process, start, end guest.Pointer) {
	if start.Address >= end.Address {
		return
	}
	p.CheckReadable(start, 1)
	c := collectors.Of(p)
	c.checkRoom(len(c.roots), "ranges of roots")
	key := p.Identify(start)
	c.roots[key] = max(c.roots[key], end.Sub(start))
}

// removeRoots takes away the ranges that lie wholly within one.
func removeRoots(p *guest.Process, start, end guest.Pointer) {
	maps.DeleteFunc(collectors.Of(p).roots, func(key guest.Identity, size uint64) bool {
		first, wordSize := key.Pointer(), uint64(p.Target.PointerSize)
		return start.Address <= first.Address && (first.Address+size)/wordSize <= end.Address/wordSize
	})
}

// firstEndingAfter returns the index of the first excluded span that ends after an address.
func (c *collector) firstEndingAfter(address uint64) int {
	return sort.Search(len(c.excluded), func(i int) bool { return c.excluded[i].end > address })
}

func (c *collector) isExcluded(at guest.Pointer) bool {
	i := c.firstEndingAfter(at.Address)
	return i < len(c.excluded) && c.excluded[i].start <= at.Address
}

func excludeRoots(p *guest.Process, start, end guest.Pointer) {
	c, added := collectors.Of(p), span{start: start.Address, end: end.Address}
	if added.start >= added.end {
		return
	}
	c.checkRoom(len(c.excluded), "excluded ranges")
	first := c.firstEndingAfter(added.start)
	last := first
	for ; last < len(c.excluded) && c.excluded[last].start < added.end; last++ {
		added = span{start: min(added.start, c.excluded[last].start), end: max(added.end, c.excluded[last].end)}
	}
	c.excluded = slices.Replace(c.excluded, first, last, added)
}

func registerDisplacement(p *guest.Process, offset uint64) {
	c := collectors.Of(p)
	c.checkRoom(len(c.displacements), "displacements")
	c.displacements[offset] = true
}

func rootFunctions() []guest.Function {
	return []guest.Function{
		guest.Proc2("GC_add_roots", addRoots),
		guest.Proc2("GC_remove_roots", removeRoots),
		guest.Proc0("GC_clear_roots", func(p *guest.Process) { clear(collectors.Of(p).roots) }),
		guest.Proc2("GC_exclude_static_roots", excludeRoots),
		guest.Proc0("GC_clear_exclusion_table", func(p *guest.Process) { collectors.Of(p).excluded = nil }),
		guest.Proc1("GC_register_displacement", registerDisplacement).Also("GC_debug_register_displacement"),
	}
}
