package thread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// The library counts the arrivals at a barrier, in a block that the header does not look into.
// The header does the waiting, and changes the number that is expected between phases.
const (
	expectedField = 0 // a pointer to that number
	arrivedField  = 8
	arrivalsSize  = 16
)

func newArrivals(p *guest.Process, expected guest.Pointer) guest.Pointer {
	arrivals := itanium.New(p, arrivalsSize)
	p.StorePointer(arrivals.Plus(expectedField), expected)
	p.StoreUint(arrivals.Plus(arrivedField), 8, 0)
	return arrivals
}

// arrive reports whether the caller is the last of its phase, which comes after all the others.
func arrive(p *guest.Process, arrivals guest.Pointer) (isLast bool) {
	expected := p.LoadUint(p.LoadPointer(arrivals.Plus(expectedField)), 8)
	arrived := loadQuietly(p, arrivals.Plus(arrivedField), 8) + 1
	if arrived < expected {
		storeQuietly(p, arrivals.Plus(arrivedField), 8, arrived)
		p.Release(p.ClockAt(arrivals))
		return false
	}
	storeQuietly(p, arrivals.Plus(arrivedField), 8, 0)
	p.Acquire(p.ClockAt(arrivals))
	return true
}

func barrierH() guest.Library {
	const arrivals = "std::__barrier_algorithm_base*"
	return guest.Library{Header: "barrier", Functions: []guest.Function{
		guest.Func1("std::__construct_barrier_algorithm_base(long&)", newArrivals),
		guest.Func1("std::__arrive_barrier_algorithm_base("+arrivals+", unsigned char)", arrive),
		guest.Proc1("std::__destroy_barrier_algorithm_base("+arrivals+")", itanium.Delete),
	}}
}
