package signals

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func isCatchable(p *guest.Process, number int32) bool {
	return isAvailable(p, number) && systemOf(p).uncatchable&only(number) == 0
}

// install sets a signal's action. If that is to ignore it, a pending one is dropped.
func (s *state) install(p *guest.Process, number int32, wanted action) (previous action) {
	ignoresByDefault := wanted.handler.Address == defaultHandler && kindOf(p, number).action == isIgnored
	if wanted.handler.Address == ignoringHandler || ignoresByDefault {
		s.pending.drop(number)
		for _, thread := range p.Threads.Threads() {
			threadStates.OfThread(p, thread).pending.drop(number)
		}
	}
	if wanted.hasHandler() {
		p.ExpectHandlers()
	}
	previous = s.actions[number]
	s.actions[number] = wanted
	return previous
}

func installHandler(p *guest.Process, number int32, wanted action) guest.Pointer {
	failure := p.AllOnes() // SIG_ERR
	if !isCatchable(p, number) || wanted.handler.Equal(failure) {
		errno.Set(p, errno.EINVAL)
		return failure
	}
	return states.Of(p).install(p, number, wanted).handler
}

func signal(p *guest.Process, number int32, handler guest.Pointer) guest.Pointer {
	if p.Target.System == abi.Windows {
		return sysvSignal(p, number, handler)
	}
	wanted := action{handler: handler, mask: only(max(number, 1)), flags: systemOf(p).restart}
	if states.Of(p).interrupting&wanted.mask != 0 {
		wanted.flags = 0
	}
	return installHandler(p, number, wanted)
}

func siginterrupt(p *guest.Process, number, interrupts int32) int32 {
	if !isCatchable(p, number) {
		return errno.Fail(p, errno.EINVAL)
	}
	s := states.Of(p)
	if interrupts != 0 {
		s.interrupting |= only(number)
		s.actions[number].flags &^= systemOf(p).restart
	} else {
		s.interrupting &^= only(number)
		s.actions[number].flags |= systemOf(p).restart
	}
	return 0
}

// sysvSignal is what signal means to Windows, and to glibc in strict ISO C: the handler runs only once.
func sysvSignal(p *guest.Process, number int32, handler guest.Pointer) guest.Pointer {
	system := systemOf(p)
	return installHandler(p, number, action{handler: handler, flags: system.resetHandler | system.noDefer})
}

func sigaction(p *guest.Process, number int32, wanted, previous guest.Pointer) int32 {
	if !isAvailable(p, number) || !wanted.IsNull() && !isCatchable(p, number) {
		return errno.Fail(p, errno.EINVAL)
	}
	maskField := p.Target.PointerSize
	flagsField := maskField + systemOf(p).setSize
	s := states.Of(p)
	old := s.actions[number]
	if !wanted.IsNull() {
		s.install(p, number, action{
			handler: p.LoadPointer(wanted),
			mask:    loadSet(p, wanted.Plus(maskField)),
			flags:   uint32(p.LoadUint(wanted.Plus(flagsField), 4)),
		})
	}
	if !previous.IsNull() {
		p.StorePointer(previous, old.handler)
		storeSet(p, previous.Plus(maskField), old.mask)
		p.StoreUint(previous.Plus(flagsField), 4, uint64(old.flags))
		if p.Target.System == abi.Linux {
			p.StorePointer(previous.Plus(flagsField+p.Target.PointerSize), guest.Null) // sa_restorer
		}
	}
	return 0
}

// A stack is a stack_t, which has three words. The base comes first, and the order of the other two is the system's.
type stack struct {
	base        guest.Pointer
	size, flags uint64
}

// loadStack does not look at the padding after ss_flags, which programs leave unwritten.
func loadStack(p *guest.Process, at guest.Pointer) stack {
	system, wordSize := systemOf(p), p.Target.PointerSize
	p.CheckReadable(at, uint64(3*wordSize))
	loaded := stack{flags: p.LoadUint(at.Plus(system.stackFlagsSlot*wordSize), 4)}
	if loaded.flags&system.stackDisabled == 0 { // otherwise the system ignores the rest
		loaded.base = p.LoadPointer(at)
		loaded.size = p.LoadUint(at.Plus(system.stackSizeSlot*wordSize), wordSize)
	}
	return loaded
}

func storeStack(p *guest.Process, at guest.Pointer, stored stack) {
	system, wordSize := systemOf(p), p.Target.PointerSize
	p.StorePointer(at, stored.base)
	p.StoreUint(at.Plus(system.stackSizeSlot*wordSize), wordSize, stored.size)
	p.StoreUint(at.Plus(system.stackFlagsSlot*wordSize), wordSize, stored.flags)
}

// sigaltstack only remembers the stack. Handlers run on the ordinary one: its overflow is a fault, not a signal.
func sigaltstack(p *guest.Process, wanted, previous guest.Pointer) int32 {
	const leastSize = 2048 // MINSIGSTKSZ
	s, system := threadStates.Of(p), systemOf(p)
	old := s.alternateStack
	if !wanted.IsNull() {
		given := loadStack(p, wanted)
		isEnabled := given.flags&system.stackDisabled == 0
		if isEnabled && given.size < leastSize {
			return errno.Fail(p, errno.ENOMEM)
		}
		s.alternateStack = given
	}
	if !previous.IsNull() {
		storeStack(p, previous, old)
	}
	return 0
}
