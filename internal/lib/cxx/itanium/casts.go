package itanium

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A subobject is an object, or one of its bases.
type subobject struct {
	class    typeRef
	at       guest.Pointer
	isPublic bool
}

// maxInheritance bounds a walk through descriptions that the program has overwritten.
const maxInheritance = 1024

// find returns the distinct subobjects of a class. One that several paths lead to is public if any path is.
// With isNull there is no object to read, and pointers serve only to tell subobjects apart.
// Their tags count too, since an offset from one type_info can reach the address of the next.
func (s subobject) find(class typeRef, isNull bool) (found []subobject) {
	p := class.p
	var visit func(subobject, int)
	visit = func(each subobject, depth int) {
		p.Poll()
		if depth > maxInheritance {
			p.Fault(fault.InvalidPointer, each.class.at, "the type information of an object leads round in a circle")
		}
		if !each.class.equals(class) {
			each.eachBase(isNull, func(base subobject) { visit(base, depth+1) })
			return
		}
		isSame := func(other subobject) bool { return other.at.Identity() == each.at.Identity() }
		if i := slices.IndexFunc(found, isSame); i >= 0 {
			found[i].isPublic = found[i].isPublic || each.isPublic
		} else {
			found = append(found, each)
		}
	}
	visit(s, 0)
	return found
}

// eachBase visits the direct bases. After its name, a __vmi_class_type_info has:
//
//	unsigned flags
//	unsigned count
//	struct { type_info *class; long offset << 8 | flags; } bases[count]
func (s subobject) eachBase(isNull bool, visit func(subobject)) {
	const countOffset, basesOffset = 4, 8
	p := s.class.p
	if s.class.is(singleBaseKind) {
		visit(subobject{class: s.class.refer(baseWord), at: s.at, isPublic: s.isPublic})
		return
	}
	if !s.class.is(manyBasesKind) {
		return
	}
	flags := word(p, s.class.at, flagsWord)
	for i := range int(p.LoadUint(flags.Plus(countOffset), 4)) {
		entry := word(p, flags.Plus(basesOffset), 2*i)
		base := subobject{class: typeRef{p: p, at: p.LoadPointer(entry)}}
		placement := p.LoadInt(word(p, entry, 1), p.Target.PointerSize)
		offset := int(placement >> baseOffsetShift)
		base.isPublic = s.isPublic && placement&publicBase != 0
		switch {
		case placement&virtualBase == 0:
			base.at = s.at.Plus(offset)
		case isNull: // an object has one virtual base of a class, so the class can stand for its address
			base.at = base.class.at
		default: // the offset is that of the vtable's entry that locates the base
			base.at = s.at.Plus(int(p.LoadInt(p.LoadPointer(s.at).Plus(offset), p.Target.PointerSize)))
		}
		visit(base)
	}
}

// upcast converts a pointer to a class into one to a base that is public and not ambiguous.
func upcast(object guest.Pointer, from, to typeRef) (guest.Pointer, bool) {
	found := subobject{class: from, at: object, isPublic: true}.find(to, object.IsNull())
	if len(found) != 1 || !found[0].isPublic {
		return guest.Null, false
	}
	if object.IsNull() {
		return guest.Null, true
	}
	return found[0].at, true
}

// dynamicCast tries a downcast from the source, and then a cross-cast from the most derived object.
func dynamicCast(p *guest.Process, source, sourceType, targetType guest.Pointer) guest.Pointer {
	const offsetToTopWord, typeInfoWord = -2, -1 // of a vtable, counting from its first function
	vtable := p.LoadPointer(source)
	from, to := typeRef{p: p, at: sourceType}, typeRef{p: p, at: targetType}
	toTop := p.LoadInt(word(p, vtable, offsetToTopWord), p.Target.PointerSize)
	wholeClass := typeRef{p: p, at: loadWord(p, vtable, typeInfoWord)}
	whole := subobject{class: wholeClass, at: source.Plus(int(toTop)), isPublic: true}
	sourceIn := func(outer subobject) (contains, publicly bool) {
		outer.isPublic = true
		for _, each := range outer.find(from, false) {
			if each.at.Equal(source) {
				return true, each.isPublic
			}
		}
		return false, false
	}
	derived := slices.DeleteFunc(whole.find(to, false), func(each subobject) bool {
		contains, _ := sourceIn(each)
		return !contains
	})
	if len(derived) == 1 {
		if _, publicly := sourceIn(derived[0]); publicly {
			return derived[0].at
		}
	}
	if _, publicly := sourceIn(whole); !publicly {
		return guest.Null
	}
	target, _ := upcast(whole.at, whole.class, to)
	return target
}
