package compile

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

func (c *codegen) terminator(in *ir.Instruction) {
	switch operands := in.Operands(); in.Op() {
	case ir.Ret:
		c.ret(operands)
	case ir.Br:
		if len(operands) == 1 {
			c.jump(operands[0].(*ir.Block))
		} else {
			c.branchOnValue(operands[0], c.edgeTo(operands[1]), c.edgeTo(operands[2]))
		}
	case ir.Switch:
		c.switchInstruction(in)
	case ir.IndirectBr:
		c.indirectBranch(in)
	case ir.Invoke:
		c.values[in] = c.call(in)
		c.checkFieldsAfter(in)
		normal := operands[len(operands)-2]
		c.block.Next = c.edgeTo(normal)
	case ir.CallBr:
		c.values[in] = c.call(in)
		fallThrough := in.Block().Successors()[0] // no idiom jumps
		c.block.Next = c.edgeTo(fallThrough)
	case ir.Resume:
		exception := c.resize(c.value(operands[0]), 64, c.Layout.PointerBits())
		c.callLibrary("_Unwind_Resume", ir.Void, []*ir.Type{ir.Ptr}, exception)
		c.emit(instr{Op: bytecode.Unreachable})
	case ir.Unreachable:
		c.emit(instr{Op: bytecode.Unreachable})
	default:
		refuseFunclets(in.Op())
	}
}

func refuseFunclets(op ir.Opcode) {
	const advice = "compile with --target=x86_64-linux-gnu"
	link.Refuse("%v is part of MSVC's exception handling, which is not supported; %s", op, advice)
}

// branch ends the current block with a jump on an i1.
func (c *codegen) branch(condition reg, then, otherwise *flow.Block) {
	c.branchOnRange(condition, 1, 1, then, otherwise)
}

// branchOnRange ends the current block with a jump on whether first <= value <= last.
func (c *codegen) branchOnRange(value reg, first, last uint64, then, otherwise *flow.Block) {
	c.emit(instr{Op: bytecode.JumpInRange, B: value, X: first, Y: last - first})
	c.block.Targets = []*flow.Block{then}
	c.block.Next = otherwise
}

func (c *codegen) ret(operands []ir.Value) {
	c.checkReturn(operands)
	if c.inlining != nil {
		c.leaveInlined(operands)
		return
	}
	result := instr{Op: bytecode.Return}
	if len(operands) > 0 {
		t := operands[0].Type()
		result.B = c.pack(c.result(operands[0]), t)
		if link.ExtensionOf(t, c.function.Attributes().Result) == abi.SignExtended {
			result.B = c.resizeSigned(result.B, t.Bits(), 64) // each caller keeps the bits that it expects
		}
		if words := c.packedWords(t); words > 1 {
			result.Op, result.Y = bytecode.ReturnWords, uint64(words)
			c.graph.UseWindow(words) // so that the frame is known to have room for it
		}
	}
	c.popShadowEntry()
	if c.mustEndLocals() {
		c.emit(instr{Op: bytecode.Leave})
	}
	c.emit(result)
}

// mustEndLocals reports whether a return has allocas to end.
func (c *codegen) mustEndLocals() bool {
	if c.isStepped { // a debugger may add allocas to any frame
		return !c.function.Attributes().Function.Has(LineAttribute)
	}
	return c.hasLocals
}

// landingPad yields the exception and its selector, as { ptr, i32 } or whatever type stands for that.
func (c *codegen) landingPad(in *ir.Instruction) reg {
	caught := c.computeWords(2, instr{Op: bytecode.Catch})
	t := in.Type()
	isPair := t.Kind() == ir.StructKind && t.Len() == 2
	if isPair && t.Member(0).Kind() == ir.PointerKind && t.Member(1).Kind() == ir.IntKind {
		exception, selector := caught, caught+1
		return c.structOf(in, exception, c.resize(selector, 32, t.Member(1).Bits()))
	}
	return c.zero(t)
}
