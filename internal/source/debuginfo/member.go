package debuginfo

import (
	"math/big"

	"github.com/irrun/irrun/ir"
)

// A Member is a data member of a struct, union or class, or a base class.
type Member struct {
	Name      string // empty for a base, and for an anonymous struct or union
	Type      *Type
	BitOffset uint64 // 0 for a virtual base, whose place only the object knows
	BitSize   uint64
	BitField  bool
	Virtual   bool
}

// An Enumerator is one named value of an enum.
type Enumerator struct {
	Name  string
	Value *big.Int
}

// Members returns the data members that each object of the type holds, without those of its bases.
func (t *Type) Members() []Member { return t.parts("DW_TAG_member") }

// Bases returns the direct base classes.
func (t *Type) Bases() []Member { return t.parts("DW_TAG_inheritance") }

func (t *Type) parts(tag string) []Member {
	var members []Member
	for element := range children(t.nodeOrNil(), "elements") {
		if word(element, "tag") == tag && !hasFlag(element, "DIFlagStaticMember") {
			members = append(members, memberOf(element))
		}
	}
	return members
}

func memberOf(node *ir.Node) Member {
	member := Member{
		Name:    nameOf(node),
		Type:    typeOf(node.Field("baseType")),
		BitSize: unsigned(node, "size"),
		Virtual: hasFlag(node, "DIFlagVirtual"),
	}
	if !member.Virtual {
		member.BitOffset = unsigned(node, "offset")
	}
	wholeBits := 8 * member.Type.Size()
	if member.BitSize == 0 {
		member.BitSize = wholeBits
	}
	// Before LLVM 3.9 there was no flag, and only its size tells a bit field.
	member.BitField = hasFlag(node, "DIFlagBitField") || member.BitSize < wholeBits
	return member
}

// Enumerators returns the named values of an enum.
func (t *Type) Enumerators() []Enumerator {
	const mostDigits = 40 // a sign and 128 bits
	var enumerators []Enumerator
	for element := range children(t.nodeOrNil(), "elements") {
		digits := word(element, "value")
		if element.Kind() != "DIEnumerator" || len(digits) > mostDigits {
			continue
		}
		if value, ok := new(big.Int).SetString(digits, 10); ok {
			enumerators = append(enumerators, Enumerator{Name: nameOf(element), Value: value})
		}
	}
	return enumerators
}
