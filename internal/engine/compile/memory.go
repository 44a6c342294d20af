package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/ir"
)

// mayUseRegisters, in an Alloca's field N, lets package flow split it into registers if its address does not escape.
const mayUseRegisters = 1

// alloca returns the address of new stack. A promoted alloca has none, and gets the zero register.
func (c *codegen) alloca(in *ir.Instruction) reg {
	if _, promoted := c.variables[in]; promoted {
		return bytecode.Zero
	}
	if slot, isRoot := c.rootSlot(in); isRoot {
		return slot
	}
	alloca := c.allocaOfOne(in)
	mayEndEarly := c.hasSavedStack && c.inlining == nil // at an llvm.stackrestore
	if !isSingle(in) {
		alloca.Op = bytecode.AllocaArray
		alloca.B = c.lowWord(in.Operand(0))
	} else if !c.isInLoop(in.Block()) && !mayEndEarly {
		alloca.N = mayUseRegisters
		if alloca.X <= flow.MaxSplitBytes {
			bytes := c.dataBytes(in.ElemType())
			alloca.D, alloca.E = reg(bytes), reg(bytes>>32)
		}
	}
	return c.newLocal(alloca)
}

// allocaOfOne returns the instruction that allocates one element of an alloca.
func (c *codegen) allocaOfOne(in *ir.Instruction) instr {
	t := in.ElemType()
	return instr{Op: bytecode.Alloca, X: c.Layout.SizeOf(t), Y: max(in.Align(), c.Layout.AlignOf(t), 1)}
}

// newLocal emits an alloca. An inlined function notes it, to release it when it returns.
func (c *codegen) newLocal(alloca instr) reg {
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

// checkAccess emits the checks of a load or a store that go beyond its object's bounds and life.
func (c *codegen) checkAccess(access *ir.Instruction) {
	checkFileAccess(access)
	c.checkFieldAccess(access)
	c.checkAccessPromises(access)
	c.checkAlignment(access)
}

func (c *codegen) loadFrom(pointer ir.Value, t *ir.Type) reg {
	if variable, promoted := c.variables[pointer]; promoted {
		return c.readVariable(variable, t)
	}
	c.checkRootAccess(pointer, t, false)
	return c.load(c.value(pointer), t)
}

func (c *codegen) storeTo(pointer, value ir.Value) {
	t := value.Type()
	if variable, promoted := c.variables[pointer]; promoted {
		c.writeVariable(variable, value)
		return
	}
	c.checkRootAccess(pointer, t, true)
	switch value.(type) {
	case ir.Zero, ir.Undefined:
		if t.IsAggregate() { // it may be far too large for registers
			c.emit(instr{Op: bytecode.MemSet, B: c.value(pointer), D: c.constant(c.Layout.StoreSize(t))})
			return
		}
	}
	c.store(c.value(pointer), c.value(value), t)
}

// isLargeCopy reports whether the rest of a block starts with a load and a store that assign
// one large array or struct to another. The value may be far too large for registers.
func (c *codegen) isLargeCopy(rest []*ir.Instruction) bool {
	const smallBytes = 1024
	load := rest[0]
	if load.Op() != ir.Load || !load.Type().IsAggregate() || len(load.Uses()) != 1 {
		return false
	}
	store := rest[1]
	return c.Layout.StoreSize(load.Type()) > smallBytes && store.Op() == ir.Store && store.Operand(0) == load
}

// copyInMemory translates such a load and store as one memmove.
func (c *codegen) copyInMemory(load, store *ir.Instruction) {
	from := c.value(load.Operand(0))
	size := c.constant(c.Layout.StoreSize(load.Type()))
	c.current = store
	to := c.value(store.Operand(1))
	c.emit(instr{Op: bytecode.MemMove, B: to, C: from, D: size})
	c.touchRange(race.Read, from, size)
	c.touchRange(race.Write, to, size)
}

func (c *codegen) load(address reg, t *ir.Type) reg {
	size := c.Layout.StoreSize(t)
	if size == 0 {
		return bytecode.Zero
	}
	return c.fromMemoryForm(c.computeWords(c.packedWords(t), accessOf(t, bytecode.Load(address, size))), t)
}

func (c *codegen) store(address, value reg, t *ir.Type) {
	size := c.Layout.StoreSize(t)
	if size == 0 {
		return
	}
	packed := c.pack(value, t)
	if c.isStepped { // watchpoints see only this kind of store
		c.emit(instr{Op: bytecode.StoreBytes, A: packed, B: address, X: size})
	} else {
		c.emit(accessOf(t, bytecode.Store(address, packed, size)))
	}
}

func accessOf(t *ir.Type, access instr) instr {
	if t.Scalar().Kind() == ir.PointerKind {
		access.K = bytecode.OfPointers
	}
	return access
}

func (c *codegen) elementPointer(in *ir.Instruction) reg {
	c.checkFileAddress(in)
	pointerBits := c.Bits(in.Type())
	offset, indices, strides := c.splitOffset(in)
	return c.lanewise(in.Type(), append(indices, in.Operand(0)), func(x []reg) reg {
		base := x[len(indices)]
		address := base
		for i, index := range indices {
			wide := c.resizeSigned(x[i], c.Bits(index.Type()), 64)
			address = c.compute(instr{Op: bytecode.AddScaled, B: address, C: wide, X: strides[i]})
		}
		needsMask := pointerBits < 64 && len(indices) > 0 // AddScaled does not mask its result
		if offset != 0 || needsMask {
			address = c.compute(instr{Op: bytecode.AddImm, B: address, X: offset, Y: bytecode.Mask(pointerBits)})
		}
		return c.withinIndex(in.Type(), base, address)
	})
}

// withinIndex returns a changed pointer with its bits above the data layout's index width as they originally were.
func (c *codegen) withinIndex(t *ir.Type, original, changed reg) reg {
	if bits := c.Layout.IndexBits(t); bits < c.Bits(t) {
		return c.compute(instr{Op: bytecode.Insert, B: original, C: changed, X: bytecode.Mask(bits)})
	}
	return changed
}

// splitOffset takes a getelementptr apart: it adds offset + indices[0]*strides[0] + ... to its pointer.
func (c *codegen) splitOffset(gep *ir.Instruction) (offset uint64, indices []ir.Value, strides []uint64) {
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
