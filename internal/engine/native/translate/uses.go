package translate

import (
	"cmp"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// allocation is what the register allocator knows of a value.
type allocation struct {
	position int32   // of the node, in the whole function
	uses     []int32 // the positions at which a register would serve it
	flowsTo  *node   // a phi of which it is an input
	atHead   isa.Reg // that its loop keeps it in, if any
	// The uses that want it as an integer, and as a float.
	isWantedAsInteger, isWantedAsFloat bool

	placedIn, storedIn *layout // the latest that has it in a register, and in a home

	// These change as a block is emitted.
	reg         isa.Reg
	home        variable // where it was last known to lie
	remaining   int32    // how often the rest of the block mentions it
	bindings    int32    // how many variables have it, or lanes of it
	keepsVector bool     // it is a lane that counts among its vector's bindings
}

func (n *node) isNeeded() bool { return n.remaining > 0 || n.bindings > 0 }

// findUses numbers the nodes, and notes where each value is used and as what.
func (g *graph) findUses() {
	for _, l := range g.loops {
		l.weights = map[*node]float64{}
	}
	var position int32
	for _, b := range g.blocks {
		b.position = position + 1
		weight := b.frequency
		use := func(value *node, share float64) {
			if value == nil || value.isConstant() {
				return
			}
			value.uses = append(value.uses, position)
			for l := b.loop; l != nil && !b.followsCall && weight > 0; l = l.parent {
				g.spend(1)
				l.weights[value] += weight * share
			}
		}
		for _, n := range b.nodes {
			position++
			n.position = position
			for i, arg := range n.args {
				if n.readsOften(i) {
					use(arg, 1)
					n.voteOn(i)
				}
			}
			if n.forgetsChecks() {
				weight = 0 // no register outlasts it
			}
		}
		position++
		for _, out := range b.exits {
			for _, each := range out.to.phis {
				if input := each.inputs[out.number]; out.isNative() && input != each {
					use(input, out.chance/4)
					input.flowsTo = each
				}
			}
		}
		for l := b.loop; l != nil; l = l.parent {
			l.first, l.last = cmp.Or(l.first, b.position), position
		}
	}
	g.chooseKinds()
}

// readsOften reports whether a node reads an argument on its usual course.
func (n *node) readsOften(arg int) bool {
	switch {
	case n.args[arg] == nil || n.kind == bind || n.kind == laneInVector || n.isHoisted:
		return false
	case n.kind == exitIfBoth:
		return arg < 2
	}
	return n.cache == nil || arg != tagArg
}

// voteOn notes what kind of register an argument is wanted in, if that matters.
func (n *node) voteOn(arg int) {
	takesFloats := n.op >= isa.FAdd && n.op != isa.FromInt || n.cond.IsOfFloats()
	switch value := n.args[arg]; {
	case n.kind == store && arg == valueArg, n.kind == selection && arg >= 2, n.kind == giveBack, n.flipsBits(),
		n.kind == onVectors:
	case takesFloats:
		value.isWantedAsFloat = true
	default:
		value.isWantedAsInteger = true
	}
}

// flipsBits reports whether a node may be negating a float, or taking its magnitude.
func (n *node) flipsBits() bool {
	if n.kind != arithmetic || n.size != 8 || n.args[1] == nil {
		return false
	}
	mask := n.args[1]
	return n.op == isa.Xor && (mask.is(1<<31) || mask.is(1<<63)) ||
		n.op == isa.And && (mask.is(math.MaxInt32) || mask.is(math.MaxInt64))
}

// chooseKinds decides which values live in the registers for floats. Any choice is right, and a poor one costs moves.
func (g *graph) chooseKinds() {
	spread := func(n *node, sources ...*node) {
		isFloat := func(source *node) bool { return source.isFloat }
		if !n.isWantedAsInteger && (n.isWantedAsFloat || slices.ContainsFunc(sources, isFloat)) {
			n.isFloat = true
			for _, source := range sources {
				source.isWantedAsFloat = true
			}
		}
	}
	const sweeps = 3
	for range sweeps {
		for _, b := range g.blocks {
			for _, each := range b.phis {
				spread(each, each.inputs...)
			}
			for _, n := range b.nodes {
				switch {
				case n.kind == arithmetic && n.op >= isa.FAdd:
					n.isFloat = n.op != isa.ToInt
				case n.kind == inHome, (n.kind == load || n.kind == lane) && n.size >= 4 && !n.isVector():
					spread(n)
				case n.kind == selection:
					spread(n, n.args[2:]...)
				case n.flipsBits():
					spread(n, n.args[0])
				}
			}
		}
	}
}

// distanceToUse returns about how far ahead a value is next used, from a position in a block.
// Whatever a loop uses is nearer than what only follows the loop.
func (n *node) distanceToUse(from int32, in *block) int64 {
	const outside = 1 << 32
	next, _ := slices.BinarySearch(n.uses, from)
	var penalty int64
	for l := in.loop; l != nil; l, penalty = l.parent, penalty+outside {
		if next < len(n.uses) && n.uses[next] <= l.last {
			break
		}
		if earliest, _ := slices.BinarySearch(n.uses, l.first); earliest < next && n.isInvariantIn(l) {
			return penalty + int64(l.last-from+n.uses[earliest]-l.first)
		}
	}
	if next == len(n.uses) {
		return math.MaxInt64
	}
	return penalty + int64(n.uses[next]-from)
}

func (n *node) isUsedFrom(b *block) bool { return n.distanceToUse(b.position, b) != math.MaxInt64 }
