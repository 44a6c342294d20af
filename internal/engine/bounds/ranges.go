package bounds

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// A check costs a dispatch, so it is left out where the index is sure to be in range. The usual case is
//
//	for (int k = 0; k < 3; k++)
//		body->position[k] += body->velocity[k];

// maxLookBack bounds the instructions that lie between an index and what limits it.
const maxLookBack = 4

// isSurelyBelow reports whether an index is within a length whatever the program's data.
func (f Function) isSurelyBelow(index ir.Value, length uint64) bool {
	greatest, isKnown := f.greatestOf(index, maxLookBack)
	return isKnown && greatest < length
}

// greatestOf bounds an integer that is never negative.
func (f Function) greatestOf(value ir.Value, depth int) (greatest uint64, isKnown bool) {
	if number, isNumber := value.(ir.ConstInt); isNumber {
		return number.Uint64(), number.Type().Bits() <= 64 && number.Int64() >= 0
	}
	in, isInstruction := value.(*ir.Instruction)
	if !isInstruction || depth == 0 {
		return 0, false
	}
	switch in.Op() {
	case ir.SExt:
		return f.greatestOf(in.Operand(0), depth-1)
	case ir.ZExt:
		greatest, isKnown = f.greatestOf(in.Operand(0), depth-1)
		if bits := in.Operand(0).Type().Bits(); !isKnown && bits <= 16 {
			return 1<<bits - 1, true
		}
		return greatest, isKnown
	case ir.And:
		return f.greatestOf(in.Operand(1), depth-1)
	case ir.URem:
		greatest, isKnown = f.greatestOf(in.Operand(1), depth-1)
		return greatest - 1, isKnown
	case ir.Load:
		return f.greatestOfCounter(in)
	}
	return 0, false
}

// greatestOfCounter bounds a load of a variable that only counts up, within a loop that compares it with a number.
func (f Function) greatestOfCounter(load *ir.Instruction) (greatest uint64, isKnown bool) {
	counter := load.Operand(0)
	stores, isPrivate := storesTo(counter, load.Type())
	if !isPrivate || !neverMakeNegative(stores, maxLookBack) {
		return 0, false
	}
	const maxNesting = 32
	body := load.Block()
	for range maxNesting {
		header := f.Dominators.Parent(body)
		if header == nil {
			break
		}
		if limit, isTested := f.limitOnEntry(header, body, counter); isTested {
			mayChangeFirst := func(store *ir.Instruction) bool {
				block := store.Block()
				isAtEndOfRound := block != load.Block() && slices.Equal(block.Successors(), []*ir.Block{header})
				return block == header || f.Dominators.Dominates(body, block) && !isAtEndOfRound
			}
			return limit, !slices.ContainsFunc(stores, mayChangeFirst)
		}
		body = header
	}
	return 0, false
}

// limitOnEntry returns the greatest value of a variable with which a header's branch enters a block.
func (f Function) limitOnEntry(header, body *ir.Block, variable ir.Value) (greatest uint64, isTested bool) {
	branch := header.Terminator()
	if branch.Op() != ir.Br || len(branch.Operands()) != 3 || branch.Operand(1) != body || len(body.Uses()) != 1 {
		return 0, false
	}
	test, isInstruction := branch.Operand(0).(*ir.Instruction)
	if !isInstruction || test.Op() != ir.ICmp {
		return 0, false
	}
	load, isInstruction := test.Operand(0).(*ir.Instruction)
	if !isInstruction || load.Op() != ir.Load || load.Operand(0) != variable || load.Block() != header {
		return 0, false
	}
	limit, isNumber := f.greatestOf(test.Operand(1), 0)
	switch test.Predicate() {
	case ir.IntSLT, ir.IntULT:
		return limit - 1, isNumber
	case ir.IntSLE, ir.IntULE:
		return limit, isNumber
	}
	return 0, false
}

// storesTo returns false unless a variable is a local that is only loaded and stored as one type.
func storesTo(variable ir.Value, t *ir.Type) (stores []*ir.Instruction, isPrivate bool) {
	uses, isPrivate := usersOf(variable)
	for _, use := range uses {
		switch user := use.User.(*ir.Instruction); {
		case user.Op() == ir.Store && use.Index == 1 && user.Operand(0).Type() == t:
			stores = append(stores, user)
		case user.Op() == ir.Load, hasAnyPrefix(calleeName(user), "llvm.lifetime."):
		default:
			return nil, false
		}
	}
	return stores, isPrivate
}

// neverMakeNegative reports whether each store is of a small number, or of one added to a variable that counts up.
func neverMakeNegative(stores []*ir.Instruction, depth int) bool {
	others := 0 // one at most is followed, which keeps the search linear
	for _, store := range stores {
		if isSmallNumber(store.Operand(0)) {
			continue
		}
		sum, isInstruction := store.Operand(0).(*ir.Instruction)
		if !isInstruction || sum.Op() != ir.Add || !isSmallNumber(sum.Operand(1)) || sum.Type().Bits() < 32 {
			return false
		}
		load, isInstruction := sum.Operand(0).(*ir.Instruction)
		if !isInstruction || load.Op() != ir.Load {
			return false
		}
		if load.Operand(0) == store.Operand(1) {
			continue
		}
		others++
		theirs, isPrivate := storesTo(load.Operand(0), load.Type())
		if others > 1 || depth == 0 || !isPrivate || !neverMakeNegative(theirs, depth-1) {
			return false
		}
	}
	return true
}

func isSmallNumber(value ir.Value) bool {
	number, isNumber := value.(ir.ConstInt)
	return isNumber && number.Int64() >= 0 && number.Int64() < 1<<16
}
