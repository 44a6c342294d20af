package machine

import (
	"iter"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Each thread of the program has a fiber, and so has each context from makecontext. A fiber may stop inside a call from
// the library, so it needs a Go stack too. The first has that of whoever runs the machine, and the others are
// coroutines. To switch, a coroutine yields to the first fiber's stack, which resumes the next (see dispatch).
//
// The running fiber's state lies in the machine itself, where the inner loop reaches it with no indirection.

type fiber struct {
	number guest.Fiber
	parked fiberState // while another is shown
	fresh  []pointer  // its [memory.Memory.Fresh], likewise

	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool

	isLeft bool  // its thread has jumped to another, and any thread may jump back
	isOver bool  // it is to be released as soon as it is left
	jump   *jump // to make when it goes on
}

type jump struct {
	to    guest.Checkpoint
	value uint64
}

type fiberTable struct {
	fibers         map[guest.Fiber]*fiber
	first, running *fiber
	lastNumber     guest.Fiber
	// An ending crosses from a coroutine to the first fiber's stack through these.
	ending      ending.Ending
	endedFiber  *fiber
	isReleasing bool
}

// maxFibers keeps within the number of mappings that a host gives a process.
const maxFibers = 1 << 15

func (m *Machine) openFirstFiber() error {
	m.first = &fiber{number: 1}
	m.running, m.lastNumber = m.first, m.first.number
	m.fibers = map[guest.Fiber]*fiber{m.first.number: m.first}
	// A larger --max-stack stands for a larger native stack, as getrlimit tells the program.
	m.fiber.watch.nativeLimit = max(usualNativeStack, m.Memory.StackBytes()/stackSlack)
	return m.fiber.open(m.Memory.MainStack(), m.Memory.StackBytes(), 0)
}

// NewFiber implements [guest.Fibers].
func (m *Machine) NewFiber(stackBytes uint64, body func()) (guest.Fiber, bool) {
	const largest = 1 << 30
	if !m.Memory.HasFibers() {
		m.Process.Unsupported("irrun prepares for threads only in a module that declares a function to start them")
	}
	stackBytes = min(stackBytes, largest)
	limit := min(max(stackSlack*stackBytes, usualNativeStack/stackSlack), largest)
	if len(m.fibers) == maxFibers {
		return 0, false
	}
	locals, hasRoom := m.Memory.NewStack(stackBytes, limit)
	if !hasRoom {
		return 0, false
	}
	made := &fiber{number: m.newFiberNumber()}
	made.parked.watch.nativeLimit = stackBytes
	var wordsToTags uint64
	if m.engine != Interpreter {
		wordsToTags = m.wordsToTags
	}
	if err := made.parked.open(locals, limit, wordsToTags); err != nil {
		locals.Close()
		return 0, false
	}
	made.resume, made.stop = iter.Pull(func(yield func(struct{}) bool) {
		made.yield = yield
		if end := ending.Catch(body); !m.isReleasing {
			m.ending = end
		}
	})
	m.fibers[made.number] = made
	return made.number, true
}

// newFiberNumber goes round all the numbers, so that a new fiber is not taken for one that has ended.
func (m *Machine) newFiberNumber() guest.Fiber {
	for {
		m.lastNumber = (m.lastNumber + 1) % guest.MaxFiber
		if m.lastNumber != 0 && !m.HasFiber(m.lastNumber) {
			return m.lastNumber
		}
	}
}

// HasFiber reports whether a fiber has yet to end.
func (m *Machine) HasFiber(number guest.Fiber) bool { return m.fibers[number] != nil }

// AllFibers returns those that have yet to end, in order.
func (m *Machine) AllFibers() []guest.Fiber { return slices.Sorted(maps.Keys(m.fibers)) }

// Fiber implements [guest.Fibers].
func (m *Machine) Fiber() guest.Fiber { return m.running.number }

// show makes a fiber's state the machine's. It leaves Go's stack as it is.
func (m *Machine) show(f *fiber) {
	if f == m.running {
		return
	}
	m.horizon += addressOf(f.parked.at.in) - addressOf(m.fiber.at.in)
	m.running.parked, m.fiber = m.fiber, f.parked
	m.running.fresh, m.Memory.Fresh = m.Memory.Fresh, f.fresh
	m.running = f
	m.Memory.UseStack(m.fiber.locals)
}

// InFiber implements [guest.Fibers].
func (m *Machine) InFiber(number guest.Fiber, look func()) {
	defer m.show(m.running)
	m.show(m.fibers[number])
	look()
}

func (m *Machine) inEachFiber(look func()) {
	for _, number := range m.AllFibers() {
		m.InFiber(number, look)
	}
}

// SwitchTo implements [guest.Fibers].
func (m *Machine) SwitchTo(number guest.Fiber) {
	from := m.running
	m.show(m.fibers[number])
	if m.Program.isStepped {
		clear(m.Stepping.recent[:])
	}
	if from == m.first {
		m.dispatch()
	} else if isResumed := from.yield(struct{}{}); !isResumed {
		panic(ending.Abandoned{})
	}
	if m.Stepping.Resumed != nil {
		m.Stepping.Resumed()
	}
}

// checkMayLeave refuses to leave calls that a debugger has paused, from a line that runs on top of them.
func (m *Machine) checkMayLeave() {
	if m.threads.IsPinned() {
		m.Process.Unsupported("this would leave the thread or the context that is paused")
	}
}

// dispatch runs the other fibers until it is the first one's turn.
func (m *Machine) dispatch() {
	for m.running != m.first {
		resumed := m.running
		resumed.resume()
		if end := m.ending; end != nil {
			m.ending, m.endedFiber = nil, resumed
			m.show(m.first) // for what is deferred on this stack
			panic(end)
		}
		if resumed.isOver {
			m.release(resumed)
		}
	}
}

// Catch is [ending.Catch] for work that runs the machine. After an ending, the machine stands in the fiber that met it.
func (m *Machine) Catch(work func()) ending.Ending {
	end := ending.Catch(work)
	if m.endedFiber != nil {
		m.show(m.endedFiber)
		m.endedFiber = nil
	}
	return end
}

// Enter implements [guest.Fibers].
func (m *Machine) Enter(number guest.Fiber) {
	m.checkMayLeave()
	left := m.running
	left.isLeft = true
	m.SwitchTo(number)
	m.Resume(left.jump.to, left.jump.value)
}

// jumpTo is [Machine.Resume] for a checkpoint in another fiber.
func (m *Machine) jumpTo(number guest.Fiber, to *jump) {
	m.checkMayLeave()
	switch target := m.fibers[number]; {
	case target == nil:
		m.Process.Fault(fault.UseAfterReturn, guest.Null, "the jump leads to a thread or a context that has ended")
	case !target.isLeft:
		m.Process.Fault(fault.BadCall, guest.Null, "the jump leads into the calls of another thread")
	default:
		target.isLeft, target.jump = false, to
		m.Enter(number)
	}
}

// EndFiber implements [guest.Fibers].
func (m *Machine) EndFiber(number guest.Fiber) {
	switch ended := m.fibers[number]; {
	case ended == m.running:
		ended.isOver = true
	case ended != nil && ended != m.first && ended.isLeft:
		m.release(ended)
	}
}

// release unwinds a coroutine's stack, and gives back all that its fiber has.
func (m *Machine) release(f *fiber) {
	m.InFiber(f.number, func() {
		m.isReleasing = true
		f.stop()
		m.isReleasing = false
	})
	f.parked.locals.Close()
	_ = f.parked.close() // unmapping fails only for a range that was never mapped
	delete(m.fibers, f.number)
}

// endOtherFibers spares the first and the running one.
func (m *Machine) endOtherFibers() {
	for _, number := range m.AllFibers() {
		if f := m.fibers[number]; f != m.first && f != m.running {
			m.release(f)
		}
	}
}
