package memory

import (
	"slices"

	"github.com/irrun/irrun/heap"
)

// A Plan gives functions and globals their pointers before any memory exists,
// so that compiled code can hold them and still serve many machines.
type Plan struct {
	IsNarrow bool // the target has 32-bit pointers
	objects  []Object
	used     uint64
}

// Reserve makes room for so many more objects.
func (p *Plan) Reserve(count int) { p.objects = slices.Grow(p.objects, count) }

// Add places an object, or returns false if the address space is too small.
// Its Size, Region, Origin and ReadOnly count.
func (p *Plan) Add(object Object, align uint64) (Pointer, bool) {
	address := alignUp(p.end(), max(align, heap.Granule))
	if object.Size >= spaceEnd || address+extent(object.Size) > spaceEnd {
		return Null, false
	}
	belowStack := window{isNarrow: p.IsNarrow, stackStart: spaceEnd}
	object.First = Pointer{Address: belowStack.widen(address), Tag: Tag(len(p.objects)+1) * tagStep}
	p.objects = append(p.objects, object)
	p.used = address + extent(object.Size) - nullZone
	return object.First, true
}

func (p *Plan) end() uint64 { return nullZone + p.used }

// createStatics relies on a fresh table handing out tags in order, as the plan does.
func (m *Memory) createStatics(plan *Plan) bool {
	m.statics = plan.objects
	for _, object := range plan.objects {
		if !m.hasRoom() {
			return false
		}
		m.createStatic(object.First.low(), object)
	}
	return true
}

func (m *Memory) createStatic(address uint64, object Object) Pointer {
	size := uint32(object.Size)
	first := m.insert(address, record{size: size, origin: object.Origin, class: class{region: object.Region}})
	if object.ReadOnly {
		m.permit(m.slotOf(first), size, 0)
	}
	return first
}
