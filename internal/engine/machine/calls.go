package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A callLayout is a signature, and how many words of the window a call with it needs.
type callLayout struct {
	*abi.Signature
	words int
}

func (m *Machine) learnSignatures() {
	for _, signature := range m.Program.Signatures()[len(m.signatures):] {
		words := max(signature.Words(), signature.Result.Words(), 1)
		m.signatures = append(m.signatures, callLayout{signature, words})
	}
}

// passArguments readies the arguments of the current call, and returns its signature. They lie in its window, which is
// where the callee's frame will start. The first few travel as operands of the call, and are put there now.
func (m *Machine) passArguments(in *instr) *abi.Signature {
	at := &m.fiber.at
	r, t := at.r, m.fiber.tagsOf(at.r)
	window, tags := r.above(in.Y), t.above(in.Y)
	window[2], tags[2] = r.at(in.B), t.at(in.B)
	window[3], tags[3] = r.at(in.C), t.at(in.C)
	window[4], tags[4] = r.at(in.D), t.at(in.D)
	if in.Op == bytecode.Call || in.Op == bytecode.CallLibrary {
		window[5], tags[5] = r.at(in.E), t.at(in.E)
	}
	layout := &m.signatures[in.K]
	at.args.Bits = window.span(bytecode.FirstParam, layout.words)
	at.args.Tags = tags.span(bytecode.FirstParam, layout.words)
	return layout.Signature
}

func (m *Machine) callLibrary(function int, signature *abi.Signature) {
	t := &m.fiber
	depth := t.depth()
	for len(t.calls) <= depth {
		t.calls = append(t.calls, guest.NewCall(m.Process))
	}
	var callee *guest.Function
	if function < len(m.library) {
		callee = m.library[function]
	} else {
		callee = m.findFunction(function)
	}
	t.at.function = function
	m.ForgetFresh() // of a call that has thrown
	t.calls[depth].Run(callee, signature, &t.at.args)
	m.ForgetFresh()
	t.at.function = none
	if callee.IsSteady {
		m.noteSteadyResult(callee, signature)
	}
	if m.opOf(t.at.in) != bytecode.TailCall {
		t.setResult(memory.Word{Bits: t.at.args.Bits[0], Tags: t.at.args.Tags[0]})
	}
}

// findFunction lists the library as far as a function, unless that is an external.
func (m *Machine) findFunction(number int) *guest.Function {
	for len(m.library) <= number && number < link.FirstExternal {
		m.library = append(m.library, m.Program.Library.Function(len(m.library)))
	}
	return m.Program.FunctionNumbered(number)
}

// callPointer makes a call whose callee, or whose agreement with it, is not known until now.
func (m *Machine) callPointer(target pointer, signature *abi.Signature) {
	if signature.Mismatch != "" {
		m.Process.Fault(fault.BadCall, guest.Null, "%s", signature.Mismatch)
	}
	number, ok := m.Memory.FunctionAt(target)
	if !ok {
		panic(ending.BadAccess{Violation: m.Memory.Explain(memory.Calling, target, 0)})
	}
	at := &m.fiber.at
	switch symbol := m.symbolAt(number); symbol.Binding {
	case link.Missing:
		panic(ending.Missing{Global: symbol.Global})
	case link.Defined:
		m.enter(m.load(number), signature)
	case link.Indirect: // the arguments stay in the window while a resolver runs
		m.callPointer(m.calleeOf(symbol.Global.(*ir.Alias)), signature)
	case link.FromLibrary:
		m.callLibrary(symbol.Function, signature)
		if m.opOf(at.in) == bytecode.TailCall {
			m.popLocalsOf(at.r)
			m.returnWords(at.args.First(signature.Result.Words()))
		} else {
			at.in = next(at.in)
		}
	}
}

// enter starts a function, whose arguments are in the current call's window.
func (m *Machine) enter(callee *entry, passed *abi.Signature) {
	t := &m.fiber
	call, taken := t.at.in, callee.body.Signature
	frame := t.at.r.above(call.Y)
	callOffset := uint32(addressOf(call) - addressOf(m.code))
	depth := t.nativeDepthOf(t.at.r) + callee.nativeBytes

	if taken != passed && call != m.code { // the library passes plain words, whatever the callee's types
		m.checkAgreement(callee.body, passed)
		m.watchForMissingResult(callee, passed)
	}
	m.watchCall(frame.address() + callee.frameBytes)

	isStackLow := frame.address()+callee.frameBytes > t.reuseLimit
	if m.opOf(call) == bytecode.TailCall || isStackLow && m.mayReuseFrame(passed) {
		frame, callOffset = t.at.r, t.at.r.callOffset()
		depth = t.nativeDepthOf(frame.below(m.callOf(frame).Y)) + callee.nativeBytes
		m.popLocalsOf(frame)
	}
	if !t.reach(frame.address() + callee.frameBytes) {
		m.overflow()
	}
	t.begin(frame, callOffset, depth)
	words := passed.Words()
	switch {
	case taken == passed:
		t.words(frame, bytecode.FirstParam, words).CopyFrom(t.at.args)
	case call == m.code && callee.takesWords && isOfWords(passed) && words == len(taken.Params):
		// The library calls back with words, as qsort does, and they are in place.
	default:
		m.adaptArguments(frame, callee.body, passed, m.borrow(t.at.args.First(words)))
	}
	m.goTo(callee.start, frame)
	if call.Op == guarded {
		m.guardParameters(callee)
	}
}

func isOfWords(signature *abi.Signature) bool {
	for i := range signature.Params {
		if signature.Params[i].Bits != 64 {
			return false
		}
	}
	return !signature.Variadic
}

func (m *Machine) overflow() {
	m.Process.Fault(fault.StackOverflow, guest.Null, "the stack has no room for another call")
}

// mayReuseFrame reports whether the current call is one that a code generator
// would turn into a jump. Such calls keep their frames, for reports to show,
// until the stack runs low.
func (m *Machine) mayReuseFrame(passed *abi.Signature) bool {
	if m.hasShadowEntry() {
		return false
	}
	call := m.Describe(Site(m.currentSite())).Instruction
	return call != nil && call.Op() == ir.Call && call.Has(ir.Tail) && compile.ReturnsAtOnce(call) &&
		!slices.ContainsFunc(passed.Params, func(typ abi.Type) bool { return typ.Class == abi.ByValue })
}

// returnWords leaves a result where the caller's window has the first argument.
func (m *Machine) returnWords(result memory.Words) {
	t := &m.fiber
	callee := t.at.r
	call := m.callOf(callee)
	caller := callee.below(call.Y)
	t.words(callee, bytecode.FirstParam, result.Len()).CopyFrom(result)
	first := t.word(callee, bytecode.FirstParam)
	first.Bits &= resultMask(call)
	t.setWord(caller, call.A, first)
	m.goTo(next(call), caller)
}

// resultMask has the bits of the first word of a call's result.
func resultMask(call *instr) uint64 { return ^uint64(0) >> call.N }

// ForgetFresh stops guarding the blocks that the last call of the library allocated. That call must have returned.
func (m *Machine) ForgetFresh() { m.Memory.Fresh = m.Memory.Fresh[:m.fiber.at.freshBefore] }
