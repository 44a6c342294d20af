package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// integerIntrinsics work on integers, and on vectors of them lane by lane.
func integerIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"abs":   takes(asResult).gives(integers, absolute),
		"clmul": uniform(integers, 2, (*codegen).carrylessProduct),
		"fshl":  takes(asResult, asResult, asResult).gives(integers, funnelShift(true)),
		"fshr":  takes(asResult, asResult, asResult).gives(integers, funnelShift(false)),
		"scmp":  takes(integers, asFirst).gives(integers, threeWay(ir.IntSGT, ir.IntSLT)),
		"ucmp":  takes(integers, asFirst).gives(integers, threeWay(ir.IntUGT, ir.IntULT)),
	}
	for name, op := range map[string]arith.IntOp{
		"ctpop": arith.CountOnes, "ctlz": arith.LeadingZeros, "cttz": arith.TrailingZeros,
		"bitreverse": arith.ReverseBits, "bswap": arith.ReverseBytes,
	} {
		all[name] = takes(asResult).gives(integers, func(c *codegen, call *ir.Instruction) reg {
			return c.eachLane(call, 1, func(t *ir.Type, x []reg) reg {
				bits := t.Bits()
				return c.poisonAt(call, bits, x[0], c.number(bits, 0), c.integer(op, bits, x[0], bytecode.Zero))
			})
		})
	}
	for name, predicate := range extremes {
		all[name] = uniform(integers, 2, func(c *codegen, t *ir.Type, x []reg) reg {
			return c.minOrMax(predicate, t.Bits(), x[0], x[1])
		})
	}
	for sign, signed := range signs {
		for _, name := range []string{"add", "sub", "mul"} {
			all[sign+name+".with.overflow"] = overflowIntrinsic(arith.IntOps[name], signed)
		}
		for _, name := range []string{"add", "sub", "shl"} {
			all[sign+name+".sat"] = saturatingIntrinsic(arith.IntOps[name], signed)
		}
	}
	return all
}

func overflowIntrinsic(op arith.IntOp, signed bool) intrinsic {
	scalar := func(c *codegen, t, _ *ir.Type, x []reg) (reg, reg) {
		return c.withOverflow(op, signed, t.Bits(), x[0], x[1])
	}
	return takes(integers, asFirst).gives(pairWith(booleans), eachLanePair(2, scalar))
}

func saturatingIntrinsic(op arith.IntOp, signed bool) intrinsic {
	return uniform(integers, 2, func(c *codegen, t *ir.Type, x []reg) reg {
		return c.saturating(op, signed, t.Bits(), x[0], x[1])
	})
}

var (
	signs    = map[string]bool{"s": true, "u": false}
	extremes = map[string]ir.Predicate{"smax": ir.IntSGT, "smin": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}
)

func absolute(c *codegen, call *ir.Instruction) reg {
	return c.eachLane(call, 1, func(t *ir.Type, x []reg) reg {
		bits := t.Bits()
		magnitude := c.minOrMax(ir.IntSGT, bits, x[0], c.integer(arith.Sub, bits, c.number(bits, 0), x[0]))
		return c.poisonAt(call, bits, x[0], c.minSigned(bits), magnitude)
	})
}

// carrylessProduct is long multiplication with xor in place of addition.
func (c *codegen) carrylessProduct(t *ir.Type, x []reg) reg {
	bits := t.Bits()
	product := c.number(bits, 0)
	for place := range bits {
		digit := c.integer(arith.And, bits, x[1], c.bigNumber(bits, powerOfTwo(place)))
		product = c.integer(arith.Xor, bits, product, c.integer(arith.Mul, bits, digit, x[0]))
	}
	return product
}

// threeWay compares two integers, and gives -1, 0 or 1.
func threeWay(greater, less ir.Predicate) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		bits := c.Bits(call.Type())
		return c.eachLane(call, 2, func(t *ir.Type, x []reg) reg {
			above, below := c.compare(greater, t.Bits(), x[0], x[1]), c.compare(less, t.Bits(), x[0], x[1])
			return c.integer(arith.Sub, bits, c.resize(above, 1, bits), c.resize(below, 1, bits))
		})
	}
}

// funnelShift joins two integers, shifts the pair, and keeps the high half if it shifts left, or else the low half.
func funnelShift(left bool) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		known, isKnown := call.Args()[2].(ir.ConstInt)
		return c.eachLane(call, 3, func(t *ir.Type, x []reg) reg {
			bits := t.Bits()
			count := int(known.Uint64() % uint64(bits))
			if !isKnown || bits > 64 || count == 0 {
				return c.funnel(left, bits, x[0], x[1], x[2])
			}
			if !left {
				count = bits - count
			}
			return c.compute(instr{
				Op: bytecode.Funnel, B: x[0], C: x[1], X: uint64(count), N: uint8(bits - count), Y: bytecode.Mask(bits),
			})
		})
	}
}

// funnel is a funnel shift by any count. It shifts the half that is kept by the count,
// and the half that fills in behind it the opposite way, by the rest of the width.
func (c *codegen) funnel(left bool, bits int, high, low, count reg) reg {
	kept, filler := high, low
	shift, opposite := arith.Shl, arith.LShr
	if !left {
		kept, filler = filler, kept
		shift, opposite = opposite, shift
	}
	if bits == 1 {
		return kept
	}
	count = c.integer(arith.URem, bits, count, c.number(bits, int64(bits)))
	// The rest may be the whole width, which is too far for one shift. So shift by 1, and then by one less.
	restLessOne := c.integer(arith.Sub, bits, c.number(bits, int64(bits-1)), count)
	filler = c.integer(opposite, bits, filler, c.number(bits, 1))
	filler = c.integer(opposite, bits, filler, restLessOne)
	return c.integer(arith.Or, bits, c.integer(shift, bits, kept, count), filler)
}

// withOverflow returns a wrapped result, and whether it differs from the true one.
func (c *codegen) withOverflow(op arith.IntOp, signed bool, bits int, a, b reg) (result, overflow reg) {
	result = c.integer(op, bits, a, b)
	switch {
	case op == arith.Shl:
		return result, c.compare(ir.IntNE, bits, a, c.shiftRight(signed, bits, result, b))
	case op == arith.Mul:
		return result, c.productOverflows(signed, bits, a, b, result)
	case signed && op == arith.Add: // without overflow, the sum is less than a exactly if b is negative
		return result, c.compare(ir.IntNE, 1, c.isNegative(bits, b), c.compare(ir.IntSLT, bits, result, a))
	case signed: // and the difference is greater
		return result, c.compare(ir.IntNE, 1, c.isNegative(bits, b), c.compare(ir.IntSGT, bits, result, a))
	case op == arith.Add:
		return result, c.compare(ir.IntULT, bits, result, a)
	}
	return result, c.compare(ir.IntULT, bits, a, b)
}

func (c *codegen) productOverflows(signed bool, bits int, a, b, product reg) reg {
	if bits == 64 && !signed {
		return c.compare(ir.IntNE, 64, c.compute(instr{Op: bytecode.MulHigh, B: a, C: b}), bytecode.Zero)
	}
	whole := c.integer(arith.Mul, 2*bits, c.widen(signed, bits, a), c.widen(signed, bits, b))
	return c.compare(ir.IntNE, 2*bits, whole, c.widen(signed, bits, product))
}

func (c *codegen) saturating(op arith.IntOp, signed bool, bits int, a, b reg) reg {
	result, overflow := c.withOverflow(op, signed, bits, a, b)
	var limit reg
	switch {
	case signed: // the true result of an overflow has the sign of a
		limit = c.choose(c.isNegative(bits, a), c.minSigned(bits), c.maxSigned(bits), arith.Words(bits))
	case op == arith.Sub:
		limit = c.number(bits, 0)
	default:
		limit = c.number(bits, -1)
	}
	return c.choose(overflow, limit, result, arith.Words(bits))
}
