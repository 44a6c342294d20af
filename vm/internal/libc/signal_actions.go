package libc

import (
	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

func isCatchable(p *guest.Process, number int32) bool {
	return isAvailable(p, number) && signalABIOf(p).uncatchable&only(number) == 0
}

// install drops a pending signal that is now to be ignored.
func (s *signalState) install(p *guest.Process, number int32, action signalAction) (previous signalAction) {
	if action.handler == ignoringHandler || action.handler == defaultHandler && kindOfSignal(p, number).action == isIgnored {
		s.pending &^= only(number)
		s.sent[number] = sentSignal{}
	}
	previous, s.actions[number] = s.actions[number], action
	return previous
}

func installHandler(p *guest.Process, number int32, action signalAction) int64 {
	if !isCatchable(p, number) || action.handler == allOnes(p) { // SIG_ERR
		return int64(fail(p, errno.EINVAL))
	}
	return int64(signals.Of(p).install(p, number, action).handler)
}

func signal(p *guest.Process, number int32, handler guest.Pointer) int64 {
	if p.Target.System == abi.Windows {
		return sysvSignal(p, number, handler)
	}
	return installHandler(p, number, signalAction{handler, only(max(number, 1)), signalABIOf(p).restart})
}

// sysvSignal is what signal means to Windows, and to glibc in strict ISO C: the handler runs only once.
func sysvSignal(p *guest.Process, number int32, handler guest.Pointer) int64 {
	system := signalABIOf(p)
	return installHandler(p, number, signalAction{handler: handler, flags: system.resetHandler | system.noDefer})
}

func sigaction(p *guest.Process, number int32, action, previous guest.Pointer) int32 {
	if !isAvailable(p, number) || action != 0 && !isCatchable(p, number) {
		return fail(p, errno.EINVAL)
	}
	maskField := p.Target.PointerSize
	flagsField := maskField + signalABIOf(p).setSize
	state := signals.Of(p)
	old := state.actions[number]
	if action != 0 {
		state.install(p, number, signalAction{
			p.LoadPointer(action), loadSignalSet(p, action.Plus(maskField)), uint32(p.LoadUint(action.Plus(flagsField), 4)),
		})
	}
	if previous != 0 {
		p.StorePointer(previous, old.handler)
		storeSignalSet(p, previous.Plus(maskField), old.mask)
		p.StoreUint(previous.Plus(flagsField), 4, uint64(old.flags))
	}
	return 0
}

// sigaltstack only remembers the stack: handlers run on the ordinary one, which no signal finds full.
func sigaltstack(p *guest.Process, stack, previous guest.Pointer) int32 {
	state := signals.Of(p)
	old := state.alternateStack
	if stack != 0 {
		given, system := old, signalABIOf(p)
		for i := range given {
			given[i] = p.LoadPointer(pointerSlot(p, stack, i))
		}
		const least = 2048
		if flags, size := given[system.stackFlagsSlot], given[3-system.stackFlagsSlot]; uint64(flags)&system.stackDisabled == 0 && size < least {
			return fail(p, errno.ENOMEM)
		}
		state.alternateStack = given
	}
	if previous != 0 {
		storePointers(p, previous, old[:]...)
	}
	return 0
}
