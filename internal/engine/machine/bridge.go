package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A call from Go starts in a frame of its own, the bridge. That runs two instructions,
// a call and a Stop, so the callee returns like any other function.
const (
	bridgeWindow = 8 // where the callee's frame starts
	bridgeArgs   = bridgeWindow + bytecode.FirstParam
	bridgeResult = bytecode.FirstParam
)

var bridgeCode = []instr{{Op: bytecode.CallPointer, A: bridgeResult, Y: bridgeWindow}, {Op: bytecode.Stop}}

// maxNesting bounds the calls from Go that are open at once, each of which takes Go's stack.
const maxNesting = 1 << 14

// wordSignatures has the signature of a call that passes so many words.
var wordSignatures = func() (all [12]abi.Signature) {
	for count := range all {
		all[count] = abi.Signature{Params: slices.Repeat([]abi.Type{abi.Word}, count), Result: abi.Word}
	}
	return all
}()

// Call runs a function that takes integers and pointers, and returns the first word of its result.
func (m *Machine) Call(function guest.Pointer, args ...guest.Word) guest.Word {
	return m.callWithWords(function, args, false)
}

// Ask is Call for a result that decides something, and so must be defined.
func (m *Machine) Ask(function guest.Pointer, args ...guest.Word) guest.Word {
	return m.callWithWords(function, args, true)
}

func (m *Machine) callWithWords(function pointer, args []guest.Word, asksResult bool) guest.Word {
	words := max(len(args), 1)
	bridge := m.openBridge(words)
	for i, arg := range args {
		m.fiber.setWord(bridge, bridgeArgs+bytecode.Reg(i), arg)
	}
	m.cross(bridge, function, &wordSignatures[len(args)], words, asksResult)
	return m.fiber.word(bridge, bridgeResult)
}

// Invoke runs a function from Go. Its result is good until the machine runs again.
func (m *Machine) Invoke(function guest.Pointer, signature *abi.Signature, args memory.Words) memory.Words {
	words := max(args.Len(), signature.Result.Words(), 1)
	bridge := m.openBridge(words)
	m.fiber.words(bridge, bridgeArgs, words).CopyFrom(args)
	m.fiber.words(bridge, bridgeArgs, args.Len()).Define()
	isNumber := signature.Result.IsIntOrPointer() || signature.Result.Class == abi.Float // and has no padding
	m.cross(bridge, function, signature, words, isNumber)
	if signature.Result.Words() <= 1 {
		return m.fiber.words(bridge, bridgeResult, 1)
	}
	return m.fiber.words(bridge, bridgeArgs, signature.Result.Words())
}

// openBridge returns a new bridge, with room for so many words of arguments or of result.
func (m *Machine) openBridge(words int) *registers {
	t := &m.fiber
	bridge := m.nextBridge()
	end := bridge.above(uint64(bridgeArgs) + uint64(words))
	if !t.reach(end.address()) || t.depth() == maxNesting {
		m.overflow()
	}
	var depth uint64
	if t.at.in != nil {
		depth = t.nativeDepthOf(t.at.r)
	}
	t.begin(bridge, 0, depth)
	return bridge
}

// cross makes the call of a bridge, and runs it to its end.
func (m *Machine) cross(bridge *registers, function pointer, signature *abi.Signature, words int, asksResult bool) {
	t := &m.fiber
	outer := t.at
	t.nestings = append(t.nestings, outer)
	t.at.function = none
	t.at.asksResult = asksResult
	t.at.freshBefore = len(m.Memory.Fresh)
	m.goTo(m.code, bridge)
	t.at.args.Bits, t.at.args.Tags = bridge.span(bridgeArgs, words), t.tagsOf(bridge).span(bridgeArgs, words)
	m.callPointer(function, signature)
	for depth := t.depth(); !m.execute(depth); {
		t.isTransferring = false
	}
	m.returnTo(outer, t.depth()-1)
	m.keepFresh(t.word(bridge, bridgeResult))
	for i := 1; i < signature.Result.Words(); i++ {
		m.keepFresh(t.word(bridge, bridgeArgs+bytecode.Reg(i)))
	}
}

// keepFresh guards from the collector a word of a result, which only Go holds now.
func (m *Machine) keepFresh(word memory.Word) {
	if result := word.Defined().Pointer(); result.Tag != 0 {
		m.Memory.KeepFresh(result)
	}
}

// returnTo goes back to a place at an outer level of nesting.
func (m *Machine) returnTo(outer place, depth int) {
	m.goTo(outer.in, outer.r)
	m.fiber.at = outer
	m.fiber.nestings = m.fiber.nestings[:depth]
}

// nextBridge returns the first registers that are free.
func (m *Machine) nextBridge() *registers {
	at := &m.fiber.at
	switch {
	case at.in == nil:
		return m.fiber.bottom()
	case at.function != none || at.in == m.code: // a call is under way, and has its arguments in its window
		return at.r.above(at.in.Y + uint64(bytecode.FirstParam) + uint64(at.args.Len()))
	}
	return at.r.above(uint64(m.currentBody().FrameSize)) // it is paused, and any register of the frame may be in use
}

// execute runs until the bridge is back in control, or returns false when a transfer lands among its frames.
func (m *Machine) execute(depth int) (finished bool) {
	t := &m.fiber
	defer func() {
		if t.isTransferring && t.depth() == depth {
			_ = recover() // the value is the transfer's own
		}
	}()
	for m.runNatively(); ; {
		switch hasLeft := t.at.in.Op == bytecode.Stop || m.interpret(); {
		case m.horizon < addressOf(t.at.in) || m.meter.interrupted.Load():
			m.Spend(0)
			m.offerIfDue()
		case t.at.in.Op == bytecode.Stop:
			return true
		case hasLeft:
			m.executeLeft()
		}
		if m.seeking > 0 {
			m.runNatively()
		}
	}
}

// executeLeft executes the current instruction, which the inner loop or native code has left.
func (m *Machine) executeLeft() {
	if at := &m.fiber.at; at.in.Op == bytecode.Touch {
		m.touch(at.in)
		at.in = next(at.in)
	} else {
		m.executeSlowly(at.in)
	}
}

// A landing is the panic that unwinds Go's stack when an exception or a longjmp leaves library calls.
// It is no ending: whatever waits at the place where control lands recovers it.
type landing struct{}

// transfer abandons the calls above a frame, those in the library included, and goes on at an instruction.
func (m *Machine) transfer(to frame, in *instr) {
	t := &m.fiber
	m.popLocalsAbove(to.r)
	m.goTo(in, to.r)
	if to.depth < t.depth() {
		outer := &t.nestings[to.depth]
		t.at.freshBefore, t.at.asksResult = outer.freshBefore, outer.asksResult
	}
	t.nestings = t.nestings[:to.depth]
	t.at.function = none
	t.isTransferring = true
	panic(landing{})
}

// popLocalsOf ends the allocas of a frame, and of all deeper ones.
func (m *Machine) popLocalsOf(r *registers) {
	m.fiber.locals.PopFrames(m.fiber.frameNumber(r), m.currentSite())
}

// popLocalsAbove ends the allocas of the frames that are deeper than one.
func (m *Machine) popLocalsAbove(r *registers) { m.popLocalsOf(r.above(1)) }
