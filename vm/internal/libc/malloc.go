package libc

import (
	"math/bits"

	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

const pageSize = 4096

// orNoMemory sets errno if an allocation failed.
func orNoMemory(p *guest.Process, block guest.Pointer) guest.Pointer {
	if block == 0 {
		errno.Set(p, errno.ENOMEM)
	}
	return block
}

func malloc(p *guest.Process, size uint64) guest.Pointer { return orNoMemory(p, p.Malloc(size)) }

func calloc(p *guest.Process, count, size uint64) guest.Pointer {
	return malloc(p, guest.ArrayBytes(count, size))
}

func free(p *guest.Process, block guest.Pointer) { p.Free(block, memory.Malloc) }

func realloc(p *guest.Process, block guest.Pointer, size uint64) guest.Pointer {
	if block != 0 && size == 0 {
		free(p, block)
		return 0
	}
	return orNoMemory(p, p.Realloc(block, size))
}

func reallocarray(p *guest.Process, block guest.Pointer, count, size uint64) guest.Pointer {
	return realloc(p, block, guest.ArrayBytes(count, size))
}

// memalign rounds an odd alignment up to a power of two, as glibc does.
func memalign(p *guest.Process, align, size uint64) guest.Pointer {
	if align > 1<<63 {
		return failNull(p, errno.EINVAL)
	}
	return orNoMemory(p, p.Allocate(size, 1<<bits.Len64(max(align, 1)-1), memory.Malloc))
}

func valloc(p *guest.Process, size uint64) guest.Pointer { return memalign(p, pageSize, size) }

func posixMemalign(p *guest.Process, result guest.Pointer, align, size uint64) int32 {
	if bits.OnesCount64(align) != 1 || align < uint64(p.Target.PointerSize) {
		return int32(errno.EINVAL)
	}
	block := memalign(p, align, size)
	if block == 0 {
		return int32(errno.ENOMEM)
	}
	p.StorePointer(result, block)
	return 0
}

// mallocUsableSize is the requested size, since not one byte more may be used.
func mallocUsableSize(p *guest.Process, block guest.Pointer) uint64 {
	if object, _ := p.Find(block); block != 0 && (object.First != block || object.State != memory.Live) {
		p.Read(block, 1)
	}
	return uint64(len(p.Rest(block)))
}

func mallocH() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: []guest.Function{
		guest.Func1("malloc", malloc),
		guest.Func2("calloc", calloc),
		guest.Func2("realloc", realloc),
		guest.Func3("reallocarray", reallocarray),
		guest.Proc1("free", free).Also("free_sized", "free_aligned_sized"),
		guest.Func2("aligned_alloc", memalign).Also("memalign"),
		guest.Func1("valloc", valloc),
		guest.Func3("posix_memalign", posixMemalign),
		guest.Func1("malloc_usable_size", mallocUsableSize).Also("malloc_size"),
	}}
}
