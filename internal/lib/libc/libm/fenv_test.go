package libm

import (
	"testing"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

func TestOnlyRoundingToNearestCanBeSet(t *testing.T) {
	const noMode = 12345
	if p := newCaller(t).process; fesetround(p, toNearest) || !fesetround(p, noMode) || fegetround(p) != toNearest {
		t.Error("fesetround must accept FE_TONEAREST, and fail for what is no mode")
	}
}

func TestOtherEnvironmentsAreRefused(t *testing.T) {
	const downward, overflow = 0x400, 8
	p := newCaller(t).process
	for name, call := range map[string]func(){
		"fesetround":      func() { fesetround(p, downward) },
		"fetestexcept":    func() { onExceptions(p, overflow) },
		"fegetexceptflag": func() { onExceptionFlags(p, guest.Null, overflow) },
		"fesetenv":        func() { fesetenv(p, p.AllOnes().Plus(-1)) },
	} {
		if _, isRefused := libctest.Ending(call).(ending.Unsupported); !isRefused {
			t.Errorf("%s is not refused", name)
		}
	}
}
