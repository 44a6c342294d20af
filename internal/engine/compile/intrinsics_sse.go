package compile

import (
	"maps"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// These are the intrinsics of SSE and SSE2, which every x86-64 has. Compilers write the rest
// of those sets as ordinary IR. This file has the ones on integers.

var (
	sseChars  = ir.VectorType(16, ir.I8)
	sseShorts = ir.VectorType(8, ir.I16)
	sseInts   = ir.VectorType(4, ir.I32)
	sseLongs  = ir.VectorType(2, ir.I64)
)

// exactly admits one type.
func exactly(t *ir.Type) rule {
	return typeRule(t.String(), func(given *ir.Type) bool { return given == t })
}

// A laneReader returns a lane of one of a call's arguments.
type laneReader func(argument, lane int) reg

func (c *codegen) lanesOf(call *ir.Instruction) laneReader {
	args := make([]reg, len(call.Args()))
	for i, arg := range call.Args() {
		args[i] = c.value(arg)
	}
	return func(argument, lane int) reg { return c.laneOf(args[argument], call.Args()[argument].Type(), lane) }
}

// byLane describes an intrinsic of fixed types, by how it computes each lane of its result. A scalar has one.
func byLane(result *ir.Type, params []*ir.Type, laneAt func(c *codegen, x laneReader, lane int) reg) intrinsic {
	rules := make(paramRules, len(params))
	for i, param := range params {
		rules[i] = exactly(param)
	}
	return rules.gives(exactly(result), func(c *codegen, call *ir.Instruction) reg {
		x := c.lanesOf(call)
		return c.buildVector(result, func(lane int) reg { return laneAt(c, x, lane) })
	})
}

func one(t *ir.Type) []*ir.Type { return []*ir.Type{t} }
func two(t *ir.Type) []*ir.Type { return []*ir.Type{t, t} }

func sseIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"x86.sse2.pmulh.w":      highProduct(true),
		"x86.sse2.pmulhu.w":     highProduct(false),
		"x86.sse2.pmadd.wd":     byLane(sseInts, two(sseShorts), sumOfProducts),
		"x86.sse2.psad.bw":      byLane(sseLongs, two(sseChars), sumOfDistances),
		"x86.sse2.pavg.b":       average(sseChars),
		"x86.sse2.pavg.w":       average(sseShorts),
		"x86.sse2.packsswb.128": narrowing(true, sseShorts, sseChars),
		"x86.sse2.packuswb.128": narrowing(false, sseShorts, sseChars),
		"x86.sse2.packssdw.128": narrowing(true, sseInts, sseShorts),
		"x86.sse2.pmovmskb.128": signMask(sseChars),
		"x86.sse2.maskmov.dqu":  takes(exactly(sseChars), exactly(sseChars), pointer).gives(nothing, storeMarkedBytes),
	}
	for suffix, t := range map[string]*ir.Type{".w": sseShorts, ".d": sseInts, ".q": sseLongs} {
		for name, op := range map[string]arith.IntOp{"psll": arith.Shl, "psrl": arith.LShr, "psra": arith.AShr} {
			all["x86.sse2."+name+suffix] = shiftOfLanes(op, t, t)
			all["x86.sse2."+name+"i"+suffix] = shiftOfLanes(op, t, ir.I32)
		}
	}
	maps.Copy(all, sseFloatIntrinsics())
	return all
}

func highProduct(signed bool) intrinsic {
	return byLane(sseShorts, two(sseShorts), func(c *codegen, x laneReader, lane int) reg {
		product := c.integer(arith.Mul, 32, c.widen(signed, 16, x(0, lane)), c.widen(signed, 16, x(1, lane)))
		return c.integer(arith.LShr, 32, product, c.constant(16))
	})
}

func sumOfProducts(c *codegen, x laneReader, lane int) reg {
	product := func(i int) reg {
		return c.integer(arith.Mul, 32, c.widen(true, 16, x(0, i)), c.widen(true, 16, x(1, i)))
	}
	return c.integer(arith.Add, 32, product(2*lane), product(2*lane+1))
}

func sumOfDistances(c *codegen, x laneReader, lane int) reg {
	sum := c.constant(0)
	for i := 8 * lane; i < 8*(lane+1); i++ {
		greater, less := c.minOrMax(ir.IntUGT, 8, x(0, i), x(1, i)), c.minOrMax(ir.IntULT, 8, x(0, i), x(1, i))
		sum = c.integer(arith.Add, 16, sum, c.integer(arith.Sub, 8, greater, less))
	}
	return sum
}

// average rounds up.
func average(t *ir.Type) intrinsic {
	return byLane(t, two(t), func(c *codegen, x laneReader, lane int) reg {
		bits := t.Elem().Bits() + 1
		sum := c.integer(arith.Add, bits, c.integer(arith.Add, bits, x(0, lane), x(1, lane)), c.constant(1))
		return c.integer(arith.LShr, bits, sum, c.constant(1))
	})
}

// narrowing joins two vectors of signed lanes, and saturates each to half its width.
func narrowing(toSigned bool, from, to *ir.Type) intrinsic {
	count, bits := int(from.Len()), from.Elem().Bits()
	return byLane(to, two(from), func(c *codegen, x laneReader, lane int) reg {
		wide := x(lane/count, lane%count)
		if !toSigned {
			wide = c.minOrMax(ir.IntSGT, bits, wide, c.constant(0))
		}
		return c.clamp(toSigned, wide, bits, bits/2)
	})
}

func signMask(t *ir.Type) intrinsic {
	return byLane(ir.I32, one(t), func(c *codegen, x laneReader, _ int) reg {
		mask, bits := c.constant(0), t.Elem().Bits()
		for lane := range int(t.Len()) {
			sign := c.integer(arith.LShr, bits, x(0, lane), c.number(bits, int64(bits-1)))
			mask = c.integer(arith.Or, 16, mask, c.integer(arith.Shl, 16, sign, c.constant(uint64(lane))))
		}
		return mask
	})
}

// shiftOfLanes takes its count from an integer, or from the low half of a vector. A large one shifts all the bits out.
func shiftOfLanes(op arith.IntOp, t, counter *ir.Type) intrinsic {
	return takes(exactly(t), exactly(counter)).gives(exactly(t), func(c *codegen, call *ir.Instruction) reg {
		bits, count := t.Elem().Bits(), c.pack(c.value(call.Args()[1]), counter)
		most := c.constant(uint64(bits - 1))
		isTooFar, cut := c.compare(ir.IntUGT, 64, count, most), c.minOrMax(ir.IntULT, 64, count, most)
		return c.eachLane(call, 1, func(_ *ir.Type, x []reg) reg {
			shifted := c.integer(op, bits, x[0], cut)
			if op == arith.AShr {
				return shifted
			}
			return c.choose(isTooFar, c.constant(0), shifted, 1)
		})
	})
}

func storeMarkedBytes(c *codegen, call *ir.Instruction) reg {
	x := c.lanesOf(call)
	for lane := range int(sseChars.Len()) {
		address := c.compute(instr{Op: bytecode.AddScaled, B: x(2, 0), C: c.constant(uint64(lane)), X: 1})
		c.when(c.isNegative(8, x(1, lane)), func() {
			c.store(address, x(0, lane), ir.I8)
			c.touch(race.Write, address, ir.I8)
		})
	}
	return bytecode.Zero
}
