package ir

import "slices"

// A Value is anything that can be an operand: a [Constant], a [*Param], a
// [*Block], an [*Instruction], an [*InlineAsm] or a [MetadataOperand].
type Value interface {
	Type() *Type
}

// A User has operands: an [*Instruction], or a [Global] with its initialiser,
// aliasee or personality.
type User interface {
	Value
	// Pos returns where the user is defined.
	Pos() Pos
	// Operands returns the values used, in order. The caller must not change them.
	Operands() []Value
	// SetOperand replaces one operand and keeps the use lists right.
	SetOperand(index int, value Value)
}

// A Use is one operand of one user. A global that is nested in a constant counts as used by the operand that holds
// the constant. A reference from metadata is not a use.
type Use struct {
	User  User
	Index int
}

// A definition is the part shared by all values that have a name and a use list.
type definition struct {
	name string
	pos  Pos
	uses []Use
}

// Name returns the name without its sigil or quotes. A number is a name like any other.
func (d *definition) Name() string { return d.name }

// Pos returns where the value is defined.
func (d *definition) Pos() Pos { return d.pos }

// Uses returns the operands that refer to the value. The caller must not change them.
func (d *definition) Uses() []Use { return d.uses }

func (d *definition) defined() *definition { return d }

type definedValue interface {
	Value
	defined() *definition
}

// eachDefinition visits the value if it has a use list, or else the globals nested in it.
func eachDefinition(value Value, visit func(*definition)) {
	switch value := value.(type) {
	case definedValue:
		visit(value.defined())
	case *Composite:
		for _, operand := range value.operands {
			eachDefinition(operand, visit)
		}
	}
}

// An operandList holds a user's operands. An absent one is nil.
type operandList struct {
	operands []Value
}

// Operands returns the values used, in order. The caller must not change them.
func (l *operandList) Operands() []Value { return l.operands }

func (l *operandList) add(user User, value Value) {
	l.operands = append(l.operands, nil)
	l.set(user, len(l.operands)-1, value)
}

func (l *operandList) set(user User, index int, value Value) {
	use := Use{User: user, Index: index}
	eachDefinition(l.operands[index], func(d *definition) { d.dropUse(use) })
	l.operands[index] = value
	eachDefinition(value, func(d *definition) { d.addUse(use) })
}

// addUse enters a use once, however often a constant holds the value.
func (d *definition) addUse(use Use) {
	if len(d.uses) == 0 || d.uses[len(d.uses)-1] != use {
		d.uses = append(d.uses, use)
	}
}

// dropUse searches from the end, so that replacing all uses takes linear time.
func (d *definition) dropUse(use Use) {
	for i, candidate := range slices.Backward(d.uses) {
		if candidate == use {
			d.uses = slices.Delete(d.uses, i, i+1)
			return
		}
	}
}

// InlineAsm is the callee of a call to inline assembly.
type InlineAsm struct {
	Keywords    []string // such as sideeffect
	Template    string
	Constraints string
}

// Type returns ptr.
func (*InlineAsm) Type() *Type { return Ptr }
