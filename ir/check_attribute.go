package ir

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// noteAttribute checks what an attribute shows by itself: its name, its place and its argument.
// Following is the kind of the token after its name, which tells name(…) from name=….
func (p *parser) noteAttribute(pos Pos, a Attribute, place attributePlace, following irlex.Kind) {
	if a.Quoted {
		if place&onFunction != 0 {
			p.rejectSince(currentRelease, pos, checkQuotedAttribute(a))
		}
		return
	}
	rule := p.strict.attributeRules[a.Name]
	if rule == nil {
		p.reject(pos, p.strict.unknownAttribute(a.Name))
		return
	}
	p.noteIntroduced(rule.first, pos, "the attribute "+a.Name)
	if rule.last != 0 {
		p.noteRetired(rule.last, pos, "the attribute "+a.Name)
	}
	if rule.places&place == 0 {
		p.rejectSince(3, pos, mistake("the attribute %v is for %v, not for %v", a.Name, rule.places, place))
		return
	}
	isAlignment := a.Name == "align" || a.Name == "alignstack"
	wantsEquals := isAlignment && place&inGroup != 0
	switch hasArgument := following == '(' || following == '=' || a.Name == "align"; {
	case wantsEquals && following != '=':
		p.reject(pos, mistake("in an attribute group, %v is written as in %[1]v=16", a.Name))
	case following == '=' && !wantsEquals:
		p.reject(pos, mistake("%v takes no '=' here", a.Name))
	case takesType(a.Name):
		if !hasArgument {
			p.rejectSince(13, pos, mistake("%v needs a type, as in %[1]v(i32)", a.Name))
		}
	case rule.argument == nil && hasArgument:
		p.rejectBetween(firstRelease, currentRelease, pos, mistake("%v takes no argument", a.Name))
	case rule.argument != nil && !hasArgument && !rule.optional:
		p.reject(pos, mistake("%v needs an argument in parentheses", a.Name))
	case hasArgument:
		if e := rule.argument(a.Value); e != nil {
			p.reject(pos, mistake("in %v(%v), %v", a.Name, cutShort(a.Value), e.Message))
		}
	}
}

func (s *strictReading) unknownAttribute(name string) *Error {
	known := slices.AppendSeq(strings.Fields(conventionNames), maps.Keys(s.attributeRules))
	if clause := clauseOf(name); clause != attributesClause || slices.Contains(known, name) {
		return mistake("%v is not an attribute, and is out of place here", name)
	}
	if slices.ContainsFunc(flagWords, func(flag flagWord) bool { return flag.text == name }) {
		return mistake("%v is a flag, not an attribute, and is out of place here", name)
	}
	return needOneOf("a known attribute", name, known...)
}

func (place attributePlace) String() string {
	var names []string
	for i, name := range []string{"a function", "a parameter", "a result"} {
		if place&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// checkAttributes checks the attributes of a function or a call against its types, and against each other.
// The parameters of a call are all its arguments.
func (c *checker) checkAttributes(all *CallAttributes, function *Type, params []*Type) *Error {
	if e := c.checkValueAttributes(all.Result, function.elem, "the result"); e != nil {
		return e
	}
	holders := map[string]int{}
	for i, list := range all.Params {
		if len(list) == 0 {
			continue
		}
		for _, name := range onOneParameter {
			if !list.Has(name) {
				continue
			}
			if first, taken := holders[name]; taken {
				return mistake("only one parameter may be %v, but %v and %v are", name, first+1, i+1)
			}
			holders[name] = i
		}
		e := cmp.Or(c.checkValueAttributes(list, params[i], parameterNumber(i)),
			c.checkParameterRole(all, function, i, params))
		if e != nil {
			return e
		}
	}
	return c.checkFunctionAttributes(all.Function, function)
}

// A parameterNumber counts from 0, and is spelt for a message.
type parameterNumber int

func (n parameterNumber) String() string { return phrase("parameter %v", int(n)+1) }

func checkExclusive(list Attributes, sets [][]string) *Error {
	if len(list) < 2 {
		return nil
	}
	for _, set := range sets {
		first := slices.IndexFunc(set, list.Has)
		if second := slices.IndexFunc(set[first+1:], list.Has); first >= 0 && second >= 0 {
			return mistake("the attributes %v and %v exclude each other", set[first], set[first+1+second])
		}
	}
	return nil
}

func (c *checker) checkValueAttributes(list Attributes, t *Type, subject any) *Error {
	for _, a := range list {
		rule := c.attributeRules[a.Name]
		if a.Quoted || rule == nil {
			continue
		}
		allowsAnyType := rule.on.contains == nil || a.Name == "align" && c.release < 12
		switch {
		case !allowsAnyType && !rule.on.contains(t):
			return mistake("%v needs %v, but %v is %v", a.Name, rule.on.name, subject, t)
		case a.Name == "range" && leadingTypeBits(a.Value) != 0 && leadingTypeBits(a.Value) != t.Scalar().Bits():
			return mistake("range(%v) must have the type of %v, which is %v", a.Value, subject, t)
		case a.Name == "immarg" && slices.ContainsFunc(list, excludesImmediate):
			return mistake("immarg allows no other attribute but range")
		case a.Type == nil || a.Name == "elementtype" || a.Name == "sret":
		case !c.module.layout.isSized(a.Type):
			return c.since(12, mistake("%v needs a type that has a size, but %v has none", a.Name, a.Type))
		case c.module.layout.SizeOf(a.Type) >= 1<<32:
			return c.since(19, mistake("%v needs a type of under 4 GiB, but has %v", a.Name, a.Type))
		}
	}
	return checkExclusive(unquoted(list), exclusiveOnValues)
}

func excludesImmediate(a Attribute) bool { return a.Name != "immarg" && a.Name != "range" }

func unquoted(list Attributes) Attributes {
	return slices.DeleteFunc(slices.Clone(list), func(a Attribute) bool { return a.Quoted })
}

// checkParameterRole checks the attributes that tie a parameter to the rest of its function.
func (c *checker) checkParameterRole(all *CallAttributes, function *Type, i int, params []*Type) *Error {
	list := all.Params[i]
	switch {
	case list.Has("sret") && i >= len(function.members):
		return mistake("a variadic argument cannot be sret")
	case list.Has("sret") && i > 1:
		return mistake("sret must be on the first or second parameter, but is on %v", parameterNumber(i))
	case list.Has("inalloca") && i != len(params)-1:
		return mistake("inalloca must be on the last parameter, but is on %v", parameterNumber(i))
	case list.Has("returned") && !c.isSameBits(params[i], function.elem):
		return mistake("%v is marked returned, but it is %v and the result is %v",
			parameterNumber(i), params[i], function.elem)
	case list.Has("writable") && !mayWriteArguments(all.Function):
		return mistake("%v is writable, so the function's memory attribute must allow argmem: write",
			parameterNumber(i))
	}
	return nil
}

func (c *checker) isSameBits(a, b *Type) bool {
	layout := c.module.layout
	return a == b || a.kind == VectorKind && b.kind == VectorKind && layout.BitsOf(a) == layout.BitsOf(b)
}

func (c *checker) checkFunctionAttributes(list Attributes, function *Type) *Error {
	if e := checkExclusive(list, exclusiveOnFunctions); e != nil {
		return e
	}
	if list.Has("optnone") && !list.Has("noinline") {
		return mistake("optnone needs noinline too")
	}
	allocSize, _ := list.Find("allocsize")
	indices, _ := integerList(allocSize.Value)
	for _, index := range indices {
		if index < 0 || index >= int64(len(function.members)) {
			return mistake("allocsize(%v) names a parameter that the function lacks; they count from 0",
				allocSize.Value)
		}
		if t := function.members[index]; t.kind != IntKind {
			return mistake("allocsize(%v) needs integer parameters, but one is %v", allocSize.Value, t)
		}
	}
	return nil
}

// parameterWith returns the index of the first parameter that has an attribute, or -1.
func (a *CallAttributes) parameterWith(name string) int {
	return slices.IndexFunc(a.Params, func(list Attributes) bool { return list.Has(name) })
}
