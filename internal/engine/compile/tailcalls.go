package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// tailConventions are the calling conventions under which a call marked tail is guaranteed to reuse the frame.
var tailConventions = []string{"tailcc", "swifttailcc", "ghccc", "cc 10", "cc 11"}

// isTailCall reports whether the rest of a block is a call that must reuse the frame, and its return.
// Where a tail call is only allowed, and not required, the caller keeps its frame, so that reports show it.
func (c *codegen) isTailCall(rest []*ir.Instruction) bool {
	const longest = 3 // the call, a bitcast and the ret
	in := rest[0]
	if in.Op() != ir.Call || !in.Has(ir.MustTail|ir.Tail) || len(rest) > longest {
		return false
	}
	isGuaranteed := in.Has(ir.MustTail) || slices.Contains(tailConventions, in.Convention())
	if !isGuaranteed || !ReturnsAtOnce(in) {
		return false
	}
	switch callee := withoutCasts(in.Callee()).(type) {
	case *ir.InlineAsm:
		return false
	case *ir.Function:
		if callee.IsDeclaration() && !c.HasLostBody(callee) {
			return false
		}
	}
	// The callee makes its copy of a byval argument, so the original must outlive the call.
	isByValue := func(param abi.Type) bool { return param.Class == abi.ByValue }
	return !slices.ContainsFunc(c.signatureAt(in).Params, isByValue)
}

// ReturnsAtOnce reports whether all that follows a call is to return its result.
// A bitcast that changes nothing, as between typed pointers, may come first.
func ReturnsAtOnce(call *ir.Instruction) bool {
	code := call.Block().Instructions()
	last := len(code) - 1
	ret, before := code[last], code[last-1]
	if ret.Op() != ir.Ret {
		return false
	}
	if before == call {
		return len(ret.Operands()) == 0 || ret.Operand(0) == call
	}
	castsResult := before.Op() == ir.BitCast && before.Operand(0) == call && before.Type() == call.Type()
	returnsCast := len(ret.Operands()) == 1 && ret.Operand(0) == before
	return castsResult && returnsCast && last >= 2 && code[last-2] == call
}

func (c *codegen) tailCall(in *ir.Instruction) {
	c.checkCall(in)
	args := c.argumentsOf(in)
	c.emitCall(instr{Op: bytecode.TailCall, E: c.value(in.Callee())}, c.signatureAt(in), args)
}
