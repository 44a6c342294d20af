package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// comparison translates one lane of an icmp.
func (c *codegen) comparison(icmp *ir.Instruction, width int, a, b reg) reg {
	if !c.mayHoldPointer(width) || !sparesAStore(icmp) {
		return c.compare(icmp.Predicate(), width, a, b)
	}
	op := bytecode.Equal
	if icmp.Predicate() == ir.IntNE {
		op = bytecode.NotEqual
	}
	return c.compute(instr{Op: op, N: bytecode.KeepsEither, B: a, C: b})
}

// sparesAStore recognises the comparison in "if (kept != p) kept = p". If the two are equal, kept stands for p from
// then on, though it may have been made from a block that had the same address before.
func sparesAStore(icmp *ir.Instruction) bool {
	const maxUses, maxDistance = 4, 64
	isEquality := icmp.Predicate() == ir.IntEQ || icmp.Predicate() == ir.IntNE
	if !isEquality || len(icmp.Uses()) > maxUses {
		return false
	}
	a, b := icmp.Operand(0), icmp.Operand(1)
	assignsOneToOther := func(in *ir.Instruction) bool {
		return in.Op() == ir.Store && (assigns(in, a, b) || assigns(in, b, a))
	}
	for _, use := range icmp.Uses() {
		branch, ok := use.User.(*ir.Instruction)
		if !ok || branch.Op() != ir.Br {
			continue
		}
		ifDifferent := branch.Block().Successors()[0]
		if icmp.Predicate() == ir.IntEQ {
			ifDifferent = branch.Block().Successors()[1]
		}
		code := ifDifferent.Instructions()
		if slices.ContainsFunc(code[:min(len(code), maxDistance)], assignsOneToOther) {
			return true
		}
	}
	return false
}

// assigns reports whether a store puts a value in the place that another was loaded from.
func assigns(store *ir.Instruction, value, kept ir.Value) bool {
	const depth = 4
	load, ok := kept.(*ir.Instruction)
	return ok && load.Op() == ir.Load &&
		isSpeltAlike(store.Operand(0), value, depth) && isSpeltAlike(store.Operand(1), load.Operand(0), depth)
}

// isSpeltAlike reports whether two values are one, or are the same expression evaluated twice, as at -O0.
func isSpeltAlike(a, b ir.Value, depth int) bool {
	if a == b {
		return true
	}
	first, isFirst := a.(*ir.Instruction)
	second, isSecond := b.(*ir.Instruction)
	if !isFirst || !isSecond || depth == 0 || first.Op() != second.Op() {
		return false
	}
	isAlike := func(a, b ir.Value) bool { return isSpeltAlike(a, b, depth-1) }
	isExpression := first.Op() == ir.Load || first.Op() == ir.GetElementPtr || first.Op().IsCast()
	return isExpression && slices.EqualFunc(first.Operands(), second.Operands(), isAlike)
}
