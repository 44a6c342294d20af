package compile

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A false alignment is a mistake only where x86-64 would trap: in the moves of whole vector registers, such
// as movaps, that LLVM chooses when the IR says that they are safe. Scalars may lie anywhere.

// The sizes of vector registers.
const (
	sseBytes = 16
	avxBytes = 32
)

func (c *codegen) checkAlignment(access *ir.Instruction) {
	t := access.Type()
	if access.Op() == ir.Store {
		t = access.Operand(0).Type()
	}
	if t.Kind() != ir.VectorKind && t != ir.FP128 || t.IsScalable() {
		return
	}
	stated := access.Align()
	if stated == 0 {
		stated = c.Layout.AlignOf(t)
	}
	c.promiseAligned(addressIn(access), c.Layout.StoreSize(t), stated, access.Op().String())
}

// checkBulkAlignment covers the short copies and fills that an optimising code generator turns into vector moves.
func (c *codegen) checkBulkAlignment(call *ir.Instruction) {
	const maxExpanded = 128 // bytes; a longer one becomes a call
	if !callsIntrinsic(call, "llvm.mem") || len(call.Args()) < 3 || isOptNone(c.function) {
		return
	}
	size, isConstant := call.Args()[2].(ir.ConstInt)
	if !isConstant || size.Uint64() > maxExpanded {
		return
	}
	for i, arg := range call.Args()[:2] {
		attribute, _ := call.Attributes().Param(i).Find("align")
		stated, err := strconv.ParseUint(attribute.Value, 10, 64)
		if err == nil && arg.Type().Kind() == ir.PointerKind {
			c.promiseAligned(arg, size.Uint64(), stated, "call")
		}
	}
}

func (c *codegen) promiseAligned(pointer ir.Value, size, stated uint64, operation string) {
	if c.Target.Arch != abi.X8664 || min(size, stated) < sseBytes || bits.OnesCount64(stated) != 1 {
		return
	}
	needed := uint64(sseBytes)
	features, _ := c.function.Attributes().Function.Find("target-features")
	if min(size, stated) >= avxBytes && strings.Contains(features.Value, "+avx") {
		needed = avxBytes
	}
	if c.isPlainlyAligned(pointer, needed) {
		return
	}
	address := c.value(pointer)
	excess := c.compute(instr{Op: bytecode.And, B: address, C: c.constant(needed - 1)})
	explain := func(excess, address memory.Word) ending.Fault {
		return ending.Fault{
			Message: fmt.Sprintf("this %s has align %d, but its address is %d past a multiple of %d",
				operation, stated, excess.Bits, needed),
			Hint: "native code would use an aligned vector move such as movaps, and die of SIGSEGV; align the " +
				"memory, or state the alignment that it has (with no align, that of the type is promised)",
			Subject: address.Pointer(),
		}
	}
	c.require(excess, 0, 0, address, bytecode.Requirement{Check: fault.ForBrokenPromise, Explain: explain})
}

// isPlainlyAligned reports whether a pointer lies a multiple of align from the start of an alloca or a global.
// LLVM raises the alignment of those to suit their accesses.
func (c *codegen) isPlainlyAligned(pointer ir.Value, align uint64) bool {
	var offset uint64
	for range maxDerivation {
		in, isInstruction := pointer.(*ir.Instruction)
		switch {
		case !isInstruction:
			constant, isConstant := pointer.(ir.Constant)
			_, isGlobal := pointer.(ir.Global)
			if isConstant && !isGlobal {
				offset += c.Evaluate(constant)[0]
			}
			return isConstant && offset%align == 0
		case in.Op() == ir.Alloca:
			return offset%align == 0
		case in.Op() == ir.GetElementPtr:
			fixed, _, strides := c.splitOffset(in)
			offset += fixed
			for _, stride := range strides {
				if stride%align != 0 {
					return false
				}
			}
		case in.Op() != ir.BitCast:
			return false
		}
		pointer = in.Operand(0)
	}
	return false
}
