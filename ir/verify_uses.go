package ir

// checkUses checks a value's use list: each entry is an operand that holds the value, of a user that has its place.
func (v *verifier) checkUses(value definedValue) {
	d := value.defined()
	for _, use := range d.uses {
		if in, ok := use.User.(*Instruction); ok && in.block == nil {
			v.report(d.pos, mistake("%v is used by %v, which was removed and is in no block", value, in).withHint("insert it or erase it"))
			return
		}
		if isErased(use.User) || !holds(use, d) {
			v.report(d.pos, mistake("the use list of %v names operand %d of %v, which does not use it", value, use.Index, use.User))
			return
		}
	}
}

func holds(use Use, d *definition) (found bool) {
	if operands := use.User.Operands(); use.Index < len(operands) {
		eachDefinition(operands[use.Index], func(held *definition) { found = found || held == d })
	}
	return found
}
