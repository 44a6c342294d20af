package report

import (
	"fmt"
	"time"

	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/vm"
)

// Stats writes a run's figures.
func (p *Printer) Stats(result *vm.Result, elapsed time.Duration) {
	heap := result.Heap
	row := func(label, format string, args ...any) {
		p.line(p.paint(bold, fmt.Sprintf("%-15s", label)), p.paint(regular, fmt.Sprintf(format, args...)))
	}
	row("steps", "%d", result.Steps)
	native := 100 * float64(result.NativeSteps) / float64(max(result.Steps, 1))
	row("tiers", "%.1f%% of the steps in machine code, %.1f%% in the interpreter", native, 100-native)
	row("time", "%v", elapsed.Round(time.Microsecond))
	row("heap", "%s", heap.Allocator)
	row("allocations", "%d", heap.Allocations)
	row("frees", "%d", heap.Frees)
	row("peak", "%s", spell.Count(heap.PeakBytes, "byte"))
	row("footprint", "%s", spell.Count(heap.Footprint, "byte"))
	row("fragmentation", "%.1f%%", 100*float64(heap.Footprint-heap.PeakBytes)/float64(max(heap.Footprint, 1)))
	row("collections", "%d", heap.Collections)
	if heap.Collections > 0 {
		row("collected", "%s", bytesIn(heap.CollectedBytes, heap.CollectedBlocks, "block"))
		total, longest := heap.TotalPause.Round(time.Microsecond), heap.LongestPause.Round(time.Microsecond)
		row("pauses", "%v in all, %v at most", total, longest)
	}
}
