package memory

import "github.com/irrun/irrun/heap"

// The runtime region holds what the library makes for itself, so that the heap's
// figures and leaks are the program's alone.
type runtimeRegion struct {
	allocator heap.FreeList
	objects   map[Tag]Pointer
	dead      graveyard
}

func (r *runtimeRegion) open(span heap.Span) {
	r.allocator.Reset(span)
	r.objects = map[Tag]Pointer{}
	r.dead = newGraveyard(1 << 8)
}

// NewRuntimeObject returns a zeroed object outside the heap, or false if there is no room.
func (m *Memory) NewRuntimeObject(size uint64, origin uint32) (Pointer, bool) {
	return m.NewStatic(Object{Size: size, Origin: origin, Region: Runtime}, heap.Granule)
}

// NewStatic is [Plan.Add] for a function or a global that comes once the program has begun.
func (m *Memory) NewStatic(object Object, align uint64) (Pointer, bool) {
	if object.Size > runtimeBytes || align > runtimeBytes || !m.hasRoom() {
		return Null, false
	}
	address, ok := m.runtime.allocator.Allocate(extent(object.Size), max(align, heap.Granule))
	if !ok {
		return Null, false
	}
	p := m.createStatic(address, object)
	m.wipe(address, address+object.Size)
	if object.Region != Function {
		m.runtime.objects[p.Tag] = p
	}
	return p, true
}

// FreeRuntimeObject ends the life of a runtime object, or returns false if p is not one.
func (m *Memory) FreeRuntimeObject(p Pointer, end uint32) bool {
	p = m.Resolve(p)
	slot, ok := m.slotStartingAt(p, Runtime)
	if !ok {
		return false
	}
	grave := m.runtime.dead.next()
	m.remove(slot, grave, Freed, end)
	m.runtime.allocator.Free(p.low(), extent(grave.Size))
	delete(m.runtime.objects, p.Tag)
	return true
}
