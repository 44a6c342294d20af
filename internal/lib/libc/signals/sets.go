package signals

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A Set has the lowest bit for signal 1.
type Set uint64

func only(number int32) Set { return 1 << (number - 1) }

func loadSet(p *guest.Process, at guest.Pointer) Set {
	return Set(p.LoadUint(at, min(systemOf(p).setSize, 8)))
}

func storeSet(p *guest.Process, at guest.Pointer, set Set) int32 {
	size := systemOf(p).setSize
	p.Zero(at, uint64(size))
	p.StoreUint(at, min(size, 8), uint64(set))
	return 0
}

func sigemptyset(p *guest.Process, set guest.Pointer) int32 { return storeSet(p, set, 0) }

func sigfillset(p *guest.Process, set guest.Pointer) int32 {
	return storeSet(p, set, ^systemOf(p).reserved)
}

func sigaddset(p *guest.Process, set guest.Pointer, number int32) int32 {
	if !isAvailable(p, number) {
		return errno.Fail(p, errno.EINVAL)
	}
	return storeSet(p, set, loadSet(p, set)|only(number))
}

func sigdelset(p *guest.Process, set guest.Pointer, number int32) int32 {
	if !isAvailable(p, number) {
		return errno.Fail(p, errno.EINVAL)
	}
	return storeSet(p, set, loadSet(p, set)&^only(number))
}

func sigismember(p *guest.Process, set guest.Pointer, number int32) int32 {
	if !Exists(p, number) {
		return errno.Fail(p, errno.EINVAL)
	}
	return int32(loadSet(p, set) >> (number - 1) & 1)
}

func sigpending(p *guest.Process, set guest.Pointer) int32 {
	Deliver(p)
	return storeSet(p, set, states.Of(p).pending.set|threadStates.Of(p).pending.set)
}

// pthreadSigmask returns its error, and leaves errno alone.
func pthreadSigmask(p *guest.Process, how int32, set, previous guest.Pointer) int32 {
	const block, unblock, replace = 0, 1, 2
	system, blocked := systemOf(p), Mask(p)
	if !set.IsNull() {
		switch given := loadSet(p, set); how - system.block {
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
	if !previous.IsNull() {
		storeSet(p, previous, Mask(p))
	}
	SetMask(p, blocked)
	return 0
}

func sigprocmask(p *guest.Process, how int32, set, previous guest.Pointer) int32 {
	if code := pthreadSigmask(p, how, set, previous); code != 0 {
		return errno.Fail(p, errno.EINVAL)
	}
	return 0
}
