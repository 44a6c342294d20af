package ir

// A Global is a [*Variable], [*Function] or [*Alias]. As a constant it stands for its address.
type Global interface {
	Constant
	User
	// Name returns the name without its @ or quotes.
	Name() string
	// Uses returns the operands that refer to the global. The caller must not change them.
	Uses() []Use
	// IsUsed reports whether there are any such operands.
	IsUsed() bool
	// Linkage returns how the global combines with others of its name.
	Linkage() Linkage
	// ValueType returns the type of what lies at the address.
	ValueType() *Type
	// IsDeclaration reports whether the definition must come from elsewhere.
	IsDeclaration() bool

	definedValue
	common() *symbol
}

// A Linkage says how a global combines with others of its name.
type Linkage uint8

// The linkages, named after LLVM's keywords.
const (
	External Linkage = iota
	Private
	Internal
	AvailableExternally
	LinkOnce
	LinkOnceODR
	Weak
	WeakODR
	Common
	Appending
	ExternWeak
)

var linkageNames = [...]string{
	External: "external", Private: "private", Internal: "internal", AvailableExternally: "available_externally",
	LinkOnce: "linkonce", LinkOnceODR: "linkonce_odr", Weak: "weak", WeakODR: "weak_odr",
	Common: "common", Appending: "appending", ExternWeak: "extern_weak",
}

// A symbol is the part shared by all globals.
type symbol struct {
	definition
	operandList
	lazyUsers   *lazyUsers
	module      *Module
	typ         *Type // a pointer in the global's address space
	valueType   *Type
	linkage     Linkage
	align       uint64
	section     string
	comdat      *comdat
	attachments Attachments
	qualifiers  qualifiers
	extras      []string // such as partition "name", as written
}

// qualifiers holds the words around a linkage, which matter only to native code. Each is as written, or "".
type qualifiers [numQualifiers]string

// The qualifiers, in the order in which they are written.
const (
	preemptionQualifier = iota
	visibilityQualifier
	dllQualifier
	threadLocalQualifier
	unnamedAddrQualifier
	initializationQualifier
	numQualifiers
)

// A comdat is a group of globals that the linker keeps or drops together.
type comdat struct {
	name      string
	selection string
}

// Type returns the type of the global's address.
func (s *symbol) Type() *Type { return s.typ }

// ValueType returns the type of what lies at the global's address.
func (s *symbol) ValueType() *Type { return s.valueType }

// Linkage returns how the global combines with others of its name.
func (s *symbol) Linkage() Linkage { return s.linkage }

// Align returns the stated alignment in bytes, or 0.
func (s *symbol) Align() uint64 { return s.align }

// Section returns the stated section, or "".
func (s *symbol) Section() string { return s.section }

// Attachments returns the metadata attached to the global, !dbg included.
func (s *symbol) Attachments() Attachments { return s.attachments }

func (s *symbol) common() *symbol { return s }

func (*symbol) isConstant() {}

// A Variable is a global variable. Its one operand is its initialiser, nil in a declaration.
type Variable struct {
	symbol
	readOnly bool
}

// SetOperand replaces the initialiser and keeps the use lists right.
func (v *Variable) SetOperand(index int, value Value) { v.set(v, index, value) }

// IsDeclaration reports whether the variable has no initialiser.
func (v *Variable) IsDeclaration() bool { return v.operands[0] == nil }

// Initializer returns the variable's first value, or nil in a declaration.
func (v *Variable) Initializer() Constant {
	initializer, _ := v.operands[0].(Constant)
	return initializer
}

// IsReadOnly reports whether the variable is marked constant.
func (v *Variable) IsReadOnly() bool { return v.readOnly }

// IsThreadLocal reports whether each thread has a copy of its own.
func (v *Variable) IsThreadLocal() bool { return v.qualifiers[threadLocalQualifier] != "" }

// An Alias is another name for an address, or an ifunc. Its one operand is its target.
type Alias struct {
	symbol
	isIFunc bool
}

// SetOperand replaces the target and keeps the use lists right.
func (a *Alias) SetOperand(index int, value Value) { a.set(a, index, value) }

// IsDeclaration returns false: an alias always has a target.
func (*Alias) IsDeclaration() bool { return false }

// Target returns the aliasee, or an ifunc's resolver.
func (a *Alias) Target() Constant { return a.operands[0].(Constant) }

// IsIFunc reports whether the address is found by calling the target.
func (a *Alias) IsIFunc() bool { return a.isIFunc }
