package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// Missing ends a run that reaches a function or variable that nothing defines.
type Missing struct{ Global ir.Global }

// A callShape is a signature, and how many words of the window a call with it needs.
type callShape struct {
	*abi.Signature
	words int
}

func (m *Machine) learnSignatures() {
	for _, signature := range m.Program.Signatures()[len(m.signatures):] {
		m.signatures = append(m.signatures, callShape{signature, max(signature.Words(), signature.Result.Words(), 1)})
	}
}

// passArguments completes the window of the current call, and returns it from the first argument on.
func (m *Machine) passArguments() (*abi.Signature, []uint64) {
	in, r := m.in, m.r
	window := r.above(in.Y)
	window[2], window[3], window[4] = r[in.B], r[in.C], r[in.D]
	if in.Op == bytecode.Call || in.Op == bytecode.CallLibrary {
		window[5] = r[in.E]
	}
	shape := &m.signatures[in.K]
	return shape.Signature, window.span(bytecode.FirstParam, shape.words)
}

func (m *Machine) callLibrary(function int, signature *abi.Signature, args []uint64) {
	depth := len(m.nestings)
	for len(m.calls) <= depth {
		m.calls = append(m.calls, guest.NewCall(m.Process))
	}
	var callee *guest.Function
	if function < len(m.library) {
		callee = m.library[function]
	} else {
		callee = m.findFunction(function)
	}
	m.function, m.args, m.Fresh = function, args, m.Fresh[:m.fresh]
	m.calls[depth].Run(callee, signature, args)
	m.function = none
	if m.in.Op != bytecode.TailCall {
		m.r[m.in.A] = args[0]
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
func (m *Machine) callPointer(target pointer, signature *abi.Signature, args []uint64) {
	if signature.Mismatch != "" {
		m.Process.Fault(fault.BadCall, 0, "%s", signature.Mismatch)
	}
	number, ok := m.FunctionAt(target)
	if !ok {
		panic(m.Explain(memory.Calling, target, 0))
	}
	switch symbol := m.symbolAt(number); symbol.Binding {
	case link.Missing:
		panic(Missing{symbol.Global})
	case link.Defined:
		m.enter(m.load(number), signature)
	case link.Indirect:
		m.args = args // they stay in the window while a resolver runs
		m.callPointer(m.calleeOf(symbol.Global.(*ir.Alias)), signature, args)
	case link.FromLibrary:
		if m.callLibrary(symbol.Function, signature, args); m.in.Op == bytecode.TailCall {
			m.PopFrames(m.frameNumber(m.r), uint32(m.indexOf(m.in)))
			m.returnWords(args[:signature.Result.Words()])
		} else {
			m.in = next(m.in)
		}
	}
}

// enter starts a function, whose arguments are in the current call's window.
func (m *Machine) enter(callee *entry, passed *abi.Signature) {
	window, taken := m.r.above(m.in.Y), callee.body.Signature
	args := window.span(bytecode.FirstParam, passed.Words())
	frame, back := window, uint64(addressOf(m.in)-addressOf(m.code))
	if m.in.Op == bytecode.TailCall || window.address()+callee.frameBytes > m.fastLimit && m.mayReuseFrame(passed) {
		frame, back = m.r, uint64(uint32(m.r[bytecode.Link]))
		m.PopFrames(m.frameNumber(frame), uint32(m.indexOf(m.in)))
	}
	if frame.address()+callee.frameBytes > m.stackLimit {
		m.overflow()
	}
	switch {
	case taken == passed:
		copy(frame.span(bytecode.FirstParam, len(args)), args)
	case m.in == m.code && callee.takesWords && isOfWords(passed) && len(args) == len(taken.Params): // as qsort's callback does
	default:
		m.adaptArguments(frame, callee.body, passed, m.borrow(args))
	}
	frame[bytecode.Zero], frame[bytecode.Link] = 0, back
	m.goTo(callee.start, frame)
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
	m.Process.Fault(fault.StackOverflow, 0, "the stack has no room for another call")
}

// mayReuseFrame reports whether the current call is one that a code generator
// would turn into a jump. Such calls keep their frames, for reports to show,
// until the stack runs low.
func (m *Machine) mayReuseFrame(passed *abi.Signature) bool {
	if m.hasShadowEntry() {
		return false
	}
	call := m.Describe(Site(m.indexOf(m.in))).Instruction
	return call != nil && call.Op() == ir.Call && call.Has(ir.Tail) && compile.ReturnsAtOnce(call) &&
		!slices.ContainsFunc(passed.Params, func(shape abi.Shape) bool { return shape.Class == abi.ByValue })
}

// adaptArguments serves a call whose types differ from the callee's, as far as a real calling convention would.
func (m *Machine) adaptArguments(frame *registers, callee *bytecode.Function, passed *abi.Signature, args []uint64) {
	params := frame.span(bytecode.FirstParam, callee.Signature.Words())
	clear(params)
	rest := args
	for i, want := range callee.Signature.Params {
		if i < len(passed.Params) {
			got := passed.Params[i]
			if !isPassedAlike(want, got) && m.in != m.code {
				m.Process.Fault(fault.BadCall, 0, "argument %d of %s should be %v, but the call passes %v", i+1, ir.Describe(callee.IR), want, got)
			}
			if copy(params[:want.Words()], rest[:got.Words()]) > 0 {
				params[0] = got.Extend(params[0])
				params[min(want.Words(), got.Words())-1] &= lastWordMask(want, got)
			}
			rest = rest[got.Words():]
		} else if i < callee.NeededParams && m.in != m.code {
			m.Process.Fault(fault.BadCall, 0, "%s takes %d arguments, but the call passes %d", ir.Describe(callee.IR), len(callee.Signature.Params), len(passed.Params))
		}
		params = params[want.Words():]
	}
	if callee.Signature.Variadic {
		hidden := frame.span(bytecode.FirstParam+bytecode.Reg(callee.Signature.Words()), bytecode.VariadicWords)
		m.passVariadic(hidden, frame, passed.Params, args, len(callee.Signature.Params))
	}
}

func isPassedAlike(want, got abi.Shape) bool {
	isWord := func(s abi.Shape) bool { return s.IsWhole() || s.Class == abi.ByValue }
	if isWord(want) && isWord(got) {
		return true
	}
	return (want.Class == abi.Float) == (got.Class == abi.Float) && want.Format == got.Format && want.Words() == got.Words()
}

// lastWordMask keeps an integer within its width when it is filled from something wider, or sign-extended.
func lastWordMask(want, got abi.Shape) uint64 {
	if !want.IsWhole() || got.Words() < want.Words() {
		return ^uint64(0)
	}
	return ^uint64(0) >> (-want.Bits & 63)
}

// returnWords leaves a result where the caller's window has the first argument.
func (m *Machine) returnWords(result []uint64) {
	site := advance(m.code, int(uint32(m.r[bytecode.Link])))
	caller := m.r.below(site.Y)
	copy(m.r.span(bytecode.FirstParam, len(result)), result)
	caller[site.A] = m.r[bytecode.FirstParam] & (^uint64(0) >> site.N)
	m.goTo(next(site), caller)
}
