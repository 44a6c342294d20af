package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

var noParameters abi.Signature

// frameRecordSize has room for a saved frame pointer and a return address. Both read as null, which ends a walk up the stack.
const frameRecordSize = 16

func (c *compiler) prologue() {
	t := c.function.ValueType()
	signature := c.SignatureOf(t.Result(), t.Params(), c.function.Attributes())
	signature.Variadic = t.IsVariadic()
	c.output.SignatureNumber, c.output.Signature = c.NumberSignature(signature)

	for i, param := range c.function.Params() {
		c.values[param] = c.graph.NewParam(signature.Params[i].Words())
		c.checkSize()
	}
	if c.hasLocals = signature.Variadic; signature.Variadic {
		c.graph.OwnsLocals = true
		c.varargs = c.graph.NewParam(bytecode.VariadicWords)
	}
	for i, param := range c.function.Params() {
		if signature.Params[i].Class != abi.ByValue {
			c.source = c.function.Blocks()[0].Instructions()[0]
			c.values[param] = c.unpack(c.values[param], param.Type())
		}
	}
	c.pushShadowEntry()
	c.beginBody(signature)
	for _, block := range c.dominators.Order() {
		if c.frameBase == bytecode.Zero && slices.ContainsFunc(block.Instructions(), asksFrameAddress) {
			c.hasLocals, c.frameBase = true, c.compute(instr{Op: bytecode.Alloca, X: frameRecordSize, Y: frameRecordSize})
		}
	}
}

// beginBody sets up what a function owns, once its parameters have their values.
func (c *compiler) beginBody(signature abi.Signature) {
	c.source = c.function.Blocks()[0].Instructions()[0]
	inMemory := false
	for i, param := range c.function.Params() {
		if shape := signature.Params[i]; shape.Class == abi.ByValue {
			c.values[param], inMemory = c.copyArgument(c.values[param], shape, i), true
		}
	}
	for _, block := range c.dominators.Order() {
		for _, in := range block.Instructions() {
			inMemory = in.Op() == ir.Alloca && !c.promote(in) || inMemory
		}
	}
	c.hasLocals = c.hasLocals || inMemory && c.inlining == nil
}

// copyArgument makes the callee's own copy of a byval parameter. The alloca's
// field K says which parameter it is, counting from 1.
func (c *compiler) copyArgument(original reg, shape abi.Shape, index int) reg {
	local := c.newLocal(instr{Op: bytecode.Alloca, N: 1, K: uint16(index + 1), X: uint64(shape.Size), Y: uint64(shape.Align)})
	c.emit(instr{Op: bytecode.MemMove, B: local, C: original, D: c.constant(uint64(shape.Size))})
	return local
}

func isLifetimeMarker(in *ir.Instruction) bool { return callsIntrinsic(in, "llvm.lifetime.") }

func asksFrameAddress(in *ir.Instruction) bool { return callsIntrinsic(in, "llvm.frameaddress") }

func callsIntrinsic(in *ir.Instruction, prefix string) bool {
	if in.Op() != ir.Call {
		return false
	}
	callee, ok := in.Callee().(*ir.Function)
	return ok && strings.HasPrefix(callee.Name(), prefix)
}
