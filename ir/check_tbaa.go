package ir

// checkAccessTag checks a !tbaa attachment: a base type, the type that is accessed, and its offset in the base.
// It also accepts a bare scalar type, which LLVM upgrades. Of the newer format, with sizes, it checks only the length.
func checkAccessTag(_ *Instruction, tag *Node) (needs string) {
	const form = "a base type, an access type and an offset, where each type leads to a root"
	base, access := asNode(tag.member(0)), asNode(tag.member(1))
	if base == nil || tag.length() < 3 {
		return unless(isScalarAccessType(tag), form)
	}
	offset, hasOffset := asInteger(tag.member(2))
	fourth, hasFourth := asInteger(tag.member(3)) // the flag for immutable memory, or in the newer format the size
	switch hasSizes := asNode(access.member(0)) != nil; {
	case access == nil || !hasOffset:
		return form
	case hasSizes:
		return unless(tag.length() <= 5 && hasFourth, form)
	case tag.length() > 4 || tag.length() == 4 && (!hasFourth || fourth.low > 1):
		return "0 or 1 after its offset, if anything"
	case !isScalarAccessType(access):
		return form
	}
	return unless(liesAt(access, base, offset.low), "an offset at which its access type begins within its base type")
}

func isScalarAccessType(node *Node) bool {
	for range maxNesting {
		parent := asNode(node.member(1))
		if node.length() > 3 || !isString(node.member(0)) || parent == nil {
			return false
		}
		if parent.length() < 2 {
			return true
		}
		node = parent
	}
	return false
}

// liesAt reports whether a value of the access type begins at an offset within the outer type, at any depth.
func liesAt(access, outer *Node, offset uint64) bool {
	for depth := 0; outer != nil && depth < maxNesting; depth++ {
		if outer == access || isSameScalarAccessType(outer, access) {
			return offset == 0
		}
		field, start := asNode(outer.member(1)), uint64(0)
		for i := 1; i+1 < outer.length(); i += 2 { // a name, and then pairs of a type and an offset
			if at, _ := asInteger(outer.member(i + 1)); at.low <= offset {
				field, start = asNode(outer.member(i)), at.low
			}
		}
		outer = field
		offset -= start
	}
	return false
}

// isSameScalarAccessType allows for a type that is written twice, which LLVM merges.
func isSameScalarAccessType(a, b *Node) bool {
	return a.length() == b.length() && a.member(0) == b.member(0)
}
