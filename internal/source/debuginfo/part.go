package debuginfo

import (
	"slices"
	"strings"
)

// A Part is the smallest piece of a value that is known to hold some bit.
type Part struct {
	Path string // such as ".items[2].next"; empty for the value itself
	Type *Type
	Bit  uint64 // within the part
	// IsPadding means that the part is a struct, and the bit belongs to none of its members.
	IsPadding bool
	// Member is the last member on the path, and Holder the struct or class that declares it.
	Member string
	Holder *Type
}

// PartAt returns the part of a value that holds a bit. It does not go into a union, where nothing
// tells which member is meant, nor into the private members of the standard library's classes.
func (t *Type) PartAt(bit uint64) Part {
	part := Part{Type: t, Bit: bit}
	for range maxPathDepth {
		var hasMoved bool
		switch part.Type.Underlying().Kind() {
		case Array:
			hasMoved = part.enterElement()
		case Struct, Class:
			hasMoved = part.enterMember()
		}
		if !hasMoved {
			break
		}
	}
	return part
}

func (p *Part) enterElement() bool {
	array := p.Type.Underlying()
	stride, dimensions := 8*array.Elem().Size(), array.Dimensions()
	if stride == 0 || len(dimensions) > 1 && slices.Min(dimensions[1:]) <= 0 {
		return false
	}
	p.Path += spellIndices(int64(p.Bit/stride), dimensions)
	p.Type, p.Bit = array.Elem(), p.Bit%stride
	return true
}

func (p *Part) enterMember() bool {
	holder := p.Type.Underlying()
	members := slices.Concat(holder.Members(), slices.DeleteFunc(holder.Bases(), isEmptyBase))
	index := slices.IndexFunc(members, func(m Member) bool { return m.holdsBit(p.Bit) })
	if index < 0 {
		p.IsPadding = len(members) > 0 && p.Bit < 8*holder.Size() && holder.hasPlainLayout()
		return false
	}
	switch member := members[index]; {
	case member.Name == "":
	case member.Name == "_M_elems", member.Name == "__elems_": // all that a std::array holds
	case strings.HasPrefix(member.Name, "_M_"), strings.HasPrefix(member.Name, "__"):
		return false
	default:
		p.Path += "." + member.Name
		p.Member, p.Holder = member.Name, holder
	}
	p.Type, p.Bit = members[index].Type, p.Bit-members[index].BitOffset
	return true
}

// isEmptyBase holds for a base that takes no room, and so shares its offset with something else.
func isEmptyBase(base Member) bool {
	t := base.Type.Underlying()
	return t.Size() == 1 && len(t.Members()) == 0
}

func (m Member) holdsBit(bit uint64) bool {
	return !m.Virtual && bit >= m.BitOffset && (bit-m.BitOffset < m.BitSize || m.isFlexible())
}

func (m Member) isFlexible() bool { return m.BitSize == 0 && m.Type.Underlying().Kind() == Array }

// HasFlexibleArray reports whether a struct ends in an array that has no length.
func (t *Type) HasFlexibleArray() bool {
	members := t.Underlying().Members()
	return len(members) > 0 && members[len(members)-1].isFlexible()
}

// hasPlainLayout reports whether the place and the size of all of a class's bases are known.
func (t *Type) hasPlainLayout() bool {
	pending := t.Bases()
	for i := 0; i < len(pending); i++ {
		if pending[i].Virtual || pending[i].BitSize == 0 || i == maxPathDepth {
			return false
		}
		pending = append(pending, pending[i].Type.Underlying().Bases()...)
	}
	return true
}
