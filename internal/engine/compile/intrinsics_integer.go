package compile

import (
	"math/big"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

func integerIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"abs":   uniform(integers, 1, (*codegen).absolute),
		"clmul": uniform(integers, 2, (*codegen).carrylessProduct),
		"fshl":  {integers, takes(asResult, asResult, asResult), funnelShift(true)},
		"fshr":  {integers, takes(asResult, asResult, asResult), funnelShift(false)},
		"scmp":  {integers, takes(integers, asFirst), threeWay(ir.IntSGT, ir.IntSLT)},
		"ucmp":  {integers, takes(integers, asFirst), threeWay(ir.IntUGT, ir.IntULT)},
	}
	for name, op := range map[string]arith.IntOp{
		"ctpop": arith.CountOnes, "ctlz": arith.LeadingZeros, "cttz": arith.TrailingZeros,
		"bitreverse": arith.ReverseBits, "bswap": arith.ReverseBytes,
	} {
		all[name] = uniform(integers, 1, func(c *codegen, t *ir.Type, x []reg) reg { return c.integer(op, t.Bits(), x[0], bytecode.Zero) })
	}
	for name, predicate := range extremes {
		all[name] = uniform(integers, 2, func(c *codegen, t *ir.Type, x []reg) reg { return c.minOrMax(predicate, t.Bits(), x[0], x[1]) })
	}
	for sign, signed := range signs {
		for name, op := range map[string]arith.IntOp{"add": arith.Add, "sub": arith.Sub, "mul": arith.Mul} {
			all[sign+name+".with.overflow"] = intrinsic{pairWith(truths), takes(integers, asFirst),
				eachLanePair(2, func(c *codegen, t, _ *ir.Type, x []reg) (reg, reg) {
					return c.checked(op, signed, t.Bits(), x[0], x[1])
				})}
		}
		for name, op := range map[string]arith.IntOp{"add": arith.Add, "sub": arith.Sub, "shl": arith.Shl} {
			all[sign+name+".sat"] = uniform(integers, 2, func(c *codegen, t *ir.Type, x []reg) reg { return c.saturating(op, signed, t.Bits(), x[0], x[1]) })
		}
	}
	return all
}

var (
	signs    = map[string]bool{"s": true, "u": false}
	extremes = map[string]ir.Predicate{"smax": ir.IntSGT, "smin": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}
)

func (c *codegen) absolute(t *ir.Type, x []reg) reg {
	bits := t.Bits()
	return c.minOrMax(ir.IntSGT, bits, x[0], c.integer(arith.Sub, bits, c.number(bits, 0), x[0]))
}

// carrylessProduct is long multiplication with xor in place of addition.
func (c *codegen) carrylessProduct(t *ir.Type, x []reg) reg {
	bits := t.Bits()
	product := c.number(bits, 0)
	for place := range bits {
		digit := c.integer(arith.And, bits, x[1], c.bigNumber(bits, new(big.Int).SetBit(new(big.Int), place, 1)))
		product = c.integer(arith.Xor, bits, product, c.integer(arith.Mul, bits, digit, x[0]))
	}
	return product
}

func threeWay(greater, less ir.Predicate) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		bits := c.Bits(call.Type())
		return c.eachLane(call, 2, func(t *ir.Type, x []reg) reg {
			above, below := c.compare(greater, t.Bits(), x[0], x[1]), c.compare(less, t.Bits(), x[0], x[1])
			return c.integer(arith.Sub, bits, c.resize(above, 1, bits), c.resize(below, 1, bits))
		})
	}
}

func funnelShift(left bool) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		known, isKnown := call.Args()[2].(ir.ConstInt)
		return c.eachLane(call, 3, func(t *ir.Type, x []reg) reg {
			bits := t.Bits()
			if count := int(known.Uint64() % uint64(bits)); isKnown && bits <= 64 && count != 0 {
				if !left {
					count = bits - count
				}
				return c.compute(instr{Op: bytecode.Funnel, B: x[0], C: x[1], X: uint64(count), N: uint8(bits - count), Y: bytecode.Mask(bits)})
			}
			return c.funnel(left, bits, x[0], x[1], x[2])
		})
	}
}

// funnel shifts one half by the count, and the other the opposite way by the rest of the width.
func (c *codegen) funnel(left bool, bits int, high, low, count reg) reg {
	near, far, toward, away := high, low, arith.Shl, arith.LShr
	if !left {
		near, far, toward, away = low, high, arith.LShr, arith.Shl
	}
	if bits == 1 {
		return near
	}
	count = c.integer(arith.URem, bits, count, c.number(bits, int64(bits)))
	rest := c.integer(arith.Sub, bits, c.number(bits, int64(bits-1)), count)
	far = c.integer(away, bits, c.integer(away, bits, far, c.number(bits, 1)), rest) // in two steps, since rest+1 may be the width
	return c.integer(arith.Or, bits, c.integer(toward, bits, near, count), far)
}

// checked returns a wrapped result, and whether it differs from the true one.
func (c *codegen) checked(op arith.IntOp, signed bool, bits int, a, b reg) (result, overflow reg) {
	result = c.integer(op, bits, a, b)
	switch {
	case op == arith.Shl:
		return result, c.compare(ir.IntNE, bits, a, c.shiftRight(signed, bits, result, b))
	case op == arith.Mul:
		return result, c.productOverflows(signed, bits, a, b, result)
	case signed && op == arith.Add:
		return result, c.compare(ir.IntNE, 1, c.isNegative(bits, b), c.compare(ir.IntSLT, bits, result, a))
	case signed:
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
	result, overflow := c.checked(op, signed, bits, a, b)
	var limit reg
	switch {
	case signed: // it can only overflow away from zero, on a's side
		limit = c.choose(c.isNegative(bits, a), c.minSigned(bits), c.maxSigned(bits), arith.Words(bits))
	case op == arith.Sub:
		limit = c.number(bits, 0)
	default:
		limit = c.number(bits, -1)
	}
	return c.choose(overflow, limit, result, arith.Words(bits))
}
