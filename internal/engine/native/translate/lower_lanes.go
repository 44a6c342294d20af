package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// These compute the vector of a [group].

// operand returns the vector of some values, one for each member. Any will do once the group has failed.
func (g *group) operand(valueOf func(*bytecode.Instr) *node, keepsHighBits bool) *node {
	var values []*node
	var numbers []uint64
	for i := range g.members {
		value := valueOf(&g.members[i])
		isWhole := !keepsHighBits || sizeOfNumber(uint64(value.number)) <= g.size
		if values = append(values, value); value.isConstant() && isWhole {
			numbers = append(numbers, uint64(value.number))
		}
	}
	switch vector := g.widened(values, g.size); {
	case vector != nil:
		return vector
	case len(numbers) == len(values):
		return g.ofNumbers(g.size, numbers...)
	case len(slices.Compact(values)) > 1 || values[0].isConstant():
		g.hasFailed = true
	case keepsHighBits && g.size < 8:
		g.mustFit = append(g.mustFit, values[0])
	}
	return g.spread(values[0], g.size)
}

func (g *group) do(op isa.Op, a, b *node) *node {
	g.hasFailed = g.hasFailed || !op.TakesLanesOf(g.size)
	return g.vectorOp(op, g.size, a, b)
}

func (g *group) each(number uint64) *node { return g.ofNumbers(g.size, number) }

func (g *group) shift(op isa.Op, vector *node, count uint64) *node {
	g.hasFailed = g.hasFailed || !op.TakesLanesOf(g.size) || count >= 8*uint64(g.size)
	return g.shiftedLanes(op, g.size, vector, count)
}

func (g *group) keep(vector *node, mask uint64) *node {
	if all := maskOfSize(g.size); mask&all == all {
		return vector
	}
	return g.do(isa.AndLanes, vector, g.each(mask))
}

func (g *group) compute(op bytecode.Op, rule laneRule) *node {
	isOfFloats := op >= bytecode.FAdd32 && op <= bytecode.FMulAdd64
	g.hasFailed = isOfFloats && g.size != rule.leastSize
	keepsHighBits := op == bytecode.Funnel || !rule.isMasked && !isOfFloats && rule.op != isa.AndLanes
	var operands [3]*node
	for i := range rule.operands {
		valueOf := func(in *bytecode.Instr) *node { return g.bits(operandsOf(in, rule)[i]) }
		operands[i] = g.operand(valueOf, keepsHighBits)
	}
	if rule.hasNumber {
		operands[1] = g.operand(func(in *bytecode.Instr) *node { return g.constant(in.X) }, keepsHighBits)
	}
	result := g.unmasked(op, rule, operands[0], operands[1], operands[2])
	if g.in.Op != g.in.Unchecked().Op {
		g.doubtful = g.overflows(rule.op, operands[0], operands[1], result)
	}
	if rule.isMasked || op == bytecode.LShrImm {
		return g.keep(result, g.in.Y)
	}
	return result
}

func (g *group) unmasked(op bytecode.Op, rule laneRule, b, c, d *node) *node {
	in := g.in
	switch op {
	case bytecode.MulAdd:
		return g.do(isa.AddLanes, g.do(isa.MulLanes, b, c), d)
	case bytecode.Linear:
		product := g.do(isa.MulLanes, b, g.each(in.X))
		return g.do(isa.AddLanes, g.do(isa.AddLanes, product, c), g.each(uint64(int32(in.D))))
	case bytecode.FMulAdd32, bytecode.FMulAdd64:
		return g.do(isa.FAddLanes, g.do(isa.FMulLanes, b, c), d)
	case bytecode.ShlImm:
		return g.shift(isa.ShiftLanesLeft, b, in.X&63)
	case bytecode.LShrImm:
		return g.shift(isa.ShiftLanesRight, b, in.X&63)
	case bytecode.AShrImm:
		absent := 64 - 8*uint64(g.size)
		return g.shift(isa.ShiftLanesSigned, g.shift(isa.ShiftLanesLeft, b, uint64(in.N&63)-absent), in.X&63-absent)
	case bytecode.Funnel:
		high, low := g.shift(isa.ShiftLanesLeft, b, in.X&63), g.shift(isa.ShiftLanesRight, c, uint64(in.N&63))
		return g.do(isa.OrLanes, high, low)
	case bytecode.Min:
		return g.blend(g.isLess(b, c, in.X), b, c)
	case bytecode.Max:
		return g.blend(g.isLess(b, c, in.X), c, b)
	case bytecode.Select:
		return g.blend(g.do(isa.EqualLanes, b, g.each(0)), d, c)
	case bytecode.Equal, bytecode.NotEqual:
		return g.truth(g.do(isa.EqualLanes, b, c), op == bytecode.Equal)
	case bytecode.Less:
		return g.truth(g.isLess(b, c, in.X), true)
	case bytecode.LessEqual:
		return g.truth(g.isLess(c, b, in.X), false)
	case bytecode.InRange:
		return g.isInRange(b)
	}
	return g.do(rule.op, b, c)
}

func (g *group) topBit() uint64 { return 1 << (8*g.size - 1) }

// isLess compares as unsigned, once a sign bit is flipped. It sets all the bits of a lane, or none.
func (g *group) isLess(a, b *node, signBit uint64) *node {
	if flip := signBit ^ g.topBit(); flip != 0 {
		a, b = g.do(isa.XorLanes, a, g.each(flip)), g.do(isa.XorLanes, b, g.each(flip))
	}
	return g.do(isa.GreaterLanes, b, a)
}

func (g *group) blend(mask, ifSet, ifClear *node) *node {
	return g.do(isa.XorLanes, g.do(isa.AndLanes, g.do(isa.XorLanes, ifSet, ifClear), mask), ifClear)
}

// truth has 1 in each lane where a mask is as wanted, and 0 in the others.
func (g *group) truth(mask *node, isSet bool) *node {
	if isSet {
		return g.do(isa.AndLanes, mask, g.each(1))
	}
	return g.do(isa.AddLanes, mask, g.each(1))
}

func (g *group) isInRange(vector *node) *node {
	first, last := g.in.X, g.in.X+g.in.Y
	wraps := last < first
	if wraps {
		first, last = last+1, first-1
	}
	last = min(last, maskOfSize(g.size))
	g.hasFailed = g.hasFailed || first > last
	return g.truth(g.isLess(g.each(last-first), g.do(isa.SubLanes, vector, g.each(first)), 0), wraps)
}

// overflows has a bit set if a lane's does. For a product it has one if either factor takes over half of its lane.
func (g *group) overflows(op isa.Op, a, b, result *node) *node {
	g.hasFailed = g.hasFailed || g.in.Y != maskOfSize(g.size)
	switch op {
	case isa.MulLanes:
		half := uint64(1) << (4 * g.size)
		factors := g.do(isa.OrLanes, g.do(isa.AddLanes, a, g.each(half/2)), g.do(isa.AddLanes, b, g.each(half/2)))
		return g.keep(factors, -half)
	case isa.SubLanes:
		a, result = result, a // as the sum that undoes it
	}
	return g.keep(g.do(isa.AndLanes, g.do(isa.XorLanes, a, result), g.do(isa.XorLanes, b, result)), g.topBit())
}

func (g *group) takeExits() {
	for _, value := range g.mustFit {
		g.exitIf(g.compare(isa.Above, value, maskOfSize(g.size)))
	}
	if g.doubtful != nil {
		both := g.op(isa.Or, 8, g.laneOf(g.doubtful, 0, 8), g.laneOf(g.doubtful, 1, 8))
		g.exitIf(g.compare(isa.NotEqual, both, 0))
	}
}
