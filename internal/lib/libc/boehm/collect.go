package boehm

import (
	"maps"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// An event is a stage of a collection, numbered as in gc.h.
type event uint64

const (
	start event = iota
	markStart
	markEnd
	reclaimStart
	reclaimEnd
	end
	preStopWorld
	postStopWorld
	preStartWorld
	postStartWorld
)

func (c *collector) announce(events ...event) {
	for _, each := range events {
		onCollectionEvent.notify(c.Process, guest.Number(uint64(each)))
	}
}

// IsAllocating is false within a callback, which may use malloc.
func (c *collector) IsAllocating() bool { return c.isAllocating && !c.isCollecting }

// IsDisabled reports whether GC_disable is in force.
func (c *collector) IsDisabled() bool { return dontCollect.get(c.Process) != 0 }

// Begin tells the program's callbacks of a collection, unless the program calls it off.
func (c *collector) Begin() (mayCollect bool) {
	c.lock.During(c.Process, func() { mayCollect = c.begin() })
	return mayCollect
}

func (c *collector) begin() bool {
	if c.isCollecting || c.isAllocating && disableAutomatic.get(c.Process) != 0 {
		return false
	}
	c.isCollecting = true
	defer func() { c.isCollecting = false }()
	stop := c.stopOverride
	if stop.IsNull() {
		stop = stopFunction.function(c.Process)
	}
	if !stop.Equal(c.Symbol(neverStop)) && int32(c.Ask(stop).Bits) != 0 {
		return false
	}
	if findLeak.get(c.Process) != 0 {
		refuseLeakMode(c.Process)
	}
	c.announce(start)
	startCallback.notify(c.Process)
	c.announce(preStopWorld)
	c.askToggles()
	c.announce(postStopWorld, markStart)
	if c.isTimed {
		c.began = c.Host.Now()
	}
	c.needsDisplacement = allInteriorPointers.get(c.Process) == 0
	c.skipsGlobals = noLibraries.get(c.Process) != 0
	c.keepsForUnordered = javaFinalization.get(c.Process) != 0
	return true
}

// BeforeSweep clears the short links first, so that they can break a cycle of finalizers.
func (c *collector) BeforeSweep(graph *memory.Graph, marks gc.Marks) {
	survives := func(block identity) bool {
		found, ok := graph.BlockAt(block.first())
		return ok && marks.Has(found) && identityOf(graph.Object(found)) == block
	}
	c.clearLinks(c.shortLinks, survives)
	c.queueFinalizers(graph, marks)
	c.clearLinks(c.longLinks, survives)
	c.shortLinks.forgetDying(survives)
	c.longLinks.forgetDying(survives)
	c.dropToggles(survives)
	maps.DeleteFunc(c.layouts, func(_ guest.Identity, typed typedBlock) bool { return !survives(typed.identity) })
}

// End tells the program's callbacks what the collection has found.
func (c *collector) End(live, reclaimed uint64) {
	c.isCollecting = true
	defer func() { c.isCollecting = false }()
	if len(c.queued) > 0 {
		c.StopTheWorld(&c.lastUses)
	}
	c.lock.During(c.Process, func() {
		c.countCollection(live, reclaimed)
		c.announce(markEnd, preStartWorld, postStartWorld, reclaimStart)
		c.reportFinalizable()
		c.announce(reclaimEnd, end)
	})
}

// enter begins an allocation or a collection.
func (c *collector) enter() {
	c.isInitialized = true
	requireRegistration(c.Process)
	c.notifyOrFinalize()
	c.lock.Await(c.Process)
}

// tryToCollect collects unless a function says to stop. If that is null, it asks the one from GC_set_stop_func.
func tryToCollect(p *guest.Process, stop guest.Pointer) bool {
	c := collectors.Of(p)
	c.enter()
	if !c.collectUnless(stop) {
		return false
	}
	c.notifyOrFinalize()
	return true
}

func (c *collector) collectUnless(stop guest.Pointer) bool {
	c.stopOverride = stop
	defer func() { c.stopOverride = guest.Null }()
	return c.Heap().Collect()
}

func collect(p *guest.Process) { tryToCollect(p, guest.Null) }

func collectALittle(p *guest.Process) bool {
	collect(p)
	return false // no work is left
}

func initialize(p *guest.Process) { collectors.Of(p).isInitialized = true }

func disableBy(change int64) func(*guest.Process) {
	return func(p *guest.Process) {
		collectors.Of(p) // which makes it the heap's client, so that the heap calls IsDisabled
		dontCollect.set(p, dontCollect.get(p)+uint64(change))
	}
}

func storeAndDirty(p *guest.Process, at, value guest.Pointer) { p.StorePointer(at, value) }

func collectionFunctions() []guest.Function {
	const version = 8<<16 | 2<<8 | 2
	return []guest.Function{
		guest.Func0("GC_get_version", func(*guest.Process) uint32 { return version }),
		guest.Proc0("GC_init", initialize),
		guest.Proc0("GC_deinit", func(p *guest.Process) { collectors.Of(p).isInitialized = false }),
		guest.Func0("GC_is_init_called", func(p *guest.Process) bool { return collectors.Of(p).isInitialized }),
		guest.Proc0("GC_gcollect", collect).Also("GC_gcollect_and_unmap"),
		guest.Func1("GC_try_to_collect", tryToCollect),
		guest.Func0("GC_collect_a_little", collectALittle),
		guest.Func0(neverStop, func(*guest.Process) bool { return false }),
		guest.Proc0("GC_enable", disableBy(-1)),
		guest.Proc0("GC_disable", disableBy(1)),
		guest.Func0("GC_is_disabled", func(p *guest.Process) bool { return dontCollect.get(p) != 0 }),

		// The header lets a collector turn down incremental mode, as this one does.
		// So the calls of the write barrier have nothing to record.
		guest.Proc0("GC_enable_incremental", initialize),
		guest.Func0("GC_is_incremental_mode", func(*guest.Process) bool { return false }).Also(
			"GC_incremental_protection_needs"),
		guest.Proc2("GC_ptr_store_and_dirty", storeAndDirty).Also("GC_debug_ptr_store_and_dirty"),
		guest.Proc0("GC_end_stubborn_change", doNothing).Also(
			"GC_debug_end_stubborn_change", "GC_change_stubborn", "GC_debug_change_stubborn",
			"GC_start_incremental_collection"),

		// A dead frame leaves nothing behind to be scanned.
		guest.Func1("GC_clear_stack", func(_ *guest.Process, value guest.Pointer) guest.Pointer { return value }),
		guest.Proc0("GC_noop1", doNothing),
	}
}

func doNothing(*guest.Process) {}
