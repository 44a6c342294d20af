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

// A sentSignal is what is known of one that is pending.
type sentSignal struct {
	times uint64 // more than one only of a real-time signal
	code  int32  // si_code
}

type signalState struct {
	actions          [lastSignal + 1]signalAction
	blocked, pending signalSet
	sent             [lastSignal + 1]sentSignal
	alternateStack   [3]guest.Pointer // the words of a stack_t
}

var signals = guest.NewState(func(p *guest.Process) *signalState {
	state, system := new(signalState), signalABIOf(p)
	state.alternateStack[system.stackFlagsSlot] = guest.Pointer(system.stackDisabled)
	return state
})

func (s *signalState) HeldPointers(visit func(guest.Pointer)) { visit(s.alternateStack[0]) }

// take removes the lowest of some pending signals.
func (s *signalState) take(set signalSet) (number int32) {
	number = int32(bits.TrailingZeros64(uint64(set))) + 1
	if s.sent[number].times--; s.sent[number].times == 0 {
		s.pending &^= only(number)
	}
	return number
}

// deliver acts on each signal that is pending and not blocked, and reports whether a handler has run.
func (s *signalState) deliver(p *guest.Process) (handled bool) {
	for s.pending&^s.blocked != 0 {
		switch number := s.take(s.pending &^ s.blocked); s.actions[number].handler {
		case ignoringHandler:
		case defaultHandler:
			takeDefaultAction(p, number)
		default:
			s.runHandler(p, number)
			handled = true
		}
	}
	return handled
}

// setMask lets through what has been waiting.
func (s *signalState) setMask(p *guest.Process, blocked signalSet) (handled bool) {
	s.blocked = blocked &^ signalABIOf(p).uncatchable
	return s.deliver(p)
}

func takeDefaultAction(p *guest.Process, number int32) {
	switch kind := kindOfSignal(p, number); kind.action {
	case terminates:
		if kind.name == "SIGPIPE" {
			p.Kill(int(number), "the program got SIGPIPE, as it does on writing to a pipe that has no reader")
		}
		p.Kill(int(number), "the program sent itself "+kind.name)
	case stops:
		p.Unsupported("the program stops itself with %s, and nothing could make it continue", kind.name)
	case isIgnored:
	}
}

// runHandler restores the mask only if the handler returns. That is why there is siglongjmp.
func (s *signalState) runHandler(p *guest.Process, number int32) {
	action, system, blocked := s.actions[number], signalABIOf(p), s.blocked
	s.blocked |= action.mask &^ system.uncatchable
	if action.flags&system.noDefer == 0 {
		s.blocked |= only(number)
	}
	if action.flags&system.resetHandler != 0 {
		s.actions[number].handler = defaultHandler
	}
	if action.flags&system.wantsInfo == 0 {
		p.Call(action.handler, uint64(number))
	} else {
		info := newSignalInfo(p, number, s.sent[number].code)
		defer p.FreeObject(info)
		p.Call(action.handler, uint64(number), uint64(info), 0)
	}
	s.blocked = blocked
}

func newSignalInfo(p *guest.Process, number, code int32) guest.Pointer {
	const infoSize, codeField = 128, 8
	info, sender := p.NewObject("a siginfo_t", infoSize), signalABIOf(p).senderField(p.Target)
	user, _ := p.Host.User()
	p.StoreInt(info, 4, int64(number))
	p.StoreInt(info.Plus(codeField), 4, int64(code))
	p.StoreInt(info.Plus(sender), 4, int64(p.Host.ProcessID()))
	p.StoreInt(info.Plus(sender+4), 4, int64(user))
	return info
}

func send(p *guest.Process, number, code int32) int32 {
	if number == 0 {
		return 0
	}
	if !isAvailable(p, number) {
		return fail(p, errno.EINVAL)
	}
	state := signals.Of(p)
	if sent := &state.sent[number]; sent.times == 0 || number >= firstRealTimeSignal {
		*sent = sentSignal{sent.times + 1, code}
	}
	state.pending |= only(number)
	state.deliver(p)
	return 0
}

func raise(p *guest.Process, number int32) int32 { return send(p, number, signalABIOf(p).fromRaise) }

// kill reaches no process but this one, which is alone in its group.
func kill(p *guest.Process, process, number int32) int32 {
	if process != 0 && int(process) != p.Host.ProcessID() {
		return fail(p, errno.EPERM)
	}
	return send(p, number, 0) // SI_USER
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
		guest.Func1("sigsuspend", sigsuspend),
		guest.Func2("sigwait", sigwait),
		guest.Proc0("pause", pause),
		guest.Func1("strsignal", strsignal),
		guest.Proc2("psignal", psignal),
		guest.Func0("__libc_current_sigrtmin", func(*guest.Process) int32 { return firstRealTimeSignal }),
		guest.Func0("__libc_current_sigrtmax", func(*guest.Process) int32 { return lastSignal }),
	}}
}
