package repl

import (
	"fmt"
	"slices"
)

func (x *examiner) showStats(string) error {
	allocas := slices.Collect(x.debugger.AllAllocas())
	stats := x.space.HeapStats()
	rows := table{
		{"instructions", fmt.Sprint(x.debugger.Time())},
		{"stack", amount(allocas, "alloca")},
		{"heap", bytesIn(stats.LiveBytes, stats.LiveBlocks, "block")},
		{"allocator", x.allocatorName()},
		{"allocations", fmt.Sprintf("%d, of %s in all", stats.Allocations, byteCount(stats.TotalBytes))},
		{"frees", fmt.Sprint(stats.Frees)},
		{"peak", byteCount(stats.PeakBytes)},
		{"footprint", byteCount(stats.Footprint)},
	}
	if stats.Collections > 0 {
		swept := bytesIn(stats.CollectedBytes, stats.CollectedBlocks, "block")
		rows.add("collections", fmt.Sprintf("%d, which swept %s", stats.Collections, swept))
	}
	x.showTable("", rows)
	return nil
}

func (s *session) allocatorName() string { return s.debugger.Summary(false).Heap.Allocator }
