package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/ir"
)

// frameRecordSize has room for a saved frame pointer and a return address, which is what llvm.frameaddress points
// at. Both read as null, which ends a walk up the stack.
const frameRecordSize = 16

// prologue begins the function that is compiled. An inlined copy needs only setUpLocals.
func (c *codegen) prologue() {
	signature := c.signatureOf(c.function)
	c.output.SignatureNumber, c.output.Signature = c.NumberSignature(signature)

	c.current = c.output.First
	c.receiveParameters(signature)
	c.pushShadowEntry()
	c.setUpLocals(signature)
	if c.asksFrameAddress() {
		c.hasLocals = true
		c.frameBase = c.compute(instr{Op: bytecode.Alloca, X: frameRecordSize, Y: frameRecordSize})
	}
}

// receiveParameters gives the parameters their registers, which come before all others, and unpacks the vectors.
func (c *codegen) receiveParameters(signature abi.Signature) {
	for i, param := range c.function.Params() {
		c.values[param] = c.graph.NewParam(signature.Params[i].Words())
		c.checkSize()
	}
	if signature.Variadic { // the variable arguments are objects on the frame's stack
		c.hasLocals = true
		c.graph.OwnsLocals = true
		c.varargs = c.graph.NewParam(bytecode.VariadicWords)
	}
	for i, param := range c.function.Params() {
		if signature.Params[i].Class != abi.ByValue {
			c.values[param] = c.unpack(c.values[param], param.Type())
		}
	}
}

// setUpLocals copies the byval parameters, and promotes the allocas that it can. The parameters must have their values.
func (c *codegen) setUpLocals(signature abi.Signature) {
	c.current = firstInstruction(c.function)
	usesStack := false
	for i, param := range c.function.Params() {
		if passed := signature.Params[i]; passed.Class == abi.ByValue {
			c.values[param] = c.copyArgument(c.values[param], passed, i)
			usesStack = true
		}
	}
	for _, block := range c.dominators.Order() {
		for _, in := range block.Instructions() {
			if in.Op() != ir.Alloca {
				continue
			}
			if c.isPromotable(in) {
				c.promote(in)
			} else {
				usesStack = true
			}
		}
	}
	if usesStack && c.inlining == nil { // an inlined copy releases its own
		c.hasLocals = true
	}
}

// copyArgument makes the callee's own copy of a byval parameter.
func (c *codegen) copyArgument(original reg, param abi.Type, index int) reg {
	local := c.newLocal(instr{
		Op: bytecode.Alloca, X: uint64(param.Size), Y: uint64(param.Align),
		N: mayUseRegisters,
		K: uint16(index + 1), // which parameter it is, counting from 1
	})
	size := c.constant(uint64(param.Size))
	c.emit(instr{Op: bytecode.MemMove, B: local, C: original, D: size})
	c.touchRange(race.Read, original, size)
	return local
}

// inOrderOfScopes returns a block's instructions, with the allocas that begin a function in the order in which their
// scopes do. An optimiser lists those of an inlined callee first, and the stack would then seem to grow upwards.
func (c *codegen) inOrderOfScopes(block *ir.Block) []*ir.Instruction {
	code := block.Instructions()
	count := slices.IndexFunc(code, func(in *ir.Instruction) bool { return in.Op() != ir.Alloca || !isSingle(in) })
	if count < 2 || block != c.function.Blocks()[0] || c.isStepped || isOptNone(c.function) {
		return code
	}
	ranks := map[*ir.Instruction]int{} // 0 for an alloca that is always in scope
	for in := range c.function.Instructions() {
		if callsIntrinsic(in, "llvm.lifetime.start") && len(in.Args()) > 0 {
			if alloca, _ := baseOf(in.Args()[len(in.Args())-1]); ranks[alloca] == 0 {
				ranks[alloca] = len(ranks) + 1
			}
		}
	}
	code = slices.Clone(code)
	slices.SortStableFunc(code[:count], func(a, b *ir.Instruction) int { return ranks[a] - ranks[b] })
	return code
}

func isLifetimeMarker(in *ir.Instruction) bool { return callsIntrinsic(in, "llvm.lifetime.") }

func (c *codegen) asksFrameAddress() bool {
	asks := func(in *ir.Instruction) bool { return callsIntrinsic(in, "llvm.frameaddress") }
	return slices.ContainsFunc(c.dominators.Order(), func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Instructions(), asks)
	})
}

// callsIntrinsic reports whether an instruction calls a function whose name starts with a prefix.
func callsIntrinsic(in *ir.Instruction, prefix string) bool {
	if in.Op() != ir.Call {
		return false
	}
	callee, ok := in.Callee().(*ir.Function)
	return ok && strings.HasPrefix(callee.Name(), prefix)
}
