package ir

func (v *verifier) checkLocalUses(f *Function) {
	if !f.hasListedUses() { // and so it has not been edited either
		return
	}
	for local := range f.locals() {
		v.checkUses(local)
	}
}

// checkUses checks that each entry of a value's use list is an operand that holds the value, and that its user has
// been neither removed nor erased.
func (v *verifier) checkUses(value definedValue) {
	d := value.defined()
	for _, use := range value.Uses() {
		if in, ok := use.User.(*Instruction); ok && in.block == nil {
			e := mistake("%v is used by %v, which was removed and is in no block", value, in)
			v.report(d.pos, e.withHint("insert it or erase it"))
			return
		}
		if isErased(use.User) || !holdsValue(use, d) {
			v.report(d.pos, mistake("the use list of %v names operand %d of %v, which does not use it",
				value, use.Index, use.User))
			return
		}
	}
}

// holdsValue reports whether an operand is the value, or a constant with the value nested in it.
func holdsValue(use Use, d *definition) (found bool) {
	if operands := use.User.Operands(); use.Index < len(operands) {
		eachDefinition(operands[use.Index], func(held *definition) { found = found || held == d })
	}
	return found
}
