package signals

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A system is how a target's headers spell things.
type system struct {
	setSize     int   // of a sigset_t
	last        int32 // the highest signal
	uncatchable Set   // SIGKILL and SIGSTOP
	reserved    Set   // those that the C library keeps for itself
	block       int32 // SIG_BLOCK, which SIG_UNBLOCK and SIG_SETMASK follow

	wantsInfo, noDefer, resetHandler, restart uint32 // SA_SIGINFO, SA_NODEFER, SA_RESETHAND, SA_RESTART

	stackDisabled  uint64 // SS_DISABLE
	stackFlagsSlot int    // where ss_flags lies in a [stack]
	stackSizeSlot  int    // and ss_size

	infoSize     int
	codes        map[sender]int32      // si_code; zero if absent
	senderField  func(*abi.Target) int // si_pid
	addressField func(*abi.Target) int // si_addr
}

// linuxInfoUnion is the offset of the union in a siginfo_t: after three ints, and aligned for a pointer.
func linuxInfoUnion(t *abi.Target) int { return 8 + t.PointerSize }

var (
	linux = system{
		setSize: 128, last: lastSignal, uncatchable: only(9) | only(19), reserved: only(32) | only(33), block: 0,
		wantsInfo: 4, noDefer: 1 << 30, resetHandler: 1 << 31, restart: 1 << 28,
		stackDisabled: 2, stackFlagsSlot: 1, stackSizeSlot: 2,
		infoSize: infoSize, codes: map[sender]int32{byRaise: -6, byTimer: 128, byTrap: 2, byProtection: 2},
		senderField: linuxInfoUnion, addressField: linuxInfoUnion,
	}
	darwin = system{
		setSize: 4, last: 31, uncatchable: only(9) | only(17), block: 1,
		wantsInfo: 0x40, noDefer: 0x10, resetHandler: 4, restart: 2,
		stackDisabled: 4, stackFlagsSlot: 2, stackSizeSlot: 1,
		infoSize: 104, codes: map[sender]int32{byTrap: 1, byProtection: 2},
		senderField:  func(*abi.Target) int { return 12 },
		addressField: func(*abi.Target) int { return 24 },
	}
)

func systemOf(p *guest.Process) *system {
	if p.Target.System == abi.Darwin {
		return &darwin
	}
	return &linux
}

// Exists reports whether the target has a signal of some number.
func Exists(p *guest.Process, number int32) bool { return 1 <= number && number <= systemOf(p).last }

func isAvailable(p *guest.Process, number int32) bool {
	return Exists(p, number) && systemOf(p).reserved&only(number) == 0
}
