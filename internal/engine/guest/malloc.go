package guest

import "github.com/irrun/irrun/internal/engine/memory"

// If a program defines its own malloc, free and so on, a native C library allocates with them too.
// So the library allocates through the functions here. Only its own malloc, free and so on go straight to the heap.

// An allocator has the program's own functions, or null for each that it leaves to the library.
type allocator struct{ malloc, realloc, alignedAlloc, free Pointer }

var allocators = NewState(func(p *Process) *allocator {
	return &allocator{
		malloc:       p.Defined("malloc"),
		realloc:      p.Defined("realloc"),
		alignedAlloc: p.Defined("aligned_alloc"),
		free:         p.Defined("free"),
	}
})

// Malloc returns a zeroed block that the program must free, or null if there is no room. It need not set errno.
func (p *Process) Malloc(size uint64) Pointer {
	block := p.MallocUnwritten(size)
	switch {
	case block.IsNull():
	case allocators.Of(p).malloc.IsNull():
		p.memory.NoteWritten(block, size)
	default:
		p.Zero(block, size)
	}
	return block
}

// MallocUnwritten is Malloc for a block of which the library may write only a part.
func (p *Process) MallocUnwritten(size uint64) Pointer { return p.MallocFor(memory.Malloc, size, 1) }

// MallocFor serves a family that is built on malloc, as operator new is. The alignment
// is a power of two, or 1 for malloc's own. Nothing in the block is written.
func (p *Process) MallocFor(family memory.Family, size, align uint64) Pointer {
	switch own := allocators.Of(p); {
	case align > 1 && !own.alignedAlloc.IsNull():
		rounded := max(size+align-1, size) &^ (align - 1) // aligned_alloc wants a multiple; max guards against overflow
		return p.callAllocator(own.alignedAlloc, Number(align), Number(rounded))
	case align == 1 && !own.malloc.IsNull():
		return p.callAllocator(own.malloc, Number(size))
	case !own.malloc.IsNull() || !own.free.IsNull():
		family = memory.Malloc // all blocks go back by one free, which cannot tell them apart
	}
	return p.AllocateUnwritten(size, align, family)
}

func (p *Process) callAllocator(function Pointer, args ...Word) Pointer {
	block := p.Ask(function, args...).Pointer()
	p.memory.KeepFresh(block)
	return block
}

// Realloc resizes a block from malloc, or allocates one if given null.
// It returns null, and leaves the block alone, if there is no room. What it adds is not written.
func (p *Process) Realloc(block Pointer, size uint64) Pointer {
	switch own := allocators.Of(p); {
	case block.IsNull():
		return p.MallocUnwritten(size)
	case !own.realloc.IsNull():
		return p.callAllocator(own.realloc, block.Word(), Number(size))
	}
	return p.Reallocate(block, size, memory.Malloc)
}

// FreeFor gives back a block from [Process.MallocFor].
func (p *Process) FreeFor(family memory.Family, block Pointer) {
	switch own := allocators.Of(p); {
	case !own.free.IsNull():
		p.Call(own.free, block.Word())
	case !own.malloc.IsNull():
		p.Deallocate(block, memory.Malloc)
	default:
		p.Deallocate(block, family)
	}
}

// Free gives back a block from malloc. Null is ignored.
func (p *Process) Free(block Pointer) { p.FreeFor(memory.Malloc, block) }
