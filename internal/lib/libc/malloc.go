package libc

import (
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/failures"
)

const pageSize = memory.PageSize

// orNoMemory sets errno if an allocation failed. The sizes are what it was given, for a report.
func orNoMemory(p *guest.Process, block guest.Pointer, sizes ...uint64) guest.Pointer {
	if block.IsNull() {
		errno.Set(p, errno.ENOMEM)
		failures.Refuse(p, sizes)
	}
	return block
}

// malloc and the others here always use irrun's heap.
// A program that defines its own can still reach them, by names such as __libc_malloc.
func malloc(p *guest.Process, size uint64) guest.Pointer {
	return orNoMemory(p, p.AllocateUnwritten(size, 1, memory.Malloc), size)
}

func calloc(p *guest.Process, count, size uint64) guest.Pointer {
	return orNoMemory(p, p.Allocate(guest.ArrayBytes(count, size), 1, memory.Malloc), count, size)
}

func free(p *guest.Process, block guest.Pointer) { p.Deallocate(block, memory.Malloc) }

func realloc(p *guest.Process, block guest.Pointer, size uint64) guest.Pointer {
	switch {
	case block.IsNull():
		return malloc(p, size)
	case size == 0 && p.Target.System != abi.Darwin: // which gives an empty block
		free(p, block)
		failures.Refuse(p, []uint64{0})
		return guest.Null
	}
	return orNoMemory(p, p.Reallocate(block, size, memory.Malloc), size)
}

func reallocarray(p *guest.Process, block guest.Pointer, count, size uint64) guest.Pointer {
	bytes := guest.ArrayBytes(count, size)
	if !block.IsNull() && bytes == 0 {
		p.Free(block)
		return guest.Null
	}
	if bytes == math.MaxUint64 {
		return orNoMemory(p, guest.Null, count, size)
	}
	return orNoMemory(p, p.Realloc(block, bytes), count, size)
}

// reallocf frees the block if it cannot be resized.
func reallocf(p *guest.Process, block guest.Pointer, size uint64) guest.Pointer {
	resized := reallocarray(p, block, 1, size)
	if resized.IsNull() && size != 0 {
		p.Free(block)
	}
	return resized
}

// memalign rounds an odd alignment up to a power of two, as glibc does.
func memalign(p *guest.Process, align, size uint64) guest.Pointer {
	if align > 1<<63 {
		return failNull(p, errno.EINVAL)
	}
	return orNoMemory(p, p.AllocateUnwritten(size, 1<<bits.Len64(max(align, 1)-1), memory.Malloc), size)
}

func valloc(p *guest.Process, size uint64) guest.Pointer { return memalign(p, pageSize, size) }

func posixMemalign(p *guest.Process, result guest.Pointer, align, size uint64) int32 {
	if bits.OnesCount64(align) != 1 || align < uint64(p.Target.PointerSize) {
		return int32(errno.EINVAL)
	}
	block := memalign(p, align, size)
	if block.IsNull() {
		return int32(errno.ENOMEM)
	}
	p.StorePointer(result, block)
	return 0
}

// mallocUsableSize is the requested size, since not one byte more may be used.
func mallocUsableSize(p *guest.Process, block guest.Pointer) uint64 {
	object, _ := p.Find(block)
	isLiveBlock := object.First.Equal(block) && object.State == memory.Live
	if !block.IsNull() && !isLiveBlock {
		p.CheckReadable(block, 1) // which reports a pointer that is wild or stale
	}
	return p.Extent(block)
}

func mallocH() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: []guest.Function{
		guest.Func1("malloc", malloc).Also("__libc_malloc", "malloc_type_malloc"),
		guest.Func2("calloc", calloc).Also("__libc_calloc", "malloc_type_calloc"),
		guest.Func2("realloc", realloc).Also("__libc_realloc", "malloc_type_realloc"),
		guest.Func3("reallocarray", reallocarray),
		guest.Func2("reallocf", reallocf),
		guest.Proc1("free", free).Also("free_sized", "free_aligned_sized", "__libc_free", "malloc_type_free"),
		guest.Func2("aligned_alloc", memalign).Also("memalign", "__libc_memalign", "malloc_type_aligned_alloc"),
		guest.Func1("valloc", valloc).Also("malloc_type_valloc"),
		guest.Func3("posix_memalign", posixMemalign).Also("malloc_type_posix_memalign"),
		guest.Func1("malloc_usable_size", mallocUsableSize).Also("malloc_size"),
		guest.Func1("malloc_good_size", func(_ *guest.Process, size uint64) uint64 { return size }),
	}}
}
