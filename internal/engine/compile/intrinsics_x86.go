package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// x86Intrinsics are those of the baseline processor that are not on vectors.
func x86Intrinsics() map[string]intrinsic {
	countCycles := takes().gives(exactly(ir.I64), func(c *codegen, _ *ir.Instruction) reg { return c.cycles() })
	all := map[string]intrinsic{
		"x86.rdtsc": countCycles, "readcyclecounter": countCycles, "readsteadycounter": countCycles,
		"x86.rdtscp": takes().gives(exactly(ir.StructType(false, ir.I64, ir.I32)), countCyclesOfProcessor),
		"x86.xgetbv": always(enabledRegisters),
	}
	for name, change := range bitChanges {
		all["x86.atomic."+name] = takes(pointer, integer).gives(integer, changeKnownBit(change))
		all["x86.atomic."+name+".rm"] = takes(pointer, integer).gives(exactly(ir.I8), changeAnyBit(change))
	}
	for name := range atomicIntegerOps {
		all["x86.atomic."+name+".cc"] = takes(pointer, integer, integer).gives(exactly(ir.I8), testUpdate(name))
	}
	return all
}

// enabledRegisters is what xgetbv gives: those of the x87 and of SSE.
const enabledRegisters = 0b11

func (c *codegen) cycles() reg { return c.callLibrary("llvm.readcyclecounter", ir.I64, nil) }

func countCyclesOfProcessor(c *codegen, call *ir.Instruction) reg {
	return c.structOf(call, c.cycles(), c.constant(0))
}

// A bitChange returns a word with the bit of a mask changed.
type bitChange func(c *codegen, bits int, word, mask reg) reg

var bitChanges = map[string]bitChange{
	"bts": func(c *codegen, bits int, word, mask reg) reg { return c.integer(arith.Or, bits, word, mask) },
	"btc": func(c *codegen, bits int, word, mask reg) reg { return c.integer(arith.Xor, bits, word, mask) },
	"btr": func(c *codegen, bits int, word, mask reg) reg {
		return c.integer(arith.And, bits, word, c.not(bits, mask))
	},
}

// changeBit changes one of a word in memory atomically, and returns the old word without its other bits.
func (c *codegen) changeBit(change bitChange, address reg, t *ir.Type, index reg) reg {
	bits := t.Bits()
	if bits != 16 && bits != 32 && bits != 64 {
		link.Refuse("x86 has no instruction for a bit of an %v", t)
	}
	mask := c.integer(arith.Shl, bits, c.constant(1), c.integer(arith.And, 8, index, c.constant(uint64(bits-1))))
	old := c.updateInMemory(address, t, func(old reg) reg { return change(c, bits, old, mask) })
	return c.integer(arith.And, bits, old, mask)
}

func changeKnownBit(change bitChange) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		return c.changeBit(change, c.value(call.Args()[0]), call.Type(), c.lowWord(call.Args()[1]))
	}
}

func changeAnyBit(change bitChange) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		index := call.Args()[1]
		return c.changeBitOfString(change, c.value(call.Args()[0]), index.Type(), c.value(index))
	}
}

// changeBitOfString takes a signed index that may lead to another word, and returns whether the bit was set.
func (c *codegen) changeBitOfString(change bitChange, start reg, t *ir.Type, index reg) reg {
	bits := t.Bits()
	firstOfWord := c.integer(arith.And, 64, c.resizeSigned(index, bits, 64), c.number(64, -int64(bits)))
	offset := c.integer(arith.AShr, 64, firstOfWord, c.constant(3))
	address := c.compute(instr{Op: bytecode.AddScaled, B: start, C: offset, X: 1})
	address = c.resize(address, 64, c.Layout.PointerBits())
	return c.compare(ir.IntNE, bits, c.changeBit(change, address, t, c.resize(index, bits, 8)), c.constant(0))
}

// conditions has those of x86's codes that LLVM uses here, each as a comparison of the new value with zero.
var conditions = map[int]ir.Predicate{4: ir.IntEQ, 5: ir.IntNE, 8: ir.IntSLT, 9: ir.IntSGE}

func testUpdate(operation string) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		const lastCode = 15
		code := immediate(call, 2, lastCode)
		predicate, isKnown := conditions[code]
		if !isKnown {
			link.Refuse("irrun does not have condition %d of %s", code, ir.Describe(call.Callee()))
		}
		var updated reg
		operand := call.Args()[1]
		c.updateInMemory(c.value(call.Args()[0]), operand.Type(), func(old reg) reg {
			updated = c.updatedValue(operation, operand.Type(), old, c.value(operand))
			return updated
		})
		return c.compare(predicate, operand.Type().Bits(), updated, c.zero(operand.Type()))
	}
}
