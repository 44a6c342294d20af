package memory

import (
	"time"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/heap"
)

// CollectorStats counts the collector's work.
type CollectorStats struct {
	Collections     uint64
	CollectedBlocks uint64
	CollectedBytes  uint64
	TotalPause      time.Duration
	LongestPause    time.Duration
}

type collector struct {
	pacer gc.Pacer
	// isNeeded is set once a block exists that only the collector will free.
	isNeeded bool
	// Fresh holds the blocks that the library has just allocated, and may not have stored anywhere yet.
	// Its owner cuts it back as each library call begins.
	Fresh []Pointer
	// Disabled stops collection while it is above zero.
	Disabled int
	// BeforeSweep may mark more blocks, as finalizers need.
	BeforeSweep func(*Graph, gc.Marks)
}

// IsCollectable reports whether the collector frees the blocks of a family.
func (m *Memory) IsCollectable(family Family) bool {
	return family == GC || family == GCAtomic || m.config.CollectAll && family != GCUncollectable
}

// collectIfDue reports whether it has collected.
func (m *Memory) collectIfDue(room uint64) bool {
	return m.isNeeded && (m.pacer.Due(room) || m.config.CollectAlways) && m.Collect()
}

// Collect frees the collectable blocks that nothing leads to, or returns false if it is disabled.
// Any other block is a root, even a lost one: the program may yet be holding it in disguise.
func (m *Memory) Collect() bool {
	if m.Disabled > 0 {
		return false
	}
	start, graph := time.Now(), m.Graph()
	marks := gc.Mark(graph)
	marks.Add(func(visit func(gc.Block)) {
		for _, p := range m.Fresh {
			if block, ok := graph.BlockAt(p); ok {
				visit(block)
			}
		}
		for block := range graph.Blocks() {
			if !m.IsCollectable(m.records[block].family) {
				visit(block)
			}
		}
	})
	if m.BeforeSweep != nil {
		m.BeforeSweep(graph, marks)
	}
	if m.Observer != nil {
		m.Observer.Marked(graph, marks)
	}
	stats, end := &m.heap.stats, m.config.Here()
	marks.Sweep(func(block gc.Block) {
		stats.CollectedBlocks++
		stats.CollectedBytes += uint64(m.records[block].size)
		m.freeBlock(uint64(block), Collected, end)
	})
	m.pacer.Collected(max(graph.scanned, stats.LiveBytes) + stats.LiveBlocks*heap.Granule + m.sweepCost())

	pause := time.Since(start)
	stats.Collections++
	stats.TotalPause += pause
	stats.LongestPause = max(stats.LongestPause, pause)
	return true
}

// sweepCost is what walking the table is worth, in bytes marked. The table stays large after the heap has shrunk.
func (m *Memory) sweepCost() uint64 {
	if m.plain {
		return (m.heap.reached - m.heap.span.Start) / 4
	}
	return 2 * m.mask
}
