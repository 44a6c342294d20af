package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/ir"
)

// maskedIntrinsics load or store some of a vector's lanes.
func maskedIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"masked.load":          takes(pointer, anything, anything).gives(vector, maskedLoad(false)),
		"masked.gather":        takes(pointers, anything, anything).gives(vector, maskedLoad(false)),
		"masked.expandload":    takes(pointer, anything, anything).gives(vector, maskedLoad(true)),
		"masked.store":         takes(vector, pointer, anything).gives(nothing, maskedStore(false)),
		"masked.scatter":       takes(vector, pointers, anything).gives(nothing, maskedStore(false)),
		"masked.compressstore": takes(vector, pointer, anything).gives(nothing, maskedStore(true)),
	}
}

// eachActiveLane translates an access for each lane whose mask bit is set. The others are not touched, and may lie
// outside any object. In a dense access (expandload, compressstore) only the active lanes take room in memory.
func (c *codegen) eachActiveLane(t *ir.Type, base, mask ir.Value, dense bool, access func(lane int, address reg)) {
	isGather := base.Type().Kind() == ir.VectorKind
	if mask.Type() != ir.VectorType(t.Len(), ir.I1) || isGather && base.Type().Len() != t.Len() {
		link.Refuse("a masked access to %v cannot have the address %v and the mask %v", t, base.Type(), mask.Type())
	}
	addresses, active := c.value(base), c.value(mask)
	stride := c.Layout.SizeOf(t.Elem())
	if !isGather && !dense { // memory holds a vector, whose lanes have no padding
		if c.Bits(t)%8 != 0 {
			link.Refuse("a masked access to %v is not supported, since its lanes are not whole bytes", t)
		}
		stride = uint64(c.Bits(t) / 8)
	}
	address := addresses
	for lane := range link.Lanes(t) {
		if isGather {
			address = c.laneOf(addresses, base.Type(), lane)
		}
		isActive := active + reg(lane)
		c.when(isActive, func() { access(lane, address) })
		advance := c.constant(1) // in lanes
		if dense {
			advance = isActive
		}
		address = c.compute(instr{Op: bytecode.AddScaled, B: address, C: advance, X: stride})
	}
}

// maskedLoad takes the inactive lanes from its last argument.
// Before LLVM 22 an alignment stands before the mask, so arguments are counted from the end.
func maskedLoad(dense bool) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		t, args := call.Type(), call.Args()
		mask, fallback := args[len(args)-2], args[len(args)-1]
		if fallback.Type() != t {
			link.Refuse("the last argument of a masked load should be %v, but it is %v", t, fallback.Type())
		}
		words, others := c.Words(t.Elem()), c.value(fallback)
		lanes := make([]reg, t.Len())
		for lane := range lanes {
			lanes[lane] = c.graph.NewGroup(flow.Incoming, words) // a phi of the fallback and the load
			c.move(lanes[lane], c.laneOf(others, t, lane), words)
		}
		c.eachActiveLane(t, args[0], mask, dense, func(lane int, address reg) {
			c.move(lanes[lane], c.load(address, t.Elem()), words)
			c.touch(race.Read, address, t.Elem())
		})
		return c.buildVector(t, func(lane int) reg { return lanes[lane] })
	}
}

func maskedStore(dense bool) translation {
	return func(c *codegen, call *ir.Instruction) reg {
		args := call.Args()
		t, values := args[0].Type(), c.value(args[0])
		c.eachActiveLane(t, args[1], args[len(args)-1], dense, func(lane int, address reg) {
			c.store(address, c.laneOf(values, t, lane), t.Elem())
			c.touch(race.Write, address, t.Elem())
		})
		return bytecode.Zero
	}
}
