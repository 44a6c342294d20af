package vm

import "time"

// HeapStats counts the program's blocks at the sizes that it asked for. The library's own memory is left out.
type HeapStats struct {
	// Allocator is the allocator's name, or "gc" under [Options.Collect] with the default one.
	Allocator string
	// Allocations and Frees each count a realloc once. Frees leaves out the collector's work.
	Allocations, Frees uint64
	// PeakBytes is the most that was allocated at once, garbage included.
	PeakBytes uint64
	// Footprint is the extent of all the addresses that the allocator used.
	Footprint uint64

	Collections                     uint64
	CollectedBlocks, CollectedBytes uint64
	TotalPause, LongestPause        time.Duration
}

// An AllocationSite is what one stack has allocated, and what is left of that at the end.
type AllocationSite struct {
	Stack                 Stack
	Blocks, Bytes         uint64
	LiveBlocks, LiveBytes uint64
}

func (r *run) heapStats() HeapStats {
	stats := r.HeapStats()
	return HeapStats{
		Allocator: r.allocatorName, Allocations: stats.Allocations, Frees: stats.Frees,
		PeakBytes: stats.PeakBytes, Footprint: stats.Footprint,
		Collections: stats.Collections, CollectedBlocks: stats.CollectedBlocks, CollectedBytes: stats.CollectedBytes,
		TotalPause: stats.TotalPause, LongestPause: stats.LongestPause,
	}
}

func (r *run) allocationSites() []AllocationSite {
	byOrigin := make([]AllocationSite, len(r.Usage()))
	graph := r.Graph()
	for block := range graph.Blocks() {
		object := graph.Object(block)
		byOrigin[object.Origin].LiveBlocks++
		byOrigin[object.Origin].LiveBytes += object.Size
	}
	var sites []AllocationSite
	for origin, usage := range r.Usage() {
		if site, stack := byOrigin[origin], uint32(origin); usage.Blocks > 0 {
			if len(sites) >= maxWholeStacks {
				stack = r.Shortened(stack)
			}
			site.Stack, site.Blocks, site.Bytes = r.stackOf(r.Recorded(stack)), usage.Blocks, usage.Bytes
			sites = append(sites, site)
		}
	}
	return sites
}
