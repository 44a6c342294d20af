// Package signals is signal.h and the timers that send signals.
//
// A signal comes from the program itself, from one of its timers, or from outside by way of
// the host. The last two are taken in by [Deliver], which the machine calls between
// instructions and the library calls when it waits. A bad access is a fault, and sends none.
package signals

import (
	"math/bits"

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

type pendingSignal struct {
	occurrence
	times uint64 // only real-time signals queue up; others merge
}

type state struct {
	actions          [lastSignal + 1]action
	blocked, pending Set
	interrupting     Set                           // those for which signal leaves out SA_RESTART
	sent             [lastSignal + 1]pendingSignal // the details of the pending ones
	alternateStack   stack
	timers           timers
}

var states = guest.NewState(func(p *guest.Process) *state {
	s, system := new(state), systemOf(p)
	s.alternateStack.flags = system.stackDisabled
	return s
})

func (s *state) HeldPointers(visit func(guest.Pointer)) { visit(s.alternateStack.base) }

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
	s := states.Of(p)
	s.takeIn(p)
	return s.deliverPending(p)
}

// takeIn makes pending the signals that have come from outside, and those of timers that have run out.
func (s *state) takeIn(p *guest.Process) {
	for _, name := range p.Host.TakeSignals() {
		if number, exists := numberOf(p, name); exists {
			s.makePending(occurrence{number: number, sender: byOutside})
		}
	}
	for _, name := range s.timers.expire(p) {
		number, _ := numberOf(p, name)
		s.makePending(occurrence{number: number, sender: byTimer})
	}
}

func (s *state) makePending(signal occurrence) {
	sent := &s.sent[signal.number]
	if sent.times == 0 || signal.number >= firstRealTimeSignal {
		*sent = pendingSignal{occurrence: signal, times: sent.times + 1}
	}
	s.pending |= only(signal.number)
}

// take removes the lowest of some pending signals.
func (s *state) take(set Set) occurrence {
	number := int32(bits.TrailingZeros64(uint64(set))) + 1
	sent := &s.sent[number]
	sent.times--
	if sent.times == 0 {
		s.pending &^= only(number)
	}
	return sent.occurrence
}

func (s *state) deliverPending(p *guest.Process) Interruption {
	interruption := None
	for s.pending&^s.blocked != 0 {
		signal := s.take(s.pending &^ s.blocked)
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
	return interruption
}

// setMask blocks just these signals, and delivers the pending ones that it unblocks.
func (s *state) setMask(p *guest.Process, blocked Set) Interruption {
	s.blocked = blocked &^ systemOf(p).uncatchable
	return s.deliverPending(p)
}

// Mask returns the signals that are blocked, for sigsetjmp to save.
func Mask(p *guest.Process) Set { return states.Of(p).blocked }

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
	action, system := s.actions[signal.number], systemOf(p)
	blockedBefore := s.blocked
	s.blocked |= action.mask &^ system.uncatchable
	if action.flags&system.noDefer == 0 {
		s.blocked |= only(signal.number)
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
	s.blocked = blockedBefore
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
