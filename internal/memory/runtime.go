package memory

import "github.com/irrun/irrun/heap"

// The runtime region holds what the library makes for itself, so that the heap's
// figures and leaks are the program's alone.
type runtimeRegion struct {
	allocator heap.FreeList
	objects   map[Pointer]struct{}
	dead      graveyard
}

func (r *runtimeRegion) open(span heap.Span) {
	r.allocator.Reset(span)
	r.objects = map[Pointer]struct{}{}
	r.dead.capacity = 1 << 8
}

// NewRuntimeObject returns a zeroed object outside the heap, or false if there is no room.
func (m *Memory) NewRuntimeObject(size uint64, origin uint32) (Pointer, bool) {
	p, ok := m.placeInRuntime(size, origin, Runtime)
	if ok {
		clear(m.Unchecked(p, size))
		m.runtime.objects[p] = struct{}{}
	}
	return p, ok
}

// NewFunction returns a pointer for a function that the plan lacks, or false if there is no room.
func (m *Memory) NewFunction(origin uint32) (Pointer, bool) {
	return m.placeInRuntime(0, origin, Function)
}

func (m *Memory) placeInRuntime(size uint64, origin uint32, region Region) (Pointer, bool) {
	if size > runtimeBytes || !m.hasRoom() {
		return 0, false
	}
	address, ok := m.runtime.allocator.Allocate(extent(size, m.plain), heap.Granule)
	if !ok {
		return 0, false
	}
	return m.insert(address, record{size: uint32(size), origin: origin, region: region}), true
}

// FreeRuntimeObject ends the life of a runtime object, or returns false if p is not one.
func (m *Memory) FreeRuntimeObject(p Pointer, end uint32) bool {
	slot, ok := m.slotStartingAt(p, Runtime)
	if !ok {
		return false
	}
	grave := m.runtime.dead.next()
	m.remove(slot, grave, Freed, end)
	m.runtime.allocator.Free(p.Address(), extent(grave.Size, m.plain))
	delete(m.runtime.objects, p)
	return true
}
