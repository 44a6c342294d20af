package boehm

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// These check pointers for a program that asks. Where Boehm's would abort, they fault.

func sameObject(p *guest.Process, first, second guest.Pointer) guest.Pointer {
	if !base(p, first).Equal(base(p, second)) {
		p.Fault(fault.OutOfBounds, second, "the two pointers are not in the same block")
	}
	return first
}

// increment adds to the pointer at an address, checks that it stays in its block, and returns its two values.
func increment(p *guest.Process, at guest.Pointer, bytes int64) (before, after guest.Pointer) {
	before = p.LoadPointer(at)
	p.StorePointer(at, before.Plus(int(bytes)))
	after = p.LoadPointer(at)
	sameObject(p, after, before)
	validDisplacement(p, after)
	return before, after
}

func validDisplacement(p *guest.Process, at guest.Pointer) guest.Pointer {
	first := base(p, at)
	if !first.IsNull() && allInteriorPointers.get(p) == 0 && !collectors.Of(p).displacements[at.Sub(first)] {
		p.Fault(fault.InvalidPointer, at, "the displacement %d is not registered", at.Sub(first))
	}
	return at
}

func visible(p *guest.Process, at guest.Pointer) guest.Pointer {
	c := collectors.Of(p)
	object, isOnHeap := liveBlock(p, at)
	described, isTyped := c.layoutOf(object.First)
	isUnscanned := object.Family == memory.GCAtomic || isTyped && !c.holdsPointerAt(described, at.Sub(object.First))
	if isOnHeap && isUnscanned {
		p.Fault(fault.InvalidPointer, at, "the collector does not look for a pointer at this place")
	}
	return at
}

func checkFunctions() []guest.Function {
	return []guest.Function{
		guest.Func2("GC_same_obj", sameObject),
		guest.Func1("GC_is_valid_displacement", validDisplacement),
		guest.Func1("GC_is_visible", visible),
		guest.Func2("GC_pre_incr", func(p *guest.Process, at guest.Pointer, bytes int64) guest.Pointer {
			_, after := increment(p, at, bytes)
			return after
		}),
		guest.Func2("GC_post_incr", func(p *guest.Process, at guest.Pointer, bytes int64) guest.Pointer {
			before, _ := increment(p, at, bytes)
			return before
		}),
	}
}
