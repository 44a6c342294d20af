package debuginfo

import (
	"fmt"
	"strings"
)

// maxPathDepth stops a walk through a type that bad metadata makes contain itself.
const maxPathDepth = 64

// PathTo spells the part of a value that lies at an offset, such as ".items[2].next", and
// returns that part's type. What no member accounts for is spelt as "+8", and has no type.
func (t *Type) PathTo(offset int64) (string, *Type) {
	var path strings.Builder
	for range maxPathDepth {
		selector, inner, start := t.Underlying().partAt(offset)
		if inner == nil {
			break
		}
		path.WriteString(selector)
		t = inner
		offset -= start
	}
	if offset != 0 {
		return fmt.Sprintf("%s%+d", path.String(), offset), nil
	}
	return path.String(), t
}

// PathThrough is PathTo for what a pointer of this type points at. Room is the number of bytes from there to the
// end of the object. If that is a whole number of elements, and several, the path starts with an index: "[2].next".
func (t *Type) PathThrough(offset int64, room uint64) (string, *Type) {
	if kind := t.Underlying().Kind(); kind != Pointer && kind != Reference {
		return "", nil
	}
	target := t.Underlying().Elem()
	size := int64(target.Size())
	if size <= 0 || offset < 0 {
		return "", nil
	}
	isPastFirst := offset >= size
	holdsWholeElements := room%uint64(size) == 0
	if isPastFirst && !holdsWholeElements { // a flexible array, or a derived class
		return target.PathTo(offset)
	}
	path, part := target.PathTo(offset % size)
	isArray := holdsWholeElements && room >= 2*uint64(size)
	if isPastFirst || isArray || path == "" {
		path = fmt.Sprintf("[%d]%s", offset/size, path)
	}
	return path, part
}

// partAt returns the element, member or base that holds an offset, how to select it, and where it starts.
func (t *Type) partAt(offset int64) (selector string, inner *Type, start int64) {
	switch t.Kind() {
	case Array:
		size := int64(t.Elem().Size())
		if size <= 0 {
			return "", nil, 0
		}
		return spellIndices(offset/size, t.Dimensions()), t.Elem(), offset - offset%size
	case Struct, Class, Union:
		for _, member := range append(t.Members(), t.Bases()...) {
			if !member.holds(offset) {
				continue
			}
			if kind := member.Type.Underlying().Kind(); t.Kind() == Union && (kind == Base || kind == Enum) {
				continue // paths are wanted for pointers, and a later member of the union may be one
			}
			if member.Name != "" {
				selector = "." + member.Name
			}
			return selector, member.Type, int64(member.BitOffset / 8)
		}
	}
	return "", nil, 0
}

// holds reports whether a member is known to cover the byte at an offset. A flexible array has no end.
func (m Member) holds(offset int64) bool {
	start, size := int64(m.BitOffset/8), int64(m.Type.Size())
	if m.BitField || m.Virtual || offset < start {
		return false
	}
	isFlexible := size == 0 && m.Type.Underlying().Kind() == Array
	return offset < start+size || isFlexible
}

// spellIndices turns the number of an element into an index for each dimension: 4 of an int[2][3] is "[1][1]".
func spellIndices(index int64, dimensions []int64) (spelling string) {
	for i := len(dimensions) - 1; i > 0 && dimensions[i] > 0; i-- {
		spelling = fmt.Sprintf("[%d]%s", index%dimensions[i], spelling)
		index /= dimensions[i]
	}
	return fmt.Sprintf("[%d]%s", index, spelling)
}
