package signals

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// send takes nil for a signal to the process.
func send(p *guest.Process, to *guest.Thread, number int32, from sender) int32 {
	if number == 0 {
		return 0
	}
	if !isAvailable(p, number) {
		return errno.Fail(p, errno.EINVAL)
	}
	s, signal := states.Of(p), occurrence{number: number, sender: from}
	if to == nil {
		s.pending.add(signal)
	} else {
		threadStates.OfThread(p, to).pending.add(signal)
	}
	if to != nil && to != p.Threads.Running {
		p.Threads.Alert(to)
	}
	s.deliverPending(p)
	return 0
}

func raise(p *guest.Process, number int32) int32 { return send(p, p.Threads.Running, number, byRaise) }

// kill reaches no process but this one, which is alone in its group.
func kill(p *guest.Process, process, number int32) int32 {
	if own := int32(p.Host.ProcessID()); process != 0 && process != own && process != -own {
		p.Unsupported("the program sends a signal to process %d, and irrun lets it reach no other process", process)
	}
	return send(p, nil, number, byKill)
}

// SendTo is pthread_kill.
func SendTo(p *guest.Process, thread *guest.Thread, number int32) errno.Code {
	if number != 0 && !isAvailable(p, number) {
		return errno.EINVAL
	}
	send(p, thread, number, byRaise)
	return 0
}

// BrokenPipe sends the signal of a write to a pipe that has no reader.
func BrokenPipe(p *guest.Process) {
	if p.Target.System != abi.Windows {
		send(p, p.Threads.Running, brokenPipeSignal, byKill)
	}
}

// Abort gives a handler its chance, even if the signal is blocked, and then ends the run.
// The reason is for irrun's own report.
func Abort(p *guest.Process, reason string) {
	s, number := states.Of(p), int32(abortSignal)
	if p.Target.System == abi.Windows {
		number = windowsAbortSignal
	}
	if s.actions[number].hasHandler() {
		s.runHandler(p, occurrence{number: number, sender: byRaise})
	}
	p.Kill(abortSignal, reason)
}

func abort(p *guest.Process) { Abort(p, "the program called abort") }

// handleAtOnce runs the handler of a signal that an instruction causes, or returns false if
// the program dies of it. Such a signal cannot wait, so to block or ignore it is to die.
func handleAtOnce(p *guest.Process, signal occurrence) bool {
	s := states.Of(p)
	if !s.actions[signal.number].hasHandler() || Mask(p)&only(signal.number) != 0 {
		return false
	}
	s.runHandler(p, signal)
	return true
}

func trap(p *guest.Process) {
	illegalInstruction(p,
		"the program reached a trap, such as C++ puts at the end of a function that should have returned a value")
}

func sanitizerTrap(p *guest.Process) {
	illegalInstruction(p, "a check that -fsanitize put into the program has found undefined behaviour")
}

// illegalInstruction raises SIGILL again each time a handler returns, as the processor would retry the instruction.
func illegalInstruction(p *guest.Process, reason string) {
	for handleAtOnce(p, occurrence{number: illegalInstructionSignal, sender: byTrap}) {
		p.Poll()
	}
	p.Kill(illegalInstructionSignal, reason)
}

// debugTrap is llvm.debugtrap, a breakpoint, after which the program goes on if a handler returns.
func debugTrap(p *guest.Process) {
	isHandled := handleAtOnce(p, occurrence{number: breakpointSignal, sender: byTrap})
	if !isHandled {
		p.Kill(breakpointSignal, "the program reached a breakpoint, and has no handler for SIGTRAP")
	}
}

// HandleProtection implements [guest.ProtectionHandler], for the collectors and guard pages that rest on SIGSEGV.
func (*state) HandleProtection(p *guest.Process, address guest.Pointer) bool {
	return handleAtOnce(p, occurrence{number: segmentationSignal, sender: byProtection, address: address})
}
