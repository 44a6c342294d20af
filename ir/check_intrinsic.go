package ir

import (
	"maps"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
)

// checkIntrinsic checks the name and the signature of a function whose name begins with llvm.
func (c *checker) checkIntrinsic(f *Function) {
	known := findIntrinsic(f.name)
	if known == nil {
		c.checkUnknownIntrinsic(f)
		return
	}
	form, e := c.formOf(f, known)
	switch {
	case e != nil && len(f.Uses()) > 0:
		c.refuse(f.pos, e)
	case e != nil:
		c.remark(f.pos, e.withHint("LLVM accepts that only because nothing calls it"))
	case form == &known.forms[0]:
		c.remark(f.pos, checkMangling(f, known))
	}
}

// checkUnknownIntrinsic refuses an unknown intrinsic that is called without a declaration. Like LLVM it accepts a
// declared one, which may belong to another release.
func (c *checker) checkUnknownIntrinsic(f *Function) {
	if belongsToTarget(f.name) {
		return
	}
	e := mistake("%v is not an intrinsic that LLVM knows", f)
	near, isNear := nearestIntrinsic(f.name)
	if isNear {
		e = e.withHint("did you mean @" + near + "?")
	}
	switch {
	case c.undeclared[f] && c.release < nextRelease:
		c.refuse(f.pos, e)
	case isNear && c.release >= opaquePointers:
		c.remark(f.pos, e)
	}
}

// nearestIntrinsic suggests a spelling for an unknown intrinsic. It corrects the longest prefix that is close to a
// known name, and keeps the type suffixes: llvm.ctpo.i32 becomes llvm.ctpop.i32.
func nearestIntrinsic(function string) (string, bool) {
	const longestName = 64
	name := strings.TrimPrefix(function, "llvm.")
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if end > longestName {
			continue
		}
		if intrinsics()[name[:end]] != nil { // it takes no suffix
			return "llvm." + name[:end], true
		}
		if near, ok := spell.Nearest(name[:end], maps.Keys(intrinsics())); ok {
			return "llvm." + near + name[end:], true
		}
	}
	return "", false
}

func (c *checker) isSoundIntrinsic(f *Function) bool {
	known := findIntrinsic(f.name)
	if known == nil {
		return false
	}
	form, _ := c.formOf(f, known)
	return form != nil
}

// formOf returns the form of an intrinsic that a declaration has. If none fits, it returns how the declaration differs
// from the first form with as many parameters, or failing that from the first form.
func (c *checker) formOf(f *Function, known *intrinsic) (*intrinsicForm, *Error) {
	var difference *Error
	hasArity := false
	for i := range known.forms {
		form := &known.forms[i]
		if form.last != 0 && form.last < c.release {
			continue
		}
		_, e := form.match(f)
		if e == nil {
			return form, nil
		}
		if sameArity := len(form.params) == len(f.params); difference == nil || sameArity && !hasArity {
			difference = e
			hasArity = sameArity
		}
	}
	return nil, difference
}

// A typeChoice holds the types that a declaration gives to a form's type variables, which tables/intrinsics.txt
// writes as capital letters.
type typeChoice struct {
	byLetter map[string]*Type
	inOrder  []*Type // as the suffixes of the name list them
	parts    uint64  // how often the form says part.V
}

var (
	anyVector = typeClass{"a vector", func(t *Type) bool { return t.kind == VectorKind }}
	anyFloats = typeClass{"a floating-point type", func(t *Type) bool { return t.Scalar().kind == FloatKind }}
	anyType   = typeClass{"a type", func(*Type) bool { return true }}
)

// classOfLetter returns the types that a term of the table allows, if it is a letter.
func classOfLetter(term string) (typeClass, bool) {
	switch term {
	case "I", "J", "K":
		return integerLanes, true
	case "F", "G":
		return anyFloats, true
	case "P", "Q":
		return onePointer, true
	case "V", "W", "X":
		return anyVector, true
	}
	return anyType, term == "T"
}

// checkCounts checks that a declaration has as many results and parameters as the form.
func (form *intrinsicForm) checkCounts(f *Function) *Error {
	t := f.valueType
	returnsFields := t.elem.kind == StructKind && !t.elem.packed && len(t.elem.members) == len(form.results)
	switch {
	case len(form.results) > 1 && !returnsFields:
		return mistake("%v must return a struct of %v fields, not %v", f, len(form.results), t.elem)
	case len(t.members) != len(form.params):
		return mistake("%v takes %v, but here it has %v", f, spell.Count(len(form.params), "parameter"), len(t.members))
	case t.variadic && !form.variadic:
		return mistake("%v is not variadic, so it cannot end in '...'", f)
	case !t.variadic && form.variadic:
		return mistake("%v is variadic, so it must end in '...'", f)
	}
	return nil
}

// match returns the types that a declaration chooses, or how it differs from the form.
func (form *intrinsicForm) match(f *Function) ([]*Type, *Error) {
	if e := form.checkCounts(f); e != nil {
		return nil, e
	}
	t := f.valueType
	results := []*Type{t.elem}
	if len(form.results) > 1 {
		results = t.elem.members
	}
	terms, types := slices.Concat(form.results, form.params), slices.Concat(results, t.members)
	differs := func(i int, wanted any) *Error {
		switch {
		case i >= len(results):
			return mistake("%v of %v must be %v, not %v", parameterNumber(i-len(results)), f, wanted, types[i])
		case len(results) > 1:
			return mistake("field %v of the result of %v must be %v, not %v", i, f, wanted, types[i])
		}
		return mistake("%v must return %v, not %v", f, wanted, types[i])
	}
	choice := typeChoice{byLetter: map[string]*Type{}, parts: uint64(strings.Count(form.text, "part."))}
	for i, term := range terms {
		if class, isLetter := classOfLetter(term); isLetter && choice.byLetter[term] == nil {
			if !class.contains(types[i]) {
				return nil, differs(i, class.name)
			}
			choice.byLetter[term] = types[i]
			choice.inOrder = append(choice.inOrder, types[i])
		} else if strings.HasPrefix(term, "pointers.") {
			choice.inOrder = append(choice.inOrder, types[i])
		}
	}
	for i, term := range terms {
		if wanted := choice.resolve(term, types[i]); wanted != types[i] {
			return nil, differs(i, wanted)
		}
	}
	return choice.inOrder, nil
}

// resolve returns the type that a term stands for. Where the address space is free, it takes that of the type found.
func (choice *typeChoice) resolve(term string, found *Type) *Type {
	relation, letter, isRelative := strings.Cut(term, ".")
	chosen := choice.byLetter[letter]
	switch {
	case choice.byLetter[term] != nil:
		return choice.byLetter[term]
	case !isRelative && isIntegerType(term):
		return IntType(leadingTypeBits(term))
	case !isRelative:
		return simpleType(term)
	case relation == "mask":
		return withLanesOf(chosen, I1)
	case relation == "elem":
		return chosen.Scalar()
	case relation == "pointers" && found.Scalar().kind == PointerKind:
		return withLanesOf(chosen, found.Scalar())
	case relation == "pointers":
		return withLanesOf(chosen, Ptr)
	}
	part := chosen.typeHead
	part.count /= choice.parts
	return internType(part)
}

// checkMangling compares the suffixes of a name with the numeric types that they should spell.
// Those of pointers have changed too often to judge, and LLVM adds any that are left out.
func checkMangling(f *Function, known *intrinsic) *Error {
	chosen, _ := known.forms[0].match(f)
	parts := []string{"llvm", known.name}
	for _, t := range chosen {
		lane := t.Scalar()
		hasStableSuffix := lane.kind == IntKind || lane == Half || lane == Float || lane == Double
		if t.scalable || !hasStableSuffix {
			return nil
		}
		parts = append(parts, typeSuffix(t))
	}
	wanted := strings.Join(parts, ".")
	if strings.HasPrefix(wanted+".", f.name+".") {
		return nil
	}
	return mistake("the name %v does not fit its types, so LLVM reads it as @%v", f, wanted)
}
