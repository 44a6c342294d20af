// Package signals is signal.h and the timers that send signals.
//
// A signal comes from the program itself, from one of its timers, or from outside by way of
// the host. The last two are taken in by [Deliver], which the machine calls between
// instructions and the library calls when it waits. A bad access is a fault, and sends none.
package signals

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
)

// The addresses of the handlers that are not functions.
const (
	defaultHandler = iota
	ignoringHandler
)

type action struct {
	handler guest.Pointer
	mask    Set
	flags   uint32
}

func (a action) hasHandler() bool { return a.handler.Address > ignoringHandler }

// A sender is where a signal came from.
type sender uint8

const (
	byKill sender = iota
	byRaise
	byOutside
	byTimer
	byTrap
	byProtection
)

// An occurrence is one sending of a signal.
type occurrence struct {
	number  int32
	sender  sender
	address guest.Pointer // that was accessed, if a page's protection sent it
}

// state is what the threads share.
type state struct {
	actions      [lastSignal + 1]action
	pending      pendingSignals
	interrupting Set // those for which signal leaves out SA_RESTART
	timers       timers
}

type threadState struct {
	blocked        Set
	awaited        Set // by sigwait
	pending        pendingSignals
	alternateStack stack
	Cancellation
}

var (
	states       = guest.NewState[state](nil)
	threadStates = guest.NewThreadState(func(p *guest.Process) *threadState {
		return &threadState{alternateStack: stack{flags: systemOf(p).stackDisabled}}
	})
)

func (t *threadState) HeldPointers(visit func(guest.Pointer)) { visit(t.alternateStack.base) }

// ExpectsSignal implements [guest.SignalWatcher]. A handler for crashes, as every Rust program has, awaits nothing.
func (s *state) ExpectsSignal(p *guest.Process) bool {
	ofCrashes := []string{"SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT"}
	for number, each := range s.actions {
		if each.hasHandler() && !slices.Contains(ofCrashes, kindOf(p, int32(number)).name) {
			return true
		}
	}
	return s.timers.isAnySet()
}

// Bequeath gives a new thread the mask of the running one.
func Bequeath(p *guest.Process, heir *guest.Thread) { threadStates.OfThread(p, heir).blocked = Mask(p) }

// An Interruption is what signals have done to a call that was waiting. A greater one overrides a lesser.
type Interruption uint8

const (
	// None means that no handler has run, so the call goes on.
	None Interruption = iota
	// Restartable means that each handler that ran has SA_RESTART, which some calls heed.
	Restartable
	// Final means that the call fails with EINTR.
	Final
)

// Deliver takes in the signals of timers and from outside, and acts on all that are not blocked.
func Deliver(p *guest.Process) Interruption {
	p.Threads.Running.IsAlerted = false
	CancelIfAsynchronous(p)
	s := states.Of(p)
	s.takeIn(p)
	return s.deliverPending(p)
}

// takeIn makes pending the signals that have come from outside, and those of timers that have run out.
func (s *state) takeIn(p *guest.Process) {
	for _, name := range p.Host.TakeSignals() {
		if number, exists := numberOf(p, name); exists {
			s.pending.add(occurrence{number: number, sender: byOutside})
		}
	}
	for _, name := range s.timers.expire(p) {
		number, _ := numberOf(p, name)
		s.pending.add(occurrence{number: number, sender: byTimer})
	}
}

// take removes a pending signal of some set for the running thread, or returns false if there is none. One that
// was sent to the process is for the first thread that wants it, as on Linux. If that is another, it is alerted.
func (s *state) take(p *guest.Process, wanted Set) (occurrence, bool) {
	if own := &threadStates.Of(p).pending; own.set&wanted != 0 {
		return own.take(own.set & wanted), true
	}
	left := s.pending.set
	for _, thread := range p.Threads.Threads() {
		if left == 0 {
			break
		}
		switch t := threadStates.OfThread(p, thread); {
		case thread == p.Threads.Running && left&wanted != 0:
			return s.pending.take(left & wanted), true
		case thread != p.Threads.Running && !p.Threads.IsPinned() && left&(^t.blocked|t.awaited) != 0:
			p.Threads.Alert(thread)
			left &= t.blocked &^ t.awaited
		}
	}
	return occurrence{}, false
}

func (s *state) deliverPending(p *guest.Process) Interruption {
	interruption := None
	for {
		t := threadStates.Of(p)
		signal, isPending := s.take(p, ^t.blocked&^t.awaited)
		if !isPending {
			return interruption
		}
		switch action := s.actions[signal.number]; {
		case action.handler.Address == ignoringHandler:
		case action.handler.Address == defaultHandler:
			takeDefaultAction(p, signal)
		case action.flags&systemOf(p).restart != 0:
			s.runHandler(p, signal)
			interruption = max(interruption, Restartable)
		default:
			s.runHandler(p, signal)
			interruption = Final
		}
	}
}

// setMask blocks just these signals, and delivers the pending ones that it unblocks.
func (s *state) setMask(p *guest.Process, blocked Set) Interruption {
	threadStates.Of(p).blocked = blocked &^ systemOf(p).uncatchable
	return s.deliverPending(p)
}

// Mask returns the signals that are blocked, for sigsetjmp to save.
func Mask(p *guest.Process) Set { return threadStates.Of(p).blocked }

// SetMask blocks just these signals.
func SetMask(p *guest.Process, blocked Set) { states.Of(p).setMask(p, blocked) }

func takeDefaultAction(p *guest.Process, signal occurrence) {
	kind := kindOf(p, signal.number)
	switch kind.action {
	case terminates:
		reason := describeDeath(kind.name, signal.sender)
		panic(ending.Killed{Signal: int(signal.number), Reason: reason, IsFromOutside: signal.sender == byOutside})
	case stops:
		if hasStopped := p.Host.Suspend(); !hasStopped {
			p.Unsupported("the program stops itself with %s, and nothing could make it continue", kind.name)
		}
	case isIgnored:
	}
}

func describeDeath(name string, from sender) string {
	switch {
	case name == "SIGPIPE":
		return "the program got SIGPIPE, as it does on writing to a pipe that has no reader"
	case from == byOutside:
		return "the program was ended by " + name
	case from == byTimer:
		return "the program's timer ran out, and it has no handler for " + name
	}
	return "the program sent itself " + name
}

// runHandler restores the mask only if the handler returns. That is why there is siglongjmp.
func (s *state) runHandler(p *guest.Process, signal occurrence) {
	action, system, t := s.actions[signal.number], systemOf(p), threadStates.Of(p)
	blockedBefore := t.blocked
	t.blocked |= action.mask &^ system.uncatchable
	if action.flags&system.noDefer == 0 {
		t.blocked |= only(signal.number)
	}
	if action.flags&system.resetHandler != 0 {
		s.actions[signal.number].handler = guest.Untagged(defaultHandler)
	}
	if action.flags&system.wantsInfo == 0 {
		p.Call(action.handler, guest.Number(uint64(signal.number)))
	} else {
		info := p.NewObject("a siginfo_t", infoSize)
		defer p.FreeObject(info)
		storeInfo(p, info, signal)
		p.Call(action.handler, guest.Number(uint64(signal.number)), info.Word(), p.AddressOf(machineContext).Word())
	}
	threadStates.Of(p).blocked = blockedBefore // a context may have moved to another thread
}

// machineContext is the ucontext_t that a handler is given.
var machineContext = guest.Absent("the machine's registers, in a signal handler's ucontext_t")

// infoSize is that of a siginfo_t, where it is largest.
const infoSize = 128

func storeInfo(p *guest.Process, info guest.Pointer, signal occurrence) {
	const codeField = 8
	system := systemOf(p)
	p.Zero(info, uint64(system.infoSize))
	p.StoreInt(info, 4, int64(signal.number))
	p.StoreInt(info.Plus(codeField), 4, int64(system.codes[signal.sender]))
	switch signal.sender {
	case byKill, byRaise:
		user, _ := p.Host.User()
		process := info.Plus(system.senderField(p.Target))
		p.StoreInt(process, 4, int64(p.Host.ProcessID()))
		p.StoreInt(process.Plus(4), 4, int64(user))
	case byProtection:
		p.StorePointer(info.Plus(system.addressField(p.Target)), signal.address)
	}
}
