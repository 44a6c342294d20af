package libc

import (
	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// A signalSet has the lowest bit for signal 1.
type signalSet uint64

func only(number int32) signalSet { return 1 << (number - 1) }

// A signalABI is how a system's headers spell things.
type signalABI struct {
	setSize                                   int // of a sigset_t
	last                                      int32
	uncatchable, reserved                     signalSet             // the second by the library
	block                                     int32                 // SIG_BLOCK, which SIG_UNBLOCK and SIG_SETMASK follow
	wantsInfo, noDefer, resetHandler, restart uint32                // flags of sigaction
	fromRaise                                 int32                 // si_code
	stackDisabled                             uint64                // SS_DISABLE
	stackFlagsSlot                            int                   // where they lie in a stack_t, in pointers
	senderField                               func(*abi.Target) int // si_pid
}

var (
	linuxSignals = signalABI{
		setSize: 128, last: lastSignal, uncatchable: only(9) | only(19), reserved: only(32) | only(33), block: 0,
		wantsInfo: 4, noDefer: 1 << 30, resetHandler: 1 << 31, restart: 1 << 28, fromRaise: -6, stackDisabled: 2, stackFlagsSlot: 1,
		senderField: func(t *abi.Target) int { return 8 + t.PointerSize },
	}
	darwinSignals = signalABI{
		setSize: 4, last: 31, uncatchable: only(9) | only(17), block: 1,
		wantsInfo: 0x40, noDefer: 0x10, resetHandler: 4, restart: 2, stackDisabled: 4, stackFlagsSlot: 2,
		senderField: func(*abi.Target) int { return 12 },
	}
)

func signalABIOf(p *guest.Process) *signalABI {
	if p.Target.System == abi.Darwin {
		return &darwinSignals
	}
	return &linuxSignals
}

func isSignal(p *guest.Process, number int32) bool {
	return 1 <= number && number <= signalABIOf(p).last
}

func isAvailable(p *guest.Process, number int32) bool {
	return isSignal(p, number) && signalABIOf(p).reserved&only(number) == 0
}

func loadSignalSet(p *guest.Process, at guest.Pointer) signalSet {
	return signalSet(p.LoadUint(at, min(signalABIOf(p).setSize, 8)))
}

func storeSignalSet(p *guest.Process, at guest.Pointer, set signalSet) int32 {
	size := signalABIOf(p).setSize
	bzero(p, at, uint64(size))
	p.StoreUint(at, min(size, 8), uint64(set))
	return 0
}

func sigemptyset(p *guest.Process, set guest.Pointer) int32 { return storeSignalSet(p, set, 0) }

func sigfillset(p *guest.Process, set guest.Pointer) int32 {
	return storeSignalSet(p, set, ^signalABIOf(p).reserved)
}

func sigaddset(p *guest.Process, set guest.Pointer, number int32) int32 {
	if !isAvailable(p, number) {
		return fail(p, errno.EINVAL)
	}
	return storeSignalSet(p, set, loadSignalSet(p, set)|only(number))
}

func sigdelset(p *guest.Process, set guest.Pointer, number int32) int32 {
	if !isAvailable(p, number) {
		return fail(p, errno.EINVAL)
	}
	return storeSignalSet(p, set, loadSignalSet(p, set)&^only(number))
}

func sigismember(p *guest.Process, set guest.Pointer, number int32) int32 {
	if !isSignal(p, number) {
		return fail(p, errno.EINVAL)
	}
	return int32(loadSignalSet(p, set) >> (number - 1) & 1)
}

func sigpending(p *guest.Process, set guest.Pointer) int32 {
	return storeSignalSet(p, set, signals.Of(p).pending)
}

// pthreadSigmask returns its error, and leaves errno alone.
func pthreadSigmask(p *guest.Process, how int32, set, previous guest.Pointer) int32 {
	const block, unblock, replace = 0, 1, 2
	state, system := signals.Of(p), signalABIOf(p)
	blocked := state.blocked
	if set != 0 {
		switch given := loadSignalSet(p, set); how - system.block {
		case block:
			blocked |= given
		case unblock:
			blocked &^= given
		case replace:
			blocked = given
		default:
			return int32(errno.EINVAL)
		}
	}
	if previous != 0 {
		storeSignalSet(p, previous, state.blocked)
	}
	state.setMask(p, blocked)
	return 0
}

func sigprocmask(p *guest.Process, how int32, set, previous guest.Pointer) int32 {
	if pthreadSigmask(p, how, set, previous) != 0 {
		return fail(p, errno.EINVAL)
	}
	return 0
}

// A wait ends only by a signal that is pending already.

func pause(p *guest.Process) {
	p.Unsupported("the program waits for a signal, and only it could send one")
}

func sigsuspend(p *guest.Process, set guest.Pointer) int32 {
	state := signals.Of(p)
	blocked := state.blocked
	if !state.setMask(p, loadSignalSet(p, set)) {
		pause(p)
	}
	state.setMask(p, blocked)
	return fail(p, errno.EINTR)
}

func sigwait(p *guest.Process, set, result guest.Pointer) int32 {
	state := signals.Of(p)
	wanted := state.pending & loadSignalSet(p, set)
	if wanted == 0 {
		pause(p)
	}
	p.StoreInt(result, 4, int64(state.take(wanted)))
	return 0
}
