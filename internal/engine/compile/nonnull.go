package compile

import (
	"fmt"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/ir"
)

// Null in a nonnull place is undefined behaviour if the place is also noundef. Otherwise it is only poison, which
// may be passed around freely, so it counts as a mistake only if the receiver compares it with null.
//
// What is also dereferenceable is not checked. Clang marks every C++ this and reference so, which is too many
// to pay for, and the first access through a null one is a fault anyway.

const nonNullHint = "an optimiser takes the pointer not to be null, and removes the tests for that; " +
	"remove nonnull if null is allowed here"

// forbidsNull reports whether some attributes make null a mistake. The receiver may be nil, if it is not known.
func (c *codegen) forbidsNull(attributes ir.Attributes, receiver ir.Value) bool {
	if !attributes.Has("nonnull") || attributes.Has("dereferenceable") {
		return false
	}
	return attributes.Has("noundef") || c.mindsPoison(receiver)
}

// mindsPoison is false throughout optimised code, which may compare poison and then ignore the result.
func (c *codegen) mindsPoison(receiver ir.Value) bool {
	return receiver != nil && !isFromProductionCompiler(c.function) && isComparedWithNull(receiver)
}

func isComparedWithNull(pointer ir.Value) bool {
	for _, user := range usersOfPointer(pointer) {
		if user.Op() == ir.ICmp && slices.Contains(user.Operands(), ir.Value(ir.NewZero(pointer.Type()))) {
			return true
		}
	}
	return false
}

func (c *codegen) promiseNonNull(pointer reg, describe func() string) {
	c.promise(pointer, 1, math.MaxUint64, func() ending.Fault {
		return ending.Fault{Message: describe(), Hint: nonNullHint}
	})
}

// mayBeNull is false for the pointers that plainly are not, and for vectors of them.
func mayBeNull(pointer ir.Value) bool {
	switch value := pointer.(type) {
	case ir.Global:
		return value.Linkage() == ir.ExternWeak
	case *ir.Instruction:
		if value.Op() == ir.Alloca || value.Op() == ir.GetElementPtr {
			return false
		}
	}
	return pointer.Type().Kind() == ir.PointerKind
}

// checkNullArguments leaves out the library, which faults if it does use the pointer. So memcpy and qsort
// may be given null with a length of zero, as they may natively.
func (c *codegen) checkNullArguments(call *ir.Instruction) {
	if c.callsLibrary(call) {
		return
	}
	callee, isDirect := withoutCasts(call.Callee()).(*ir.Function)
	for i, arg := range call.Args() {
		if !mayBeNull(arg) {
			continue
		}
		var attributes ir.Attributes
		var receiver ir.Value
		if isDirect && i < len(callee.Params()) {
			attributes, receiver = callee.Attributes().Param(i), callee.Params()[i]
		}
		if isOptNone(c.function) || !isFromProductionCompiler(c.function) { // else the optimiser has inferred them
			attributes = slices.Concat(attributes, call.Attributes().Param(i))
		}
		if c.forbidsNull(attributes, receiver) {
			target := call.Callee()
			c.promiseNonNull(c.value(arg), func() string {
				return fmt.Sprintf("argument %d of %s is null, but it is marked nonnull", i+1, NameOf(target))
			})
		}
	}
}

func describeNullResult(function ir.Value) func() string {
	return func() string { return NameOf(function) + " returns null, but its result is marked nonnull" }
}

func (c *codegen) checkNullReturn(result ir.Value) {
	if mayBeNull(result) && c.forbidsNull(c.function.Attributes().Result, nil) {
		c.promiseNonNull(c.value(result), describeNullResult(c.function))
	}
}

// checkNullResult covers what the callee's own ret does not: the marks at the call or on a declaration, and poison.
func (c *codegen) checkNullResult(call *ir.Instruction, result reg) {
	if !mayBeNull(call) || isFromProductionCompiler(c.function) {
		return
	}
	attributes := call.Attributes().Result
	if callee, isDirect := withoutCasts(call.Callee()).(*ir.Function); isDirect {
		own := callee.Attributes().Result
		if !callee.IsDeclaration() && c.forbidsNull(own, nil) {
			return
		}
		attributes = slices.Concat(attributes, own)
	}
	if c.forbidsNull(attributes, call) {
		c.promiseNonNull(result, describeNullResult(call.Callee()))
	}
}

// checkNullLoad leaves out production compilers, which mark the loads of references.
func (c *codegen) checkNullLoad(load *ir.Instruction) {
	marks := load.Attachments()
	if marks.Find("nonnull") == nil || !mayBeNull(load) || isFromProductionCompiler(c.function) {
		return
	}
	if marks.Find("noundef") != nil || c.mindsPoison(load) {
		loaded := c.loadFrom(addressIn(load), load.Type())
		c.promiseNonNull(loaded, func() string { return "this load gives null, but it is marked !nonnull" })
	}
}
