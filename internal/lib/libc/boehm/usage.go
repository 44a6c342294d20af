package boehm

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
)

// usage counts the collector's blocks alone, in bytes as they were requested.
type usage struct {
	heapSize uint64 // grows to hold what is live, and never shrinks
	limit    uint64 // on heapSize; 0 for none
	live     uint64

	allocatedBefore, allocatedSince uint64 // before and since the last collection
	reclaimedBefore, reclaimedLast  uint64
	freedSince                      uint64

	isTimed        bool
	began          time.Time // when the current collection began, by the host's clock, which a sandbox fixes
	timeCollecting time.Duration
}

// heapGrowth is the heap's first size, and what it grows by.
const heapGrowth = 64 << 10

func (u *usage) hasRoomFor(bytes uint64) bool {
	room := max(u.limit, u.heapSize)
	return u.limit == 0 || bytes <= room-min(u.live, room)
}

func (c *collector) countAllocation(size, replaced uint64) {
	c.live += size - min(replaced, c.live)
	c.allocatedSince += size
	c.freedSince += replaced
	if c.live > c.heapSize {
		wanted := (c.live + heapGrowth - 1) / heapGrowth * heapGrowth
		if c.limit != 0 {
			wanted = max(min(wanted, c.limit), c.live)
		}
		c.resizeHeap(wanted)
	}
}

func (c *collector) resizeHeap(size uint64) {
	c.heapSize = size
	onHeapResize.notify(c.Process, guest.Number(size))
}

func (u *usage) countFree(size uint64) {
	u.live -= min(size, u.live)
	u.freedSince += size
}

func (c *collector) countCollection(live, reclaimed uint64) {
	if !c.began.IsZero() {
		c.timeCollecting += c.Host.Now().Sub(c.began)
	}
	c.live = live
	c.allocatedBefore += c.allocatedSince
	c.reclaimedBefore += c.reclaimedLast
	c.reclaimedLast = reclaimed
	c.allocatedSince, c.freedSince = 0, 0
	collectionNumber.set(c.Process, collectionNumber.get(c.Process)+1)
}

func expandHeap(p *guest.Process, bytes uint64) bool {
	const addressSpace = 1 << 32
	c := collectors.Of(p)
	c.isInitialized = true
	wanted := c.heapSize + min(bytes, addressSpace)
	if wanted >= addressSpace || c.limit != 0 && wanted > c.limit {
		return false
	}
	c.resizeHeap(wanted)
	return true
}

func (u *usage) freeBytes() uint64  { return u.heapSize - min(u.live, u.heapSize) }
func (u *usage) totalBytes() uint64 { return u.allocatedBefore + u.allocatedSince }

// unmappedBytes is zero, since the collector gives no memory back to the system.
const unmappedBytes = 0

func heapUsage(p *guest.Process, heapSize, free, unmapped, sinceCollection, total guest.Pointer) {
	c := collectors.Of(p)
	values := []uint64{c.heapSize, c.freeBytes(), unmappedBytes, c.allocatedSince, c.totalBytes()}
	for i, at := range []guest.Pointer{heapSize, free, unmapped, sinceCollection, total} {
		if !at.IsNull() {
			p.StoreUint(at, p.Target.PointerSize, values[i])
		}
	}
}

// profile fills a GC_prof_stats_s of any version. The fields that it does not know become all ones.
func profile(p *guest.Process, at guest.Pointer, size uint64) uint64 {
	const helperThreads = 0
	c, wordSize := collectors.Of(p), p.Target.PointerSize
	fields := []uint64{
		c.heapSize, c.freeBytes(), unmappedBytes, c.allocatedSince, c.allocatedBefore, nonCollectedBytes.get(p),
		collectionNumber.get(p), helperThreads, c.reclaimedLast, c.reclaimedBefore, c.freedSince, c.heapSize,
	}
	known := make([]byte, min(size, uint64(len(fields)*wordSize)))
	for i := range known {
		known[i] = byte(fields[i/wordSize] >> (i % wordSize * 8))
	}
	p.StorePattern(at, size, []byte{0xff})
	p.Store(at, known)
	return uint64(len(known))
}

func usageFunctions() []guest.Function {
	figure := func(name string, read func(*collector) uint64) guest.Function {
		return guest.Func0(name, func(p *guest.Process) uint64 { return read(collectors.Of(p)) })
	}
	return []guest.Function{
		figure("GC_get_heap_size", func(c *collector) uint64 { return c.heapSize }).Also(
			"GC_get_obtained_from_os_bytes"),
		figure("GC_get_free_bytes", (*collector).freeBytes),
		figure("GC_get_unmapped_bytes", func(*collector) uint64 { return unmappedBytes }),
		figure("GC_get_memory_use", func(c *collector) uint64 { return c.live }),
		figure("GC_get_total_bytes", (*collector).totalBytes),
		figure("GC_get_bytes_since_gc", func(c *collector) uint64 { return c.allocatedSince }),
		figure("GC_get_expl_freed_bytes_since_gc", func(c *collector) uint64 { return c.freedSince }),
		figure("GC_get_full_gc_total_time", func(c *collector) uint64 {
			return uint64(c.timeCollecting.Milliseconds())
		}),
		guest.Proc0("GC_start_performance_measurement", func(p *guest.Process) { collectors.Of(p).isTimed = true }),
		guest.Proc5("GC_get_heap_usage_safe", heapUsage),
		guest.Func2("GC_get_prof_stats", profile).Also("GC_get_prof_stats_unsafe"),
		guest.Func1("GC_expand_hp", expandHeap),
		guest.Proc1("GC_set_max_heap_size", func(p *guest.Process, limit uint64) { collectors.Of(p).limit = limit }),
	}
}
