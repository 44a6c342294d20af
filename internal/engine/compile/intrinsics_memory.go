package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

func memoryIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"lifetime.start":             {nothing, takes(anything), lifetime(bytecode.EnterScope)},
		"lifetime.end":               {nothing, takes(anything), lifetime(bytecode.LeaveScope)},
		"stacksave":                  {pointer, nil, saveStack},
		"stackrestore":               {nothing, takes(pointer), restoreStack},
		"frameaddress":               {pointer, takes(integer), frameAddress},
		"memset.pattern":             {nothing, takes(pointer, anything, integer), fillWithPattern},
		"va_start":                   {nothing, takes(pointer), startVariadic},
		"va_copy":                    {nothing, takes(pointer, pointer), copyVariadic},
		"load.relative":              {pointer, takes(pointer, integer), loadRelative},
		"type.checked.load":          {checkedPointer, takes(pointer, integer), passingCheck(loadFromTable)},
		"type.checked.load.relative": {checkedPointer, takes(pointer, integer), passingCheck(loadRelative)},
		"stackprotector":             {nothing, takes(pointer, pointer), storeFirstAt(1)},
		"gcwrite":                    {nothing, takes(pointer, pointer, pointer), storeFirstAt(2)},
		"gcread":                     {pointer, takes(pointer, pointer), readField},
		"gcroot":                     {nothing, takes(pointer), declareRoot},
		"ptrmask":                    {lanesOf("a pointer", ir.PointerKind), takes(asResult, integers), maskPointer},
		"eh.sjlj.setjmp":             {integer, takes(pointer), builtinSetjmp},
		"eh.sjlj.longjmp":            {nothing, takes(pointer), forward("llvm.eh.sjlj.longjmp")},
	}
	for _, suffix := range []string{"", ".inline", ".element.unordered.atomic"} {
		all["memcpy"+suffix] = intrinsic{nothing, takes(pointer, pointer, integer), blockOperation(bytecode.MemCopy)}
		all["memmove"+suffix] = intrinsic{nothing, takes(pointer, pointer, integer), blockOperation(bytecode.MemMove)}
		all["memset"+suffix] = intrinsic{nothing, takes(pointer, integer, integer), blockOperation(bytecode.MemSet)}
	}
	return all
}

func blockOperation(op bytecode.Op) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		args := call.Args()
		c.emit(instr{Op: op, B: c.value(args[0]), C: c.lowWord(args[1]), D: c.lowWord(args[2])})
		return bytecode.Zero
	}
}

func fillWithPattern(c *codegen, call *ir.Instruction) reg {
	args := call.Args()
	base, pattern, t := c.value(args[0]), c.value(args[1]), args[1].Type()
	c.repeat(c.lowWord(args[2]), func(index reg) {
		c.store(c.compute(instr{Op: bytecode.AddScaled, B: base, C: index, X: c.Layout.SizeOf(t)}), pattern, t)
	})
	return bytecode.Zero
}

// frameAddress gives null for a caller's frame, as the LangRef allows.
func frameAddress(c *codegen, call *ir.Instruction) reg {
	return c.choose(c.lowWord(call.Args()[0]), bytecode.Zero, c.frameBase, 1)
}

// lifetime marks the last argument: before LLVM 22 a size comes first.
func lifetime(op bytecode.Op) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		marked := call.Args()[len(call.Args())-1]
		if marked.Type().Kind() != ir.PointerKind {
			link.Refuse("a lifetime marker should end in a pointer, but its last argument is %v", marked.Type())
		}
		if in := (instr{Op: op, B: c.value(marked)}); in.B != bytecode.Zero { // else the alloca is promoted
			if !isOptNone(c.function) {
				in.N = 1
			}
			c.emit(in)
		}
		return bytecode.Zero
	}
}

func saveStack(c *codegen, _ *ir.Instruction) reg {
	c.hasSavedStack = true
	return c.compute(instr{Op: bytecode.StackSave})
}

func restoreStack(c *codegen, call *ir.Instruction) reg {
	c.emit(instr{Op: bytecode.StackRestore, B: c.value(call.Args()[0])})
	return bytecode.Zero
}

func startVariadic(c *codegen, call *ir.Instruction) reg {
	if !c.output.Signature.Variadic {
		link.Refuse("@llvm.va_start is called in %s, which is not variadic", ir.Describe(c.function))
	}
	c.emit(instr{Op: bytecode.VaStart, B: c.value(call.Args()[0]), C: c.varargs})
	return bytecode.Zero
}

func copyVariadic(c *codegen, call *ir.Instruction) reg {
	c.emit(instr{Op: bytecode.MemMove, B: c.value(call.Args()[0]), C: c.value(call.Args()[1]), D: c.constant(uint64(c.Target.VaListSize()))})
	return bytecode.Zero
}

// storeFirstAt stores the first argument where another points.
func storeFirstAt(index int) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		c.store(c.value(call.Args()[index]), c.value(call.Args()[0]), call.Args()[0].Type())
		return bytecode.Zero
	}
}

func readField(c *codegen, call *ir.Instruction) reg {
	return c.load(c.value(call.Args()[1]), call.Type())
}

// entryOf adds the second argument to the first.
func (c *codegen) entryOf(call *ir.Instruction) reg {
	table, offset := c.value(call.Args()[0]), call.Args()[1]
	return c.integer(arith.Add, 64, table, c.resizeSigned(c.value(offset), offset.Type().Bits(), 64))
}

func loadFromTable(c *codegen, call *ir.Instruction) reg { return c.load(c.entryOf(call), ir.Ptr) }

// loadRelative adds a 32-bit difference to the table's address. The difference has lost the tag of its target.
func loadRelative(c *codegen, call *ir.Instruction) reg {
	table := c.resize(c.value(call.Args()[0]), 64, 32)
	return c.compute(instr{Op: bytecode.Retag, B: c.integer(arith.Add, 32, table, c.load(c.entryOf(call), ir.I32))})
}

// passingCheck pairs a virtual function with the news that its table has the right type.
func passingCheck(load translation) translation {
	return func(c *codegen, call *ir.Instruction) reg { return c.structOf(call, load(c, call), c.constant(1)) }
}

func maskPointer(c *codegen, call *ir.Instruction) reg {
	maskBits := c.Bits(call.Args()[1].Type())
	return c.eachLane(call, 2, func(t *ir.Type, x []reg) reg {
		return c.withinIndex(t, x[0], c.integer(arith.And, c.Bits(t), x[0], c.resize(x[1], maskBits, c.Bits(t))))
	})
}

func builtinSetjmp(c *codegen, call *ir.Instruction) reg {
	result := forward("setjmp")(c, call)
	c.splitBlock()
	return result
}

// forward hands a call to a library function.
func forward(name string) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		types := make([]*ir.Type, len(call.Args()))
		for i, arg := range call.Args() {
			types[i] = arg.Type()
		}
		return c.callLibrary(name, call.Type(), types, c.argumentsOf(call)...)
	}
}
