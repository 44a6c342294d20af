package trace

// An AllocatorHistory is what the allocator has done over a run.
type AllocatorHistory struct {
	Heap string `json:"heap"` // "freelist", "arena" or "gc"
	// HeapStart is the lowest address that a heap block may have.
	HeapStart uint64 `json:"heapStart"`
}

// allocatorWatch is the recorder's part for the allocator.
type allocatorWatch struct{}

// followAllocator is called at each step, once the objects have been drawn.
func (r *recorder) followAllocator() {
	if r.step == 0 {
		r.trace.Heap, r.trace.HeapStart = r.Summary(false).Heap.Allocator, r.Space().HeapSpan().Start
	}
}
