package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// An alloca that is only loaded and stored whole is promoted: it lives in registers, a store is a move to them,
// and a load is a move from them. Unlike LLVM's mem2reg, this makes no phis, since registers can be set many times.

// maxPromotedWords keeps a large array that is only ever copied whole out of the registers.
const maxPromotedWords = 16

// A variable is a promoted alloca.
type variable struct {
	first       reg
	isParameter bool // it is kept in the registers of one
	// onlyStore is set if the variable has one store, whose value is forwarded to the loads that it dominates.
	onlyStore *ir.Instruction
	stored    reg  // that value
	isStored  bool // onlyStore has been translated, so stored is set
}

// isPromotable reports whether an alloca is small, and its address goes nowhere but to loads and stores of the whole.
// One in a loop takes new stack in each iteration, so it stays in memory, where the program can run out of stack.
func (c *codegen) isPromotable(alloca *ir.Instruction) bool {
	if !c.optimize || c.isInLoop(alloca.Block()) || !isSingle(alloca) {
		return false
	}
	t := alloca.ElemType()
	size := c.Layout.SizeOf(t)
	if size == 0 || size > 8*maxPromotedWords || t.Kind() == ir.TargetKind || t.IsScalable() {
		return false
	}
	for _, use := range alloca.Uses() {
		user := use.User.(*ir.Instruction)
		isAddress := use.Index == 1 // of a store, and not the value stored
		switch {
		case c.hasThreads() && user.Orderings() != nil: // the scheduler must see it, with and without optimisations
			return false
		case user.Op() == ir.Load && c.isSameInRegisters(user.Type(), t):
		case user.Op() == ir.Store && isAddress && c.isSameInRegisters(user.Operand(0).Type(), t):
		case isLifetimeMarker(user), user.Op() == ir.BitCast && isOnlyMarked(user):
		default:
			return false
		}
	}
	return true
}

// isSameInRegisters reports whether one type can be read as the other with no conversion.
func (c *codegen) isSameInRegisters(a, b *ir.Type) bool {
	return a == b || isNumberOrPointer(a) && isNumberOrPointer(b) && c.Bits(a) == c.Bits(b)
}

// isOnlyMarked recognises the cast to i8* that typed pointers need for a lifetime marker.
func isOnlyMarked(cast *ir.Instruction) bool {
	for _, use := range cast.Uses() {
		if !isLifetimeMarker(use.User.(*ir.Instruction)) {
			return false
		}
	}
	return true
}

// promote gives registers to an alloca. They start unwritten, like its memory, unless they are a parameter's.
func (c *codegen) promote(alloca *ir.Instruction) {
	t, stores := alloca.ElemType(), storesTo(alloca)
	promoted := &variable{onlyStore: c.storeToForward(stores)}
	param := c.parameterKeptIn(alloca, stores)
	if param != nil {
		promoted.first, promoted.isParameter = c.values[param], true
	} else {
		promoted.first = c.newValue(c.Words(t))
		c.unwrite(alloca, promoted.first)
	}
	neverChanges := param != nil && promoted.onlyStore != nil
	if !neverChanges {
		c.graph.MakeVariable(promoted.first)
	}
	hasRoomForPointer := t.Scalar().Kind() != ir.FloatKind && c.Layout.StoreSize(t) >= uint64(c.Target.PointerSize)
	if hasRoomForPointer {
		c.graph.MakeRoot(promoted.first, alloca, 0)
	}
	if c.inlining == nil {
		c.graph.PromotedBytes += c.Layout.SizeOf(t)
	}
	c.variables[alloca] = promoted
}

func storesTo(alloca *ir.Instruction) (stores []*ir.Instruction) {
	for _, use := range alloca.Uses() {
		if user := use.User.(*ir.Instruction); user.Op() == ir.Store {
			stores = append(stores, user)
		}
	}
	return stores
}

// storeToForward returns a variable's only store, if its loads should take the stored value directly, and else nil.
func (c *codegen) storeToForward(stores []*ir.Instruction) *ir.Instruction {
	if len(stores) != 1 || c.graph.ReturnsTwice {
		return nil
	}
	// The result of an instruction is better computed straight into the variable, with no register of its own.
	// In an inlined function it is forwarded all the same, since the variable is likely to be optimised away.
	if _, isComputed := stores[0].Operand(0).(*ir.Instruction); isComputed && c.inlining == nil {
		return nil
	}
	return stores[0]
}

// parameterKeptIn returns the parameter whose own registers can serve as a variable's, or nil. Its only use must be
// a store to the variable, in the entry block, before anything reads that. Front ends write this for every parameter:
//
//	%n.addr = alloca i32
//	store i32 %n, ptr %n.addr
func (c *codegen) parameterKeptIn(alloca *ir.Instruction, stores []*ir.Instruction) ir.Value {
	const maxDistance = 256 // keeps a long entry block from taking quadratic time
	if c.inlining != nil || !slices.ContainsFunc(stores, c.isOnlyUseOfParameter) {
		return nil
	}
	entry := c.function.Blocks()[0].Instructions()
	for _, in := range entry[:min(len(entry), maxDistance)] {
		if in.Op() == ir.Store && in.Operand(1) == alloca && c.isOnlyUseOfParameter(in) {
			return in.Operand(0)
		}
		// A call that names a promoted alloca is only a lifetime marker.
		if !in.IsCall() && slices.Contains(in.Operands(), ir.Value(alloca)) {
			break
		}
	}
	return nil
}

// isOnlyUseOfParameter reports whether a store is the one use of a parameter that lies where the caller put it.
// An unpacked vector and the copy of a byval argument do not.
func (c *codegen) isOnlyUseOfParameter(store *ir.Instruction) bool {
	param, ok := store.Operand(0).(*ir.Param)
	if !ok || len(param.Uses()) != 1 || !c.isPacked(param.Type()) {
		return false
	}
	endOfParams := bytecode.FirstParam + reg(c.output.Signature.Words())
	return c.values[param] < endOfParams
}

func (c *codegen) readVariable(v *variable, t *ir.Type) reg {
	if v.isStored && c.dominators.Dominates(v.onlyStore.Block(), c.current.Block()) {
		return v.stored
	}
	return c.copyOf(v.first, c.Words(t))
}

func (c *codegen) writeVariable(v *variable, value ir.Value) {
	v.stored = c.value(value)
	v.isStored = v.onlyStore != nil
	if v.stored == v.first { // a parameter that is kept in place
		return
	}
	c.move(v.first, v.stored, c.Words(value.Type()))
	if v.isStored {
		c.graph.AssignOnce(v.first, v.stored)
	}
}
