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
	return m.NewStatic(Object{Size: size, Origin: origin, Region: Runtime}, heap.Granule)
}

// NewStatic is [Plan.Add] for a function or a global that comes once the program has begun.
func (m *Memory) NewStatic(object Object, align uint64) (Pointer, bool) {
	if object.Size > runtimeBytes || align > runtimeBytes || !m.hasRoom() {
		return 0, false
	}
	address, ok := m.runtime.allocator.Allocate(extent(object.Size, m.plain), max(align, heap.Granule))
	if !ok {
		return 0, false
	}
	p := m.createStatic(address, object)
	clear(m.Unchecked(p, object.Size))
	if object.Region != Function {
		m.runtime.objects[p] = struct{}{}
	}
	return p, true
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
