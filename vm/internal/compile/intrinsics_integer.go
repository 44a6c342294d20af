package compile

import (
	"slices"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/arith"
	"github.com/irrun/irrun/vm/internal/bytecode"
)

var truths = rule{"i1, or a vector of them", func(t *ir.Type, call *ir.Instruction) bool {
	return integers.admits(t, call) && t.Scalar() == ir.I1
}}

func integerIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"abs":  uniform(integers, 1, (*compiler).absolute),
		"fshl": {integers, takes(asResult, asResult, asResult), funnelShift(true)},
		"fshr": {integers, takes(asResult, asResult, asResult), funnelShift(false)},
		"scmp": {integers, takes(integers, asFirst), threeWay(ir.IntSGT, ir.IntSLT)},
		"ucmp": {integers, takes(integers, asFirst), threeWay(ir.IntUGT, ir.IntULT)},
	}
	for name, op := range map[string]arith.IntOp{
		"ctpop": arith.CountOnes, "ctlz": arith.LeadingZeros, "cttz": arith.TrailingZeros,
		"bitreverse": arith.ReverseBits, "bswap": arith.ReverseBytes,
	} {
		all[name] = uniform(integers, 1, func(c *compiler, t *ir.Type, x []reg) reg { return c.integer(op, t.Bits(), x[0], bytecode.Zero) })
	}
	for name, predicate := range extremes {
		all[name] = uniform(integers, 2, func(c *compiler, t *ir.Type, x []reg) reg { return c.extreme(predicate, t.Bits(), x[0], x[1]) })
	}
	for sign, signed := range map[string]bool{"s": true, "u": false} {
		for name, op := range map[string]arith.IntOp{"add": arith.Add, "sub": arith.Sub, "mul": arith.Mul} {
			all[sign+name+".with.overflow"] = intrinsic{pairWith(truths), takes(integers, asFirst),
				eachLanePair(2, func(c *compiler, t, _ *ir.Type, x []reg) (reg, reg) {
					return c.checked(op, signed, t.Bits(), x[0], x[1])
				})}
		}
		for name, op := range map[string]arith.IntOp{"add": arith.Add, "sub": arith.Sub, "shl": arith.Shl} {
			all[sign+name+".sat"] = uniform(integers, 2, func(c *compiler, t *ir.Type, x []reg) reg { return c.saturating(op, signed, t.Bits(), x[0], x[1]) })
		}
	}
	return all
}

var extremes = map[string]ir.Predicate{"smax": ir.IntSGT, "smin": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}

// uniform describes an intrinsic whose arguments all have the type of its result.
func uniform(result rule, arity int, scalar func(c *compiler, t *ir.Type, x []reg) reg) intrinsic {
	return intrinsic{result, slices.Repeat(takes(asResult), arity), eachLane(arity, scalar)}
}

// extreme returns a if it stands to b as the predicate says, else b.
func (c *compiler) extreme(predicate ir.Predicate, bits int, a, b reg) reg {
	if bits > 64 {
		return c.choose(c.compare(predicate, bits, a, b), a, b, arith.Words(bits))
	}
	in := instr{Op: bytecode.Min, B: a, C: b, X: signFor(predicate == ir.IntSGT || predicate == ir.IntSLT, bits)}
	if predicate == ir.IntSGT || predicate == ir.IntUGT {
		in.Op = bytecode.Max
	}
	return c.compute(in)
}

func (c *compiler) absolute(t *ir.Type, x []reg) reg {
	bits := t.Bits()
	return c.extreme(ir.IntSGT, bits, x[0], c.integer(arith.Sub, bits, c.number(bits, 0), x[0]))
}

func threeWay(greater, less ir.Predicate) translation {
	return func(c *compiler, call *ir.Instruction) reg {
		bits := c.Bits(call.Type())
		return eachLane(2, func(c *compiler, t *ir.Type, x []reg) reg {
			above, below := c.compare(greater, t.Bits(), x[0], x[1]), c.compare(less, t.Bits(), x[0], x[1])
			return c.integer(arith.Sub, bits, c.resize(above, 1, bits), c.resize(below, 1, bits))
		})(c, call)
	}
}

func funnelShift(left bool) translation {
	return func(c *compiler, call *ir.Instruction) reg {
		known, isKnown := call.Args()[2].(ir.ConstInt)
		return eachLane(3, func(c *compiler, t *ir.Type, x []reg) reg {
			bits := t.Bits()
			if count := int(known.Uint64() % uint64(bits)); isKnown && bits <= 64 && count != 0 {
				if !left {
					count = bits - count
				}
				return c.compute(instr{Op: bytecode.Funnel, B: x[0], C: x[1], X: uint64(count), N: uint8(bits - count), Y: bytecode.Mask(bits)})
			}
			return c.funnel(left, bits, x[0], x[1], x[2])
		})(c, call)
	}
}

// funnel shifts one half by the count, and the other the opposite way by the rest of the width.
func (c *compiler) funnel(left bool, bits int, high, low, count reg) reg {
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
func (c *compiler) checked(op arith.IntOp, signed bool, bits int, a, b reg) (result, overflow reg) {
	result = c.integer(op, bits, a, b)
	switch {
	case op == arith.Shl:
		back := arith.LShr
		if signed {
			back = arith.AShr
		}
		return result, c.compare(ir.IntNE, bits, a, c.integer(back, bits, result, b))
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

func (c *compiler) productOverflows(signed bool, bits int, a, b, product reg) reg {
	if bits == 64 && !signed {
		return c.compare(ir.IntNE, 64, c.compute(instr{Op: bytecode.MulHigh, B: a, C: b}), bytecode.Zero)
	}
	extend := c.resize
	if signed {
		extend = c.resizeSigned
	}
	wide := 2 * bits
	return c.compare(ir.IntNE, wide, c.integer(arith.Mul, wide, extend(a, bits, wide), extend(b, bits, wide)), extend(product, bits, wide))
}

func (c *compiler) saturating(op arith.IntOp, signed bool, bits int, a, b reg) reg {
	result, overflow := c.checked(op, signed, bits, a, b)
	var limit reg
	switch {
	case signed: // it can only overflow away from zero, on a's side
		limit = c.choose(c.isNegative(bits, a), c.signBit(bits, 0), c.signBit(bits, -1), arith.Words(bits))
	case op == arith.Sub:
		limit = c.number(bits, 0)
	default:
		limit = c.number(bits, -1)
	}
	return c.choose(overflow, limit, result, arith.Words(bits))
}
