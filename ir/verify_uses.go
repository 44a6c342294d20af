package ir

import "slices"

// A holding is a large constant with a value nested in it.
type holding struct {
	holder *Composite
	held   *definition // nil in the entry that marks the holder as searched
}

func (v *verifier) checkLocalUses(f *Function) {
	if f.deferredUses.isPending() { // and so it has not been edited either
		return
	}
	for local := range f.locals() {
		v.checkUses(local, local.Uses())
	}
}

// checkUses checks that each entry of a value's use list is an operand that holds the value, and that its user has
// been neither removed nor erased.
func (v *verifier) checkUses(value definedValue, uses []Use) {
	d := value.defined()
	for _, use := range uses {
		if in, ok := use.User.(*Instruction); ok && in.block == nil {
			e := mistake("%v is used by %v, which was removed and is in no block", value, in)
			v.report(d.pos, e.withHint("insert it or erase it"))
			return
		}
		operands := use.User.Operands()
		if isErased(use.User) || use.Index >= len(operands) || !v.holds(operands[use.Index], d) {
			v.report(d.pos, mistake("the use list of %v names operand %d of %v, which does not use it",
				value, use.Index, use.User))
			return
		}
	}
}

// holds is like holdsValue, but searches a table of many globals just once for all of them.
func (v *verifier) holds(operand Value, d *definition) bool {
	const mostToSearch = 16
	composite, ok := operand.(*Composite)
	switch {
	case !ok:
		value, isDefined := operand.(definedValue)
		return isDefined && value.defined() == d
	case len(composite.operands) <= mostToSearch:
		return slices.ContainsFunc(composite.operands, func(part Constant) bool { return v.holds(part, d) })
	case v.holdings == nil:
		v.holdings = map[holding]bool{}
	}
	if searched := (holding{holder: composite}); !v.holdings[searched] {
		v.holdings[searched] = true
		eachDefinedValue(composite, func(held definedValue) { v.holdings[holding{composite, held.defined()}] = true })
	}
	return v.holdings[holding{composite, d}]
}

// holdsValue reports whether an operand is the value, or a constant with the value nested in it.
func holdsValue(use Use, d *definition) (found bool) {
	if operands := use.User.Operands(); use.Index < len(operands) {
		eachDefinedValue(operands[use.Index], func(held definedValue) { found = found || held.defined() == d })
	}
	return found
}
