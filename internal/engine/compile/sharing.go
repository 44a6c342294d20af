package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// This file finds the accesses that the search for races leaves out.

// mayBeShared is false of a pointer into a constant, or into a local whose address goes nowhere.
func (c *codegen) mayBeShared(pointer ir.Value) bool {
	if !c.hasThreads() {
		return false
	}
	switch root := rootOfAddress(pointer).(type) {
	case *ir.Variable:
		return !root.IsReadOnly()
	case *ir.Instruction:
		if root.Op() != ir.Alloca {
			return true
		}
		known := c.sharingOf().isPrivate
		if _, isKnown := known[root]; !isKnown {
			known[root] = isOnlyAccessed(root, 0)
		}
		return !known[root] && c.variables[root] == nil
	}
	return true
}

// rootOfAddress looks through the arithmetic and the casts that lead to a pointer.
func rootOfAddress(pointer ir.Value) ir.Value {
	const maxDistance = 64 // dead code may have a cycle
	for range maxDistance {
		switch step := pointer.(type) {
		case *ir.Instruction:
			if step.Op() != ir.GetElementPtr && step.Op() != ir.BitCast {
				return pointer
			}
			pointer = step.Operand(0)
		case *ir.Composite:
			if step.Op() != ir.GetElementPtr && step.Op() != ir.BitCast {
				return pointer
			}
			pointer = step.Operands()[0]
		default:
			return pointer
		}
	}
	return pointer
}

func isOnlyAccessed(address *ir.Instruction, depth int) bool {
	const maxDepth = 8
	return depth < maxDepth && !slices.ContainsFunc(address.Uses(), func(use ir.Use) bool {
		switch user := use.User.(*ir.Instruction); user.Op() {
		case ir.Load:
			return false
		case ir.Store:
			return use.Index == 0
		case ir.GetElementPtr, ir.BitCast:
			return !isOnlyAccessed(user, depth+1)
		default:
			return !isLifetimeMarker(user) && !callsIntrinsic(user, "llvm.mem")
		}
	})
}

// mayBeSpeculated reports whether an optimiser may have moved a load above the test that guarded it. LLVM lets such a
// load race, as long as its result is not used. One that was moved loses its line, and any promise of a defined result.
func mayBeSpeculated(load *ir.Instruction) bool {
	if isOptNone(load.Block().Function()) || load.Has(ir.Volatile) || hasOwnLine(load) {
		return false
	}
	return isAlwaysReadable(load.Block().Function(), rootOfAddress(load.Operand(0))) && !isSurelyUsed(load, 0)
}

func hasOwnLine(in *ir.Instruction) bool {
	locations := debuginfo.Locations(in)
	return len(locations) > 0 && locations[0].Line > 0
}

// sourceFunctionOf returns the symbol of the function that an instruction was in before any inlining, if that is known.
func sourceFunctionOf(in *ir.Instruction) string {
	if locations := debuginfo.Locations(in); len(locations) > 0 {
		return locations[0].LinkageName
	}
	return in.Block().Function().Name()
}

// isAlwaysReadable is true of the roots through which an optimiser knows that a load cannot trap.
func isAlwaysReadable(function *ir.Function, root ir.Value) bool {
	switch root := root.(type) {
	case *ir.Param:
		return function.Attributes().Param(slices.Index(function.Params(), root)).Has("dereferenceable")
	case *ir.Instruction:
		return root.Op() == ir.Alloca || root.Attachments().Find("dereferenceable") != nil
	}
	return true
}

// isSurelyUsed reports whether a value has an effect in its own block, whatever any condition is.
func isSurelyUsed(value *ir.Instruction, depth int) bool {
	const maxDepth = 4
	return depth < maxDepth && slices.ContainsFunc(value.Uses(), func(use ir.Use) bool {
		user := use.User.(*ir.Instruction)
		switch op := user.Op(); {
		case user.Block() != value.Block(), op == ir.Phi, op == ir.Freeze, op == ir.Select && use.Index > 0:
			return false
		case op == ir.Load, op == ir.Store, op.IsTerminator(), user.IsCall() && !callsIntrinsic(user, "llvm."):
			return true
		}
		return isSurelyUsed(user, depth+1)
	})
}
