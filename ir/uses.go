package ir

import "slices"

// A Use is one operand of one user. A global that is nested in a constant counts as used by the operand that holds
// the constant. A reference from metadata is not a use.
type Use struct {
	User  User
	Index int
}

// Uses returns the operands that refer to the value. The caller must not change them.
func (s *symbol) Uses() []Use {
	s.materializeUsers()
	return s.listedUses()
}

// IsUsed reports whether the global has any uses. In a large module that is far cheaper than to list them.
func (s *symbol) IsUsed() bool { return s.hasLazyUses() || len(s.listedUses()) > 0 }

// Uses returns the operands that refer to the value. The caller must not change them.
func (p *Param) Uses() []Use {
	p.function.listUses()
	return p.listedUses()
}

// Uses returns the operands that refer to the value. The caller must not change them.
func (b *Block) Uses() []Use {
	b.function.listUses()
	return b.listedUses()
}

// Uses returns the operands that refer to the value. The caller must not change them.
func (in *Instruction) Uses() []Use {
	in.listUses()
	return in.listedUses()
}

// listUses builds the use lists of the function's locals, which the parser has put off. It expects the body as it was
// read, so an edit must call it before it moves an instruction or changes an operand.
func (f *Function) listUses() {
	f.materialize()
	f.deferredUses.finish(func() {
		for in := range f.Instructions() {
			for i, operand := range in.operands {
				if local := localDefinition(operand); local != nil {
					local.addUse(Use{User: in, Index: i})
				}
			}
		}
	})
}

// listUses has nothing to do for an instruction in no block: it was built, or else removed by an edit.
func (in *Instruction) listUses() {
	if in.block != nil {
		in.block.function.listUses()
	}
}

// localDefinition returns nil unless the value is a parameter, a block or an instruction.
func localDefinition(value Value) *definition {
	switch value := value.(type) {
	case *Instruction:
		return &value.definition
	case *Param:
		return &value.definition
	case *Block:
		return &value.definition
	}
	return nil
}

// eachDefinedValue visits the value if it has a use list, or else the globals nested in it.
func eachDefinedValue(value Value, visit func(definedValue)) {
	switch value := value.(type) {
	case definedValue:
		visit(value)
	case *Composite:
		for _, operand := range value.operands {
			eachDefinedValue(operand, visit)
		}
	}
}

// eachDefinition is eachDefinedValue for an edit, which needs each use list to be complete.
func eachDefinition(value Value, visit func(*definition)) {
	eachDefinedValue(value, func(value definedValue) {
		value.Uses()
		visit(value.defined())
	})
}

func (d *definition) listedUses() []Use { return orZero(d.uses) }

// addUse enters a use once, however often a constant holds the value.
func (d *definition) addUse(use Use) {
	if d.uses == nil {
		d.uses = new([]Use)
	}
	if uses := *d.uses; len(uses) == 0 || uses[len(uses)-1] != use {
		*d.uses = append(*d.uses, use)
	}
}

// dropUse searches from the end, so that replacing all uses takes linear time.
func (d *definition) dropUse(use Use) {
	for i, candidate := range slices.Backward(d.listedUses()) {
		if candidate == use {
			*d.uses = slices.Delete(*d.uses, i, i+1)
			return
		}
	}
}
