package compile

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

func (c *compiler) terminator(in *ir.Instruction) {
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
		c.block.Next = c.edgeTo(operands[len(operands)-2])
	case ir.CallBr:
		c.values[in] = c.call(in)
		c.block.Next = c.edgeTo(in.Block().Successors()[0])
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
	link.Refuse("%v is part of MSVC's exception handling, which is not supported; compile with --target=x86_64-linux-gnu", op)
}

func (c *compiler) branch(condition reg, then, otherwise *flow.Block) {
	c.branchOn(instr{Op: bytecode.JumpInRange, B: condition, X: 1}, then, otherwise)
}

func (c *compiler) branchOn(test instr, then, otherwise *flow.Block) {
	c.emit(test)
	c.block.Targets, c.block.Next = []*flow.Block{then}, otherwise
}

func (c *compiler) ret(operands []ir.Value) {
	if c.inlining != nil {
		c.leaveInlined(operands)
		return
	}
	result := instr{Op: bytecode.Return}
	if len(operands) > 0 {
		t := operands[0].Type()
		result.B = c.pack(c.value(operands[0]), t)
		if link.ExtensionOf(t, c.function.Attributes().Result) == abi.SignExtended {
			result.B = c.resizeSigned(result.B, t.Bits(), 64) // each caller keeps the bits that it expects
		}
		if words := c.packedWords(t); words > 1 {
			result.Op, result.Y = bytecode.ReturnWords, uint64(words)
			c.graph.UseWindow(words) // so that the frame is known to have room for it
		}
	}
	c.popShadowEntry()
	if c.isStepped && !c.function.Attributes().Function.Has(LineAttribute) || !c.isStepped && c.hasLocals { // a debugger may add allocas to any frame
		c.emit(instr{Op: bytecode.Leave})
	}
	c.emit(result)
}

// landingPad yields the exception and its selector, as { ptr, i32 } or whatever type stands for that.
func (c *compiler) landingPad(in *ir.Instruction) reg {
	caught := c.computeWords(2, instr{Op: bytecode.Catch})
	t := in.Type()
	if t.Kind() == ir.StructKind && t.Len() == 2 && t.Member(0).Kind() == ir.PointerKind && t.Member(1).Kind() == ir.IntKind {
		return c.structOf(in, caught, c.resize(caught+1, 32, t.Member(1).Bits()))
	}
	return c.constant(make([]uint64, c.Words(t))...)
}

// A choice sends a run of consecutive values to one block.
type choice struct {
	first, last uint64
	target      *flow.Block
}

// edgesTo returns edgeTo with one edge for each target, however many cases lead there.
func (c *compiler) edgesTo() func(ir.Value) *flow.Block {
	edges := map[ir.Value]*flow.Block{}
	return func(target ir.Value) *flow.Block {
		if edges[target] == nil {
			edges[target] = c.edgeTo(target)
		}
		return edges[target]
	}
}

func (c *compiler) switchInstruction(in *ir.Instruction) {
	edgeTo, value, bits := c.edgesTo(), c.value(in.Operand(0)), in.Operand(0).Type().Bits()
	var choices []choice
	for pair := range slices.Chunk(in.Operands()[2:], 2) {
		if bits <= 64 {
			label := c.Evaluate(pair[0].(ir.Constant))[0]
			choices = append(choices, choice{label, label, edgeTo(pair[1])})
			continue
		}
		rest := c.newBlock()
		c.branch(c.compare(ir.IntEQ, bits, value, c.value(pair[0])), edgeTo(pair[1]), rest)
		c.enter(rest)
	}
	c.search(value, joinRuns(choices), edgeTo(in.Operand(1)))
}

func (c *compiler) indirectBranch(in *ir.Instruction) {
	edgeTo, address, stray := c.edgesTo(), c.value(in.Operand(0)), c.newBlock()
	var choices []choice
	for _, target := range in.Operands()[1:] {
		label := c.AddressOf(target.(*ir.Block))
		choices = append(choices, choice{label, label, edgeTo(target)})
	}
	c.search(address, joinRuns(choices), stray)
	c.enter(stray)
	c.emit(instr{Op: bytecode.BadJump, B: address})
}

func joinRuns(choices []choice) []choice {
	slices.SortFunc(choices, func(a, b choice) int { return cmp.Compare(a.first, b.first) })
	var runs []choice
	for _, each := range choices {
		if n := len(runs) - 1; n >= 0 && runs[n].target == each.target && each.first-runs[n].last <= 1 {
			runs[n].last = each.last
		} else {
			runs = append(runs, each)
		}
	}
	return runs
}

// search uses a jump table where the choices are dense, and halves them where they are not.
func (c *compiler) search(value reg, choices []choice, otherwise *flow.Block) {
	const entriesPerChoice, smallTable = 4, 128
	if len(choices) == 0 {
		c.block.Next = otherwise
		return
	}
	first, last := choices[0].first, choices[len(choices)-1].last
	switch {
	case len(choices) == 1:
		c.branchOn(instr{Op: bytecode.JumpInRange, B: value, X: first, Y: last - first}, choices[0].target, otherwise)
	case len(choices) > 2 && last-first < uint64(max(smallTable, entriesPerChoice*len(choices))):
		c.emit(instr{Op: bytecode.Table, B: value, X: first, Y: last - first + 1})
		c.block.Targets, c.block.Next = slices.Repeat([]*flow.Block{otherwise}, int(last-first+1)), otherwise
		c.steps += len(c.block.Targets)
		for _, each := range choices {
			for entry := each.first - first; entry <= each.last-first; entry++ {
				c.block.Targets[entry] = each.target
			}
		}
	case len(choices) <= 3:
		rest := c.newBlock()
		c.search(value, choices[:1], rest)
		c.enter(rest)
		c.search(value, choices[1:], otherwise)
	default:
		half, low, high := len(choices)/2, c.newBlock(), c.newBlock()
		c.branchOn(instr{Op: bytecode.JumpInRange, B: value, Y: choices[half].first - 1}, low, high)
		c.enter(low)
		c.search(value, choices[:half], otherwise)
		c.enter(high)
		c.search(value, choices[half:], otherwise)
	}
}
