package machine

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native"
	"github.com/irrun/irrun/internal/engine/native/isa"
	"github.com/irrun/irrun/internal/engine/native/translate"
)

// This file passes control between the interpreter and native code; heat.go decides what is compiled.
//
// The inner loop knows nothing of native code. It is kept on a leash: it is given a nearer horizon than the real one,
// and each time that it comes back the machine sees where it is. Where a way into native code may be near, the leash is
// so short that it comes back at each jump.

// An Engine says what runs a program's code.
type Engine uint8

// The engines.
const (
	Auto Engine = iota
	Interpreter
	Native
)

type tiers struct {
	engine Engine
	tier   *native.Tier // nil until something is hot
	server native.Server
	// wordsToTags is that of the first fiber, which native code takes for granted. The others have it if they can.
	wordsToTags uint64
	firstFrame  uintptr // of the first fiber

	leash   int // in steps
	seeking int // for how many more jumps the leash stays short

	entering    uintptr // the entry that a run of native code is about to begin at
	granted     int64   // the steps that native code was last given
	nativeSteps uint64
	stepsAtExit uint64 // as many as there were at the last exit

	hasHandlers   bool // for signals
	steadyResults []steadyResult
	deletions     deletionWatch
}

const (
	longLeash = 1024
	maxSought = 32
)

func (m *Machine) openTiers(engine Engine) error {
	obstacle := m.obstacleToTier()
	m.tiers = tiers{engine: engine, leash: longLeash, server: m.serve, wordsToTags: m.fiber.wordsToTags}
	m.firstFrame = m.fiber.bottom().address()
	switch {
	case engine == Interpreter:
	case engine == Native && obstacle != nil:
		return obstacle
	case engine == Native:
		m.leash, m.seeking = 0, maxSought
		return m.openTier()
	case obstacle != nil:
		m.engine = Interpreter
	}
	return nil
}

// obstacleToTier says why the machine can have no native code, or returns nil.
func (m *Machine) obstacleToTier() error {
	switch _, isCharted := m.Memory.Chart(); {
	case native.Host == nil:
		return fmt.Errorf("the native engine cannot make machine code for this processor, %s", runtime.GOARCH)
	case !isCharted:
		return fmt.Errorf("the native engine needs %d GiB of address space, and a limit such as ulimit -v allows less",
			hostmem.AmpleRoom>>30)
	case m.fiber.wordsToTags >= maxTagsDistance/8:
		return errors.New("the native engine needs a limit on the stack of at most 1 GiB")
	}
	return nil
}

// maxTagsDistance lets an instruction reach a register's tags from its frame.
const maxTagsDistance = 1<<30 + 1<<20

func (m *Machine) openTier() (err error) {
	chart, _ := m.Memory.Chart()
	if m.tier, err = native.Open(chart, 8*uintptr(m.wordsToTags), m.codeRoom); err == nil {
		m.tier.FirstFrame = m.firstFrame
		m.growTier()
	}
	return err
}

// growTier follows the loading of code, and the adding of symbols.
func (m *Machine) growTier() {
	if m.tier != nil && !m.tier.Grow(len(m.entries), m.codeSize) {
		_ = m.closeTier() // the system is short of memory as it is
	}
}

// closeTier leaves the rest of the run to the interpreter.
func (m *Machine) closeTier() error {
	tier := m.tier
	m.tier, m.engine = nil, Interpreter
	if tier == nil {
		return nil
	}
	for _, function := range m.loaded {
		function.record.unit = nil
	}
	return tier.Close()
}

// NativeSteps returns how many of the [Machine.Steps] were taken in native code.
func (m *Machine) NativeSteps() uint64 { return m.nativeSteps }

// interpret runs the inner loop. It returns false if that has only come to the end of its leash.
func (m *Machine) interpret() (hasLeft bool) {
	t := &m.fiber
	if m.engine == Interpreter {
		t.at.in, t.at.r, m.horizon = loop(0, 0, 0, t.at.in, t.at.r, t.tagsOf(t.at.r), m, m.horizon)
		return true
	}
	withheld := max(m.horizon-addressOf(t.at.in)-m.leash*bytecode.InstrSize, 0)
	before := m.horizon - addressOf(t.at.in)
	t.at.in, t.at.r, m.horizon = loop(0, 0, 0, t.at.in, t.at.r, t.tagsOf(t.at.r), m, m.horizon-withheld)
	m.horizon += withheld
	m.leash -= (before - (m.horizon - addressOf(t.at.in))) / bytecode.InstrSize
	if m.leash >= 0 {
		return true
	}
	m.sample()
	return false
}

// entry returns the way into native code at the current instruction, or 0 if there is none to take now.
func (m *Machine) entry() uintptr {
	if m.tier == nil || !m.mayGoNative() {
		return 0
	}
	return m.tier.EntryAt(addressOf(m.fiber.at.in) - addressOf(m.code))
}

func (m *Machine) mayGoNative() bool {
	isNearLimit := m.horizon-addressOf(m.fiber.at.in) < isa.StepMargin*bytecode.InstrSize
	return !isNearLimit && m.fiber.wordsToTags == m.wordsToTags && !m.meter.interrupted.Load()
}

// runNatively goes on in native code if it can, for as long as that has what it needs.
func (m *Machine) runNatively() {
	if m.entering = m.entry(); m.entering != 0 {
		m.tier.Run(m.server)
		m.leash, m.seeking = 0, maxSought
	}
}

// serve is the [native.Server].
func (m *Machine) serve() (entry uintptr) {
	t, c := &m.fiber, m.tier.Context
	if entry = m.entering; entry != 0 {
		m.entering = 0
	} else {
		t.at.r, m.threads.Budget = (*registers)(c.Frame), c.Ticks
		switch {
		case c.Reason < 0:
			if entry = m.endPause(); entry != 0 {
				return entry
			}
			m.takeExit()
			// A callee that has no code, or is the library's, is spared the way through the interpreter.
			if op := t.at.in.Op; op != bytecode.Call && op != bytecode.CallPointer || !m.mayGoNative() {
				return 0
			}
			m.executeSlowly(t.at.in)
		case c.Reason == translate.HasReturned:
			m.takeResult()
		default:
			m.standAt(advance(m.code, int(c.Reason)*bytecode.InstrSize), c.Steps)
			if in := t.at.in; in.Op == bytecode.CallLibrary { // which is most of them
				m.callLibrary(int(in.X), m.passArguments(in))
				t.at.in = next(t.at.in)
			} else {
				m.executeLeft()
			}
		}
		if entry = m.entry(); entry == 0 {
			m.crossToInterpreter()
			return 0
		}
	}
	m.granted = int64((m.horizon-addressOf(t.at.in))/bytecode.InstrSize) - isa.StepMargin
	c.Frame, c.Steps, c.FrameLimit = unsafe.Pointer(t.at.r), m.granted, t.fastLimit
	c.TagMask, c.Ticks = uint64(m.Memory.TagMask()), m.threads.Budget
	return entry
}

// takeExit readies the interpreter to go on from where native code has left an instruction to it.
func (m *Machine) takeExit() {
	t, c := &m.fiber, m.tier.Context
	unit, number := m.tier.TakeExit()
	record, exit := unit.Owner.(*record), &unit.Exits[number]
	m.standAt(&m.codeMemory.Items[record.start+exit.Index], c.Steps-int64(exit.Unpaid))
	if m.opOf(t.at.in) != bytecode.Tick { // the end of a thread's slice says nothing of its code
		m.countExit(record, number, int(m.nativeSteps-m.stepsAtExit))
		m.stepsAtExit = m.nativeSteps
	}
}

// takeResult completes the return of a native function to a caller that has no code.
func (m *Machine) takeResult() {
	t, c := &m.fiber, m.tier.Context
	call := m.callOf(t.at.r)
	t.at.r = t.at.r.below(call.Y)
	t.setWord(t.at.r, call.A, memory.Word{Bits: c.Saved[isa.Result] & resultMask(call), Tags: c.Saved[isa.ResultTags]})
	m.standAt(next(call), c.Steps)
}

// standAt takes the place and the count of steps that native code has reached.
func (m *Machine) standAt(in *instr, steps int64) {
	m.fiber.at.in, m.horizon = in, addressOf(in)+int(steps+isa.StepMargin)*bytecode.InstrSize
	m.nativeSteps += uint64(m.granted - steps)
}
