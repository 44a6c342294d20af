package ir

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

// A definition is the part shared by all values that have a name and a use list.
type definition struct {
	name string
	pos  Pos
	uses *[]Use // nil until there is one; it may be incomplete until Uses is called
}

// Name returns the name without its sigil or quotes. A number is a name like any other.
func (d *definition) Name() string { return d.name }

// Pos returns where the value is defined.
func (d *definition) Pos() Pos { return d.pos }

func (d *definition) defined() *definition { return d }

type definedValue interface {
	Value
	Uses() []Use
	defined() *definition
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
	if in, ok := user.(*Instruction); ok {
		in.listUses()
	}
	use := Use{User: user, Index: index}
	eachDefinition(l.operands[index], func(d *definition) { d.dropUse(use) })
	l.operands[index] = value
	eachDefinition(value, func(d *definition) { d.addUse(use) })
}

// InlineAsm is the callee of a call to inline assembly.
type InlineAsm struct {
	Keywords    []string // such as sideeffect
	Template    string
	Constraints string
}

// Type returns ptr.
func (*InlineAsm) Type() *Type { return Ptr }
