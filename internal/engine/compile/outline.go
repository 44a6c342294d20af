package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// An outline is what is known of a function before it is translated. It serves every copy.
type outline struct {
	function     *ir.Function
	dominators   *ir.Dominators
	loops        *loopForest
	instructions int
	returnsTwice bool
	isCold       map[*ir.Block]bool // reached only by exceptions

	// The rest is set only for a function that can be inlined.
	size     int // roughly in instructions, with the calls that it inlines in turn
	callsOut bool
	inlinees map[*ir.Instruction]*outline
}

// maxInlinedSize bounds a function that is inlined, and so how deep inlined calls nest.
const maxInlinedSize = 40

func (c *Compiler) outlineOf(function *ir.Function) *outline {
	if known := c.outlines[function]; known != nil {
		return known
	}
	o := &outline{function: function, dominators: function.Dominators(), isCold: map[*ir.Block]bool{}}
	o.loops = findLoops(o.dominators)
	for _, block := range o.dominators.Order() {
		o.instructions += len(block.Instructions())
		for _, in := range block.Instructions() {
			o.returnsTwice = o.returnsTwice || in.IsCall() && c.callsSetjmp(in)
			if in.Op() == ir.LandingPad {
				o.isCold[block] = true
			}
		}
		if parent := o.dominators.Parent(block); o.isCold[parent] || len(block.Predecessors()) > 1 && o.followsOnlyCold(block) {
			o.isCold[block] = true
		}
	}
	return o
}

func (o *outline) followsOnlyCold(block *ir.Block) bool {
	return len(o.isCold) > 0 && !slices.ContainsFunc(block.Predecessors(), func(before *ir.Block) bool { return !o.isCold[before] })
}

func (o *outline) isInLoop(block *ir.Block) bool {
	return o.loops.isHeader[block] || o.loops.enclosing[block] != nil
}

// chooseInlinee returns the outline of a call's callee if it is to be inlined there, and else nil.
func (c *Compiler) chooseInlinee(caller *outline, call *ir.Instruction) *outline {
	if !c.optimize || caller.returnsTwice || caller.isCold[call.Block()] || call.Op() == ir.CallBr {
		return nil
	}
	function, ok := call.Callee().(*ir.Function)
	if !ok || function.IsDeclaration() || c.HasLostBody(function) || isUnoptimized(function) != isUnoptimized(caller.function) {
		return nil
	}
	callee := c.inlinable(function)
	if callee == nil || call.Op() == ir.Invoke && callee.callsOut || call.Type() != function.ValueType().Result() {
		return nil
	}
	isDirect := false
	link.Try(func() {
		signature := c.signatureAt(call)
		direct, _ := c.directCall(call, &signature)
		isDirect = direct.Op == bytecode.Call
	})
	sameType := func(arg ir.Value, param *ir.Param) bool { return arg.Type() == param.Type() }
	if !isDirect || !slices.EqualFunc(call.Args(), function.Params(), sameType) {
		return nil
	}
	return callee
}

// inlinable returns the outline of a function that is small and plain enough to inline, and else nil.
func (c *Compiler) inlinable(function *ir.Function) *outline {
	if known, seen := c.outlines[function]; seen {
		return known
	}
	c.outlines[function] = nil // until it is known, which ends recursion
	size, ok := plainSize(function)
	if !ok {
		return nil
	}
	o := c.outlineOf(function)
	o.size, o.inlinees = size, map[*ir.Instruction]*outline{}
	for _, block := range o.dominators.Order() {
		for _, in := range block.Instructions() {
			if in.IsCall() || in.Op() == ir.Resume {
				c.planCall(o, in)
			}
		}
	}
	if o.size <= maxInlinedSize && !o.returnsTwice {
		c.outlines[function] = o
	}
	return c.outlines[function]
}

func (c *Compiler) planCall(o *outline, in *ir.Instruction) {
	if in.Op() == ir.Resume {
		o.callsOut = true
	} else if callee := c.chooseInlinee(o, in); callee != nil {
		o.inlinees[in], o.size, o.callsOut = callee, o.size+callee.size, o.callsOut || callee.callsOut
	} else if !callsIntrinsic(in, "llvm.") { // an intrinsic never throws
		o.callsOut = true
	}
}

// plainSize estimates a function's own code. It returns false for one that is large, or that needs a frame of its own.
func plainSize(function *ir.Function) (size int, ok bool) {
	const maxWritten = 8 * maxInlinedSize
	returns, written := 0, 0
	for number, block := range function.Blocks() {
		for _, in := range block.Instructions() {
			if written++; written > maxWritten || needsOwnFrame(in, number == 0) {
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

// frameIntrinsics has the starts of the names of the intrinsics that work on their function's frame.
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
