package machine

// A Position is where a thread stood, for [Machine.Unwind] to go back to. The zero value has no calls in progress.
type Position struct {
	at              place
	depth, catchers int
}

// Position returns where the running thread stands.
func (m *Machine) Position() Position {
	t := &m.thread
	return Position{at: t.at, depth: t.depth(), catchers: len(t.catchers)}
}

// Frame returns the number of the innermost frame at a position, or 0.
func (m *Machine) Frame(position Position) uint32 {
	if position.at.in == nil {
		return 0
	}
	return m.thread.frameNumber(position.at.r)
}

// Unwind abandons the calls that have been made since a position, after a fault or an exit.
func (m *Machine) Unwind(to Position) {
	t := &m.thread
	if t.at.in == nil {
		return
	}
	m.popRootsAbove(m.Frame(to))
	t.locals.PopFrames(m.Frame(to)+1, uint32(nowhere))
	if to.at.in == nil {
		to.at.function = none
	}
	m.returnTo(to.at, to.depth)
	t.catchers = t.catchers[:min(to.catchers, len(t.catchers))]
	t.isTransferring = false
}

// KeepLocalsIn gives a frame the allocas that deeper ones have left behind, so that they last as long as it does.
func (m *Machine) KeepLocalsIn(frame uint32) { m.thread.locals.Adopt(frame) }
