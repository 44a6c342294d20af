package containers

import (
	"strconv"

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

type (
	allocateFunc   func(p *guest.Process, this guest.Pointer, size, align uint64) guest.Pointer
	deallocateFunc func(p *guest.Process, this, block guest.Pointer, size, align uint64)
	destroyFunc    func(p *guest.Process, this guest.Pointer)
)

// A resourceFamily is one library's memory_resource and the classes that derive from it.
type resourceFamily struct {
	namespace string // how the mangled names begin
	base      *itanium.Class
}

func newResourceFamily(namespace string) resourceFamily {
	return resourceFamily{namespace: namespace, base: &itanium.Class{
		Name: "std::pmr::memory_resource", Mangled: namespace + "15memory_resourceE",
		Virtuals: []guest.Function{{Name: doAllocate}, {Name: doDeallocate}, {Name: doIsEqual}},
	}}
}

// class returns a class of resources that are each equal only to themselves.
func (f resourceFamily) class(
	name string, allocate allocateFunc, deallocate deallocateFunc, destroy destroyFunc,
) *itanium.Class {
	return &itanium.Class{
		Name: "std::pmr::" + name, Mangled: f.namespace + strconv.Itoa(len(name)) + name + "E",
		Base: f.base, Destroy: destroy,
		Virtuals: []guest.Function{
			guest.Func3(doAllocate, allocate),
			guest.Proc4(doDeallocate, deallocate),
			guest.Func2(doIsEqual, func(_ *guest.Process, this, other guest.Pointer) bool { return this.Equal(other) }),
		},
	}
}

var chosenResource = &guest.Variable{Name: "the default memory resource", Size: guest.PointerSize}

// library returns the base class, and the resources that always exist.
func (f resourceFamily) library(newDeleteClass, nullClass *itanium.Class) guest.Library {
	newDelete := soleInstance("the result of new_delete_resource", newDeleteClass)
	getDefault := func(p *guest.Process) guest.Pointer {
		p.Acquire(p.ClockAt(p.AddressOf(chosenResource)))
		if chosen := p.LoadPointer(p.AddressOf(chosenResource)); !chosen.IsNull() {
			return chosen
		}
		return newDelete(p)
	}
	setDefault := func(p *guest.Process, resource guest.Pointer) guest.Pointer {
		previous := getDefault(p)
		p.StorePointer(p.AddressOf(chosenResource), resource)
		p.Release(p.ClockAt(p.AddressOf(chosenResource)))
		return previous
	}
	library := guest.Library{Header: "memory_resource", Functions: []guest.Function{
		guest.Func0("std::pmr::new_delete_resource()", newDelete),
		guest.Func0("std::pmr::null_memory_resource()", soleInstance("the result of null_memory_resource", nullClass)),
		guest.Func0("std::pmr::get_default_resource()", getDefault),
		guest.Func1("std::pmr::set_default_resource(std::pmr::memory_resource*)", setDefault),
	}}
	itanium.Define(&library, f.base, newDeleteClass, nullClass)
	return library
}

func keepBlock(*guest.Process, guest.Pointer, guest.Pointer, uint64, uint64) {}

func allocateNothing(p *guest.Process, _ guest.Pointer, _, _ uint64) guest.Pointer {
	itanium.ThrowBadAlloc(p)
	return guest.Null
}

// soleInstance returns a function that gives the one object of a class that has no fields.
func soleInstance(name string, class *itanium.Class) func(*guest.Process) guest.Pointer {
	object := &guest.Variable{Name: name, Size: guest.PointerSize, Init: class.Construct}
	return func(p *guest.Process) guest.Pointer { return p.AddressOf(object) }
}

// maxAlign is the alignment of a max_align_t.
const maxAlign = 16

// roundUp saturates, at a size that cannot be allocated.
func roundUp(size, unit uint64) uint64 { return (min(size, 1<<62) + unit - 1) &^ (unit - 1) }

// A chunk is memory that one resource has from another.
type chunk struct {
	at          guest.Pointer
	size, align uint64
}

func askForChunk(p *guest.Process, upstream guest.Pointer, size, align uint64) chunk {
	at := itanium.AskVirtual(p, upstream, allocateSlot, guest.Number(size), guest.Number(align)).Pointer()
	return chunk{at: at, size: size, align: align}
}

func (c chunk) end() guest.Pointer { return c.at.After(c.size) }

func (c chunk) giveBack(p *guest.Process, upstream guest.Pointer) {
	itanium.CallVirtual(p, upstream, deallocateSlot, c.at.Word(), guest.Number(c.size), guest.Number(c.align))
}
