package translate

import (
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// resolve finds the values that are constants, or always equal to another, and puts those in their places.
// Above all it shows that a number has no tags, and that a pointer keeps its tag as it moves through a loop.
//
// It is optimistic, as Wegman and Zadeck's propagation of constants is: a phi is taken to equal its inputs until they
// are seen to differ.
func (g *graph) resolve() {
	for g.sweep(g.meetInputs, g.evaluate) {
	}
	for g.sweep(skipNeedlessPhi, func(n *node) *node { return n.standsFor }) {
	}
	for _, b := range g.blocks {
		for i := range b.bindings {
			b.bindings[i].value = b.bindings[i].value.resolved()
		}
		b.phis = slices.DeleteFunc(b.phis, func(n *node) bool { return n.standsFor != n })
		for _, each := range b.phis {
			for i, input := range each.inputs {
				each.inputs[i] = input.resolved()
			}
		}
		for _, n := range b.nodes {
			for i, arg := range n.args {
				if arg != nil {
					n.args[i] = arg.resolved()
				}
			}
		}
	}
}

func (n *node) resolved() *node {
	for n.standsFor != n {
		n = n.standsFor
	}
	return n
}

func (g *graph) sweep(ofPhi, ofOther func(*node) *node) (hasChanged bool) {
	update := func(n, standsFor *node) {
		hasChanged = hasChanged || standsFor != n.standsFor
		n.standsFor = standsFor
	}
	for _, b := range g.blocks {
		g.spend(len(b.phis)*len(b.entries)/16 + len(b.nodes))
		for _, n := range b.phis {
			update(n, ofPhi(n))
		}
		for _, n := range b.nodes {
			if n.kind.isValue() {
				update(n, ofOther(n))
			}
		}
	}
	return hasChanged
}

// meet returns what two values have in common, or otherwise.
func (g *graph) meet(a, b, otherwise *node) *node {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	case a.is(0) && b.is(0):
		return g.noTags
	}
	return otherwise
}

func (g *graph) meetInputs(n *node) *node {
	common := n.standsFor
	for _, input := range n.inputs {
		if common == n {
			break
		}
		common = g.meet(common, input.standsFor, n)
	}
	return common
}

func skipNeedlessPhi(n *node) *node {
	if n.standsFor != n {
		return n.standsFor
	}
	var only *node
	for _, input := range n.inputs {
		if value := input.resolved(); value != n && value != only {
			if only != nil {
				return n
			}
			only = value
		}
	}
	return only
}

func (g *graph) evaluate(n *node) *node {
	var args [4]*node
	for i, arg := range n.args {
		if arg != nil {
			args[i] = arg.standsFor
		}
	}
	var value *node
	switch {
	case n.standsFor == n:
	case n.kind == arithmetic && n.op != isa.Sum:
		value = g.fold(n.op, n.size, args[0], args[1])
	case n.kind == selection && args[2].isConstant():
		value = g.meet(args[2], args[3], nil)
	case n.kind == betOnNoTags && args[0].is(0):
		value = args[0]
	case n.kind == betOnNoTags:
		value = g.noTags
	}
	if value == nil {
		return n
	}
	return g.meet(n.standsFor, value, n)
}

// fold returns the result of an operation if that is a constant, and otherwise nil. What follows from a bet is one too.
func (g *graph) fold(op isa.Op, size uint8, a, b *node) *node {
	isShift := op >= isa.ShiftLeft && op <= isa.ShiftSigned
	switch {
	case (op == isa.And || op == isa.Mul) && b.is(0) && b != g.noTags:
		return b
	case (op == isa.And || op == isa.Mul || isShift) && a.is(0):
		return a
	case !a.isConstant() || b != nil && !b.isConstant():
		return nil
	case a == g.noTags || b == g.noTags:
		if a.is(0) && b != nil && b.is(0) && op >= isa.And && op <= isa.Xor {
			return g.noTags
		}
		return nil
	case op == isa.Extend:
		return g.constant(uint64(a.number << (64 - 8*size) >> (64 - 8*size)))
	case b == nil:
		return nil
	}
	result, ok := compute(op, uint64(a.number), uint64(b.number))
	if !ok || isShift && size == 4 {
		return nil
	}
	if size == 4 {
		result &= math.MaxUint32
	}
	return g.constant(result)
}

func compute(op isa.Op, a, b uint64) (result uint64, ok bool) {
	switch op {
	case isa.Add:
		return a + b, true
	case isa.Sub:
		return a - b, true
	case isa.Mul:
		return a * b, true
	case isa.And:
		return a & b, true
	case isa.Or:
		return a | b, true
	case isa.Xor:
		return a ^ b, true
	case isa.ShiftLeft:
		return a << (b & 63), true
	case isa.ShiftRight:
		return a >> (b & 63), true
	case isa.ShiftSigned:
		return uint64(int64(a) >> (b & 63)), true
	}
	return 0, false
}
