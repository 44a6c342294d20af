package debuginfo

import "fmt"

// maxPathDepth stops a walk through a type that bad metadata makes contain itself.
const maxPathDepth = 64

// PathTo spells the part of a value that lies at an offset, such as ".items[2].next", and
// returns that part's type. What no member accounts for is spelt as "+8", and has no type.
func (t *Type) PathTo(offset int64) (string, *Type) {
	path := ""
	for range maxPathDepth {
		step, inner, start := t.Underlying().partAt(offset)
		if inner == nil {
			break
		}
		path, t, offset = path+step, inner, offset-start
	}
	if offset != 0 {
		return fmt.Sprintf("%s%+d", path, offset), nil
	}
	return path, t
}

// PathThrough is PathTo for what a pointer of this type points at, which is an array if it has room for one.
func (t *Type) PathThrough(offset int64, room uint64) (string, *Type) {
	if kind := t.Underlying().Kind(); kind != Pointer && kind != Reference {
		return "", nil
	}
	target := t.Underlying().Elem()
	size := int64(target.Size())
	if size <= 0 || offset < 0 {
		return "", nil
	}
	path, part := target.PathTo(offset % size)
	if offset >= size && room%uint64(size) != 0 { // a flexible array, or a derived class
		return target.PathTo(offset)
	}
	if offset >= size || path == "" || room >= 2*uint64(size) && room%uint64(size) == 0 {
		path = fmt.Sprintf("[%d]%s", offset/size, path)
	}
	return path, part
}

// partAt returns the element, member or base that holds an offset, and where that starts.
func (t *Type) partAt(offset int64) (step string, inner *Type, start int64) {
	switch t.Kind() {
	case Array:
		size := int64(t.Elem().Size())
		if size <= 0 {
			return "", nil, 0
		}
		return indexSteps(offset/size, t.Dimensions()), t.Elem(), offset - offset%size
	case Struct, Class, Union:
		for _, member := range append(t.Members(), t.Bases()...) {
			start := int64(member.BitOffset / 8)
			isFlexible := member.Type.Size() == 0 && member.Type.Underlying().Kind() == Array
			if member.BitField || member.Virtual || offset < start || offset >= start+int64(member.Type.Size()) && !isFlexible {
				continue
			}
			if kind := member.Type.Underlying().Kind(); t.Kind() == Union && (kind == Base || kind == Enum) {
				continue // paths lead to pointers, and a union may have one here too
			}
			if member.Name != "" {
				step = "." + member.Name
			}
			return step, member.Type, start
		}
	}
	return "", nil, 0
}

func indexSteps(index int64, dimensions []int64) (steps string) {
	for i := len(dimensions) - 1; i > 0 && dimensions[i] > 0; i-- {
		steps = fmt.Sprintf("[%d]%s", index%dimensions[i], steps)
		index /= dimensions[i]
	}
	return fmt.Sprintf("[%d]%s", index, steps)
}
