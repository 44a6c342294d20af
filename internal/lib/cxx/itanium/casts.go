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

// find returns the distinct subobjects of a class. One that several paths lead to is public if any of them is.
// With isNull there is no object to read, and addresses serve only to tell subobjects apart.
func (s subobject) find(class typeRef, isNull bool) (found []subobject) {
	p := class.p
	var visit func(subobject, int)
	visit = func(each subobject, depth int) {
		if p.Poll(); depth > maxInheritance {
			p.Fault(fault.InvalidPointer, each.class.at, "the type information of an object leads round in a circle")
		}
		if !each.class.equals(class) {
			each.eachBase(isNull, func(base subobject) { visit(base, depth+1) })
		} else if i := slices.IndexFunc(found, func(other subobject) bool { return other.at == each.at }); i >= 0 {
			found[i].isPublic = found[i].isPublic || each.isPublic
		} else {
			found = append(found, each)
		}
	}
	visit(s, 0)
	return found
}

func (s subobject) eachBase(isNull bool, visit func(subobject)) {
	p := s.class.p
	if s.class.is(singleBaseKind) {
		visit(subobject{s.class.refer(baseWord), s.at, s.isPublic})
		return
	}
	if !s.class.is(manyBasesKind) {
		return
	}
	flags := word(p, s.class.at, flagsWord)
	for i := range int(p.LoadUint(flags.Plus(4), 4)) {
		entry := word(p, flags.Plus(8), 2*i)
		class, placement := typeRef{p, p.LoadPointer(entry)}, p.LoadInt(word(p, entry, 1), p.Target.PointerSize)
		base := subobject{class, s.at.Plus(int(placement >> baseOffsetShift)), s.isPublic && placement&publicBase != 0}
		if placement&virtualBase != 0 {
			if base.at = class.at; !isNull {
				base.at = s.at.Plus(int(p.LoadInt(p.LoadPointer(s.at).Plus(int(placement>>baseOffsetShift)), p.Target.PointerSize)))
			}
		}
		visit(base)
	}
}

// upcast converts a pointer to a class into one to a base that is public and not ambiguous.
func upcast(object guest.Pointer, from, to typeRef) (guest.Pointer, bool) {
	found := subobject{from, object, true}.find(to, object == 0)
	if len(found) != 1 || !found[0].isPublic {
		return 0, false
	}
	if object == 0 {
		return 0, true
	}
	return found[0].at, true
}

// dynamicCast tries a cast down from the source, and then one across the whole object.
func dynamicCast(p *guest.Process, source, sourceType, targetType guest.Pointer) guest.Pointer {
	vtable, from, to := p.LoadPointer(source), typeRef{p, sourceType}, typeRef{p, targetType}
	toTop := p.LoadInt(word(p, vtable, -2), p.Target.PointerSize)
	whole := subobject{typeRef{p, loadWord(p, vtable, -1)}, source.Plus(int(toTop)), true}
	sourceIn := func(outer subobject) (contains, publicly bool) {
		outer.isPublic = true
		for _, each := range outer.find(from, false) {
			if each.at == source {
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
		return 0
	}
	target, _ := upcast(whole.at, whole.class, to)
	return target
}
