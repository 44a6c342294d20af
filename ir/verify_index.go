package ir

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/support/spell"
)

func (v *verifier) checkGetElementPtr(o *operation) *Error {
	if e := o.needKind(0, PointerKind); e != nil {
		return e
	}
	result := o.typeOf(0)
	for _, index := range o.operands[1:] {
		switch t := index.Type(); {
		case t.Scalar().kind != IntKind:
			return wrongType(o.op, "integer indices", index)
		case t.kind != VectorKind:
		case result.kind == VectorKind && !sameLaneCount(result, t):
			return mistake("getelementptr needs vectors of one length, but has %v and %v", result, t)
		default:
			result = withLanesOf(t, result.Scalar())
		}
	}
	return cmp.Or(v.needSize(o.op, o.elemType), o.checkElementPath(), o.needResult(result))
}

// checkElementPath follows the indices after the first, which counts whole objects.
func (o *operation) checkElementPath() *Error {
	t := o.elemType
	for _, index := range o.operands[min(2, len(o.operands)):] {
		switch t.kind {
		case ArrayKind, VectorKind:
			t = t.elem
		case StructKind:
			field, constant := uniformInteger(index)
			switch {
			case t.opaque:
				return nil // reported as having no size
			case !constant:
				return mistake("a field of %v must be chosen by a constant, but the index is %v", t, index).
					withDefinition(index)
			case field.typ != I32:
				return mistake("a field of %v must be chosen by an i32, but the index %v is %v", t, index, field.typ)
			case field.low >= t.Len():
				return noSuchMember(t, field)
			}
			t = t.members[field.low]
		case PointerKind:
			return mistake("getelementptr has too many indices: %v would lead through a pointer", index).
				withHint("it never reads memory, so load the pointer and use a second getelementptr")
		default:
			return mistake("getelementptr has too many indices: %v would lead into %v, which has no parts", index, t).
				withHint(phrase("the first index already steps over whole values of %v", o.elemType))
		}
	}
	return nil
}

// uniformInteger returns a constant integer, or the one that fills a constant vector.
func uniformInteger(value Value) (ConstInt, bool) {
	switch vector := value.(type) {
	case Zero:
		value = NewZero(vector.typ.Scalar())
	case *Composite:
		differs := func(element Constant) bool { return element != vector.operands[0] }
		hasElements := (vector.op == Splat || vector.op == Aggregate) && len(vector.operands) > 0
		if hasElements && !slices.ContainsFunc(vector.operands, differs) {
			value = vector.operands[0]
		}
	}
	integer, ok := value.(ConstInt)
	return integer, ok
}

func noSuchMember(t *Type, index any) *Error {
	noun := "element"
	if t.kind == StructKind {
		noun = "field"
	}
	return mistake("%v has no %v %v: it has %v, numbered from 0", t, noun, index, spell.Count(t.Len(), noun))
}

func (o *operation) checkMemberAccess() *Error {
	t := o.typeOf(0)
	switch {
	case !t.IsAggregate():
		return wrongType(o.op, "a struct or an array", o.operands[0])
	case len(o.indices) == 0:
		return mistake("%v needs an index", o.op)
	}
	for _, index := range o.indices {
		if !t.IsAggregate() {
			return mistake("%v has too many indices: %v would lead into %v, which is not a struct or an array",
				o.op, index, t)
		}
		if index >= t.Len() {
			return noSuchMember(t, index)
		}
		t = t.Member(index)
	}
	return o.checkAccessTo(t)
}

func (o *operation) checkElementAccess() *Error {
	if o.typeOf(0).kind != VectorKind {
		return wrongType(o.op, "a vector", o.operands[0])
	}
	if index := o.operands[len(o.operands)-1]; index.Type().kind != IntKind {
		return wrongType(o.op, "an integer index", index)
	}
	return o.checkAccessTo(o.typeOf(0).elem)
}

// checkAccessTo checks an extraction or insertion, given the type of the part that it reaches.
func (o *operation) checkAccessTo(part *Type) *Error {
	switch {
	case o.op == ExtractValue || o.op == ExtractElement:
		return o.needResult(part)
	case o.typeOf(1) != part:
		return wrongType(o.op, phrase("%v at this place in %v", part, o.typeOf(0)), o.operands[1])
	}
	return o.needResult(o.typeOf(0))
}

func (o *operation) checkShuffle() *Error {
	vector, mask := o.typeOf(0), o.operands[2]
	switch {
	case vector.kind != VectorKind:
		return wrongType(o.op, "a vector", o.operands[0])
	case mask.Type().kind != VectorKind || mask.Type().elem != I32 || mask.Type().scalable != vector.scalable:
		return wrongType(o.op, "a vector of i32 as its mask", mask)
	}
	result := withLanesOf(mask.Type(), vector.elem)
	return cmp.Or(o.needAlike(0, 1), checkShuffleMask(mask, 2*vector.count), o.needResult(result))
}

// checkShuffleMask checks a mask, or one of its elements.
func checkShuffleMask(mask Value, choices uint64) *Error {
	switch mask := mask.(type) {
	case Zero, Undefined:
		return nil
	case ConstInt:
		if mask.low >= choices {
			return mistake("shufflevector has no element %v to choose: its two vectors have %v, numbered from 0",
				mask, choices)
		}
		return nil
	case *Composite:
		if mask.op == Aggregate || mask.op == Splat {
			for _, element := range mask.operands {
				if e := checkShuffleMask(element, choices); e != nil {
					return e
				}
			}
			return nil
		}
	}
	return mistake("shufflevector needs a mask of plain constants, but has %v", mask).withDefinition(mask)
}
