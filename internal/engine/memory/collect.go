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
	pacer       gc.Pacer // for malloc and operator new
	clientPacer gc.Pacer
	// hasCollectable is set once a block exists that only the collector will free.
	hasCollectable bool
	// Fresh holds the blocks that the library has just allocated, and may not have stored anywhere yet.
	// Its owner cuts it back as each library call begins.
	Fresh []Pointer
	// Client is nil until the program uses Boehm's API.
	Client Client
}

// A Client is Boehm's API, which has a say in the collection of its own blocks. As in a native
// program, only its own allocations start one. Only Begin and End may allocate or run the program's code.
type Client interface {
	// IsAllocating reports whether the block that is being placed is the client's.
	IsAllocating() bool
	// IsDisabled stops all collection.
	IsDisabled() bool
	// Begin may call off a collection of the client's blocks.
	Begin() bool
	// MayIgnore is a shortcut: while it is false, Ignores would be false of every pointer, and is not asked.
	MayIgnore() bool
	// Ignores reports whether a pointer fails to keep one of the client's blocks alive. The pointer lies at an
	// offset in its holder, which is null for a register, and points displacement bytes into the block.
	Ignores(holder Pointer, offset int, displacement uint64) bool
	// BeforeSweep may mark more blocks, as finalizers need.
	BeforeSweep(*Graph, gc.Marks)
	// End is told the bytes of the client's blocks that are left, and of those that were freed.
	End(live, reclaimed uint64)
}

// IsBoehms reports whether blocks of a family come from Boehm's API.
func (f Family) IsBoehms() bool { return f.Releaser() == GC }

// IsCollectable reports whether the collector frees the blocks of a family.
func (m *Memory) IsCollectable(family Family) bool {
	return family == GC || family == GCAtomic || m.config.CollectAll && family != GCUncollectable
}

// collectIfDue reports whether it has collected all that it could.
func (m *Memory) collectIfDue(room uint64) bool {
	if m.Client != nil && m.Client.IsAllocating() {
		return (m.clientPacer.Due(room) || m.config.CollectAlways) && m.Collect()
	}
	if !m.config.CollectAll || !m.pacer.Due(room) && !m.config.CollectAlways {
		return false
	}
	if m.Client == nil {
		return m.Collect()
	}
	if !m.Client.IsDisabled() {
		m.markAndSweep(func(family Family) bool { return !family.IsBoehms() })
	}
	return false
}

// Collect frees the collectable blocks that nothing leads to, or returns false if it is not allowed to.
func (m *Memory) Collect() bool {
	if m.Client == nil {
		m.markAndSweep(m.IsCollectable)
		return true
	}
	if m.Client.IsDisabled() || !m.Client.Begin() {
		return false
	}
	live, reclaimed := m.markAndSweep(m.IsCollectable)
	m.clientPacer = m.pacer
	m.Client.End(live, reclaimed)
	return true
}

// markAndSweep frees the unreachable blocks of some families, and returns the figures for [Client.End].
// Every block of another family is a root, even one that seems lost: the program may hold its pointer in disguise.
// So is a block that an offset may lead to, since nothing would tell that from what took its place.
func (m *Memory) markAndSweep(mayFree func(Family) bool) (live, reclaimed uint64) {
	start, graph := time.Now(), m.Graph()
	graph.isCollecting = true
	graph.seeksOnlyBoehms = !m.config.CollectAll
	marks := gc.Mark(graph)
	marks.Add(func(visit func(gc.Block)) {
		for _, p := range m.Fresh {
			if block, ok := graph.BlockAt(p); ok {
				visit(block)
			}
		}
		for block := range graph.Blocks() {
			record := &m.records[block]
			mayBeHeldByOffset := m.related.has(m.firstOf(uint64(block)).Tag) && !record.family.IsBoehms()
			if !mayFree(record.family) || mayBeHeldByOffset {
				visit(block)
			}
			if record.family.IsBoehms() {
				live += uint64(record.size)
			}
		}
	})
	if m.Client != nil {
		m.Client.BeforeSweep(graph, marks)
	}
	if m.Observer != nil {
		m.Observer.Marked(graph, marks)
	}
	stats, end := &m.heap.stats, m.config.Here()
	marks.Sweep(func(block gc.Block) {
		stats.CollectedBlocks++
		record := &m.records[block]
		stats.CollectedBytes += uint64(record.size)
		if record.family.IsBoehms() {
			reclaimed += uint64(record.size)
		}
		m.freeBlock(uint64(block), Collected, end)
	})
	m.pacer.Collected(max(graph.scanned, stats.LiveBytes) + stats.LiveBlocks*heap.Granule + m.sweepCost())

	pause := time.Since(start)
	stats.Collections++
	stats.TotalPause += pause
	stats.LongestPause = max(stats.LongestPause, pause)
	return live - reclaimed, reclaimed
}

// sweepCost is what walking the table is worth, in bytes marked. The table stays large after the heap has shrunk.
func (m *Memory) sweepCost() uint64 { return 2 * m.mask }
