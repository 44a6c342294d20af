package boehm

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A setting is a variable GC_name with the functions GC_get_name and GC_set_name.
// Older programs assign to the variable, so that is where the value lives.
type setting struct {
	name string
	*guest.Variable
}

func newSetting(name string, size func(*abi.Target) int, initial func(*guest.Process) uint64) setting {
	return setting{name: name, Variable: &guest.Variable{
		Name: "GC_" + name,
		Size: size,
		Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, size(p.Target), initial(p)) },
	}}
}

func intSetting(name string, initial uint64) setting {
	return newSetting(name, guest.IntSize, func(*guest.Process) uint64 { return initial })
}

func wordSetting(name string, initial uint64) setting {
	return newSetting(name, guest.PointerSize, func(*guest.Process) uint64 { return initial })
}

func (s setting) get(p *guest.Process) uint64 {
	return p.LoadUint(p.AddressOf(s.Variable), s.Size(p.Target))
}

func (s setting) set(p *guest.Process, value uint64) {
	p.StoreUint(p.AddressOf(s.Variable), s.Size(p.Target), value)
}

func (s setting) getter() guest.Function { return guest.Func0("GC_get_"+s.name, s.get) }
func (s setting) setter() guest.Function { return guest.Proc1("GC_set_"+s.name, s.set) }

// A callback is a [setting] that holds a function.
type callback struct {
	name string
	*guest.Variable
}

// newCallback starts as null.
func newCallback(name string) callback {
	return callback{name: name, Variable: &guest.Variable{Name: "GC_" + name, Size: guest.PointerSize}}
}

// presetCallback starts as one of the library's functions, which a program's own may pass its calls on to.
func presetCallback(name, initial string) callback {
	made := newCallback(name)
	made.Init = func(p *guest.Process, at guest.Pointer) { p.StorePointer(at, p.Symbol(initial)) }
	return made
}

func (c callback) function(p *guest.Process) guest.Pointer {
	return p.LoadPointer(p.AddressOf(c.Variable))
}

func (c callback) set(p *guest.Process, function guest.Pointer) {
	p.StorePointer(p.AddressOf(c.Variable), function)
}

// notify calls the function, unless it is null. Natively the allocation lock orders such calls.
func (c callback) notify(p *guest.Process, args ...guest.Word) {
	if function := c.function(p); !function.IsNull() {
		order := &collectors.Of(p).lock.Clock
		p.Acquire(order)
		p.Call(function, args...)
		p.Release(order)
	}
}

// The library's own callbacks.
const (
	neverStop    = "GC_never_stop_func"
	defaultOOM   = "GC_default_oom_fn"
	defaultWarn  = "GC_default_warn_proc"
	defaultAbort = "GC_default_on_abort"
)

// These change what the collector does.
var (
	allInteriorPointers = intSetting("all_interior_pointers", 1)
	noLibraries         = intSetting("no_dls", 0) // on Linux it takes away the program's own globals too
	disableAutomatic    = intSetting("disable_automatic_collection", 0)
	finalizeOnDemand    = intSetting("finalize_on_demand", 0)
	javaFinalization    = intSetting("java_finalization", 1)
	nonCollectedBytes   = wordSetting("non_gc_bytes", 0)

	oomFunction       = presetCallback("oom_fn", defaultOOM)
	stopFunction      = presetCallback("stop_func", neverStop)
	warnFunction      = presetCallback("warn_proc", defaultWarn)
	abortFunction     = presetCallback("abort_func", defaultAbort)
	onHeapResize      = newCallback("on_heap_resize")
	onCollectionEvent = newCallback("on_collection_event")
	startCallback     = newCallback("start_callback")
	finalizerNotifier = newCallback("finalizer_notifier")
	awaitFinalize     = newCallback("await_finalize_proc")
	toggleFunction    = newCallback("toggleref_func")
)

// These have no plain setter.
var (
	collectionNumber = wordSetting("gc_no", 1) // Boehm's collects once as it starts
	dontCollect      = intSetting("dont_gc", 0)
	findLeak         = intSetting("find_leak", 0)
	parallel         = intSetting("parallel", 0)
	useEntireHeap    = intSetting("use_entire_heap", 0)
)

// knobs trade time against space, or concern other threads, so they are only kept to be read back.
var knobs = []setting{
	intSetting("dont_expand", 0),
	intSetting("dont_precollect", 0),
	intSetting("full_freq", 19),
	intSetting("rate", 10),
	intSetting("max_prior_attempts", 1),
	intSetting("manual_vdb_allowed", 0),
	intSetting("force_unmap_on_gcollect", 0),
	intSetting("pages_executable", 0),
	intSetting("suspend_signal", 30),
	wordSetting("free_space_divisor", 3),
	wordSetting("max_retries", 0),
	wordSetting("min_bytes_allocd", 1),
	wordSetting("allocd_bytes_per_finalizer", 10000),
	timeLimit,
	intSetting("thr_restart_signal", 24),
}

var (
	timeLimit            = wordSetting("time_limit", 999999)
	timeLimitNanoseconds = wordSetting("time_lim_nsec", 0)
)

func plainSettings() []setting {
	return slices.Concat(knobs, []setting{
		allInteriorPointers, noLibraries, disableAutomatic, finalizeOnDemand, javaFinalization, nonCollectedBytes,
	})
}

var callbacks = []callback{
	oomFunction, stopFunction, warnFunction, abortFunction, onHeapResize, onCollectionEvent, startCallback,
	finalizerNotifier, awaitFinalize, toggleFunction,
	newCallback("on_thread_event"), // only kept to be read back
}

func setTimeLimit(p *guest.Process, call *guest.Call) {
	requireWideLongs(p)
	milliseconds, nanoseconds := call.Pair()
	timeLimit.set(p, milliseconds.Bits)
	timeLimitNanoseconds.set(p, nanoseconds.Bits)
}

func getTimeLimit(p *guest.Process, call *guest.Call) {
	requireWideLongs(p)
	call.ReturnWords(guest.Number(timeLimit.get(p)), guest.Number(timeLimitNanoseconds.get(p)))
}

func requireWideLongs(p *guest.Process) {
	if p.Target.LongSize != 8 {
		p.Unsupported("irrun passes a GC_timeval_s only where a long has 64 bits")
	}
}

func setFindLeak(p *guest.Process, on int32) {
	if on != 0 {
		refuseLeakMode(p)
	}
}

func refuseLeakMode(p *guest.Process) {
	p.Unsupported("irrun does not have the collector's leak-finding mode; it reports the leaks of malloc by itself")
}

func settingFunctions() []guest.Function {
	functions := []guest.Function{
		collectionNumber.getter(),
		parallel.getter(),
		findLeak.getter(),
		guest.Proc1("GC_set_find_leak", setFindLeak),
		{Name: "GC_set_time_limit_tv", Run: setTimeLimit},
		{Name: "GC_get_time_limit_tv", Run: getTimeLimit},
	}
	for _, each := range plainSettings() {
		functions = append(functions, each.getter(), each.setter())
	}
	for _, each := range callbacks {
		functions = append(functions,
			guest.Func0("GC_get_"+each.name, each.function), guest.Proc1("GC_set_"+each.name, each.set))
	}
	return functions
}

func settingVariables() (variables []*guest.Variable) {
	for _, each := range append(plainSettings(), collectionNumber, dontCollect, findLeak, parallel, useEntireHeap) {
		variables = append(variables, each.Variable)
	}
	for _, each := range callbacks {
		variables = append(variables, each.Variable)
	}
	return variables
}
