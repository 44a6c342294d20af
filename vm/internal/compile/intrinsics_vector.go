package compile

import (
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/arith"
	"github.com/irrun/irrun/vm/internal/bytecode"
	"github.com/irrun/irrun/vm/internal/flow"
	"github.com/irrun/irrun/vm/internal/link"
)

var (
	vector        = ofKind("a vector", ir.VectorKind)
	floatNumber   = ofKind("a floating-point number", ir.FloatKind)
	resultsVector = rule{"a vector of the result's type", func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.VectorKind && t.Elem() == call.Type()
	}}
	firstsMask = rule{"a vector of i1 as long as the first argument", func(t *ir.Type, call *ir.Instruction) bool {
		return t == ir.VectorType(call.Args()[0].Type().Len(), ir.I1)
	}}
	pointers = rule{"a pointer, or a vector of them", func(t *ir.Type, _ *ir.Instruction) bool { return t.Scalar().Kind() == ir.PointerKind }}
)

func vectorIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"cttz.elts":                  {integer, takes(vector), firstActiveLane},
		"vector.extract.last.active": {anything, takes(resultsVector, firstsMask, asResult), lastActiveLane},
		"stepvector":                 {integers, nil, countLanes},
		"get.active.lane.mask":       {truths, takes(integer, asFirst), activeLanes},
		"masked.load":                {vector, takes(pointer, anything, anything), maskedLoad(false)},
		"masked.gather":              {vector, takes(pointers, anything, anything), maskedLoad(false)},
		"masked.expandload":          {vector, takes(pointer, anything, anything), maskedLoad(true)},
		"masked.store":               {nothing, takes(vector, pointer, anything), maskedStore(false)},
		"masked.scatter":             {nothing, takes(vector, pointers, anything), maskedStore(false)},
		"masked.compressstore":       {nothing, takes(vector, pointer, anything), maskedStore(true)},
	}
	for name, op := range map[string]arith.IntOp{"add": arith.Add, "mul": arith.Mul, "and": arith.And, "or": arith.Or, "xor": arith.Xor} {
		all["vector.reduce."+name] = reduction(integer, func(c *compiler, t *ir.Type, a, b reg) reg { return c.integer(op, t.Bits(), a, b) })
	}
	for name, predicate := range extremes {
		all["vector.reduce."+name] = reduction(integer, func(c *compiler, t *ir.Type, a, b reg) reg { return c.extreme(predicate, t.Bits(), a, b) })
	}
	for name, op := range map[string]arith.FloatOp{
		"fmax": arith.MaxNumber, "fmin": arith.MinNumber, "fmaximum": arith.Maximum, "fminimum": arith.Minimum, "fadd": arith.FAdd, "fmul": arith.FMul,
	} {
		reduce := reduction(floatNumber, func(c *compiler, t *ir.Type, a, b reg) reg { return c.float(op, t, 0, a, b) })
		if op == arith.FAdd || op == arith.FMul {
			reduce.params = takes(asResult, resultsVector)
			all["vector.reduce.v2."+name] = reduce
		}
		all["vector.reduce."+name] = reduce
	}
	return all
}

// reduction combines the lanes in order, after the starting value if there is one.
func reduction(result rule, combine func(c *compiler, t *ir.Type, a, b reg) reg) intrinsic {
	return intrinsic{result, takes(resultsVector), func(c *compiler, call *ir.Instruction) reg {
		var terms []reg
		for _, arg := range call.Args() {
			value := c.value(arg)
			for lane := range link.Lanes(arg.Type()) {
				terms = append(terms, c.laneOf(value, arg.Type(), lane))
			}
			if arg.Type().Kind() == ir.VectorKind {
				break
			}
		}
		total := terms[0]
		for _, term := range terms[1:] {
			total = combine(c, call.Type(), total, term)
		}
		return total
	}}
}

// firstActiveLane gives the length of the vector if every lane is zero.
func firstActiveLane(c *compiler, call *ir.Instruction) reg {
	t, lanes, bits := call.Args()[0].Type(), c.value(call.Args()[0]), call.Type().Bits()
	first := c.number(bits, int64(t.Len()))
	for lane := link.Lanes(t) - 1; lane >= 0; lane-- {
		active := c.compare(ir.IntNE, c.Bits(t), c.laneOf(lanes, t, lane), c.number(c.Bits(t), 0))
		first = c.choose(active, c.number(bits, int64(lane)), first, arith.Words(bits))
	}
	return first
}

func lastActiveLane(c *compiler, call *ir.Instruction) reg {
	args := call.Args()
	t, lanes, active, last := args[0].Type(), c.value(args[0]), c.value(args[1]), c.value(args[2])
	for lane := range link.Lanes(t) {
		last = c.choose(active+reg(lane), c.laneOf(lanes, t, lane), last, c.Words(t.Elem()))
	}
	return last
}

func countLanes(c *compiler, call *ir.Instruction) reg {
	return c.buildVector(call.Type(), func(lane int) reg { return c.number(c.Bits(call.Type()), int64(lane)) })
}

func activeLanes(c *compiler, call *ir.Instruction) reg {
	bits := call.Args()[0].Type().Bits()
	left := c.saturating(arith.Sub, false, bits, c.value(call.Args()[1]), c.value(call.Args()[0]))
	wide := max(bits, 32)
	return c.buildVector(call.Type(), func(lane int) reg {
		return c.compare(ir.IntULT, wide, c.number(wide, int64(lane)), c.resize(left, bits, wide))
	})
}

// eachActiveLane translates an access for each lane whose mask bit is set. The
// others may lie outside any object. A dense access leaves no room for them.
func (c *compiler) eachActiveLane(t *ir.Type, base, mask ir.Value, dense bool, access func(lane int, address reg)) {
	isGather := base.Type().Kind() == ir.VectorKind
	if mask.Type() != ir.VectorType(t.Len(), ir.I1) || isGather && base.Type().Len() != t.Len() || c.Bits(t)%8 != 0 {
		link.Refuse("a masked access to %v cannot have the address %v and the mask %v", t, base.Type(), mask.Type())
	}
	addresses, active, stride := c.value(base), c.value(mask), uint64(c.Bits(t)/8)
	address := addresses
	for lane := range link.Lanes(t) {
		if isGather {
			address = c.laneOf(addresses, base.Type(), lane)
		}
		c.when(active+reg(lane), func() { access(lane, address) })
		step := c.constant(1)
		if dense {
			step = active + reg(lane)
		}
		address = c.compute(instr{Op: bytecode.AddScaled, B: address, C: step, X: stride})
	}
}

// Before LLVM 22 an alignment stands before the mask, so arguments are counted from the end.
func maskedLoad(dense bool) translation {
	return func(c *compiler, call *ir.Instruction) reg {
		t, args := call.Type(), call.Args()
		mask, fallback := args[len(args)-2], args[len(args)-1]
		if fallback.Type() != t {
			link.Refuse("the last argument of a masked load should be %v, but it is %v", t, fallback.Type())
		}
		words, others := c.Words(t.Elem()), c.value(fallback)
		lanes := make([]reg, t.Len())
		for lane := range lanes {
			lanes[lane] = c.graph.NewGroup(flow.Incoming, words)
			c.move(lanes[lane], c.laneOf(others, t, lane), words)
		}
		c.eachActiveLane(t, args[0], mask, dense, func(lane int, address reg) { c.move(lanes[lane], c.load(address, t.Elem()), words) })
		return c.buildVector(t, func(lane int) reg { return lanes[lane] })
	}
}

func maskedStore(dense bool) translation {
	return func(c *compiler, call *ir.Instruction) reg {
		args := call.Args()
		t, values := args[0].Type(), c.value(args[0])
		c.eachActiveLane(t, args[1], args[len(args)-1], dense, func(lane int, address reg) {
			c.store(address, c.laneOf(values, t, lane), t.Elem())
		})
		return bytecode.Zero
	}
}
