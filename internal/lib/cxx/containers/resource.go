package containers

import (
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// The virtual functions of a memory resource, and the slots of the first two.
const (
	doAllocate   = "do_allocate(unsigned long, unsigned long)"
	doDeallocate = "do_deallocate(void*, unsigned long, unsigned long)"
	doIsEqual    = "do_is_equal(std::pmr::memory_resource const&) const"

	allocateSlot   = itanium.FirstVirtualSlot
	deallocateSlot = itanium.FirstVirtualSlot + 1
)

var memoryResource = &itanium.Class{
	Name: "std::pmr::memory_resource", Mangled: "NSt3pmr15memory_resourceE",
	Virtuals: []guest.Function{{Name: doAllocate}, {Name: doDeallocate}, {Name: doIsEqual}},
}

type (
	allocateFunc   func(p *guest.Process, this guest.Pointer, size, align uint64) guest.Pointer
	deallocateFunc func(p *guest.Process, this, block guest.Pointer, size, align uint64)
	destroyFunc    func(p *guest.Process, this guest.Pointer)
)

// resourceClass returns a class of resources that are each equal only to themselves.
func resourceClass(
	name, mangled string, allocate allocateFunc, deallocate deallocateFunc, destroy destroyFunc,
) *itanium.Class {
	return &itanium.Class{
		Name: name, Mangled: mangled, Base: memoryResource, Destroy: destroy,
		Virtuals: []guest.Function{
			guest.Func3(doAllocate, allocate),
			guest.Proc4(doDeallocate, deallocate),
			guest.Func2(doIsEqual, func(_ *guest.Process, this, other guest.Pointer) bool { return this.Equal(other) }),
		},
	}
}

func keepBlock(*guest.Process, guest.Pointer, guest.Pointer, uint64, uint64) {}

func allocateByNew(p *guest.Process, _ guest.Pointer, size, align uint64) guest.Pointer {
	return itanium.NewAligned(p, size, align)
}

func deallocateByDelete(p *guest.Process, _, block guest.Pointer, _, align uint64) {
	itanium.DeleteAligned(p, block, align)
}

func allocateNothing(p *guest.Process, _ guest.Pointer, _, _ uint64) guest.Pointer {
	itanium.ThrowBadAlloc(p)
	return guest.Null
}

var (
	newDeleteClass = resourceClass("std::pmr::newdel_res_t", "NSt3pmr12_GLOBAL__N_112newdel_res_tE",
		allocateByNew, deallocateByDelete, nil)
	nullClass = resourceClass("std::pmr::null_res_t", "NSt3pmr12_GLOBAL__N_110null_res_tE",
		allocateNothing, keepBlock, nil)

	newDeleteResource = soleInstance("the result of new_delete_resource", newDeleteClass)
	nullResource      = soleInstance("the result of null_memory_resource", nullClass)
	chosenResource    = &guest.Variable{Name: "the default memory resource", Size: guest.PointerSize}
)

// soleInstance returns the one object of a class that has no fields.
func soleInstance(name string, class *itanium.Class) *guest.Variable {
	return &guest.Variable{Name: name, Size: guest.PointerSize, Init: class.Construct}
}

func defaultResource(p *guest.Process) guest.Pointer {
	p.Acquire(p.ClockAt(p.AddressOf(chosenResource)))
	if chosen := p.LoadPointer(p.AddressOf(chosenResource)); !chosen.IsNull() {
		return chosen
	}
	return p.AddressOf(newDeleteResource)
}

func setDefaultResource(p *guest.Process, resource guest.Pointer) guest.Pointer {
	previous := defaultResource(p)
	p.StorePointer(p.AddressOf(chosenResource), resource)
	p.Release(p.ClockAt(p.AddressOf(chosenResource)))
	return previous
}

// A chunk is memory that one resource has from another. It ends in a footer:
//
//	| room for blocks | links to other chunks | size + log2(align) |
//
// The size is a multiple of chunkUnit, which leaves its low bits free for the alignment.
type chunk struct {
	at          guest.Pointer
	size, align uint64
}

const chunkUnit = 64

// roundUp saturates, at a size that cannot be allocated.
func roundUp(size, unit uint64) uint64 { return (min(size, 1<<62) + unit - 1) &^ (unit - 1) }

// chunkSize returns the size of a chunk with so much room before its footer.
func chunkSize(room, footerSize uint64) uint64 {
	return roundUp(roundUp(room, 1)+footerSize, chunkUnit)
}

func newChunk(p *guest.Process, upstream guest.Pointer, size, align uint64) chunk {
	at := itanium.AskVirtual(p, upstream, allocateSlot, guest.Number(size), guest.Number(align)).Pointer()
	c := chunk{at: at, size: size, align: align}
	p.StoreUint(c.end().Before(8), 8, size|uint64(bits.TrailingZeros64(align))%chunkUnit)
	return c
}

func chunkEndingAt(p *guest.Process, end guest.Pointer) chunk {
	word := p.LoadUint(end.Before(8), 8)
	size := word - word%chunkUnit
	return chunk{at: end.Before(size), size: size, align: 1 << (word % chunkUnit)}
}

func (c chunk) end() guest.Pointer { return c.at.After(c.size) }

func (c chunk) giveBack(p *guest.Process, upstream guest.Pointer) {
	itanium.CallVirtual(p, upstream, deallocateSlot, c.at.Word(), guest.Number(c.size), guest.Number(c.align))
}

func memoryResourceH() guest.Library {
	getter := func(name string, resource *guest.Variable) guest.Function {
		return guest.Func0(name, func(p *guest.Process) guest.Pointer { return p.AddressOf(resource) })
	}
	library := guest.Library{Header: "memory_resource", Functions: []guest.Function{
		getter("std::pmr::new_delete_resource()", newDeleteResource),
		getter("std::pmr::null_memory_resource()", nullResource),
		guest.Func0("std::pmr::get_default_resource()", defaultResource),
		guest.Func1("std::pmr::set_default_resource(std::pmr::memory_resource*)", setDefaultResource),
	}}
	itanium.Define(&library, memoryResource, newDeleteClass, nullClass)
	defineMonotonic(&library)
	definePools(&library)
	return library
}
