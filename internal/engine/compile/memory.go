package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

func (c *compiler) alloca(in *ir.Instruction) reg {
	if _, promoted := c.variables[in]; promoted {
		return bytecode.Zero
	}
	if slot, isRoot := c.rootSlot(in); isRoot {
		return slot
	}
	alloca := c.allocaOfOne(in)
	if !isSingle(in) {
		alloca.Op, alloca.B = bytecode.AllocaArray, c.lowWord(in.Operand(0))
	} else if !c.isInLoop(in.Block()) && (c.inlining != nil || !c.hasSavedStack) {
		alloca.N = 1
	}
	return c.newLocal(alloca)
}

func (c *compiler) allocaOfOne(in *ir.Instruction) instr {
	t := in.ElemType()
	return instr{Op: bytecode.Alloca, X: c.Layout.SizeOf(t), Y: max(in.Align(), c.Layout.AlignOf(t), 1)}
}

func (c *compiler) newLocal(alloca instr) reg {
	local := c.compute(alloca)
	if c.inlining != nil {
		c.inlining.locals = append(c.inlining.locals, local)
	}
	return local
}

// isSingle reports whether an alloca is of one value.
func isSingle(alloca *ir.Instruction) bool {
	if len(alloca.Operands()) == 0 {
		return true
	}
	count, ok := alloca.Operand(0).(ir.ConstInt)
	return ok && count.Uint64() == 1
}

func (c *compiler) loadFrom(pointer ir.Value, t *ir.Type) reg {
	if variable, promoted := c.variables[pointer]; promoted {
		return c.readVariable(variable, t)
	}
	c.checkRootAccess(pointer, t, false)
	return c.load(c.value(pointer), t)
}

func (c *compiler) storeTo(pointer, value ir.Value) {
	t := value.Type()
	if variable, promoted := c.variables[pointer]; promoted {
		c.writeVariable(variable, value)
		return
	}
	c.checkRootAccess(pointer, t, true)
	switch value.(type) {
	case ir.Zero, ir.Undefined:
		if t.IsAggregate() {
			c.emit(instr{Op: bytecode.MemSet, B: c.value(pointer), D: c.constant(c.Layout.StoreSize(t))})
			return
		}
	}
	c.store(c.value(pointer), c.value(value), t)
}

// copiesInMemory translates a load and a store that assign one array or struct to
// another, which may be far too large for registers, and reports whether it did.
func (c *compiler) copiesInMemory(rest []*ir.Instruction) bool {
	const smallBytes = 1024
	load := rest[0]
	if load.Op() != ir.Load || !load.Type().IsAggregate() || len(load.Uses()) != 1 || c.Layout.StoreSize(load.Type()) <= smallBytes {
		return false
	}
	store := rest[1]
	if store.Op() != ir.Store || store.Operand(0) != load {
		return false
	}
	from, size := c.value(load.Operand(0)), c.constant(c.Layout.StoreSize(load.Type()))
	c.source = store
	c.emit(instr{Op: bytecode.MemMove, B: c.value(store.Operand(1)), C: from, D: size})
	return true
}

func (c *compiler) load(address reg, t *ir.Type) reg {
	size := c.Layout.StoreSize(t)
	if size == 0 {
		return bytecode.Zero
	}
	return c.fromMemoryForm(c.computeWords(c.packedWords(t), bytecode.Load(address, size)), t)
}

func (c *compiler) store(address, value reg, t *ir.Type) {
	if size := c.Layout.StoreSize(t); size > 0 && c.isStepped {
		c.emit(instr{Op: bytecode.StoreBytes, A: c.pack(value, t), B: address, X: size})
	} else if size > 0 {
		c.emit(bytecode.Store(address, c.pack(value, t), size))
	}
}

func (c *compiler) elementPointer(in *ir.Instruction) reg {
	c.refuseHiddenFileField(in)
	pointerBits := c.Bits(in.Type())
	offset, indices, strides := c.splitOffset(in)
	return c.lanewise(in.Type(), append(indices, in.Operand(0)), func(x []reg) reg {
		address := x[len(indices)]
		for i, index := range indices {
			wide := c.resizeSigned(x[i], c.Bits(index.Type()), 64)
			address = c.compute(instr{Op: bytecode.AddScaled, B: address, C: wide, X: strides[i]})
		}
		if offset != 0 || pointerBits < 64 && len(indices) > 0 {
			address = c.compute(instr{Op: bytecode.AddImm, B: address, X: offset, Y: bytecode.Mask(pointerBits)})
		}
		return c.withinIndex(in.Type(), x[len(indices)], address)
	})
}

// withinIndex takes from a changed pointer only the bits that the data layout lets an index change.
func (c *compiler) withinIndex(t *ir.Type, original, changed reg) reg {
	if bits := c.Layout.IndexBits(t); bits < c.Bits(t) {
		return c.compute(instr{Op: bytecode.Insert, B: original, C: changed, X: bytecode.Mask(bits)})
	}
	return changed
}

// splitOffset takes a getelementptr apart: it adds offset + indices[0]*strides[0] + ... to its pointer.
func (c *compiler) splitOffset(gep *ir.Instruction) (offset uint64, indices []ir.Value, strides []uint64) {
	t := ir.ArrayType(0, gep.ElemType()) // the first index counts whole elements
	for _, operand := range gep.Operands()[1:] {
		var index uint64
		switch number, isNumber := operand.(ir.ConstInt); {
		case t.Kind() == ir.StructKind: // the index is constant, but may be a splat
			index = c.Evaluate(operand.(ir.Constant))[0]
		case isNumber:
			index = uint64(number.Int64())
		default:
			indices = append(indices, operand)
			strides = append(strides, c.OffsetOfIndex(t, 1))
		}
		offset += c.OffsetOfIndex(t, index)
		t = t.Member(index)
	}
	return offset, indices, strides
}
