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
		"vector.reverse":      takes(asResult).gives(vector, reverseLanes),
		"vector.compress":     takes(asResult, maskOfFirst, asResult).gives(vector, compressLanes),
		"vector.extract":      takes(vector, integer).gives(vector, extractLanes),
		"vector.insert":       takes(asResult, vector, integer).gives(vector, insertLanes),
		"vector.splice":       takes(asResult, asResult, integer).gives(vector, splice(false)),
		"vector.splice.left":  takes(asResult, asResult, integer).gives(vector, splice(false)),
		"vector.splice.right": takes(asResult, asResult, integer).gives(vector, splice(true)),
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
	// Every lane is written at the count of the active ones before it, so the next overwrites one that is inactive.
	// Lane 0 is in place already, and its mask bit starts the count.
	front := c.copyOf(from, c.Words(t))
	count := active
	for lane := 1; lane < link.Lanes(t); lane++ {
		c.emit(c.laneInstr(instr{Op: bytecode.SetLane, A: front, B: c.laneOf(from, t, lane), C: count}, t))
		count = c.integer(arith.Add, 64, count, active+reg(lane))
	}
	return c.buildVector(t, func(lane int) reg {
		isFilled := c.compare(ir.IntULT, 64, c.constant(uint64(lane)), count)
		return c.choose(isFilled, c.laneOf(front, t, lane), c.laneOf(others, t, lane), c.Words(t.Elem()))
	})
}

// startOfPart returns the lane at which a shorter vector starts within a longer one.
func startOfPart(whole, part *ir.Type, index ir.Value) int {
	start, ok := index.(ir.ConstInt)
	fits := start.Uint64() <= whole.Len() && start.Uint64()+part.Len() <= whole.Len()
	if !ok || whole.Elem() != part.Elem() || !fits {
		link.Refuse("%v has no part of the type %v at index %s", whole, part, ir.Describe(index))
	}
	return int(start.Uint64())
}

func extractLanes(c *codegen, call *ir.Instruction) reg {
	whole := call.Args()[0]
	return c.laneOf(c.value(whole), whole.Type(), startOfPart(whole.Type(), call.Type(), call.Args()[1]))
}

func insertLanes(c *codegen, call *ir.Instruction) reg {
	t, whole, part := call.Type(), c.value(call.Args()[0]), call.Args()[1]
	start := startOfPart(t, part.Type(), call.Args()[2])
	inserted := c.value(part)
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
		return c.buildVector(t, func(lane int) reg {
			return c.laneOf(halves[(start+lane)/length], t, (start+lane)%length)
		})
	}
}

// isStrand reports whether so many vectors of one type interleave to make another.
func isStrand(strand, whole *ir.Type, factor int) bool {
	return strand.Kind() == ir.VectorKind && whole == ir.VectorType(strand.Len()*uint64(factor), strand.Elem())
}

func interleave(factor int) intrinsic {
	result := callRule("a vector as long as all the arguments", func(t *ir.Type, call *ir.Instruction) bool {
		return isStrand(call.Args()[0].Type(), t, factor)
	})
	return slices.Repeat(takes(asFirst), factor).gives(result, func(c *codegen, call *ir.Instruction) reg {
		t := call.Args()[0].Type()
		strands := make([]reg, factor)
		for i := range strands {
			strands[i] = c.value(call.Args()[i])
		}
		return c.buildVector(call.Type(), func(lane int) reg { return c.laneOf(strands[lane%factor], t, lane/factor) })
	})
}

func deinterleave(factor int) intrinsic {
	description := fmt.Sprintf("a struct of %d equal parts of the argument", factor)
	result := callRule(description, func(t *ir.Type, call *ir.Instruction) bool {
		if t.Kind() != ir.StructKind || t.Len() == 0 {
			return false
		}
		strand := t.Member(0)
		return isStrand(strand, call.Args()[0].Type(), factor) &&
			t == ir.StructType(false, slices.Repeat([]*ir.Type{strand}, factor)...)
	})
	return takes(vector).gives(result, func(c *codegen, call *ir.Instruction) reg {
		t, whole := call.Args()[0].Type(), c.value(call.Args()[0])
		strand := call.Type().Member(0)
		strands := make([]reg, factor)
		for i := range strands {
			strands[i] = c.buildVector(strand, func(lane int) reg { return c.laneOf(whole, t, lane*factor+i) })
		}
		return c.structOf(call, strands...)
	})
}
