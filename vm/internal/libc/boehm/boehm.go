// Package boehm is the API of the Boehm-Demers-Weiser collector, served by irrun's own.
// Its blocks are collected on any heap, and are checked like all others.
package boehm

import (
	"math/bits"

	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/guest"
)

func allocate(p *guest.Process, size, align uint64, family memory.Family) guest.Pointer {
	if registry := registries.Of(p); !registry.onDemand {
		registry.runFinalizers(p)
	}
	return p.Allocate(size, align, family)
}

func allocator(name string, family memory.Family) guest.Function {
	return guest.Func1(name, func(p *guest.Process, size uint64) guest.Pointer { return allocate(p, size, 1, family) })
}

func memalign(p *guest.Process, align, size uint64) guest.Pointer {
	return allocate(p, size, 1<<min(bits.Len64(max(align, 1)-1), 63), memory.GC)
}

func strndup(p *guest.Process, text guest.Pointer, limit uint64) guest.Pointer {
	if text == 0 {
		return 0
	}
	copied := allocate(p, uint64(len(p.CStringN(text, limit)))+1, 1, memory.GCAtomic)
	if copied != 0 {
		p.StoreCString(copied, p.CStringN(text, limit))
	}
	return copied
}

func strdup(p *guest.Process, text guest.Pointer) guest.Pointer { return strndup(p, text, ^uint64(0)) }

func realloc(p *guest.Process, block guest.Pointer, size uint64) guest.Pointer {
	switch {
	case block == 0:
		return allocate(p, size, 1, memory.GC)
	case size == 0:
		free(p, block)
		return 0
	}
	return p.Reallocate(block, size, memory.GC)
}

func free(p *guest.Process, block guest.Pointer) {
	p.Deallocate(block, memory.GC)
	delete(registries.Of(p).finalizers, block)
}

func collect(p *guest.Process) {
	p.Heap().Collect()
	if registry := registries.Of(p); !registry.onDemand {
		registry.runFinalizers(p)
	}
}

func collectALittle(p *guest.Process) bool {
	collect(p)
	return false // no work is left
}

func enable(p *guest.Process)          { p.Heap().Disabled-- }
func disable(p *guest.Process)         { p.Heap().Disabled++ }
func isDisabled(p *guest.Process) bool { return p.Heap().Disabled > 0 }

func blockAround(p *guest.Process, at guest.Pointer) memory.Object {
	if object, ok := p.Find(at); ok && object.Region == memory.Heap && object.State == memory.Live && uint64(at-object.First) <= object.Size {
		return object
	}
	return memory.Object{}
}

func base(p *guest.Process, at guest.Pointer) guest.Pointer { return blockAround(p, at).First }
func size(p *guest.Process, at guest.Pointer) uint64        { return blockAround(p, at).Size }
func isHeapPointer(p *guest.Process, at guest.Pointer) bool { return base(p, at) != 0 }

func figure(name string, read func(memory.HeapStats) uint64) guest.Function {
	return guest.Func0(name, func(p *guest.Process) uint64 { return read(p.Heap().HeapStats()) })
}

// Library returns gc.h.
func Library() guest.Library {
	functions := []guest.Function{
		allocator("GC_malloc", memory.GC).Also("GC_malloc_ignore_off_page", "GC_malloc_stubborn", "GC_debug_malloc", "GC_malloc_explicitly_typed"),
		allocator("GC_malloc_atomic", memory.GCAtomic).Also("GC_malloc_atomic_ignore_off_page", "GC_debug_malloc_atomic"),
		allocator("GC_malloc_uncollectable", memory.GCUncollectable).Also("GC_malloc_atomic_uncollectable", "GC_debug_malloc_uncollectable"),
		guest.Func2("GC_memalign", memalign),
		guest.Func1("GC_strdup", strdup).Also("GC_debug_strdup"),
		guest.Func2("GC_strndup", strndup).Also("GC_debug_strndup"),
		guest.Func2("GC_realloc", realloc).Also("GC_debug_realloc"),
		guest.Proc1("GC_free", free).Also("GC_debug_free"),
		guest.Proc0("GC_gcollect", collect).Also("GC_gcollect_and_unmap"),
		guest.Func0("GC_collect_a_little", collectALittle),
		guest.Proc0("GC_enable", enable),
		guest.Proc0("GC_disable", disable),
		guest.Func0("GC_is_disabled", isDisabled),
		guest.Func1("GC_base", base),
		guest.Func1("GC_size", size),
		guest.Func1("GC_is_heap_ptr", isHeapPointer),
		figure("GC_get_heap_size", func(s memory.HeapStats) uint64 { return s.Footprint }),
		figure("GC_get_free_bytes", func(s memory.HeapStats) uint64 { return s.Footprint - s.LiveBytes }),
		figure("GC_get_memory_use", func(s memory.HeapStats) uint64 { return s.LiveBytes }),
		figure("GC_get_total_bytes", func(s memory.HeapStats) uint64 { return s.TotalBytes }),
		figure("GC_get_gc_no", func(s memory.HeapStats) uint64 { return s.Collections }),

		// All memory outside the heap is a root already, and there is nothing to set up or to tune.
		guest.Func0("GC_init", func(*guest.Process) bool { return true }).Also(
			"GC_is_init_called", "GC_expand_hp", "GC_add_roots", "GC_enable_incremental", "GC_register_displacement",
			"GC_set_all_interior_pointers", "GC_set_free_space_divisor", "GC_set_handle_fork", "GC_set_java_finalization",
			"GC_set_warn_proc", "GC_set_max_retries", "GC_allow_register_threads", "GC_make_descriptor", "GC_noop1",
			"GC_end_stubborn_change", "GC_deinit"),
	}
	return guest.Library{Header: "gc.h", Functions: append(functions, finalizerFunctions()...)}
}
