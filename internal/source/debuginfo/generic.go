package debuginfo

import (
	"math/big"
	"strings"

	"github.com/irrun/irrun/ir"
)

// TypeArguments returns the types that a template or a generic type was given. A pack gives each of its own.
func (t *Type) TypeArguments() (arguments []*Type) {
	add := func(parameter *ir.Node) {
		if parameter.Kind() == "DITemplateTypeParameter" {
			arguments = append(arguments, typeOf(parameter.Field("type")))
		}
	}
	for parameter := range children(t.nodeOrNil(), "templateParams") {
		add(parameter)
		for packed := range children(parameter, "value") {
			add(packed)
		}
	}
	return arguments
}

// OutermostNamespace returns that around a type, which in Rust is its crate, or "".
func (t *Type) OutermostNamespace() (name string) {
	for scope := range chain(t.nodeOrNil(), "scope") {
		if scope.Kind() == "DINamespace" {
			name = nameOf(scope)
		}
	}
	return name
}

// IsRust reports whether rustc has described a struct, an enum or a pointer. It names its pointers, and as a
// rule gives its other types no real file.
func (t *Type) IsRust() bool {
	file := text(child(t.nodeOrNil(), "file"), "filename")
	return file == "<unknown>" || strings.HasSuffix(file, ".rs") || t.Kind() == Pointer && t.Name() != ""
}

// Alignment returns the alignment in bytes that the source demands of a type or of its members, or 0.
func (t *Type) Alignment() uint64 {
	bits := unsigned(t.nodeOrNil(), "align")
	for member := range children(t.nodeOrNil(), "elements") {
		bits = max(bits, unsigned(member, "align"))
	}
	return bits / 8
}

// A Variant is one of the forms that a Rust enum can take.
type Variant struct {
	Member
	Tag *big.Int // nil for the variant that has every other tag
}

// Variants returns those of a Rust enum that has fields, and the member that tells them apart. That member has no
// type if there is nothing to tell.
func (t *Type) Variants() (variants []Variant, tag Member) {
	for part := range children(t.nodeOrNil(), "elements") {
		if word(part, "tag") != "DW_TAG_variant_part" {
			continue
		}
		for each := range children(part, "elements") {
			variant := Variant{Member: memberOf(each)}
			if number, ok := definedValue(each.Field("extraData")).(ir.ConstInt); ok {
				variant.Tag = number.Big()
			}
			variants = append(variants, variant)
		}
		tag = memberOf(child(part, "discriminator"))
	}
	return variants, tag
}
