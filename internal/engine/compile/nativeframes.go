package compile

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// LeastFrameBytes returns the stack that a call of a function is sure to take natively, but for its dynamic allocas.
// It leaves out saved registers and most spills, which only a code generator knows.
func LeastFrameBytes(function *ir.Function, layout *ir.Layout) uint64 {
	word := uint64(layout.PointerBits() / 8)
	bytes := word // the return address
	if kept, _ := function.Attributes().Function.Find("frame-pointer"); kept.Value == "all" {
		bytes += word
	}
	for i := range function.Params() {
		if byValue, ok := function.Attributes().Param(i).Find("byval"); ok && byValue.Type != nil {
			bytes += min(layout.SizeOf(byValue.Type), maxAllocaBytes)
		}
	}
	if isOptNone(function) {
		bytes += spilledBytes(function, layout)
	}
	return AlignStack(bytes + staticAllocaBytes(function, layout))
}

// spilledBytes counts the numbers that are loaded or returned before a call and used after it, as n is in
// n + sum(n-1). Unoptimised code gives each a slot of its own.
func spilledBytes(function *ir.Function, layout *ir.Layout) (bytes uint64) {
	for _, block := range function.Blocks() {
		callsBefore, calls := map[ir.Value]int{}, 0 // for each such number that is not yet counted
		for _, in := range block.Instructions() {
			for _, operand := range in.Operands() {
				if before, isCandidate := callsBefore[operand]; isCandidate && before < calls {
					bytes += layout.StoreSize(operand.Type())
					delete(callsBefore, operand)
				}
			}
			if in.Op() == ir.Call && !callsIntrinsic(in, "llvm.") {
				calls++
			}
			isNumber := isIntOrPointer(in.Type()) || in.Type().Kind() == ir.FloatKind
			if isNumber && len(in.Uses()) > 0 && (in.Op() == ir.Load || in.Op() == ir.Call || isExtension(in)) {
				callsBefore[in] = calls
			}
		}
	}
	return bytes
}

func isExtension(in *ir.Instruction) bool { return in.Op() == ir.SExt || in.Op() == ir.ZExt }

// AlignStack rounds a size up to the alignment that a native stack has at each call.
func AlignStack(bytes uint64) uint64 { return (bytes + 15) &^ 15 }

// maxAllocaBytes keeps sums from overflowing. No alloca so large can be made.
const maxAllocaBytes = 1 << 31

// IsStatic reports whether an alloca is part of its function's frame. Any other takes stack when it is reached.
func IsStatic(alloca *ir.Instruction) bool {
	if alloca.Block() != alloca.Block().Function().Blocks()[0] {
		return false
	}
	if len(alloca.Operands()) == 0 {
		return true
	}
	_, isConstant := alloca.Operand(0).(ir.ConstInt)
	return isConstant
}

func staticSize(alloca *ir.Instruction, layout *ir.Layout) uint64 {
	count := uint64(1)
	if len(alloca.Operands()) > 0 {
		count = min(alloca.Operand(0).(ir.ConstInt).Uint64(), maxAllocaBytes)
	}
	return min(count*min(layout.SizeOf(alloca.ElemType()), maxAllocaBytes), maxAllocaBytes)
}

// staticAllocaBytes allows for stack colouring: in optimised code, allocas whose lifetimes do not overlap share
// their room. It counts those as overlapping whose lifetimes begin together within one block.
func staticAllocaBytes(function *ir.Function, layout *ir.Layout) uint64 {
	isOptimized := !isOptNone(function)
	isScoped := map[*ir.Instruction]bool{}
	var mostInScope uint64
	for _, block := range function.Blocks() {
		inScope, bytes := map[*ir.Instruction]bool{}, uint64(0)
		for _, in := range block.Instructions() {
			if !isOptimized || !isLifetimeMarker(in) || len(in.Args()) == 0 {
				continue
			}
			alloca, _ := baseOf(in.Args()[len(in.Args())-1])
			begins := callsIntrinsic(in, "llvm.lifetime.start")
			if alloca == nil || !IsStatic(alloca) || inScope[alloca] == begins {
				continue
			}
			isScoped[alloca], inScope[alloca] = true, begins
			if begins {
				bytes += staticSize(alloca, layout)
			} else {
				bytes -= staticSize(alloca, layout)
			}
			mostInScope = max(mostInScope, bytes)
		}
	}
	total := mostInScope
	for in := range function.Instructions() {
		isDropped := isOptimized && len(in.Uses()) == 0
		if in.Op() == ir.Alloca && IsStatic(in) && !isScoped[in] && !isDropped {
			total += staticSize(in, layout)
		}
	}
	return total
}

// MayBecomeJump reports whether a code generator may give up the caller's frame before an instruction, as
// it does for a tail call after which nothing is left but to return. When in doubt, it answers yes.
func MayBecomeJump(call *ir.Instruction) bool {
	const maxBlocks = 8 // jumps may form a loop
	if call.Op() != ir.Call || !call.Has(ir.Tail|ir.MustTail) {
		return false
	}
	block := call.Block()
	rest := block.Instructions()[slices.Index(block.Instructions(), call)+1:]
	for range maxBlocks {
		if slices.ContainsFunc(rest, needsFrame) {
			return false
		}
		successors := block.Successors()
		if len(successors) != 1 {
			return block.Terminator().Op() == ir.Ret || block.Terminator().Op() == ir.Unreachable
		}
		block = successors[0]
		rest = block.Instructions()
	}
	return true
}

// needsFrame reports whether an instruction is work that a caller must come back for.
func needsFrame(in *ir.Instruction) bool {
	switch op := in.Op(); {
	case op == ir.Call:
		return !isFree(in) && !callsIntrinsic(in, "llvm.assume") && !callsIntrinsic(in, "llvm.experimental.noalias")
	case op == ir.Phi, op == ir.ExtractValue, op == ir.InsertValue, op.IsCast(), op.IsTerminator():
		return false
	}
	return true
}

// MeasuresStack reports whether a function shows signs of a recursion guard: it asks for the
// stack's limit, or makes a number of an address in the stack.
func MeasuresStack(function *ir.Function) bool {
	for in := range function.Instructions() {
		if callsIntrinsic(in, "llvm.frameaddress") || callsIntrinsic(in, "getrlimit") {
			return true
		}
		if in.Op() != ir.PtrToInt {
			continue
		}
		if alloca, offsets := baseOf(in.Operand(0)); alloca != nil && len(offsets) == 0 {
			return true
		}
	}
	return false
}
