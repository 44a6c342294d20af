package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// A summary is what is known of a function before it is translated. It serves every inlined copy.
type summary struct {
	function     *ir.Function
	dominators   *ir.Dominators
	loops        *cfg.Loops[*ir.Block]
	instructions int                // in reachable blocks
	returnsTwice bool               // it calls setjmp
	isCold       map[*ir.Block]bool // reached only by exceptions
	borrowed     []*ir.Param        // see loans.go
	sharing      *sharing           // see threads.go; nil until it is needed

	// The rest is set only for a function that can be inlined.
	size     int                          // roughly in instructions, with the calls that it inlines in turn
	callsOut bool                         // a call or a resume is left after inlining, so it may throw
	inlinees map[*ir.Instruction]*summary // the calls that it inlines in turn
}

// maxInlinedSize bounds a function that is inlined, and so how deep inlined calls nest.
const maxInlinedSize = 40

func (c *Compiler) summarize(function *ir.Function) *summary {
	if known := c.summaries[function]; known != nil {
		return known
	}
	s := &summary{function: function, dominators: function.Dominators(), isCold: map[*ir.Block]bool{}}
	s.borrowed = findBorrowed(function)
	s.loops = cfg.FindLoops(s.dominators, (*ir.Block).Predecessors)
	for _, block := range s.dominators.Order() {
		s.instructions += len(block.Instructions())
		for _, in := range block.Instructions() {
			if in.IsCall() && c.callsSetjmp(in) {
				s.returnsTwice = true
			}
			if in.Op() == ir.LandingPad {
				s.isCold[block] = true
			}
		}
		if s.isCold[s.dominators.Parent(block)] || s.joinsOnlyCold(block) {
			s.isCold[block] = true
		}
	}
	return s
}

// joinsOnlyCold reports whether a block has several predecessors, all known to be cold.
func (s *summary) joinsOnlyCold(block *ir.Block) bool {
	if len(s.isCold) == 0 {
		return false
	}
	predecessors := block.Predecessors()
	isHot := func(before *ir.Block) bool { return !s.isCold[before] }
	return len(predecessors) > 1 && !slices.ContainsFunc(predecessors, isHot)
}

func (s *summary) isInLoop(block *ir.Block) bool {
	return s.loops.Innermost(block) != nil
}

// chooseInlinee returns the summary of a call's callee if it is to be inlined there, and else nil.
func (c *Compiler) chooseInlinee(caller *summary, call *ir.Instruction) *summary {
	if !c.optimize || caller.returnsTwice || caller.isCold[call.Block()] || call.Op() == ir.CallBr {
		return nil
	}
	function, ok := call.Callee().(*ir.Function)
	if !ok || function.IsDeclaration() || c.HasLostBody(function) {
		return nil
	}
	if isOptNone(function) != isOptNone(caller.function) { // the two find their roots by different rules
		return nil
	}
	callee := c.inlinable(function)
	if callee == nil {
		return nil
	}
	if call.Op() == ir.Invoke && callee.callsOut { // the copy's calls would not unwind to the landing pad
		return nil
	}
	if !c.agreesWith(call, function) {
		return nil
	}
	return callee
}

// agreesWith reports whether a call has exactly the types of a function, and would be a direct call of its body.
func (c *Compiler) agreesWith(call *ir.Instruction, function *ir.Function) bool {
	if call.Type() != function.ValueType().Result() {
		return false
	}
	isDirect := false
	link.Try(func() { // a call that is refused is not inlined, and is refused again when it is translated
		signature := c.signatureAt(call)
		direct, _ := c.directCall(call, &signature)
		isDirect = direct.Op == bytecode.Call
	})
	sameType := func(arg ir.Value, param *ir.Param) bool { return arg.Type() == param.Type() }
	return isDirect && slices.EqualFunc(call.Args(), function.Params(), sameType)
}

// inlinable returns the summary of a function that is small and plain enough to inline, and else nil.
func (c *Compiler) inlinable(function *ir.Function) *summary {
	if known, seen := c.summaries[function]; seen {
		return known
	}
	c.summaries[function] = nil // until it is decided, so that a recursive call is not inlined
	size, ok := inlinedSize(function)
	if !ok {
		return nil
	}
	s := c.summarize(function)
	s.size = size
	s.inlinees = map[*ir.Instruction]*summary{}
	for _, block := range s.dominators.Order() {
		for _, in := range block.Instructions() {
			if in.IsCall() || in.Op() == ir.Resume {
				c.planCall(s, in)
			}
		}
	}
	// The machine follows a loan from frame to frame, so a borrower needs one.
	if s.size <= maxInlinedSize && !s.returnsTwice && len(s.borrowed) == 0 {
		c.summaries[function] = s
	}
	return c.summaries[function]
}

// planCall decides whether the copies of a function inline one of its calls in turn.
func (c *Compiler) planCall(s *summary, in *ir.Instruction) {
	if in.Op() == ir.Resume {
		s.callsOut = true
	} else if callee := c.chooseInlinee(s, in); callee != nil {
		s.inlinees[in] = callee
		s.size += callee.size
		s.callsOut = s.callsOut || callee.callsOut
	} else if !callsIntrinsic(in, "llvm.") { // an intrinsic never throws
		s.callsOut = true
	}
}

// inlinedSize estimates the code of a function, without its callees'. It returns false for
// one that is too large to inline, needs a frame of its own, or has other than one ret.
func inlinedSize(function *ir.Function) (size int, ok bool) {
	const maxInstructions = 8 * maxInlinedSize // with the free ones
	returns, instructions := 0, 0
	for number, block := range function.Blocks() {
		for _, in := range block.Instructions() {
			instructions++
			if instructions > maxInstructions || needsOwnFrame(in, number == 0) {
				return 0, false
			}
			if in.Op() == ir.Ret {
				returns++
			}
			if !isFree(in) {
				size++
			}
		}
	}
	return size, size <= maxInlinedSize && returns == 1
}

// frameIntrinsics has the prefixes of the intrinsics that work on their function's frame.
var frameIntrinsics = []string{
	"llvm.stack", "llvm.frameaddress", "llvm.va_start", "llvm.gcroot", "llvm.experimental.stackmap",
}

func needsOwnFrame(in *ir.Instruction, isInEntry bool) bool {
	switch in.Op() {
	case ir.Alloca:
		return !isInEntry || !isSingle(in)
	case ir.IndirectBr, ir.VAArg:
		return true
	case ir.Call:
		if callee, ok := in.Callee().(*ir.Function); ok && strings.HasPrefix(callee.Name(), "llvm.") {
			return slices.ContainsFunc(frameIntrinsics, func(name string) bool { return callsIntrinsic(in, name) })
		}
		return in.Has(ir.Tail|ir.MustTail) && ReturnsAtOnce(in)
	}
	return false
}

// isFree reports whether an instruction is likely to need no code.
func isFree(in *ir.Instruction) bool {
	isLocal := func(pointer ir.Value) bool {
		alloca, ok := pointer.(*ir.Instruction)
		return ok && alloca.Op() == ir.Alloca
	}
	switch in.Op() {
	case ir.Load:
		return isLocal(in.Operand(0))
	case ir.Store:
		return isLocal(in.Operand(1))
	case ir.Br:
		return len(in.Operands()) == 1
	case ir.Alloca, ir.Ret, ir.GetElementPtr, ir.BitCast, ir.ZExt:
		return true
	}
	return isLifetimeMarker(in) || callsIntrinsic(in, "llvm.dbg.")
}
