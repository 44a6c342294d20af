package compile

import (
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// vectorIntrinsics combine lanes, search them or count them.
func vectorIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"cttz.elts":                  takes(vector).gives(integer, firstActiveLane),
		"vector.extract.last.active": takes(vectorOfResult, maskOfFirst, asResult).gives(anything, lastActiveLane),
		"vector.partial.reduce.add":  takes(asResult, vectorOfResultLanes).gives(numbers, partialSums),
		"vector.partial.reduce.fadd": takes(asResult, vectorOfResultLanes).gives(numbers, partialSums),
		"stepvector":                 takes().gives(integers, countLanes),
		"get.active.lane.mask":       takes(integer, asFirst).gives(booleans, activeLanes),
	}
	for _, name := range []string{"add", "mul", "and", "or", "xor"} {
		op := arith.IntOps[name]
		all["vector.reduce."+name] = reduction(integer, func(c *codegen, t *ir.Type, a, b reg) reg {
			return c.integer(op, t.Bits(), a, b)
		})
	}
	for name, predicate := range extremes {
		all["vector.reduce."+name] = reduction(integer, func(c *codegen, t *ir.Type, a, b reg) reg {
			return c.minOrMax(predicate, t.Bits(), a, b)
		})
	}
	for name, op := range map[string]arith.FloatOp{
		"fmax": arith.MaxNumber, "fmin": arith.MinNumber, "fmaximum": arith.Maximum, "fminimum": arith.Minimum,
		"fadd": arith.FAdd, "fmul": arith.FMul,
	} {
		reduce := reduction(floatNumber, func(c *codegen, t *ir.Type, a, b reg) reg { return c.float(op, t, 0, a, b) })
		if op == arith.FAdd || op == arith.FMul { // these take a starting value first
			reduce.params = takes(asResult, vectorOfResult)
			all["vector.reduce.v2."+name] = reduce
		}
		all["vector.reduce."+name] = reduce
	}
	return all
}

// reduction combines the lanes in order, after the starting value if there is one.
func reduction(result rule, combine func(c *codegen, t *ir.Type, a, b reg) reg) intrinsic {
	return takes(vectorOfResult).gives(result, func(c *codegen, call *ir.Instruction) reg {
		var terms []reg
		for _, arg := range call.Args() {
			value := c.value(arg)
			for lane := range link.Lanes(arg.Type()) {
				terms = append(terms, c.laneOf(value, arg.Type(), lane))
			}
			if arg.Type().Kind() == ir.VectorKind { // any further arguments are ignored
				break
			}
		}
		total := terms[0]
		for _, term := range terms[1:] {
			total = combine(c, call.Type(), total, term)
		}
		return total
	})
}

// partialSums adds the lanes of a long vector to those of a short one: lane i goes to lane i modulo its length.
func partialSums(c *codegen, call *ir.Instruction) reg {
	t, long := call.Type(), call.Args()[1].Type()
	sums, terms := c.value(call.Args()[0]), c.value(call.Args()[1])
	return c.buildVector(t, func(lane int) reg {
		sum := c.laneOf(sums, t, lane)
		for term := lane; term < link.Lanes(long); term += link.Lanes(t) {
			sum = c.arithmeticOn(t.Elem(), arith.Add, arith.FAdd, sum, c.laneOf(terms, long, term))
		}
		return sum
	})
}

// arithmeticOn applies whichever of two operations suits a type.
func (c *codegen) arithmeticOn(t *ir.Type, ifInteger arith.IntOp, ifFloat arith.FloatOp, a, b reg) reg {
	if t.Kind() == ir.FloatKind {
		return c.float(ifFloat, t, 0, a, b)
	}
	return c.integer(ifInteger, t.Bits(), a, b)
}

// firstActiveLane gives the length of the vector if every lane is zero.
func firstActiveLane(c *codegen, call *ir.Instruction) reg {
	t, lanes := call.Args()[0].Type(), c.value(call.Args()[0])
	bits := call.Type().Bits()
	first := c.number(bits, int64(t.Len()))
	for lane := link.Lanes(t) - 1; lane >= 0; lane-- {
		active := c.compare(ir.IntNE, c.Bits(t), c.laneOf(lanes, t, lane), c.number(c.Bits(t), 0))
		first = c.choose(active, c.number(bits, int64(lane)), first, arith.Words(bits))
	}
	return first
}

// lastActiveLane gives its third argument if no lane is active.
func lastActiveLane(c *codegen, call *ir.Instruction) reg {
	args := call.Args()
	t := args[0].Type()
	lanes, active, last := c.value(args[0]), c.value(args[1]), c.value(args[2])
	for lane := range link.Lanes(t) {
		last = c.choose(active+reg(lane), c.laneOf(lanes, t, lane), last, c.Words(t.Elem()))
	}
	return last
}

// countLanes gives <0, 1, 2, ...>.
func countLanes(c *codegen, call *ir.Instruction) reg {
	return c.buildVector(call.Type(), func(lane int) reg { return c.number(c.Bits(call.Type()), int64(lane)) })
}

// activeLanes gives the mask of the lanes for which base + lane < limit, where the sum does not wrap.
func activeLanes(c *codegen, call *ir.Instruction) reg {
	bits := call.Args()[0].Type().Bits()
	remaining := c.saturating(arith.Sub, false, bits, c.value(call.Args()[1]), c.value(call.Args()[0]))
	wide := max(bits, 32)
	return c.buildVector(call.Type(), func(lane int) reg {
		return c.compare(ir.IntULT, wide, c.number(wide, int64(lane)), c.resize(remaining, bits, wide))
	})
}
