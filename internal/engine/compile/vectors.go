package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// lanewise translates a scalar operation, or repeats it for each lane. A scalar operand serves every lane.
func (c *codegen) lanewise(t *ir.Type, operands []ir.Value, scalar func(lanes []reg) reg) reg {
	whole := make([]reg, len(operands))
	for i, operand := range operands {
		whole[i] = c.value(operand)
	}
	if t.Kind() != ir.VectorKind {
		return scalar(whole)
	}
	lanes := make([]reg, len(operands))
	return c.buildVector(t, func(lane int) reg {
		for i, operand := range operands {
			lanes[i] = c.laneOf(whole[i], operand.Type(), lane)
		}
		return scalar(lanes)
	})
}

// buildVector returns a new vector whose lanes a function computes, in order. A scalar type counts as one lane.
func (c *codegen) buildVector(t *ir.Type, laneAt func(int) reg) reg {
	result := c.newValue(c.Words(t))
	for lane := range link.Lanes(t) {
		c.move(c.laneOf(result, t, lane), laneAt(lane), c.Words(t.Scalar()))
	}
	return result
}

// laneOf returns the first register of a lane. A scalar stands for all lanes.
func (c *codegen) laneOf(vector reg, t *ir.Type, lane int) reg {
	if t.Kind() != ir.VectorKind {
		return vector
	}
	return vector + reg(lane*c.Words(t.Elem()))
}

// laneInstr completes an instruction on a vector with the width and the number of its lanes.
func (c *codegen) laneInstr(in instr, t *ir.Type) instr {
	in.X, in.Y = uint64(c.Bits(t)), t.Len()
	return in
}

// isPacked reports whether a value lies in registers just as it does in memory.
func (c *codegen) isPacked(t *ir.Type) bool {
	return t.Kind() != ir.VectorKind || t.Len() == 1 || c.Bits(t)%64 == 0
}

// packedWords returns the number of registers that a value takes once it is packed.
func (c *codegen) packedWords(t *ir.Type) int {
	if c.isPacked(t) {
		return c.Words(t)
	}
	return arith.Words(c.Bits(t) * link.Lanes(t))
}

// pack returns a value as it lies in memory, which is also how it crosses a call.
func (c *codegen) pack(value reg, t *ir.Type) reg {
	if c.isPacked(t) {
		return value
	}
	return c.computeWords(c.packedWords(t), c.laneInstr(instr{Op: bytecode.Pack, B: value}, t))
}

func (c *codegen) unpack(packed reg, t *ir.Type) reg {
	if c.isPacked(t) {
		return packed
	}
	in := c.laneInstr(instr{Op: bytecode.Unpack, B: packed}, t)
	if 64%c.Bits(t) == 0 && t.Len() <= 64 {
		in.N = uint8(c.packedWords(t)) // the fast path: there are few lanes, and none straddles two words
	}
	return c.computeWords(c.Words(t), in)
}

func (c *codegen) bitCast(value reg, from, to *ir.Type) reg {
	if link.Lanes(from) == link.Lanes(to) && c.Words(from) == c.Words(to) {
		return value
	}
	return c.unpack(c.pack(value, from), to)
}

// knownLane returns the lane that an index selects, if that is known. An index out of range gives poison, so any
// lane will do for it.
func knownLane(index ir.Value, t *ir.Type) (int, bool) {
	constant, ok := index.(ir.ConstInt)
	return int(constant.Uint64() % t.Len()), ok || t.Len() == 1
}

func (c *codegen) extractElement(in *ir.Instruction) reg {
	t, vector := in.Operand(0).Type(), c.value(in.Operand(0))
	if lane, ok := knownLane(in.Operand(1), t); ok {
		return c.laneOf(vector, t, lane)
	}
	index := c.lowWord(in.Operand(1))
	return c.computeWords(c.Words(t.Elem()), c.laneInstr(instr{Op: bytecode.GetLane, B: vector, C: index}, t))
}

func (c *codegen) insertElement(in *ir.Instruction) reg {
	t, element := in.Type(), c.value(in.Operand(1))
	if t.Len() == 1 {
		return element
	}
	lane, known := knownLane(in.Operand(2), t)
	index, vector := c.lowWord(in.Operand(2)), c.value(in.Operand(0))
	result := c.copyOf(vector, c.Words(t))
	if known {
		c.move(c.laneOf(result, t, lane), element, c.Words(t.Elem()))
	} else {
		c.emit(c.laneInstr(instr{Op: bytecode.SetLane, A: result, B: element, C: index}, t))
	}
	return result
}

func (c *codegen) shuffle(in *ir.Instruction) reg {
	t := in.Operand(0).Type()
	sources := [2]reg{c.value(in.Operand(0)), c.value(in.Operand(1))}
	picks := c.Evaluate(in.Operand(2).(ir.Constant))
	return c.buildVector(in.Type(), func(lane int) reg {
		pick := picks[lane] // counts through the first source, and then the second
		return c.laneOf(sources[pick/t.Len()%2], t, int(pick%t.Len()))
	})
}
