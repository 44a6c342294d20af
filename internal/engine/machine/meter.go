package machine

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
)

// Counting steps costs straight-line code nothing. The horizon is the address at
// which the steps granted so far would run out if the code never jumped, and
// each jump moves it by as much as it moves the program counter. Only jumps,
// calls and returns look at it.
type meter struct {
	granted     uint64
	limit       uint64
	start       uint64 // the steps that do not count towards the limit
	nextOffer   uint64 // the step at which signals get their next chance; no grant goes past it
	context     context.Context
	interrupted atomic.Bool
}

// Watch makes the run end when a context is done. The function that it returns stops watching.
func (m *Machine) Watch(ctx context.Context) (stop func() bool) {
	m.meter.context = ctx
	return context.AfterFunc(ctx, func() { m.meter.interrupted.Store(true) })
}

// Rewatch goes back to a context that is still being watched, once a call under another has ended.
func (m *Machine) Rewatch(ctx context.Context) { m.meter.context = ctx }

// Interrupt sets off the alarm soon, and gives signals their chance. Any goroutine may call it.
func (m *Machine) Interrupt() { m.meter.interrupted.Store(true) }

// Done is closed when time is up.
func (m *Machine) Done() <-chan struct{} { return m.meter.context.Done() }

// Steps returns the number of bytecode instructions run so far.
func (m *Machine) Steps() uint64 {
	return m.meter.granted - uint64((m.horizon-addressOf(m.fiber.at.in))/bytecode.InstrSize)
}

// RenewSteps makes the step limit count from now.
func (m *Machine) RenewSteps() { m.meter.start = m.Steps() }

// Poll is for long work within one instruction. It is a step itself, so that the step limit ends such work too.
func (m *Machine) Poll() { m.Spend(1) }

// Spend counts more steps, and ends the run if a limit is reached. Otherwise it grants the next few.
func (m *Machine) Spend(extra uint64) {
	if m.meter.interrupted.Swap(false) {
		m.Stepping.Alarm = 0
		m.meter.nextOffer = 0
	}
	if m.meter.context.Err() != nil {
		panic(ending.Cancelled{Cause: context.Cause(m.meter.context)})
	}
	steps, limit := m.Steps()+extra, m.meter.limit
	if limit == 0 {
		limit = math.MaxUint64
	}
	used := steps - m.meter.start
	if used > limit {
		panic(ending.OutOfSteps{Limit: limit})
	}
	untilOffer := max(m.meter.nextOffer, steps) - steps
	grant := min(untilOffer, limit-used)
	m.meter.granted = steps + grant
	m.horizon = addressOf(m.fiber.at.in) + int(grant)*bytecode.InstrSize
}

// goTo moves control, and counts that as a step.
func (m *Machine) goTo(in *instr, r *registers) {
	m.horizon += addressOf(in) - addressOf(m.fiber.at.in) - bytecode.InstrSize
	m.fiber.at.in, m.fiber.at.r = in, r
}
