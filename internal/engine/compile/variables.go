package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// maxPromotedWords keeps an array that is only ever copied whole out of the registers.
const maxPromotedWords = 16

// A variable is an alloca that lives in registers.
type variable struct {
	first reg
	// A load that its only store is sure to precede takes the stored value itself.
	onlyStore *ir.Instruction
	stored    reg
	isStored  bool
}

// promote gives registers to an alloca whose address is never taken. One in a
// loop takes new stack at each round, so it stays in memory to show that.
func (c *compiler) promote(alloca *ir.Instruction) bool {
	if !c.optimize || c.isInLoop(alloca.Block()) || !c.isPromotable(alloca) {
		return false
	}
	t, stores := alloca.ElemType(), storesTo(alloca)
	promoted := &variable{}
	if len(stores) == 1 && !c.graph.ReturnsTwice {
		// The result of an instruction is better computed straight into the variable, unless that may well vanish.
		if _, isComputed := stores[0].Operand(0).(*ir.Instruction); !isComputed || c.inlining != nil {
			promoted.onlyStore = stores[0]
		}
	}
	param := c.parameterKeptIn(alloca)
	if promoted.first = c.values[param]; param == nil {
		promoted.first = c.newValue(c.Words(t))
		c.fill(promoted.first, c.Words(t), 0)
	}
	if param == nil || promoted.onlyStore == nil {
		c.graph.MakeVariable(promoted.first)
	}
	if t.Scalar().Kind() != ir.FloatKind && c.Layout.StoreSize(t) >= uint64(c.Target.PointerSize) {
		c.graph.MakeRoot(promoted.first, alloca, 0)
	}
	c.variables[alloca] = promoted
	return true
}

func storesTo(alloca *ir.Instruction) (stores []*ir.Instruction) {
	for _, use := range alloca.Uses() {
		if user := use.User.(*ir.Instruction); user.Op() == ir.Store {
			stores = append(stores, user)
		}
	}
	return stores
}

// parameterKeptIn returns the parameter whose own registers can be the variable: one
// whose only use is to be stored there, before anything could see the variable unset.
func (c *compiler) parameterKeptIn(alloca *ir.Instruction) ir.Value {
	const maxDistance = 256 // keeps a long entry block from taking quadratic time
	stores := storesTo(alloca)
	isOfParameter := func(store *ir.Instruction) bool {
		param, ok := store.Operand(0).(*ir.Param)
		return ok && len(param.Uses()) == 1 && c.isPacked(param.Type()) && c.values[param] < bytecode.FirstParam+reg(c.output.Signature.Words())
	}
	if c.inlining != nil || !slices.ContainsFunc(stores, isOfParameter) {
		return nil
	}
	entry := c.function.Blocks()[0].Instructions()
	for _, in := range entry[:min(len(entry), maxDistance)] {
		if in.Op() == ir.Store && in.Operand(1) == alloca && isOfParameter(in) {
			return in.Operand(0)
		}
		if !in.IsCall() && slices.Contains(in.Operands(), ir.Value(alloca)) {
			break
		}
	}
	return nil
}

func (c *compiler) readVariable(v *variable, t *ir.Type) reg {
	if v.isStored && c.dominators.Dominates(v.onlyStore.Block(), c.source.Block()) {
		return v.stored
	}
	return c.copyOf(v.first, c.Words(t))
}

func (c *compiler) writeVariable(v *variable, value ir.Value) {
	if v.stored, v.isStored = c.value(value), v.onlyStore != nil; v.stored != v.first {
		c.move(v.first, v.stored, c.Words(value.Type()))
		if v.isStored {
			c.graph.ShareRoot(v.first, v.stored)
		}
	}
}

func (c *compiler) isPromotable(alloca *ir.Instruction) bool {
	t := alloca.ElemType()
	if size := c.Layout.SizeOf(t); !isSingle(alloca) || size == 0 || size > 8*maxPromotedWords || t.Kind() == ir.TargetKind || t.IsScalable() {
		return false
	}
	for _, use := range alloca.Uses() {
		switch user := use.User.(*ir.Instruction); {
		case user.Op() == ir.Load && c.isSameInRegisters(user.Type(), t):
		case user.Op() == ir.Store && use.Index == 1 && c.isSameInRegisters(user.Operand(0).Type(), t):
		case isLifetimeMarker(user), user.Op() == ir.BitCast && isOnlyMarked(user):
		default:
			return false
		}
	}
	return true
}

// isSameInRegisters reports whether one type can be read as the other with no conversion.
func (c *compiler) isSameInRegisters(a, b *ir.Type) bool {
	isScalar := func(t *ir.Type) bool {
		return t.Kind() == ir.IntKind || t.Kind() == ir.FloatKind || t.Kind() == ir.PointerKind
	}
	return a == b || isScalar(a) && isScalar(b) && c.Bits(a) == c.Bits(b)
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
