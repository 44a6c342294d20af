package machine

import (
	"slices"
	"unsafe"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/guest"
)

// maxNesting bounds the calls from the library into the program that are open at once, each of which takes Go's stack.
const maxNesting = 1 << 14

// wordSignatures has the signature of a call that passes so many words.
var wordSignatures = func() (all [12]abi.Signature) {
	for count := range all {
		all[count] = abi.Signature{Params: slices.Repeat([]abi.Shape{abi.Word}, count), Result: abi.Word}
	}
	return all
}()

// Call runs a function that takes integers and pointers, and returns the first word of its result.
func (m *Machine) Call(function guest.Pointer, args ...uint64) uint64 {
	return m.Invoke(function, &wordSignatures[len(args)], args)[0]
}

// Invoke runs a function from Go. Its result is good until the machine runs again.
func (m *Machine) Invoke(function guest.Pointer, signature *abi.Signature, args []uint64) []uint64 {
	bridge := m.nextBridge()
	words := max(len(args), signature.Result.Words(), 1)
	if bridge.above(bridgeWindow+uint64(bytecode.FirstParam)+uint64(words)).address() > m.stackLimit || len(m.nestings) == maxNesting {
		m.overflow()
	}
	window := bridge.above(bridgeWindow).span(bytecode.FirstParam, words)
	copy(window, args)
	bridge[bytecode.Zero], bridge[bytecode.Link] = 0, 0

	outer := m.place
	m.nestings, m.function, m.fresh = append(m.nestings, outer), none, len(m.Fresh)
	m.goTo(m.code, bridge)
	m.callPointer(function, signature, window)
	for depth := len(m.nestings); !m.execute(depth); {
		m.transferring = false
	}
	m.goTo(outer.in, outer.r)
	m.place, m.nestings = outer, m.nestings[:len(m.nestings)-1]

	if signature.Result.Words() <= 1 {
		return bridge.span(bridgeResult, 1)
	}
	return window[:signature.Result.Words()]
}

// nextBridge returns where a frame is free. A call has its arguments in the window, and a paused instruction may have some there.
func (m *Machine) nextBridge() *registers {
	switch {
	case m.in == nil:
		return (*registers)(unsafe.Pointer(&m.registerMemory.Items[0]))
	case m.function != none || m.in == m.code:
		return m.r.above(m.in.Y + uint64(bytecode.FirstParam) + uint64(len(m.args)))
	}
	return m.r.above(uint64(m.functionAround(m.indexOf(m.in)).body.FrameSize))
}

// execute runs until the bridge is back in control, or returns false when a transfer lands among its frames.
func (m *Machine) execute(depth int) (finished bool) {
	defer func() {
		if m.transferring && len(m.nestings) == depth {
			_ = recover() // the value is transfer's own
		}
	}()
	for {
		m.run()
		switch {
		case m.horizon < addressOf(m.in) || m.meter.interrupted.Load():
			m.Spend(0)
			m.offerIfDue()
		case m.in.Op == bytecode.Stop:
			return true
		default:
			m.step()
		}
	}
}

// transfer abandons the calls above a frame, those in the library included, and goes on at an instruction.
func (m *Machine) transfer(to frame, in *instr) {
	m.PopFrames(m.frameNumber(to.r)+1, uint32(m.indexOf(m.in)))
	m.goTo(in, to.r)
	if to.depth < len(m.nestings) {
		m.fresh = m.nestings[to.depth].fresh
	}
	m.nestings, m.function, m.transferring = m.nestings[:to.depth], none, true
	panic("control is being transferred")
}
