package compile

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// shuffleIntrinsics move lanes about, and change none.
func shuffleIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"vector.reverse":      {vector, takes(asResult), reverseLanes},
		"vector.compress":     {vector, takes(asResult, firstsMask, asResult), compressLanes},
		"vector.extract":      {vector, takes(vector, integer), extractLanes},
		"vector.insert":       {vector, takes(asResult, vector, integer), insertLanes},
		"vector.splice":       {vector, takes(asResult, asResult, integer), splice(false)},
		"vector.splice.left":  {vector, takes(asResult, asResult, integer), splice(false)},
		"vector.splice.right": {vector, takes(asResult, asResult, integer), splice(true)},
	}
	const maxFactor = 8
	for factor := 2; factor <= maxFactor; factor++ {
		all[fmt.Sprint("vector.interleave", factor)] = interleave(factor)
		all[fmt.Sprint("vector.deinterleave", factor)] = deinterleave(factor)
	}
	return all
}

func reverseLanes(c *codegen, call *ir.Instruction) reg {
	t, from := call.Type(), c.value(call.Args()[0])
	return c.buildVector(t, func(lane int) reg { return c.laneOf(from, t, link.Lanes(t)-1-lane) })
}

// compressLanes moves the active lanes to the front, and takes the rest from the last argument.
func compressLanes(c *codegen, call *ir.Instruction) reg {
	t, args := call.Type(), call.Args()
	from, active, others := c.value(args[0]), c.value(args[1]), c.value(args[2])
	front, count := c.copyOf(from, c.Words(t)), active
	for lane := 1; lane < link.Lanes(t); lane++ { // the next lane overwrites one that is not active
		c.emit(c.laneInstr(instr{Op: bytecode.SetLane, A: front, B: c.laneOf(from, t, lane), C: count}, t))
		count = c.integer(arith.Add, 64, count, active+reg(lane))
	}
	return c.buildVector(t, func(lane int) reg {
		isFilled := c.compare(ir.IntULT, 64, c.constant(uint64(lane)), count)
		return c.choose(isFilled, c.laneOf(front, t, lane), c.laneOf(others, t, lane), c.Words(t.Elem()))
	})
}

// partOf returns the lane at which a shorter vector starts within a longer one.
func partOf(whole, part *ir.Type, index ir.Value) int {
	start, ok := index.(ir.ConstInt)
	if !ok || whole.Elem() != part.Elem() || start.Uint64() > whole.Len() || start.Uint64()+part.Len() > whole.Len() {
		link.Refuse("%v has no part of the type %v at index %s", whole, part, ir.Describe(index))
	}
	return int(start.Uint64())
}

func extractLanes(c *codegen, call *ir.Instruction) reg {
	whole := call.Args()[0]
	return c.laneOf(c.value(whole), whole.Type(), partOf(whole.Type(), call.Type(), call.Args()[1]))
}

func insertLanes(c *codegen, call *ir.Instruction) reg {
	t, whole, part := call.Type(), c.value(call.Args()[0]), call.Args()[1]
	start, inserted := partOf(t, part.Type(), call.Args()[2]), c.value(part)
	return c.buildVector(t, func(lane int) reg {
		if start <= lane && lane < start+link.Lanes(part.Type()) {
			return c.laneOf(inserted, part.Type(), lane-start)
		}
		return c.laneOf(whole, t, lane)
	})
}

// splice takes a vector's worth of lanes from two laid end to end. The offset
// counts from the start of the first, or back from its end if negative or fromEnd.
func splice(fromEnd bool) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		t, args := call.Type(), call.Args()
		offset, ok := args[2].(ir.ConstInt)
		length := link.Lanes(t)
		if !ok || offset.Int64() < -int64(length) || offset.Int64() > int64(length) {
			link.Refuse("%v cannot be spliced at %s", t, ir.Describe(args[2]))
		}
		start := int(offset.Int64())
		if fromEnd || start < 0 {
			start = length - max(start, -start)
		}
		halves := [2]reg{c.value(args[0]), c.value(args[1])}
		return c.buildVector(t, func(lane int) reg { return c.laneOf(halves[(start+lane)/length], t, (start+lane)%length) })
	}
}

// isStrand reports whether so many vectors of one type interleave to make another.
func isStrand(strand, whole *ir.Type, factor int) bool {
	return strand.Kind() == ir.VectorKind && whole == ir.VectorType(strand.Len()*uint64(factor), strand.Elem())
}

func interleave(factor int) intrinsic {
	result := rule{"a vector as long as all the arguments", func(t *ir.Type, call *ir.Instruction) bool {
		return isStrand(call.Args()[0].Type(), t, factor)
	}}
	return intrinsic{result, slices.Repeat(takes(asFirst), factor), func(c *codegen, call *ir.Instruction) reg {
		t, strands := call.Args()[0].Type(), make([]reg, factor)
		for i := range strands {
			strands[i] = c.value(call.Args()[i])
		}
		return c.buildVector(call.Type(), func(lane int) reg { return c.laneOf(strands[lane%factor], t, lane/factor) })
	}}
}

func deinterleave(factor int) intrinsic {
	result := rule{fmt.Sprintf("a struct of %d equal parts of the argument", factor), func(t *ir.Type, call *ir.Instruction) bool {
		return t.Kind() == ir.StructKind && t.Len() > 0 && isStrand(t.Member(0), call.Args()[0].Type(), factor) &&
			t == ir.StructType(false, slices.Repeat([]*ir.Type{t.Member(0)}, factor)...)
	}}
	return intrinsic{result, takes(vector), func(c *codegen, call *ir.Instruction) reg {
		t, whole, strands := call.Args()[0].Type(), c.value(call.Args()[0]), make([]reg, factor)
		for i := range strands {
			strands[i] = c.buildVector(call.Type().Member(0), func(lane int) reg { return c.laneOf(whole, t, lane*factor+i) })
		}
		return c.structOf(call, strands...)
	}}
}
