package boehm

import (
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A kind is one of the collector's built-in classes of block, numbered as in gc_inline.h.
type kind int32

const (
	atomic kind = iota
	normal
	uncollectable
	atomicUncollectable
)

var families = [...]memory.Family{memory.GCAtomic, memory.GC, memory.GCUncollectable, memory.GCUncollectable}

func allocate(p *guest.Process, size, align uint64, of kind) guest.Pointer {
	c := collectors.Of(p)
	block := c.place(size, 0, func() guest.Pointer { return p.Allocate(size, align, families[of]) })
	if block.IsNull() {
		return c.outOfMemory(size)
	}
	if of == atomic || of == atomicUncollectable { // Boehm's collector clears only what it scans
		p.Heap().Unwrite(block)
	}
	if of == atomicUncollectable {
		c.setLayout(block, layout{})
	}
	return block
}

// place calls allocate if the limit on the heap's size has room for size bytes, and returns null otherwise.
// For realloc, replaced is the size of the old block.
func (c *collector) place(size, replaced uint64, allocate func() guest.Pointer) guest.Pointer {
	c.enter()
	block := c.placeWithinLimit(size, replaced, allocate)
	if !block.IsNull() {
		c.countAllocation(size, replaced)
	}
	return block
}

func (c *collector) placeWithinLimit(size, replaced uint64, allocate func() guest.Pointer) guest.Pointer {
	c.isAllocating = true
	defer func() { c.isAllocating = false }()
	growth := size - min(size, replaced)
	if !c.hasRoomFor(growth) {
		c.Heap().Collect()
		if !c.hasRoomFor(growth) {
			return guest.Null
		}
	}
	return allocate()
}

// outOfMemory returns what the program's handler gives in place of a block.
func (c *collector) outOfMemory(size uint64) guest.Pointer {
	c.warn("the heap has no room for %lu bytes\n", guest.Number(size))
	return c.Ask(oomFunction.function(c.Process), guest.Number(size)).Pointer()
}

func allocator(name string, of kind) guest.Function {
	return guest.Func1(name, func(p *guest.Process, size uint64) guest.Pointer { return allocate(p, size, 1, of) })
}

func allocateKind(p *guest.Process, size uint64, number int32) guest.Pointer {
	if number < 0 || int(number) >= len(families) {
		p.Unsupported("irrun has only the collector's four built-in kinds of block, and not kind %d", number)
	}
	return allocate(p, size, 1, kind(number))
}

func kindAndSize(p *guest.Process, at, size guest.Pointer) int32 {
	c := collectors.Of(p)
	block := c.blockStartingAt(at, "the argument")
	object, _ := liveBlock(p, block.first())
	if !size.IsNull() {
		p.StoreUint(size, p.Target.PointerSize, object.Size)
	}
	_, hasLayout := c.layoutOf(at)
	switch {
	case object.Family == memory.GCAtomic:
		return int32(atomic)
	case object.Family == memory.GCUncollectable && hasLayout:
		return int32(atomicUncollectable)
	case object.Family == memory.GCUncollectable:
		return int32(uncollectable)
	}
	return int32(normal)
}

// allocateMany returns a list of blocks that is linked through their first words.
// The collector may choose its length, and irrun's has one block.
func allocateMany(p *guest.Process, size uint64) guest.Pointer {
	return allocate(p, max(size, uint64(p.Target.PointerSize)), 1, normal)
}

func memalign(p *guest.Process, align, size uint64) guest.Pointer {
	return allocate(p, size, 1<<min(bits.Len64(max(align, 1)-1), 63), normal)
}

func posixMemalign(p *guest.Process, result guest.Pointer, align, size uint64) int32 {
	if align < uint64(p.Target.PointerSize) || bits.OnesCount64(align) != 1 {
		return errno.EINVAL.Number(p.Target)
	}
	block := memalign(p, align, size)
	if block.IsNull() {
		return errno.ENOMEM.Number(p.Target)
	}
	p.StorePointer(result, block)
	return 0
}

func strndup(p *guest.Process, text guest.Pointer, limit uint64) guest.Pointer {
	if text.IsNull() {
		return guest.Null
	}
	copied := allocate(p, uint64(len(p.CStringN(text, limit)))+1, 1, atomic)
	if copied.IsNull() {
		errno.Set(p, errno.ENOMEM)
		return guest.Null
	}
	length := uint64(len(p.CStringN(text, limit))) // measured again, since allocating may run finalizers
	p.MovePadded(copied, length+1, text, length)
	return copied
}

func strdup(p *guest.Process, text guest.Pointer) guest.Pointer {
	return strndup(p, text, math.MaxUint64)
}

func wcsdup(p *guest.Process, text guest.Pointer) guest.Pointer {
	size := (p.Call(p.Symbol("wcslen"), text.Word()).Bits + 1) * uint64(p.Target.WideCharSize)
	copied := allocate(p, size, 1, atomic)
	if copied.IsNull() {
		errno.Set(p, errno.ENOMEM)
		return guest.Null
	}
	p.CheckWritable(copied, size) // first, since the block may come from the program's handler
	p.Move(copied, text, size)
	return copied
}

// realloc hands a block's finalizer on to the block that replaces it.
func realloc(p *guest.Process, block guest.Pointer, size uint64) guest.Pointer {
	old := blockAround(p, block)
	switch {
	case block.IsNull():
		return allocate(p, size, 1, normal)
	case size == 0:
		free(p, block)
		return guest.Null
	case old.First.Equal(block) && old.Size == size:
		return old.First
	}
	c := collectors.Of(p)
	described, hasLayout := c.layoutOf(block)
	resized := c.place(size, old.Size, func() guest.Pointer { return p.Reallocate(block, size, memory.GC) })
	if resized.IsNull() {
		return c.reallocateByHandler(old, size)
	}
	delete(c.layouts, old.First.Identity())
	if hasLayout {
		c.setLayout(resized, described)
	}
	c.moveFinalizer(identityOf(old), resized)
	return resized
}

func (c *collector) reallocateByHandler(old memory.Object, size uint64) guest.Pointer {
	resized := c.outOfMemory(size)
	if !resized.IsNull() {
		kept := min(old.Size, size)
		c.CheckWritable(resized, kept) // a bad block from the handler is the better report
		c.Move(resized, old.First, kept)
		c.moveFinalizer(identityOf(old), resized)
		free(c.Process, old.First)
	}
	return resized
}

func free(p *guest.Process, block guest.Pointer) {
	c, object := collectors.Of(p), blockAround(p, block)
	p.Deallocate(block, memory.GC)
	c.countFree(object.Size)
	delete(c.layouts, object.First.Identity())
	if _, had := c.takeFinalizer(identityOf(object)); had {
		c.warn("%p is freed with a finalizer, which a native run would call on freed memory\n", block.Word())
	}
}

func base(p *guest.Process, at guest.Pointer) guest.Pointer { return blockAround(p, at).First }
func size(p *guest.Process, at guest.Pointer) uint64        { return blockAround(p, at).Size }
func isHeapPointer(p *guest.Process, at guest.Pointer) bool { return !base(p, at).IsNull() }

func allocationFunctions() []guest.Function {
	return []guest.Function{
		allocator("GC_malloc", normal).Also(
			"GC_malloc_ignore_off_page", "GC_malloc_stubborn", "GC_debug_malloc", "GC_debug_malloc_ignore_off_page",
			"GC_debug_malloc_stubborn", "GC_debug_malloc_replacement"),
		allocator("GC_malloc_atomic", atomic).Also(
			"GC_malloc_atomic_ignore_off_page", "GC_debug_malloc_atomic", "GC_debug_malloc_atomic_ignore_off_page"),
		allocator("GC_malloc_uncollectable", uncollectable).Also("GC_debug_malloc_uncollectable"),
		allocator("GC_malloc_atomic_uncollectable", atomicUncollectable).Also("GC_debug_malloc_atomic_uncollectable"),
		guest.Func2("GC_generic_malloc", allocateKind).Also(
			"GC_generic_malloc_ignore_off_page", "GC_generic_malloc_uncollectable", "GC_generic_or_special_malloc",
			"GC_debug_generic_or_special_malloc", "GC_malloc_kind", "GC_malloc_kind_global"),
		guest.Func2("GC_get_kind_and_size", kindAndSize),
		guest.Func1("GC_malloc_many", allocateMany),
		guest.Func2("GC_memalign", memalign),
		guest.Func3("GC_posix_memalign", posixMemalign),
		guest.Func1("GC_strdup", strdup).Also("GC_debug_strdup"),
		guest.Func2("GC_strndup", strndup).Also("GC_debug_strndup"),
		guest.Func1("GC_wcsdup", wcsdup).Also("GC_debug_wcsdup"),
		guest.Func2("GC_realloc", realloc).Also("GC_debug_realloc", "GC_debug_realloc_replacement"),
		guest.Proc1("GC_free", free).Also("GC_debug_free"),
		guest.Func1("GC_base", base),
		guest.Func1("GC_size", size),
		guest.Func1("GC_is_heap_ptr", isHeapPointer),
	}
}
