package repl

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
)

func (x *examiner) showStats(string) error {
	stats, onStack := x.space.HeapStats(), slices.Collect(x.allocas)
	rows := table{
		{"instructions", fmt.Sprint(x.debugger.Time())},
		{"stack", amount(onStack, "alloca")},
		{"heap", fmt.Sprintf("%s in %s", count(stats.LiveBytes, "byte"), count(stats.LiveBlocks, "block"))},
		{"allocator", x.debugger.Summary(false).Heap.Allocator},
		{"allocations", fmt.Sprintf("%d, of %s in all", stats.Allocations, count(stats.TotalBytes, "byte"))},
		{"frees", fmt.Sprint(stats.Frees)},
		{"peak", count(stats.PeakBytes, "byte")},
		{"footprint", count(stats.Footprint, "byte")},
	}
	if stats.Collections > 0 {
		rows.add("collections", fmt.Sprintf("%d, which swept %s in %s", stats.Collections, count(stats.CollectedBytes, "byte"), count(stats.CollectedBlocks, "block")))
	}
	x.showTable("", rows)
	return nil
}

func (x *examiner) allocas(yield func(memory.Object) bool) {
	for object := range x.space.StackObjects() {
		if !yield(object) {
			return
		}
	}
}

// amount returns a phrase such as "48 bytes in 3 blocks".
func amount(objects []memory.Object, noun string) string {
	var bytes uint64
	for _, object := range objects {
		bytes += object.Size
	}
	return count(bytes, "byte") + " in " + count(len(objects), noun)
}
