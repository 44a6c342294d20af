package ir

import "slices"

// A TypeKind is the broad class of a [Type].
type TypeKind uint8

// The kinds of type.
const (
	VoidKind TypeKind = iota
	IntKind           // iN, and the byte types bN
	FloatKind
	PointerKind
	VectorKind
	ArrayKind
	StructKind
	FunctionKind
	LabelKind
	MetadataKind
	TokenKind
	TargetKind // target("…"), x86_mmx and x86_amx: carried along, never run
)

// A Type is an IR type. Two types are the same exactly when their pointers are:
// all are uniqued by structure, except named structs, which are each distinct.
type Type struct {
	typeHead
	members []*Type // a struct's fields or a function's parameters
}

// A typeHead is all of a [Type] but its members, which makes it comparable.
type typeHead struct {
	kind     TypeKind
	packed   bool
	variadic bool
	scalable bool
	opaque   bool
	count    uint64 // bits, length or address space, by kind
	elem     *Type  // an element or a function's result
	name     string // a named struct's name, or the spelling of a type that has no parts
}

var types interner[Type]

func internType(head typeHead, members ...*Type) *Type {
	return types.intern(hashOf(head, members),
		func(t *Type) bool { return t.typeHead == head && slices.Equal(t.members, members) },
		func() *Type { return &Type{typeHead: head, members: slices.Clone(members)} })
}

// The types that need no construction.
var (
	Void = internType(typeHead{kind: VoidKind, name: "void"})
	Ptr  = PointerType(0)

	I1  = IntType(1)
	I8  = IntType(8)
	I16 = IntType(16)
	I32 = IntType(32)
	I64 = IntType(64)

	Half     = floatType("half", 16)
	BFloat   = floatType("bfloat", 16)
	Float    = floatType("float", 32)
	Double   = floatType("double", 64)
	X86FP80  = floatType("x86_fp80", 80)
	FP128    = floatType("fp128", 128)
	PPCFP128 = floatType("ppc_fp128", 128)

	labelType    = internType(typeHead{kind: LabelKind, name: "label"})
	metadataType = internType(typeHead{kind: MetadataKind, name: "metadata"})
	tokenType    = internType(typeHead{kind: TokenKind, name: "token"})
)

func floatType(name string, bits uint64) *Type {
	return internType(typeHead{kind: FloatKind, name: name, count: bits})
}

// IntType returns the integer type of the given width, which must be from 1 to 2^23 bits.
func IntType(bits int) *Type { return internType(typeHead{kind: IntKind, count: uint64(bits)}) }

// PointerType returns the pointer type of an address space.
func PointerType(addressSpace uint32) *Type {
	return internType(typeHead{kind: PointerKind, count: uint64(addressSpace)})
}

// ArrayType returns [length x elem].
func ArrayType(length uint64, elem *Type) *Type {
	return internType(typeHead{kind: ArrayKind, count: length, elem: elem})
}

// VectorType returns <length x elem>.
func VectorType(length uint64, elem *Type) *Type {
	return internType(typeHead{kind: VectorKind, count: length, elem: elem})
}

// StructType returns the unnamed struct { fields }, or <{ fields }> if packed.
func StructType(packed bool, fields ...*Type) *Type {
	return internType(typeHead{kind: StructKind, packed: packed}, fields...)
}

// FunctionType returns the type result (params), with a trailing ... if variadic.
func FunctionType(result *Type, params []*Type, variadic bool) *Type {
	return internType(typeHead{kind: FunctionKind, elem: result, variadic: variadic}, params...)
}

// newNamedStruct returns a struct that stays opaque until setBody is called.
func newNamedStruct(name string) *Type {
	return &Type{typeHead: typeHead{kind: StructKind, name: name, opaque: true}}
}

func (t *Type) setBody(packed bool, fields []*Type) {
	t.packed, t.members = packed, fields
	t.opaque = false
}

// Kind returns the class of the type.
func (t *Type) Kind() TypeKind { return t.kind }

// Bits returns the width of an integer or floating-point type.
func (t *Type) Bits() int { return int(t.count) }

// Len returns the number of elements of an array or vector, or of fields of a struct.
func (t *Type) Len() uint64 {
	if t.kind == StructKind {
		return uint64(len(t.members))
	}
	return t.count
}

// Elem returns the element type of an array or vector.
func (t *Type) Elem() *Type { return t.elem }

// Member returns the type of a struct's i-th field, or of any element of an array or vector.
func (t *Type) Member(i uint64) *Type {
	if t.kind == StructKind {
		return t.members[i]
	}
	return t.elem
}

// Scalar returns the element type of a vector, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.kind == VectorKind {
		return t.elem
	}
	return t
}

// Result returns the return type of a function type.
func (t *Type) Result() *Type { return t.elem }

// Params returns the parameters of a function type. The caller must not change them.
func (t *Type) Params() []*Type { return t.members }

// IsVariadic reports whether a function type ends in "...".
func (t *Type) IsVariadic() bool { return t.variadic }

// IsScalable reports whether a vector's length is a multiple of vscale.
func (t *Type) IsScalable() bool { return t.scalable }

// IsAggregate reports whether the type is a struct or an array.
func (t *Type) IsAggregate() bool { return t.kind == StructKind || t.kind == ArrayKind }
