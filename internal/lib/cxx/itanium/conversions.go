package itanium

import "github.com/irrun/irrun/internal/engine/guest"

// The flags of a pointer, which are about what it points at.
const (
	constFlag     = 0x01
	qualifierMask = 0x07
	noexceptFlag  = 0x40
)

// nullMemberPointers holds a null pointer to a data member, and then one to a member function.
var nullMemberPointers = Table("the null pointers to members", Word{Offset: -1}, Word{}, Word{})

// catchAs returns what a handler for a type is given: the object or a base of it, or the value of a pointer.
func catchAs(handler, thrown typeRef, object guest.Pointer) (guest.Pointer, bool) {
	p := handler.p
	isNull := string(thrown.mangled()) == "Dn" // nullptr_t
	switch {
	case handler.is(pointerKind) && isNull:
		return guest.Null, true
	case handler.is(pointerKind):
		if !thrown.is(pointerKind) {
			return guest.Null, false
		}
		return convertPointer(p.LoadPointer(object), thrown, handler)
	case handler.is(memberPointerKind) && isNull:
		if handler.refer(pointeeWord).is(functionKind) {
			return word(p, p.AddressOf(nullMemberPointers), 1), true
		}
		return p.AddressOf(nullMemberPointers), true
	case handler.is(memberPointerKind):
		return object, onlyAddsQualifiers(thrown, handler)
	}
	return upcast(object, thrown, handler)
}

func convertPointer(value guest.Pointer, from, to typeRef) (guest.Pointer, bool) {
	source, target := from.refer(pointeeWord), to.refer(pointeeWord)
	switch {
	case onlyAddsQualifiers(from, to):
		return value, true
	case losesQualifier(from, to), source.is(functionKind):
		return guest.Null, false
	case string(target.mangled()) == "v": // void
		return value, true
	}
	return upcast(value, source, target)
}

func (t typeRef) flags() uint64 { return t.p.LoadUint(word(t.p, t.at, flagsWord), 4) }

// onlyAddsQualifiers reports whether one pointer type converts to another by a qualification conversion.
// A level may gain a qualifier only if all above it are const: char** becomes char const* const*, but not char const**.
func onlyAddsQualifiers(from, to typeRef) bool {
	mayChange := true
	for !from.equals(to) {
		from.p.Poll()
		if !arePointersOfOneKind(from, to) || !mayChange {
			return false
		}
		if losesQualifier(from, to) || to.flags()&^from.flags()&noexceptFlag != 0 {
			return false
		}
		mayChange = to.flags()&constFlag != 0
		from, to = from.refer(pointeeWord), to.refer(pointeeWord)
	}
	return true
}

// arePointersOfOneKind reports whether both are plain pointers, or both pointers to members of the same class.
func arePointersOfOneKind(a, b typeRef) bool {
	if a.is(pointerKind) && b.is(pointerKind) {
		return true
	}
	return a.is(memberPointerKind) && b.is(memberPointerKind) && a.refer(ownerWord).equals(b.refer(ownerWord))
}

func losesQualifier(from, to typeRef) bool { return from.flags()&^to.flags()&qualifierMask != 0 }
