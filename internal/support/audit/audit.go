// Package audit holds an allocator to its contract, so that its mistakes are not blamed on the program.
package audit

import (
	"fmt"

	"github.com/irrun/irrun/heap"
)

// A Breach is the panic with which an [Allocator] reports a broken contract.
type Breach struct {
	Allocator string
	Message   string
}

// An Allocator passes each call on to another, and checks the answer.
type Allocator struct {
	heap.Allocator
	span heap.Span
	used []uint64 // a bit for each granule, as far as any has been used
}

// Reset sets the span to manage.
func (a *Allocator) Reset(span heap.Span) {
	a.span = span
	a.used = nil
	a.Allocator.Reset(span)
}

// Allocate checks that the block is aligned, inside the span and apart from all others.
func (a *Allocator) Allocate(size, align uint64) (uint64, bool) {
	defer a.blamePanic("Allocate")
	address, ok := a.Allocator.Allocate(size, align)
	if !ok {
		return 0, false
	}
	if address%align != 0 {
		a.breach("Allocate returned %#x, which is not aligned to %d", address, align)
	}
	a.claim("Allocate", address, size)
	return address, true
}

// Free takes back a block.
func (a *Allocator) Free(address, size uint64) {
	defer a.blamePanic("Free")
	a.release(address, size)
	a.Allocator.Free(address, size)
}

// Resize fails unless the allocator is a [heap.Resizer].
func (a *Allocator) Resize(address, oldSize, newSize uint64) bool {
	defer a.blamePanic("Resize")
	resizer, ok := a.Allocator.(heap.Resizer)
	if !ok || !resizer.Resize(address, oldSize, newSize) {
		return false
	}
	a.release(address, oldSize)
	a.claim("Resize", address, newSize)
	return true
}

func (a *Allocator) claim(method string, address, size uint64) {
	if address < a.span.Start || address > a.span.End || size > a.span.End-address {
		a.breach("%s gave out %d bytes at %#x, outside its span from %#x to %#x",
			method, size, address, a.span.Start, a.span.End)
	}
	first, end := a.granules(address, size)
	if missing := int((end+63)/64) - len(a.used); missing > 0 {
		a.used = append(a.used, make([]uint64, missing)...)
	}
	for granule := first; granule < end; granule++ {
		if a.used[granule/64]>>(granule%64)&1 != 0 {
			a.breach("%s gave out %d bytes at %#x, which overlap a live block at %#x",
				method, size, address, a.span.Start+granule*heap.Granule)
		}
		a.used[granule/64] |= 1 << (granule % 64)
	}
}

func (a *Allocator) release(address, size uint64) {
	for granule, end := a.granules(address, size); granule < end; granule++ {
		a.used[granule/64] &^= 1 << (granule % 64)
	}
}

func (a *Allocator) granules(address, size uint64) (first, end uint64) {
	return (address - a.span.Start) / heap.Granule, (address + size - a.span.Start) / heap.Granule
}

func (a *Allocator) breach(format string, args ...any) {
	panic(Breach{Allocator: a.Name(), Message: fmt.Sprintf(format, args...)})
}

// blamePanic, when deferred, turns any panic of the allocator into a [Breach].
func (a *Allocator) blamePanic(method string) {
	switch thrown := recover().(type) {
	case nil:
	case Breach:
		panic(thrown)
	default:
		a.breach("%s panicked: %v", method, thrown)
	}
}
