package compile

import (
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// fixedPointIntrinsics work on integers whose lowest bits, as many as the scale, are a fraction.
// The LangRef leaves the rounding open. These round down, as LLVM's back ends do.
func fixedPointIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{}
	operations := map[string]scaledOperation{"mul": (*codegen).scaledProduct, "div": (*codegen).scaledQuotient}
	params := takes(asResult, asResult, integer)
	for sign, signed := range signs {
		for name, operation := range operations {
			for suffix, saturates := range map[string]bool{".fix": false, ".fix.sat": true} {
				all[sign+name+suffix] = params.gives(integers, fixedPoint(operation, signed, saturates))
			}
		}
	}
	return all
}

// A scaledOperation is given operands that are wide enough for it not to overflow.
type scaledOperation func(c *codegen, signed bool, bits int, a, b, scale reg) reg

func fixedPoint(operation scaledOperation, signed, saturates bool) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		bits := c.Bits(call.Type())
		maxScale, wide := bits, 2*bits
		if signed {
			maxScale--
		}
		scale := c.number(wide, int64(immediate(call, 2, maxScale)))
		return c.eachLane(call, 2, func(_ *ir.Type, x []reg) reg {
			result := operation(c, signed, wide, c.widen(signed, bits, x[0]), c.widen(signed, bits, x[1]), scale)
			if saturates {
				return c.clamp(signed, result, wide, bits)
			}
			return c.resize(result, wide, bits)
		})
	}
}

func (c *codegen) scaledProduct(signed bool, bits int, a, b, scale reg) reg {
	return c.shiftRight(signed, bits, c.integer(arith.Mul, bits, a, b), scale)
}

func (c *codegen) scaledQuotient(signed bool, bits int, a, b, scale reg) reg {
	a = c.integer(arith.Shl, bits, a, scale)
	if !signed {
		return c.integer(arith.UDiv, bits, a, b)
	}
	// Division rounds toward zero, which is up for a negative quotient that is inexact.
	isInexact := c.compare(ir.IntNE, bits, c.integer(arith.SRem, bits, a, b), c.number(bits, 0))
	roundedUp := c.integer(arith.And, 1, isInexact, c.isNegative(bits, c.integer(arith.Xor, bits, a, b)))
	return c.integer(arith.Sub, bits, c.integer(arith.SDiv, bits, a, b), c.resize(roundedUp, 1, bits))
}
