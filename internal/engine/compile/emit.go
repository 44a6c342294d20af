package compile

import (
	"math/big"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

func (c *compiler) checkSize() {
	switch {
	case c.steps > maxSteps:
		link.Refuse("%s is too large to compile: it needs over %d bytecode instructions", ir.Describe(c.function), maxSteps)
	case c.graph.Registers() > maxRegisters:
		link.Refuse("%s is too large to compile: its values take over %d MiB", ir.Describe(c.function), 8*maxRegisters>>20)
	case c.credit < 0:
		link.Refuse("%s is too large to compile: the program has too many operations on very long vectors", ir.Describe(c.function))
	}
}

func (c *compiler) here() bytecode.Source {
	return bytecode.Source{Instruction: c.source, Caller: c.graph.Scope}
}

func (c *compiler) emit(in instr) {
	c.steps, c.credit = c.steps+1, c.credit-1
	c.checkSize()
	c.block.Steps = append(c.block.Steps, flow.Step{Instr: in, Source: c.here()})
}

func (c *compiler) unsupported(refusal link.Unsupported) {
	stop := instr{Op: bytecode.Unsupported, X: uint64(len(c.output.Messages))}
	c.block.Steps = append(c.block.Steps, flow.Step{Instr: stop, Source: c.here()})
	c.output.Messages = append(c.output.Messages, string(refusal))
}

func (c *compiler) newValue(words int) reg { return c.graph.NewGroup(flow.Value, words) }

// compute emits an instruction whose result is one new register.
func (c *compiler) compute(in instr) reg { return c.computeWords(1, in) }

func (c *compiler) computeWords(words int, in instr) reg {
	in.A = c.newValue(words)
	c.emit(in)
	return in.A
}

func (c *compiler) move(to, from reg, words int) {
	switch words {
	case 0:
	case 1:
		c.emit(instr{Op: bytecode.Move, A: to, B: from})
	default:
		c.emit(instr{Op: bytecode.Copy, A: to, B: from, Y: uint64(words)})
	}
}

func (c *compiler) copyOf(from reg, words int) reg {
	to := c.newValue(words)
	c.move(to, from, words)
	return to
}

func (c *compiler) fill(to reg, words int, value uint64) {
	switch words {
	case 0:
	case 1:
		c.emit(instr{Op: bytecode.Const, A: to, X: value})
	default:
		c.emit(instr{Op: bytecode.Fill, A: to, X: value, Y: uint64(words)})
	}
}

// value returns the registers that hold an operand.
func (c *compiler) value(value ir.Value) reg {
	if constant, ok := value.(ir.Constant); ok {
		return c.constant(c.Evaluate(constant)...)
	}
	if held, ok := c.values[value]; ok {
		return held
	}
	// Its definition was refused, so this code is never reached.
	return c.constant(make([]uint64, c.Words(value.Type()))...)
}

func (c *compiler) constant(words ...uint64) reg {
	first := c.graph.NewGroup(flow.Constant, len(words))
	for start, end := 0, 0; start < len(words); start = end {
		for end < len(words) && words[end] == words[start] {
			end++
		}
		c.fill(first+reg(start), end-start, words[start])
	}
	return first
}

// number returns a small integer at any width.
func (c *compiler) number(bits int, value int64) reg {
	if bits <= 64 {
		return c.constant(uint64(value) & bytecode.Mask(bits))
	}
	return c.bigNumber(bits, big.NewInt(value))
}

// signBit returns the most negative integer of a width, plus an offset.
func (c *compiler) signBit(bits int, offset int64) reg {
	value := new(big.Int).Lsh(big.NewInt(1), uint(bits-1))
	return c.bigNumber(bits, value.Add(value, big.NewInt(offset)))
}

func (c *compiler) bigNumber(bits int, value *big.Int) reg {
	words := make([]uint64, arith.Words(bits))
	arith.FromBig(words, value, bits)
	return c.constant(words...)
}

// lowWord returns an index, a count or a size, of any integer type, as one unsigned word.
func (c *compiler) lowWord(value ir.Value) reg {
	return c.resize(c.value(value), c.Bits(value.Type()), 64)
}
