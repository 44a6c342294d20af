package stdstring

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A table gathers the library for one width. In its names, STRING and CHAR stand for the two types.
type table struct {
	guest.Library
	width Width
	types *strings.Replacer
}

// function adds a function. Its string is at no place, and serves only to carry the width.
func (t *table) function(name string, run func(s String, c *guest.Call)) {
	t.Functions = append(t.Functions, guest.Function{Name: t.types.Replace(name), Run: func(p *guest.Process, c *guest.Call) {
		run(At(p, 0, t.width), c)
	}})
}

// method adds a function whose first argument is a string, be it this or the result.
func (t *table) method(name string, run func(s String, c *guest.Call)) {
	t.Functions = append(t.Functions, guest.Function{Name: t.types.Replace(name), Run: func(p *guest.Process, c *guest.Call) {
		run(At(p, c.Pointer(), t.width), c)
	}})
}

func (t *table) member(name string, run func(s String, c *guest.Call)) {
	t.method("STRING::"+name, run)
}

// modifier adds a member that returns *this.
func (t *table) modifier(name string, run func(s String, c *guest.Call)) {
	t.member(name, func(s String, c *guest.Call) {
		run(s, c)
		guest.Return(c, s.at)
	})
}

// getter adds members that take nothing.
func getter[R guest.Result](t *table, get func(String) R, names ...string) {
	for _, name := range names {
		t.member(name, func(s String, c *guest.Call) { guest.Return(c, get(s)) })
	}
}

// Libraries returns the header that this package serves.
func Libraries() []guest.Library {
	narrow, wide := libraryFor(Narrow, "std::string", "char"), libraryFor(Wide, "std::wstring", "wchar_t")
	return []guest.Library{{
		Header:    "string",
		Functions: slices.Concat(narrow.Functions, wide.Functions),
		Variables: slices.Concat(narrow.Variables, wide.Variables),
	}}
}

func libraryFor(width Width, stringType, charType string) guest.Library {
	t := &table{width: width, types: strings.NewReplacer("STRING", stringType, "CHAR", charType)}
	t.addConstructors()
	t.addConcatenation()
	t.addAllocator()
	t.addAccess()
	t.addCapacity()
	t.addAssignment()
	t.addAppending()
	t.addInsertion()
	t.addErasure()
	t.addReplacement()
	t.addSearches()
	t.addComparisons()
	t.addPrivateFields()
	t.addPrivateEdits()
	t.addPrivateStatics()
	t.Variables = append(t.Variables, &guest.Variable{
		Name: stringType + "::npos",
		Size: guest.PointerSize,
		Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 8, npos) },
	})
	return t.Library
}
