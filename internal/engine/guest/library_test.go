package guest_test

import (
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

func TestARefusedFunctionEndsTheRunWithItsReason(t *testing.T) {
	const reason = "irrun is 100% unable to"
	function := guest.Refused("fly", reason).Also("soar")
	end := libctest.Ending(func() { guest.NewCall(newProcess(t)).Run(&function, &abi.Signature{}, &memory.Words{}) })
	if got, _ := end.(ending.Unsupported); got.Message != reason || function.Refusal != reason {
		t.Errorf("it ends with %v and declares %q, want %q", end, function.Refusal, reason)
	}
}
