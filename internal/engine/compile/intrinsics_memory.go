package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// memoryIntrinsics work on memory, pointers and the frame.
func memoryIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"lifetime.start":  takes(anything).gives(nothing, lifetime(bytecode.EnterScope)),
		"lifetime.end":    takes(anything).gives(nothing, lifetime(bytecode.LeaveScope)),
		"stacksave":       takes().gives(pointer, saveStack),
		"stackrestore":    takes(pointer).gives(nothing, restoreStack),
		"frameaddress":    takes(integer).gives(pointer, frameAddress),
		"returnaddress":   takes(integer).gives(pointer, forward("llvm.returnaddress")),
		"memset.pattern":  takes(pointer, anything, integer).gives(nothing, fillWithPattern),
		"va_start":        takes(pointer).gives(nothing, startVariadic),
		"va_copy":         takes(pointer, pointer).gives(nothing, copyVariadic),
		"stackprotector":  takes(pointer, pointer).gives(nothing, storeFirstAt(1)),
		"gcwrite":         takes(pointer, pointer, pointer).gives(nothing, storeFirstAt(2)),
		"gcread":          takes(pointer, pointer).gives(pointer, readField),
		"gcroot":          takes(pointer).gives(nothing, declareRoot),
		"ptrmask":         takes(asResult, integers).gives(lanesOf("a pointer", ir.PointerKind), maskPointer),
		"eh.sjlj.setjmp":  takes(pointer).gives(integer, builtinSetjmp),
		"eh.sjlj.longjmp": takes(pointer).gives(nothing, forward("llvm.eh.sjlj.longjmp")),

		"load.relative":              takes(pointer, integer).gives(pointer, loadRelative),
		"type.checked.load":          takes(pointer, integer).gives(checkedPointer, passingCheck(loadFromTable)),
		"type.checked.load.relative": takes(pointer, integer).gives(checkedPointer, passingCheck(loadRelative)),
	}
	for _, suffix := range []string{"", ".inline", ".element.unordered.atomic"} {
		all["memcpy"+suffix] = takes(pointer, pointer, integer).gives(nothing, bulkOperation(bytecode.MemCopy))
		all["memmove"+suffix] = takes(pointer, pointer, integer).gives(nothing, bulkOperation(bytecode.MemMove))
		all["memset"+suffix] = takes(pointer, integer, integer).gives(nothing, bulkOperation(bytecode.MemSet))
	}
	return all
}

func bulkOperation(op bytecode.Op) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		args := call.Args()
		bulk := instr{Op: op, B: c.value(args[0]), C: c.lowWord(args[1]), D: c.lowWord(args[2])}
		c.emit(bulk)
		if op != bytecode.MemSet && c.mayBeShared(args[1]) {
			c.touchRange(race.Read, bulk.C, bulk.D)
		}
		if c.mayBeShared(args[0]) {
			c.touchRange(race.Write, bulk.B, bulk.D)
		}
		return bytecode.Zero
	}
}

func fillWithPattern(c *codegen, call *ir.Instruction) reg {
	args := call.Args()
	base, pattern := c.value(args[0]), c.value(args[1])
	t := args[1].Type()
	c.repeat(c.lowWord(args[2]), func(index reg) {
		c.store(c.compute(instr{Op: bytecode.AddScaled, B: base, C: index, X: c.Layout.SizeOf(t)}), pattern, t)
	})
	return bytecode.Zero
}

// frameAddress gives null for a caller's frame, as the LangRef allows.
func frameAddress(c *codegen, call *ir.Instruction) reg {
	level := c.lowWord(call.Args()[0])
	return c.choose(level, bytecode.Zero, c.frameBase, 1)
}

// lifetime marks the last argument: before LLVM 22 a size comes first.
func lifetime(op bytecode.Op) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		marked := call.Args()[len(call.Args())-1]
		if marked.Type().Kind() != ir.PointerKind {
			link.Refuse("a lifetime marker should end in a pointer, but its last argument is %v", marked.Type())
		}
		alloca, _ := baseOf(marked)
		if promoted := c.variables[alloca]; promoted != nil {
			if op == bytecode.EnterScope && !promoted.isParameter {
				c.unwrite(alloca, promoted.first)
			}
			return bytecode.Zero
		}
		marker := instr{Op: op, B: c.value(marked)}
		if !isOptNone(c.function) {
			marker.N = 1 // loads stay allowed outside the lifetime, since an optimiser may speculate one
		}
		c.emit(marker)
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
	to, from := c.value(call.Args()[0]), c.value(call.Args()[1])
	c.emit(instr{Op: bytecode.MemMove, B: to, C: from, D: c.constant(uint64(c.Target.VaListSize()))})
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

// tableEntry returns the address of an entry: the first argument is the table, and the second an offset in bytes.
func (c *codegen) tableEntry(call *ir.Instruction) reg {
	table, offset := c.value(call.Args()[0]), call.Args()[1]
	index := c.resizeSigned(c.value(offset), offset.Type().Bits(), 64)
	return c.resize(c.compute(instr{Op: bytecode.AddScaled, B: table, C: index, X: 1}), 64, c.Layout.PointerBits())
}

func loadFromTable(c *codegen, call *ir.Instruction) reg { return c.load(c.tableEntry(call), ir.Ptr) }

// loadRelative reads an entry that holds the 32-bit distance from the table to its target, as a relative vtable's do.
// The distance says nothing of the target's tag, so that is looked up from the address.
func loadRelative(c *codegen, call *ir.Instruction) reg {
	bits := c.Layout.PointerBits()
	distance := c.resizeSigned(c.load(c.tableEntry(call), ir.I32), 32, bits)
	return c.compute(instr{Op: bytecode.Retag, B: c.integer(arith.Add, bits, c.value(call.Args()[0]), distance)})
}

// passingCheck translates a type-checked load of a virtual function. The check of the vtable's type always passes.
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
	c.splitBlock() // as after any call that returns twice
	return result
}

// forward hands a call to a library function.
func forward(name string) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		return c.callLibrary(name, call.Type(), argumentTypes(call), c.argumentsOf(call)...)
	}
}
