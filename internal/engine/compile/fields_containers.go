package compile

import (
	"github.com/irrun/irrun/internal/engine/bounds"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// checkContainer requires that a container has the element which a member is about to use.
func (c *codegen) checkContainer(use bounds.ContainerUse) {
	switch use.Storage {
	case bounds.Fixed:
		c.checkFixedContainer(use)
	case bounds.ShortOrLong:
		c.checkShortOrLong(use)
	default:
		c.checkExtent(use, c.extentOf(use))
	}
}

// checkShortOrLong reads the size of a long string only if it is one, since a short one has characters there.
func (c *codegen) checkShortOrLong(use bounds.ContainerUse) {
	offset, longFlag, sizeShift := uint64(0), uint64(1), uint64(1)
	if c.Target.HasAlternateString() {
		offset, longFlag, sizeShift = 23, 0x80, 0
	}
	container := c.value(use.Container)
	head := c.load(c.plus(container, offset), ir.I8)
	flag := c.integer(arith.And, 8, head, c.constant(longFlag))
	c.whenInRange(flag, 0, 0, func() { c.checkExtent(use, c.shiftRight(false, 8, head, c.constant(sizeShift))) })
	c.whenInRange(flag, longFlag, longFlag, func() {
		c.checkExtent(use, c.load(c.plus(container, use.Offset), ir.I64))
	})
}

func (c *codegen) checkExtent(use bounds.ContainerUse, extent reg) {
	if use.Index == nil {
		c.requireInField(extent, 1, bytecode.Mask(64), bytecode.Zero, func(_, _ memory.Word) ending.Fault {
			return use.Explain(0, 0)
		})
		return
	}
	index, unit := c.value(use.Index), max(use.Stride, 1)
	offset := index
	if unit > 1 {
		offset = c.compute(instr{Op: bytecode.MulImm, B: index, X: unit, Y: bytecode.Mask(64)})
	}
	isOutside := ir.IntUGE
	if use.AllowsEnd {
		isOutside = ir.IntUGT
	}
	c.when(c.compare(isOutside, 64, offset, extent), func() {
		const never = 1<<64 - 1 // no container is that large, so the requirement fails
		c.requireInField(extent, never, never, index, func(extent, index memory.Word) ending.Fault {
			return use.Explain(index.Bits, extent.Bits/unit)
		})
	})
}

func (c *codegen) checkFixedContainer(use bounds.ContainerUse) {
	explain := func(index, _ memory.Word) ending.Fault { return use.Explain(index.Bits, use.Length) }
	index := bytecode.Zero
	if use.Index != nil {
		index = c.value(use.Index)
	}
	switch {
	case use.AllowsEnd:
		c.requireInField(index, 0, use.Length, bytecode.Zero, explain)
	case use.Length == 0:
		c.requireInField(bytecode.Zero, 1, 1, bytecode.Zero, explain)
	case use.Index != nil:
		c.requireInField(index, 0, use.Length-1, bytecode.Zero, explain)
	}
}

// extentOf reads the size of a container. It is in bytes if the use has a stride.
// If the use has no index, all that counts is whether it is 0.
func (c *codegen) extentOf(use bounds.ContainerUse) reg {
	container := c.value(use.Container)
	field := func(offset uint64, t *ir.Type) reg { return c.load(c.plus(container, offset), t) }
	minus := func(a, b reg) reg { return c.compute(instr{Op: bytecode.Sub, B: a, C: b, Y: bytecode.Mask(64)}) }
	distance := func(from, to uint64) reg { return minus(field(to, ir.I64), field(from, ir.I64)) }
	mulAdd := func(a, b, addend reg) reg {
		return c.compute(instr{Op: bytecode.MulAdd, B: a, C: b, D: addend, Y: bytecode.Mask(64)})
	}
	switch use.Storage {
	case bounds.Counted:
		return field(use.Offset, ir.I64)
	case bounds.Flagged:
		return field(use.Offset, ir.I8)
	case bounds.Circular:
		return minus(field(0, ir.I64), container)
	case bounds.Bits:
		const startWord, finishWord, finishBit = 0, 16, 24
		return mulAdd(distance(startWord, finishWord), c.constant(8), field(finishBit, ir.I32))
	case bounds.Deque:
		// An iterator has its element, the two ends of that element's chunk, and the chunk's slot in the map.
		const start, finish, first, last, slot = 16, 48, 8, 16, 24
		if use.Index == nil {
			return distance(start, finish)
		}
		chunks := c.shiftRight(false, 64, distance(start+slot, finish+slot), c.constant(3))
		withinChunks := minus(distance(finish+first, finish), distance(start+first, start))
		return mulAdd(chunks, distance(start+first, start+last), withinChunks)
	}
	return distance(0, 8)
}

// callOnPointers calls one of the library's functions for iterators.
func (c *codegen) callOnPointers(name string, result *ir.Type, args ...reg) reg {
	params := []*ir.Type{ir.Ptr, ir.Ptr, ir.I32}
	return c.callLibrary(name, result, params[:len(args)], args...)
}

func (c *codegen) checkIterator(use bounds.IteratorUse) {
	variable := c.value(use.Iterator)
	position := c.load(variable, ir.Ptr)
	ask := func(function string, args ...reg) {
		const valid = uint64(fault.ValidIterator)
		state := c.callOnPointers(function, ir.I32, args...)
		c.requireInField(state, valid, valid, position, func(state, position memory.Word) ending.Fault {
			mistake := use.Explain(fault.IteratorState(state.Bits))
			mistake.Subject = position.Pointer()
			return mistake
		})
	}
	if use.MayBeStale {
		ask("irrun::check_invalidation", variable, position)
	}
	if use.MayBeEnd && use.IsOfTree {
		ask("irrun::check_tree_end", position)
	} else if use.MayBeEnd {
		ask("irrun::check_vector_end", position)
	}
}

func (c *codegen) noteIteratorSet(f bounds.Function, in *ir.Instruction) {
	if variable := f.IteratorSetBy(in); variable != nil {
		c.callOnPointers("irrun::note_iterator_set", ir.Void, c.value(variable))
	}
}

// noteVectorChange tells the library what a call has done to the iterators of a vector.
func (c *codegen) noteVectorChange(f bounds.Function, call *ir.Instruction) {
	args := call.Args()
	if f.RevealsVector(call, c.isInLoop(call.Block())) {
		c.callOnPointers("irrun::note_vector", ir.Void, c.value(args[0]))
	}
	cause := f.Invalidation(call)
	if cause == fault.ValidIterator {
		return
	}
	vector := c.value(args[0])
	invalidateFrom := func(position reg) {
		c.callOnPointers("irrun::note_invalidation", ir.Void, vector, position, c.constant(uint64(cause)))
	}
	switch {
	case cause == fault.StaleByClear, cause == fault.StaleByPop:
		const finishField = 8
		invalidateFrom(c.load(c.plus(vector, finishField), ir.Ptr))
	case cause == fault.StaleByErase && len(args) == 3: // a range, which may be empty
		c.when(c.compare(ir.IntNE, 64, c.value(args[1]), c.value(args[2])), func() { invalidateFrom(c.values[call]) })
	default:
		invalidateFrom(c.values[call])
	}
}
