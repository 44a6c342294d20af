// Package boehm is the API of the Boehm-Demers-Weiser collector, as of its version 8.2, served by irrun's own.
// Its blocks are collected on any heap, and are checked like all others.
package boehm

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/locks"
)

// A collector is one process's state of the API. It is the heap's [memory.Client].
type collector struct {
	*guest.Process
	isInitialized bool
	admitsThreads bool
	isAllocating  bool
	isCollecting  bool
	stopOverride  guest.Pointer // what GC_try_to_collect was given, while it runs
	// lock is the allocation lock. The collector holds it while it runs the program's callbacks.
	lock         *locks.Recursive
	restartWorld func() // nil unless the program has stopped it

	usage
	scanning
	finalization
	shortLinks, longLinks links
	toggles               []toggle
	messages              map[string]guest.Pointer // by their formats
}

var collectors = guest.NewState(func(p *guest.Process) *collector {
	c := &collector{
		Process:      p,
		lock:         locks.New(sched.Mutex, p.NewObject("the collector's allocation lock", 1)),
		usage:        usage{heapSize: heapGrowth},
		scanning:     newScanning(),
		finalization: finalization{finalizers: map[guest.Identity]finalizer{}},
		shortLinks:   links{},
		longLinks:    links{},
		messages:     map[string]guest.Pointer{},
	}
	p.Heap().Client = c
	mutators.Of(p).isRegistered = true // whichever thread sets the collector up
	mutators.OfThread(p, p.Threads.Threads()[0]).isRegistered = true
	return c
})

// The results of the calls that register something.
const (
	success   = 0
	duplicate = 1
	noMemory  = 2
	notFound  = 4
)

// maxRegistrations bounds the host's memory that each kind of registration takes.
const maxRegistrations = 1 << 22

func (c *collector) checkRoom(count int, what string) {
	if count >= maxRegistrations {
		c.Unsupported("the program has registered more than %d %s", maxRegistrations, what)
	}
}

// An identity tells a block from any later one at the same address.
type identity struct {
	key    guest.Identity // of its start
	number uint64
}

func identityOf(object memory.Object) identity {
	return identity{key: object.First.Identity(), number: object.Number}
}

func (block identity) first() guest.Pointer { return block.key.Pointer() }

// liveBlock returns the heap block of any family that a pointer keeps alive.
func liveBlock(p *guest.Process, at guest.Pointer) (memory.Object, bool) {
	graph := p.Heap().Graph()
	block, ok := graph.BlockAt(at)
	if !ok {
		return memory.Object{}, false
	}
	object := graph.Object(block)
	return object, object.Region == memory.Heap
}

// blockAround returns the collector's block that a pointer is in or just past, or else the zero value.
func blockAround(p *guest.Process, at guest.Pointer) memory.Object {
	if object, ok := liveBlock(p, at); ok && object.Family.IsBoehms() {
		return object
	}
	return memory.Object{}
}

func (c *collector) isAlive(block identity) bool {
	object, ok := liveBlock(c.Process, block.first())
	return ok && identityOf(object) == block
}

// blockStartingAt faults unless a pointer is the start of a block that the collector could free.
func (c *collector) blockStartingAt(at guest.Pointer, role string) identity {
	object, ok := liveBlock(c.Process, at)
	isStart := ok && object.First.Equal(at)
	isCollectable := object.Family.IsBoehms() || c.Heap().IsCollectable(object.Family)
	if !isStart || !isCollectable {
		c.Fault(fault.BadCall, at, "%s should be the start of a live block from the collector", role)
	}
	return identityOf(object)
}

// Library returns gc.h, with gc_typed.h and the part of the other headers that irrun has.
func Library() guest.Library {
	return guest.Library{
		Header: "gc.h",
		Functions: slices.Concat(
			allocationFunctions(), typedFunctions(), collectionFunctions(), rootFunctions(), finalizerFunctions(),
			linkFunctions(), settingFunctions(), usageFunctions(), threadFunctions(), checkFunctions(),
			messageFunctions(),
		),
		Variables: settingVariables(),
	}
}

// absent has the prefixes of the names that irrun lacks. They depend on libgc's internals.
var absent = strings.Fields(`
	GC_dump GC_print_ GC_generate_random_ GC_get_back_ptr_info GC_get_size_map_at GC_debug_header_size
	GC_get_debug_header_size GC_new_ GC_mark_and_push GC_push_ GC_set_push_other_roots GC_get_push_other_roots
	GC_is_marked GC_set_mark_bit GC_clear_mark_bit GC_enumerate_reachable_objects GC_is_tmp_root
	GC_least_plausible_heap_addr GC_greatest_plausible_heap_addr GC_generic_malloc_many GC_register_describe_type_fn
	GC_init_gcj_malloc GC_gcj_ GC_debug_gcj_malloc GC_init_finalized_malloc GC_finalized_malloc
	GC_register_disclaim_proc GC_register_has_static_roots_callback GC_stackbottom GC_set_stackbottom
	GC_get_my_stackbottom GC_same_obj_print_proc GC_is_valid_displacement_print_proc GC_is_visible_print_proc
	GC_suspend_thread GC_resume_thread GC_is_thread_suspended GC_dlopen`)

// ExplainAbsence finishes a sentence about a name of the API that irrun lacks. For any other it returns "".
func ExplainAbsence(name string) string {
	if slices.ContainsFunc(absent, func(start string) bool { return strings.HasPrefix(name, start) }) {
		return "is in a part of Boehm's collector that irrun does not have"
	}
	return ""
}
