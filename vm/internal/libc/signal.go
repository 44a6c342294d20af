package libc

import (
	"math/bits"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
	"github.com/irrun/irrun/vm/internal/libc/stdio"
)

// The only signals are those that the program sends itself. A bad access is a fault, and runs no handler.

// The handlers that are not functions.
const (
	defaultHandler guest.Pointer = iota
	ignoringHandler
)

type signalAction struct {
	handler guest.Pointer
	mask    signalSet
	flags   uint32
}

type signalState struct {
	actions          [lastSignal + 1]signalAction
	blocked, pending signalSet
	alternateStack   [3]guest.Pointer // the words of a stack_t
}

var signals = guest.NewState(func(p *guest.Process) *signalState {
	state, system := new(signalState), signalABIOf(p)
	state.alternateStack[system.stackFlagsSlot] = guest.Pointer(system.stackDisabled)
	return state
})

func (s *signalState) HeldPointers(visit func(guest.Pointer)) { visit(s.alternateStack[0]) }

// deliver acts on each signal that is pending and not blocked.
func (s *signalState) deliver(p *guest.Process) {
	for s.pending&^s.blocked != 0 {
		number := int32(bits.TrailingZeros64(uint64(s.pending&^s.blocked))) + 1
		s.pending &^= only(number)
		switch s.actions[number].handler {
		case ignoringHandler:
		case defaultHandler:
			takeDefaultAction(p, number)
		default:
			s.runHandler(p, number)
		}
	}
}

func takeDefaultAction(p *guest.Process, number int32) {
	switch kind := kindOfSignal(p, number); kind.action {
	case terminates:
		p.Kill(int(number), "the program sent itself "+kind.name)
	case stops:
		p.Unsupported("the program stops itself with %s, and nothing could make it continue", kind.name)
	case isIgnored:
	}
}

// runHandler restores the mask however the handler is left, as siglongjmp would.
func (s *signalState) runHandler(p *guest.Process, number int32) {
	action, system := s.actions[number], signalABIOf(p)
	defer func(blocked signalSet) { s.blocked = blocked }(s.blocked)
	s.blocked |= action.mask &^ system.uncatchable
	if action.flags&system.noDefer == 0 {
		s.blocked |= only(number)
	}
	if action.flags&system.resetHandler != 0 {
		s.actions[number].handler = defaultHandler
	}
	if action.flags&system.wantsInfo == 0 {
		p.Call(action.handler, uint64(number))
		return
	}
	const infoSize = 128
	info := p.NewObject("a siginfo_t", infoSize)
	defer p.FreeObject(info)
	user, _ := p.Host.User()
	p.StoreInt(info, 4, int64(number))
	p.StoreInt(info.Plus(system.senderField(p.Target)), 4, int64(p.Host.ProcessID()))
	p.StoreInt(info.Plus(system.senderField(p.Target)+4), 4, int64(user))
	p.Call(action.handler, uint64(number), uint64(info), 0)
}

func raise(p *guest.Process, number int32) int32 {
	if number == 0 {
		return 0
	}
	if !isSignal(p, number) {
		return fail(p, errno.EINVAL)
	}
	state := signals.Of(p)
	state.pending |= only(number)
	state.deliver(p)
	return 0
}

// kill reaches no process but this one, which is alone in its group.
func kill(p *guest.Process, process, number int32) int32 {
	if process != 0 && int(process) != p.Host.ProcessID() {
		return fail(p, errno.EPERM)
	}
	return raise(p, number)
}

func pthreadKill(p *guest.Process, _ guest.Pointer, number int32) int32 {
	if raise(p, number) != 0 {
		return int32(errno.EINVAL)
	}
	return 0
}

// abortBecause gives a handler its chance, even if the signal is blocked, and then ends the run.
func abortBecause(p *guest.Process, reason string) {
	if state := signals.Of(p); state.actions[abortSignal].handler > ignoringHandler {
		state.runHandler(p, abortSignal)
	}
	p.Kill(abortSignal, reason)
}

// AbortWith prints a message of the library's and aborts. The reason is for irrun's own report.
func AbortWith(p *guest.Process, message, reason string) {
	stdio.WriteError(p, message)
	abortBecause(p, reason)
}

func abort(p *guest.Process) { abortBecause(p, "the program called abort") }

func isCatchable(p *guest.Process, number int32) bool {
	return isSignal(p, number) && signalABIOf(p).uncatchable&only(number) == 0
}

func (s *signalState) install(number int32, action signalAction) (previous signalAction) {
	if action.handler == ignoringHandler {
		s.pending &^= only(number)
	}
	previous, s.actions[number] = s.actions[number], action
	return previous
}

func installHandler(p *guest.Process, number int32, action signalAction) int64 {
	if !isCatchable(p, number) {
		return int64(fail(p, errno.EINVAL))
	}
	return int64(signals.Of(p).install(number, action).handler)
}

func signal(p *guest.Process, number int32, handler guest.Pointer) int64 {
	return installHandler(p, number, signalAction{handler: handler})
}

// sysvSignal is what signal means to glibc in strict ISO C: the handler runs only once.
func sysvSignal(p *guest.Process, number int32, handler guest.Pointer) int64 {
	system := signalABIOf(p)
	return installHandler(p, number, signalAction{handler: handler, flags: system.resetHandler | system.noDefer})
}

func sigaction(p *guest.Process, number int32, action, previous guest.Pointer) int32 {
	if !isSignal(p, number) || action != 0 && !isCatchable(p, number) {
		return fail(p, errno.EINVAL)
	}
	maskField := p.Target.PointerSize
	flagsField := maskField + signalABIOf(p).setSize
	state := signals.Of(p)
	old := state.actions[number]
	if action != 0 {
		state.install(number, signalAction{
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
		for i := range state.alternateStack {
			state.alternateStack[i] = p.LoadPointer(pointerSlot(p, stack, i))
		}
	}
	if previous != 0 {
		storePointers(p, previous, old[:]...)
	}
	return 0
}

func signalH() guest.Library {
	return guest.Library{Header: "signal.h", Functions: []guest.Function{
		guest.Func2("signal", signal).Also("bsd_signal"),
		guest.Func2("sysv_signal", sysvSignal).Also("__sysv_signal"),
		guest.Func3("sigaction", sigaction),
		guest.Func2("sigaltstack", sigaltstack),
		guest.Func1("raise", raise),
		guest.Func2("kill", kill),
		guest.Func2("pthread_kill", pthreadKill),
		guest.Proc0("abort", abort),
		guest.Func1("sigemptyset", sigemptyset),
		guest.Func1("sigfillset", sigfillset),
		guest.Func2("sigaddset", sigaddset),
		guest.Func2("sigdelset", sigdelset),
		guest.Func2("sigismember", sigismember),
		guest.Func1("sigpending", sigpending),
		guest.Func3("sigprocmask", sigprocmask),
		guest.Func3("pthread_sigmask", pthreadSigmask),
		guest.Func1("strsignal", strsignal),
		guest.Proc2("psignal", psignal),
		guest.Func0("__libc_current_sigrtmin", func(*guest.Process) int32 { return firstRealTimeSignal }),
		guest.Func0("__libc_current_sigrtmax", func(*guest.Process) int32 { return lastSignal }),
	}}
}
