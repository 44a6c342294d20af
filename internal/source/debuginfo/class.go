package debuginfo

import (
	"strings"

	"github.com/irrun/irrun/ir"
)

// ClassOf returns the class that a function is a member of, or nil.
func ClassOf(f *ir.Function) *Type {
	class := typeOf(f.Attachments().Find("dbg").Field("scope"))
	if kind := class.Kind(); kind != Class && kind != Struct {
		return nil
	}
	return class
}

// IsImplicitCopy reports whether a function is a copy constructor or a copy assignment that the compiler has written.
func IsImplicitCopy(f *ir.Function) bool {
	subprogram, class := f.Attachments().Find("dbg"), ClassOf(f)
	if class == nil || !hasFlag(subprogram, "DIFlagArtificial") {
		return false
	}
	isConstructor, isAssignment := class.copiesBy(subprogram)
	return isConstructor || isAssignment
}

// DeclaredCopies reports which of the two ways to copy a class its source declares.
func (t *Type) DeclaredCopies() (hasConstructor, hasAssignment bool) {
	for element := range children(t.nodeOrNil(), "elements") {
		if element.Kind() == "DISubprogram" && !hasFlag(element, "DIFlagArtificial") {
			isConstructor, isAssignment := t.copiesBy(element)
			hasConstructor = hasConstructor || isConstructor
			hasAssignment = hasAssignment || isAssignment
		}
	}
	return hasConstructor, hasAssignment
}

// HasConstructor reports whether the source of a class declares a constructor.
func (t *Type) HasConstructor() bool {
	for element := range children(t.nodeOrNil(), "elements") {
		isDeclared := element.Kind() == "DISubprogram" && !hasFlag(element, "DIFlagArtificial")
		if isDeclared && t.isConstructedBy(element) {
			return true
		}
	}
	return false
}

// IsConstructor reports whether a function is a constructor of its class.
func IsConstructor(f *ir.Function) bool {
	class := ClassOf(f)
	return class != nil && class.isConstructedBy(f.Attachments().Find("dbg"))
}

func (t *Type) isConstructedBy(subprogram *ir.Node) bool {
	withoutArguments, _, _ := strings.Cut(t.Name(), "<")
	return nameOf(subprogram) == withoutArguments
}

// copiesBy says what a member function is, if it takes just another object of the class.
func (t *Type) copiesBy(subprogram *ir.Node) (isConstructor, isAssignment bool) {
	params, _ := typeOf(subprogram.Field("type")).Params()
	if len(params) == 0 {
		return false, false
	}
	other := params[len(params)-1].Underlying()
	if other.Kind() == Reference {
		other = other.Elem().Underlying()
	}
	if len(params) > 2 || other.Name() != t.Name() { // the first may be this
		return false, false
	}
	return t.isConstructedBy(subprogram), nameOf(subprogram) == "operator="
}
