package compile

import (
	"github.com/irrun/irrun/internal/engine/bounds"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// The checks for overruns inside an object. Package bounds says what to check.
//
// An array is checked after the access or the call. So one that leaves the whole object, or whose object is dead,
// is reported as that, and a check needs neither the address nor a copy of the library's logic.
// A container is checked before its member runs, which might damage it.

// trusted returns false for a function whose types need not be those of its source.
func (c *codegen) trusted() (bounds.Function, bool) {
	f := bounds.Function{IR: c.function, Layout: c.Layout, Dominators: c.dominators, Instructions: c.instructions}
	return f, isOptNone(c.function)
}

// checkFieldAccess emits what comes before a load or a store.
func (c *codegen) checkFieldAccess(access *ir.Instruction) {
	if f, ok := c.trusted(); ok {
		c.noteIteratorSet(f, access)
	}
}

// checkFieldArguments emits what comes before a call.
func (c *codegen) checkFieldArguments(call *ir.Instruction) {
	f, ok := c.trusted()
	if !ok {
		return
	}
	if use, ok := f.ContainerUse(call); ok {
		c.checkContainer(use)
	}
	if use, ok := f.IteratorUse(call); ok {
		c.checkIterator(use)
	}
	if position := f.StringPosition(call); position != nil {
		c.load(c.value(position), ir.I8)
	}
	c.noteIteratorSet(f, call)
}

// checkFieldsAfter emits what follows an instruction that has just been translated.
func (c *codegen) checkFieldsAfter(in *ir.Instruction) {
	f, ok := c.trusted()
	if !ok {
		return
	}
	c.checkSubscripts(f.Subscripts(in))
	if !in.IsCall() {
		return
	}
	if c.callsLibrary(in) {
		for _, use := range f.StringUses(in, c.Target.WideCharSize) {
			c.checkString(in, use)
		}
	}
	c.noteVectorChange(f, in)
}

// callsLibrary tells the library's functions from a program's own of the same names.
func (c *codegen) callsLibrary(call *ir.Instruction) bool {
	callee, isDirect := call.Callee().(*ir.Function)
	if !isDirect {
		return false
	}
	number, ok := c.NumberOf(callee)
	return ok && c.Symbols[number].Binding == link.FromLibrary
}

// requireInField is [codegen.require] for this check.
func (c *codegen) requireInField(
	value reg, first, last uint64, other reg, explain func(value, other memory.Word) ending.Fault,
) {
	c.require(value, first, last, other, bytecode.Requirement{Check: fault.ForFieldBounds, Explain: explain})
}

func (c *codegen) checkSubscripts(subscripts []bounds.Subscript) {
	for _, subscript := range subscripts {
		length := subscript.Type.Len()
		index := withoutExtension(subscript.Index, length)
		bits := c.Bits(index.Type())
		if bits > 64 || length > bytecode.Mask(bits)/2 {
			continue
		}
		last := length - 1
		if subscript.IsTrailing {
			last = bytecode.Mask(bits) / 2
		}
		isUnsigned := index != subscript.Index && subscript.Index.(*ir.Instruction).Op() == ir.ZExt
		root, rootOf := c.rootOf(subscript.Array)
		c.requireInField(c.value(index), 0, last, root, func(value, other memory.Word) ending.Fault {
			number := int64(value.Bits)
			if !isUnsigned {
				number = number << (64 - bits) >> (64 - bits)
			}
			return subscript.Explain(number, rootOf(other))
		})
	}
}

// withoutExtension returns the narrow integer that an index was made from, if it can be checked in its place.
// The access then still folds the extension into its address.
func withoutExtension(index ir.Value, length uint64) ir.Value {
	cast, ok := index.(*ir.Instruction)
	if !ok || cast.Op() != ir.SExt && cast.Op() != ir.ZExt {
		return index
	}
	if narrow := cast.Operand(0); narrow.Type().Bits() < 64 && length <= bytecode.Mask(narrow.Type().Bits())/2 {
		return narrow
	}
	return index
}

// rootOf returns the operand from which a failed check learns of an array's object, and the way to read it.
// A global is known already, and takes no register.
func (c *codegen) rootOf(array bounds.Array) (reg, func(memory.Word) memory.Pointer) {
	if constant, isConstant := array.Root.(ir.Constant); isConstant && c.threadLocalIn(constant) == nil {
		known := c.InRegisters(constant).At(0).Pointer()
		return bytecode.Zero, func(memory.Word) memory.Pointer { return known }
	}
	return c.value(array.Root), memory.Word.Pointer
}

// checkString measures the string that a call has just read or written, so that measuring it cannot fault.
func (c *codegen) checkString(call *ir.Instruction, use bounds.StringUse) {
	length := use.Type.Len()
	measure := func() {
		c.checkSubscripts(use.Rows)
		offset := c.resizeSigned(c.value(use.Offset), c.Bits(use.Offset.Type()), 64)
		// A pointer that starts outside the array has been moved on purpose, as by container_of.
		c.whenInRange(offset, 0, length-1, func() {
			reach := c.compute(instr{Op: bytecode.Add, B: offset, C: c.charactersUsed(use), Y: bytecode.Mask(64)})
			root, rootOf := c.rootOf(use.Array)
			hasRoom := length
			if use.IsRead {
				hasRoom++ // a struct may keep the NUL of a full array in its next field
			}
			c.requireInField(reach, 0, hasRoom, root, func(value, other memory.Word) ending.Fault {
				return use.Explain(value.Bits, rootOf(other))
			})
		})
	}
	// A first field is null if its struct is, and printf prints that as "(null)".
	measureUnlessNull := func() { c.whenInRange(c.value(use.Pointer), 1, bytecode.Mask(64), measure) }
	const greatestInt = 1<<31 - 1
	switch result := c.values[call]; use.Succeeds {
	case bounds.Always:
		measure()
	case bounds.IfNotNull:
		c.whenInRange(result, 1, bytecode.Mask(64), measure)
	case bounds.IfAtLeast:
		c.whenInRange(result, uint64(use.Least), greatestInt, measureUnlessNull)
	case bounds.IfHasRoom:
		c.whenInRange(result, 0, greatestInt, func() {
			c.whenInRange(c.lowWord(call.Args()[1]), 1, bytecode.Mask(64), measureUnlessNull)
		})
	}
}

// charactersUsed counts those that a call has used, with the NUL.
func (c *codegen) charactersUsed(use bounds.StringUse) reg {
	if use.Count != nil {
		return c.lowWord(use.Count)
	}
	function := "strlen"
	if use.IsWide {
		function = "wcslen"
	}
	length := c.callLibrary(function, ir.I64, []*ir.Type{ir.Ptr}, c.value(use.Pointer))
	return c.plus(length, 1)
}

func (c *codegen) plus(value reg, amount uint64) reg {
	return c.compute(instr{Op: bytecode.AddImm, B: value, X: amount, Y: bytecode.Mask(64)})
}

// whenInRange translates code that runs only if first <= value <= last.
func (c *codegen) whenInRange(value reg, first, last uint64, translate func()) {
	c.when(c.compute(instr{Op: bytecode.InRange, B: value, X: first, Y: last - first}), translate)
}
