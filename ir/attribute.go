package ir

import "slices"

// An Attribute qualifies a function, a call, a parameter or a result.
// Unknown ones are carried along as written.
type Attribute struct {
	Name   string
	Quoted bool   // written "name" or "name"="value"
	Value  string // the text in parentheses, or after align or =
	Type   *Type  // the argument of byval, sret and their like
}

// Attributes is a list of attributes. A group, such as #0, has been replaced by its members.
// Equal lists of a module may share their elements, so clone one before changing it in place.
type Attributes []Attribute

// Find returns the first attribute of that name, quoted or not, and whether there is one.
func (list Attributes) Find(name string) (Attribute, bool) {
	if i := slices.IndexFunc(list, func(a Attribute) bool { return a.Name == name }); i >= 0 {
		return list[i], true
	}
	return Attribute{}, false
}

// Has reports whether an attribute of that name is present.
func (list Attributes) Has(name string) bool {
	_, found := list.Find(name)
	return found
}

// CallAttributes holds all the attributes of a function or of a call.
type CallAttributes struct {
	Function Attributes
	Result   Attributes
	Params   []Attributes // may be shorter than the parameter list
}

// Param returns the attributes of the parameter or argument at an index, counted from 0, or nil if it has none.
func (a *CallAttributes) Param(index int) Attributes {
	if index < len(a.Params) {
		return a.Params[index]
	}
	return nil
}
