package debuginfo

import "github.com/irrun/irrun/ir"

// A Type is a type of the source program. The nil *Type is void.
//
// Its parts are read when asked for. Bad metadata can make a type contain
// itself, so whoever walks one must bound the depth.
type Type struct{ node *ir.Node }

// A Kind is the class of a [Type].
type Kind uint8

// The kinds of type.
const (
	Unknown Kind = iota
	Void
	Base
	Pointer
	Reference
	RvalueReference
	MemberPointer
	Array
	Struct
	Union
	Class
	Enum
	Function
	Typedef
	Const
	Volatile
	Restrict
	Atomic
)

var kindsByTag = map[string]Kind{
	"DW_TAG_pointer_type":          Pointer,
	"DW_TAG_reference_type":        Reference,
	"DW_TAG_rvalue_reference_type": RvalueReference,
	"DW_TAG_ptr_to_member_type":    MemberPointer,
	"DW_TAG_array_type":            Array,
	"DW_TAG_structure_type":        Struct,
	"DW_TAG_union_type":            Union,
	"DW_TAG_class_type":            Class,
	"DW_TAG_enumeration_type":      Enum,
	"DW_TAG_typedef":               Typedef,
	"DW_TAG_template_alias":        Typedef,
	"DW_TAG_const_type":            Const,
	"DW_TAG_volatile_type":         Volatile,
	"DW_TAG_restrict_type":         Restrict,
	"DW_TAG_atomic_type":           Atomic,
}

// An Encoding says how to read the bits of a base type.
type Encoding uint8

// The encodings.
const (
	OtherEncoding Encoding = iota
	Boolean
	Signed
	Unsigned
	SignedChar
	UnsignedChar
	Unicode
	Float
	Complex
)

var encodingsByName = map[string]Encoding{
	"DW_ATE_boolean":       Boolean,
	"DW_ATE_signed":        Signed,
	"DW_ATE_unsigned":      Unsigned,
	"DW_ATE_signed_char":   SignedChar,
	"DW_ATE_unsigned_char": UnsignedChar,
	"DW_ATE_UTF":           Unicode,
	"DW_ATE_float":         Float,
	"DW_ATE_complex_float": Complex,
}

// UnknownLength is the dimension of a flexible or variable-length array.
const UnknownLength = -1

func typeOf(metadata ir.Metadata) *Type {
	if metadata == nil {
		return nil
	}
	return &Type{node: asNode(metadata)}
}

// nodeOrNil returns the type's node, or nil, which has no fields.
func (t *Type) nodeOrNil() *ir.Node {
	if t == nil {
		return nil
	}
	return t.node
}

// Kind returns the class of the type.
func (t *Type) Kind() Kind {
	switch {
	case t == nil:
		return Void
	case t.node.Kind() == "DIBasicType":
		return Base
	case t.node.Kind() == "DISubroutineType":
		return Function
	}
	return kindsByTag[word(t.node, "tag")]
}

// Name returns the type's own name, without "struct" or a namespace, or "".
func (t *Type) Name() string { return nameOf(t.nodeOrNil()) }

// Size returns the size in bytes, or 0 if the type is incomplete.
func (t *Type) Size() uint64 {
	for node := range chain(t.nodeOrNil(), "baseType") {
		if bits := unsigned(node, "size"); bits != 0 {
			return (bits + 7) / 8
		}
		if kind := typeOf(node).Kind(); !kind.isAlias() && kind != Enum {
			break
		}
	}
	return 0
}

// isAlias reports whether a kind is a typedef or a qualifier, which has the representation of the type under it.
func (k Kind) isAlias() bool { return k == Typedef || qualifierWords[k] != "" }

// Underlying returns the type without its typedefs and qualifiers.
func (t *Type) Underlying() *Type {
	for range longestChain {
		if !t.Kind().isAlias() {
			return t
		}
		t = t.Elem()
	}
	return &Type{} // a cycle, whose kind is Unknown
}

// Elem returns the type that this one is built on: what is pointed to, named or
// qualified, an array's element, an enum's integer type or a function's result.
func (t *Type) Elem() *Type {
	if signature := child(t.nodeOrNil(), "types").Fields(); len(signature) > 0 {
		return typeOf(signature[0].Value)
	}
	return typeOf(t.nodeOrNil().Field("baseType"))
}

// Encoding returns how a base type holds its value.
func (t *Type) Encoding() Encoding { return encodingsByName[word(t.nodeOrNil(), "encoding")] }

// Dimensions returns an array's lengths, outermost first. Any may be [UnknownLength].
func (t *Type) Dimensions() []int64 {
	var lengths []int64
	for element := range children(t.nodeOrNil(), "elements") {
		if element.Kind() == "DISubrange" {
			lengths = append(lengths, subrangeLength(element))
		}
	}
	return lengths
}

func subrangeLength(subrange *ir.Node) int64 {
	if count, known := signed(subrange, "count"); known {
		return max(count, UnknownLength)
	}
	lower, lowerKnown := signed(subrange, "lowerBound")
	upper, upperKnown := signed(subrange, "upperBound")
	if lowerKnown && upperKnown {
		return max(upper-lower+1, 0)
	}
	return UnknownLength
}

// Params returns the parameters of a function type, and whether more may follow them.
func (t *Type) Params() (params []*Type, variadic bool) {
	signature := child(t.nodeOrNil(), "types").Fields()
	for _, field := range signature[min(1, len(signature)):] {
		if field.Value == nil {
			return params, true
		}
		params = append(params, typeOf(field.Value))
	}
	return params, false
}
