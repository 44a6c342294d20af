package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/bytecode"
)

var noParameters abi.Signature

// maxPromotedWords keeps an array that is only ever copied whole out of the registers.
const maxPromotedWords = 16

// frameRecordSize has room for a saved frame pointer and a return address. Both read as null, which ends a walk up the stack.
const frameRecordSize = 16

func (c *compiler) prologue(dominators *ir.Dominators) {
	t := c.function.ValueType()
	signature := c.SignatureOf(t.Result(), t.Params(), c.function.Attributes())
	signature.Variadic = t.IsVariadic()
	c.output.SignatureNumber, c.output.Signature = c.NumberSignature(signature)

	for i, param := range c.function.Params() {
		c.values[param] = c.graph.NewParam(signature.Params[i].Words())
		c.checkSize()
	}
	if c.hasLocals = signature.Variadic; signature.Variadic {
		c.varargs = c.graph.NewParam(bytecode.VariadicWords)
	}
	c.source = dominators.Order()[0].Instructions()[0]
	for i, param := range c.function.Params() {
		if shape := signature.Params[i]; shape.Class == abi.ByValue {
			c.values[param] = c.copyArgument(c.values[param], shape, i)
		} else {
			c.values[param] = c.unpack(c.values[param], param.Type())
		}
	}
	for _, block := range dominators.Order() {
		c.findAllocas(block)
		if c.frameBase == bytecode.Zero && slices.ContainsFunc(block.Instructions(), asksFrameAddress) {
			c.hasLocals, c.frameBase = true, c.compute(instr{Op: bytecode.Alloca, X: frameRecordSize, Y: frameRecordSize})
		}
	}
}

// copyArgument makes the callee's own copy of a byval parameter. The alloca's
// field K tells reports which parameter it is, counting from 1.
func (c *compiler) copyArgument(original reg, shape abi.Shape, index int) reg {
	c.hasLocals = true
	local := c.compute(instr{Op: bytecode.Alloca, K: uint16(index + 1), X: uint64(shape.Size), Y: uint64(shape.Align)})
	c.emit(instr{Op: bytecode.MemMove, B: local, C: original, D: c.constant(uint64(shape.Size))})
	return local
}

// findAllocas gives a register to each alloca whose address is never taken. One
// in a loop takes new stack at each round, so it stays in memory to show that.
func (c *compiler) findAllocas(block *ir.Block) {
	var promoted []*ir.Instruction
	for _, in := range block.Instructions() {
		switch {
		case in.Op() != ir.Alloca:
		case c.optimize && c.blocks[block].Depth == 0 && c.isPromotable(in):
			promoted = append(promoted, in)
		default:
			c.hasLocals = true
		}
	}
	if len(promoted) == 0 {
		return
	}
	firstValues := c.initialStores(block)
	for _, alloca := range promoted {
		value := firstValues[alloca]
		if param, ok := value.(*ir.Param); ok && len(param.Uses()) == 1 && c.isHeldAsPassed(param) {
			c.variables[alloca] = c.values[param]
			c.graph.MakeVariable(c.values[param], alloca)
			continue
		}
		c.variables[alloca] = c.newValue(c.Words(alloca.ElemType()))
		if c.graph.MakeVariable(c.variables[alloca], alloca); value == nil {
			c.graph.ZeroOnEntry(c.variables[alloca])
		}
	}
}

func (c *compiler) isHeldAsPassed(param *ir.Param) bool {
	return c.isPacked(param.Type()) && c.values[param] < bytecode.FirstParam+reg(c.output.Signature.Words())
}

// initialStores returns the values that the entry block puts in allocas before anything could see them unset.
func (c *compiler) initialStores(block *ir.Block) map[ir.Value]ir.Value {
	first := map[ir.Value]ir.Value{}
	if block != c.function.Blocks()[0] {
		return first
	}
	note := func(alloca, value ir.Value) {
		if _, seen := first[alloca]; !seen {
			first[alloca] = value
		}
	}
	for _, in := range block.Instructions() {
		switch {
		case in.Op() == ir.Store:
			note(in.Operand(1), in.Operand(0))
		case in.Op() == ir.Load:
			note(in.Operand(0), nil)
		case in.IsCall() && !isLifetimeMarker(in):
			return first
		}
	}
	return first
}

func (c *compiler) isPromotable(alloca *ir.Instruction) bool {
	t := alloca.ElemType()
	if size := c.Layout.SizeOf(t); !isSingle(alloca) || size == 0 || size > 8*maxPromotedWords || t.Kind() == ir.TargetKind || t.IsScalable() {
		return false
	}
	for _, use := range alloca.Uses() {
		switch user := use.User.(*ir.Instruction); {
		case user.Op() == ir.Load && c.isSameInRegisters(user.Type(), t):
		case user.Op() == ir.Store && use.Index == 1 && c.isSameInRegisters(user.Operand(0).Type(), t):
		case isLifetimeMarker(user), user.Op() == ir.BitCast && isOnlyMarked(user):
		default:
			return false
		}
	}
	return true
}

// isSameInRegisters reports whether one type can be read as the other with no conversion.
func (c *compiler) isSameInRegisters(a, b *ir.Type) bool {
	isScalar := func(t *ir.Type) bool {
		return t.Kind() == ir.IntKind || t.Kind() == ir.FloatKind || t.Kind() == ir.PointerKind
	}
	return a == b || isScalar(a) && isScalar(b) && c.Bits(a) == c.Bits(b)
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

// isOnlyMarked recognises the cast to i8* that typed pointers need for a lifetime marker.
func isOnlyMarked(cast *ir.Instruction) bool {
	for _, use := range cast.Uses() {
		if !isLifetimeMarker(use.User.(*ir.Instruction)) {
			return false
		}
	}
	return true
}
