package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// extractValue takes a member out of the bytes of a struct or an array, in the cheapest way that its place allows.
func (c *codegen) extractValue(in *ir.Instruction) reg {
	aggregate, t := in.Operand(0), in.Type()
	if members := c.members[aggregate]; members != nil && len(in.Indices()) == 1 {
		return members[in.Indices()[0]]
	}
	from := c.value(aggregate)
	offset, size := c.OffsetOfPath(aggregate.Type(), in.Indices()), c.Layout.StoreSize(t)
	word, shift := from+reg(offset/8), offset%8*8
	switch {
	case size == 0:
		return bytecode.Zero
	case shift == 0 && size%8 == 0: // whole registers
		return c.fromMemoryForm(word, t)
	case shift+8*size <= 64 && (size < 4 || offset%4 == 0): // part of one register, and no misaligned pointer
		return c.fromMemoryForm(c.compute(bytecode.Extract(word, offset%8, size)), t)
	}
	member := c.newValue(c.packedWords(t))
	c.fill(member, c.packedWords(t), 0)
	c.emit(instr{Op: bytecode.Splice, A: member, B: from, D: uint32(size), Y: offset})
	return c.fromMemoryForm(member, t)
}

// fromMemoryForm turns the bytes of a value into its form in registers. It unpacks a vector, and clears the bits
// above a width that is not whole bytes, such as the top seven of an i1's byte.
func (c *codegen) fromMemoryForm(bytes reg, t *ir.Type) reg {
	if t.IsAggregate() || !c.isPacked(t) {
		return c.unpack(bytes, t)
	}
	return c.resize(bytes, int(8*c.Layout.StoreSize(t)), int(c.Layout.BitsOf(t)))
}

func (c *codegen) insertValue(in *ir.Instruction) reg {
	t := in.Operand(1).Type()
	member := c.pack(c.value(in.Operand(1)), t)
	result := c.copyOf(c.value(in.Operand(0)), c.Words(in.Type()))
	c.setMember(result, c.OffsetOfPath(in.Type(), in.Indices()), member, t)
	return result
}

func (c *codegen) setMember(aggregate reg, offset uint64, packed reg, t *ir.Type) {
	if size := c.Layout.StoreSize(t); offset%8 == 0 && size%8 == 0 {
		c.move(aggregate+reg(offset/8), packed, int(size/8))
	} else if size > 0 {
		c.emit(instr{Op: bytecode.Splice, A: aggregate, B: packed, D: uint32(size), X: offset})
	}
}

// structOf returns the result of an instruction that yields several values, such as a cmpxchg. It remembers the
// members, so that an extractvalue takes one directly. The code that builds the struct is then usually dead.
func (c *codegen) structOf(in *ir.Instruction, members ...reg) reg {
	t := in.Type()
	c.members[in] = members
	packed := make([]reg, len(members))
	for i, member := range members {
		packed[i] = c.pack(member, t.Member(uint64(i)))
	}
	result := c.newValue(c.Words(t))
	c.fill(result, c.Words(t), 0)
	for i, member := range packed {
		c.setMember(result, c.Layout.OffsetOf(t, uint64(i)), member, t.Member(uint64(i)))
	}
	return result
}
