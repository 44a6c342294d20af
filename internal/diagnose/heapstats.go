package diagnose

import "time"

// HeapStats counts the program's blocks at the sizes that it asked for. The library's own memory is left out.
type HeapStats struct {
	// Allocator is the allocator's name, or "gc" under vm.Options.Collect with the default one.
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

// HeapStats returns the heap's figures as of now, under the name that reports give it.
func (d *Describer) HeapStats(allocator string) HeapStats {
	stats := d.space.HeapStats()
	return HeapStats{
		Allocator: allocator, Allocations: stats.Allocations, Frees: stats.Frees,
		PeakBytes: stats.PeakBytes, Footprint: stats.Footprint,
		Collections: stats.Collections, CollectedBlocks: stats.CollectedBlocks, CollectedBytes: stats.CollectedBytes,
		TotalPause: stats.TotalPause, LongestPause: stats.LongestPause,
	}
}

// AllocationSites returns the profile of a run whose memory has counted its origins.
func (d *Describer) AllocationSites() []AllocationSite {
	byOrigin := make([]AllocationSite, len(d.space.Usage()))
	graph := d.space.Graph()
	for block := range graph.Blocks() {
		object := graph.Object(block)
		byOrigin[object.Origin].LiveBlocks++
		byOrigin[object.Origin].LiveBytes += object.Size
	}
	var sites []AllocationSite
	for origin, usage := range d.space.Usage() {
		if usage.Blocks == 0 {
			continue
		}
		stack := uint32(origin)
		if len(sites) >= maxWholeStacks {
			stack = d.machine.Shortened(stack)
		}
		site := byOrigin[origin]
		site.Stack = d.recordedStack(stack)
		site.Blocks, site.Bytes = usage.Blocks, usage.Bytes
		sites = append(sites, site)
	}
	return sites
}
