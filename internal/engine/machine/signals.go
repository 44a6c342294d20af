package machine

// A signal from a timer or from outside interrupts the program between two instructions. The machine
// offers the chance at regular intervals, and at once when it is woken. Code that is stepped
// must do the same when it is replayed, so there the chances come only at fixed times of its clock.

const (
	// stepsPerOffer is a few milliseconds' worth.
	stepsPerOffer = 1 << 20
	// ticksPerOffer is the same for stepped code, which is slower, and of which a trace records little.
	ticksPerOffer = 1 << 12
)

// ExpectHandlers implements [guest.Engine]. The native code that has been made so far keeps its roots only at calls.
func (m *Machine) ExpectHandlers() {
	if !m.hasHandlers {
		m.hasHandlers = true
		m.discardAll()
	}
}

// offerIfDue is for when the horizon has been passed.
func (m *Machine) offerIfDue() {
	if m.Steps() < m.meter.nextOffer {
		return
	}
	m.meter.nextOffer = m.Steps() + stepsPerOffer
	m.Spend(0)
	if !m.Program.isStepped && !m.isBridge(frame{in: m.fiber.at.in}) {
		m.offerSignals()
	}
}

func (m *Machine) offerSignals() {
	landed := m.fiber.exception // its pad may not have taken it yet
	m.deliverSignals(m.Process)
	m.fiber.exception = landed
}

// mark takes a Mark instruction that the inner loop has left.
// Signals come first, since the instruction is not reached until after them.
func (m *Machine) mark(in *instr, r *registers) {
	if m.Stepping.Clock%ticksPerOffer == ticksPerOffer-1 && m.offeredAt != m.Stepping.Clock {
		m.offeredAt = m.Stepping.Clock
		m.offerSignals()
	}
	m.Stepping.tick(in, r)
	if m.Stepping.Clock >= m.Stepping.Alarm || in.N != 0 {
		m.Stepping.Hook()
	}
}
