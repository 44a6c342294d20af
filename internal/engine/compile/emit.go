package compile

import (
	"math/big"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// checkSize refuses a function that has outgrown a limit.
func (c *codegen) checkSize() {
	const tooLarge = "%s is too large to compile: "
	switch {
	case c.emitted > maxEmitted:
		link.Refuse(tooLarge+"it needs over %d bytecode instructions", ir.Describe(c.function), maxEmitted)
	case c.graph.Registers() > maxRegisters:
		link.Refuse(tooLarge+"its values take over %d MiB", ir.Describe(c.function), 8*maxRegisters>>20)
	case c.credit < 0:
		link.Refuse(tooLarge+"the program has too many operations on very long vectors", ir.Describe(c.function))
	}
}

// here returns the current IR instruction, with the calls that it is inlined through.
func (c *codegen) here() bytecode.Source {
	return bytecode.Source{Instruction: c.current, Caller: c.graph.Scope}
}

func (c *codegen) emit(in instr) {
	c.emitted++
	c.credit--
	c.checkSize()
	c.emitUncounted(in)
}

func (c *codegen) emitUncounted(in instr) {
	c.block.Nodes = append(c.block.Nodes, flow.Node{Instr: in, Source: c.here()})
}

// reserve makes room in the current block for so many more instructions.
func (c *codegen) reserve(count int) { c.block.Nodes = slices.Grow(c.block.Nodes, count) }

// unsupported emits the instruction that ends the run with a refusal. It is exempt from the limits on size.
func (c *codegen) unsupported(refusal string) {
	c.emitUncounted(instr{Op: bytecode.Unsupported, X: uint64(len(c.output.Messages))})
	c.output.Messages = append(c.output.Messages, refusal)
}

func (c *codegen) newValue(words int) reg { return c.graph.NewGroup(flow.Value, words) }

// compute emits an instruction whose result is one new register.
func (c *codegen) compute(in instr) reg { return c.computeWords(1, in) }

// computeWords emits an instruction whose result is so many new registers.
func (c *codegen) computeWords(words int, in instr) reg {
	in.A = c.newValue(words)
	c.emit(in)
	return in.A
}

func (c *codegen) move(to, from reg, words int) {
	switch words {
	case 0:
	case 1:
		c.emit(instr{Op: bytecode.Move, A: to, B: from})
	default:
		c.emit(instr{Op: bytecode.Copy, A: to, B: from, Y: uint64(words)})
	}
}

func (c *codegen) copyOf(from reg, words int) reg {
	to := c.newValue(words)
	c.move(to, from, words)
	return to
}

func (c *codegen) fill(to reg, words int, value uint64) {
	switch words {
	case 0:
	case 1:
		c.emit(instr{Op: bytecode.Const, A: to, X: value})
	default:
		c.emit(instr{Op: bytecode.Fill, A: to, X: value, Y: uint64(words)})
	}
}

// value returns the registers that hold an operand.
func (c *codegen) value(value ir.Value) reg {
	if undefined, ok := value.(ir.Undefined); ok {
		return c.undefined(undefined)
	}
	if constant, ok := value.(ir.Constant); ok {
		c.noteDistancesIn(constant)
		if own, isPerThread := c.threadLocal(constant); isPerThread {
			return own
		}
		return c.taggedConstant(c.InRegisters(constant))
	}
	if held, ok := c.values[value]; ok {
		return held
	}
	// Its definition was refused, so this code is never reached.
	return c.zero(value.Type())
}

// constant returns new registers that hold some numbers.
func (c *codegen) constant(words ...uint64) reg { return c.taggedConstant(memory.Numbers(words...)) }

// taggedConstant returns new registers that hold some words. A run of equal numbers takes one instruction.
func (c *codegen) taggedConstant(words memory.Words) reg {
	first := c.graph.NewGroup(flow.Constant, words.Len())
	for start := 0; start < words.Len(); {
		word, end := words.At(start), start+1
		if word.Tags != 0 {
			c.emit(instr{Op: bytecode.Const, A: first + reg(start), X: word.Bits, Y: word.Tags})
		} else {
			for end < words.Len() && words.At(end) == word {
				end++
			}
			c.fill(first+reg(start), end-start, word.Bits)
		}
		start = end
	}
	return first
}

// zero returns the zero value of a type.
func (c *codegen) zero(t *ir.Type) reg { return c.constant(make([]uint64, c.Words(t))...) }

// number returns a small integer at any width.
func (c *codegen) number(bits int, value int64) reg {
	if bits <= 64 {
		return c.constant(uint64(value) & bytecode.Mask(bits))
	}
	return c.bigNumber(bits, big.NewInt(value))
}

// minSigned returns the most negative integer of a width, which has only its sign bit set.
func (c *codegen) minSigned(bits int) reg { return c.bigNumber(bits, powerOfTwo(bits-1)) }

// maxSigned returns the most positive integer of a width, which has all but its sign bit set.
func (c *codegen) maxSigned(bits int) reg {
	value := powerOfTwo(bits - 1)
	return c.bigNumber(bits, value.Sub(value, big.NewInt(1)))
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func (c *codegen) bigNumber(bits int, value *big.Int) reg {
	words := make([]uint64, arith.Words(bits))
	arith.FromBig(words, value, bits)
	return c.constant(words...)
}

// lowWord returns an index, a count or a size, of any integer type, as one unsigned word.
func (c *codegen) lowWord(value ir.Value) reg {
	return c.resize(c.value(value), c.Bits(value.Type()), 64)
}
