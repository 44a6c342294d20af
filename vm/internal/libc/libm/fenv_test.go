package libm

import (
	"testing"

	"github.com/irrun/irrun/vm/internal/guest"
)

func TestOnlyRoundingToNearestCanBeSet(t *testing.T) {
	const downward = 0x400
	if p := newCaller(t).process; fesetround(p, toNearest) || !fesetround(p, downward) || fegetround(p) != toNearest {
		t.Error("fesetround must accept FE_TONEAREST, and fail for FE_DOWNWARD without taking it")
	}
}

func TestExceptionFlagsAreNotMadeUp(t *testing.T) {
	const overflow = 8
	defer func() {
		if _, ok := recover().(guest.Unsupported); !ok {
			t.Error("fetestexcept answered, though no flags are kept")
		}
	}()
	fetestexcept(newCaller(t).process, overflow)
}
