package memory

import (
	"sort"

	"github.com/irrun/irrun/heap"
)

// A Plan gives functions and globals their pointers before any memory exists,
// so that compiled code can hold them and still serve many machines.
type Plan struct {
	Plain   bool // pointers carry no tag
	objects []Object
	used    uint64
}

// Add places an object, or returns false if the address space is too small.
// Its Size, Region, Origin and ReadOnly count.
func (p *Plan) Add(object Object, align uint64) (Pointer, bool) {
	address := alignUp(p.end(), max(align, heap.Granule))
	if object.Size >= spaceEnd || address+extent(object.Size, p.Plain) > spaceEnd {
		return 0, false
	}
	object.First = Pointer(address)
	if !p.Plain {
		object.First |= Pointer(len(p.objects)+1) << tagShift
	}
	p.objects = append(p.objects, object)
	p.used = address + extent(object.Size, p.Plain) - nullZone
	return object.First, true
}

func (p *Plan) end() uint64 { return nullZone + p.used }

// createStatics relies on a fresh table handing out tags from 1, as the plan does.
func (m *Memory) createStatics(plan *Plan) bool {
	m.statics = plan.objects
	for _, object := range plan.objects {
		if !m.hasRoom() {
			return false
		}
		m.createStatic(object.First.Address(), object)
	}
	return true
}

func (m *Memory) createStatic(address uint64, object Object) Pointer {
	size := uint32(object.Size)
	first := m.insert(address, record{size: size, origin: object.Origin, region: object.Region})
	if object.ReadOnly {
		m.set(m.slotOf(first), bounds{first: first, readable: size})
	}
	return first
}

// StaticAt returns the pointer into the function or global that lies at an address.
// If there is none, it returns the bare address.
func (m *Memory) StaticAt(address uint64) Pointer {
	after := sort.Search(len(m.statics), func(i int) bool { return m.statics[i].First.Address() > address })
	if after == 0 {
		return Pointer(address)
	}
	first := m.statics[after-1].First
	return first + Pointer(address-first.Address())
}
