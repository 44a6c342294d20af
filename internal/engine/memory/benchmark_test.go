package memory

import (
	"fmt"
	"runtime"
	"testing"
	"time"
	"unsafe"
)

// bookkeeping returns the host memory in use apart from the blocks themselves: the table, and all of Go's heap.
func (m *Memory) bookkeeping() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(uintptr(len(m.records))*(unsafe.Sizeof(bounds{})+unsafe.Sizeof(record{}))) + float64(stats.HeapAlloc)
}

// BenchmarkLiveBlocks builds a linked list, collects while all of it is alive, and then once it is garbage.
// 1.6 million blocks is the worst case for memory, since the table has just doubled.
func BenchmarkLiveBlocks(b *testing.B) {
	for _, blocks := range []int{1_000_000, 1_600_000, 3_000_000, 10_000_000} {
		b.Run(fmt.Sprint(blocks), func(b *testing.B) {
			var allocate, mark, sweep time.Duration
			var bytes float64
			timed := func(total *time.Duration, work func()) {
				start := time.Now()
				work()
				*total += time.Since(start)
			}
			for b.Loop() {
				m, root := open(b, Config{CollectAll: true})
				timed(&allocate, func() {
					var head Pointer
					for range blocks {
						m.Fresh = m.Fresh[:0]
						node := m.Allocate(16, 1, Malloc, 0)
						m.store(node, head)
						m.store(root, node)
						head = node
					}
				})
				timed(&mark, func() { m.Collect() })
				m.store(root, Null)
				timed(&sweep, func() { m.Collect() })
				bytes = m.bookkeeping()
				_ = m.Close()
			}
			all := float64(b.N * blocks)
			b.ReportMetric(float64(allocate)/all, "allocate-ns/block")
			b.ReportMetric(float64(mark)/all, "mark-ns/block")
			b.ReportMetric(float64(sweep)/all, "sweep-ns/block")
			b.ReportMetric(bytes/float64(blocks), "bookkeeping-B/block")
		})
	}
}

// BenchmarkPairs replaces the oldest of 1,000 blocks of mixed sizes, over and over.
func BenchmarkPairs(b *testing.B) {
	for _, pairs := range []int{1_000_000, 10_000_000, 100_000_000} {
		b.Run(fmt.Sprint(pairs), func(b *testing.B) {
			m, _ := open(b, Config{})
			var live [1000]Pointer
			for b.Loop() {
				for i := range pairs {
					_ = m.Free(live[i%len(live)], Malloc, 0)
					live[i%len(live)] = m.Allocate(uint64(uint32(i)*0x9e3779b1>>24), 1, Malloc, 0)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*pairs), "ns/pair")
			b.ReportMetric((m.bookkeeping()+float64(m.HeapStats().Footprint))/1e6, "host-MB")
		})
	}
}
