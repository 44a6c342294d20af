package machine

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/sched"
)

// A Position is where the program stood, for [Machine.Unwind] to go back to. The zero value has no calls in progress,
// and one thread.
type Position struct {
	at              place
	depth, catchers int
	fiber           *fiber
	thread          *sched.Thread
}

// Position returns where the running thread stands.
func (m *Machine) Position() Position {
	t := &m.fiber
	return Position{at: t.at, depth: t.depth(), catchers: len(t.catchers), fiber: m.running, thread: m.threads.Running}
}

// Frame returns the number of the innermost frame at a position, or 0.
func (m *Machine) Frame(position Position) uint32 {
	if position.at.in == nil {
		return 0
	}
	return m.fiber.frameNumber(position.at.r)
}

// Unwind abandons the calls that have been made since a position, after a fault or an exit.
// If that was in another thread, it ends all the others too.
func (m *Machine) Unwind(to Position) {
	if !m.threads.IsPinned() { // or else any wait is an earlier call's
		m.threads.Unblock(m.threads.Running)
	}
	if to.fiber != m.running {
		m.show(cmp.Or(to.fiber, m.first))
		m.Process.KeepOnly(to.thread)
		m.endOtherFibers()
	}
	m.unwindFiber(to, uint32(nowhere))
}

// DropCalls abandons all the calls of the running fiber. Go's stack is left as it is, so the caller must not return.
func (m *Machine) DropCalls() {
	m.checkMayLeave()
	m.unwindFiber(Position{}, m.currentSite())
}

func (m *Machine) unwindFiber(to Position, end uint32) {
	t := &m.fiber
	if t.at.in == nil {
		return
	}
	m.popRootsAbove(m.Frame(to))
	t.locals.PopFrames(m.Frame(to)+1, end)
	if to.at.in == nil {
		to.at.function = none
	}
	m.returnTo(to.at, to.depth)
	t.catchers = t.catchers[:min(to.catchers, len(t.catchers))]
	t.isTransferring = false
}

// KeepLocalsIn gives a frame the allocas that deeper ones have left behind, so that they last as long as it does.
func (m *Machine) KeepLocalsIn(frame uint32) { m.fiber.locals.Adopt(frame) }
