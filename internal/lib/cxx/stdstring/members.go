package stdstring

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A table gathers the library for one character type. Its names have the placeholders of [chartype.Type.Spell].
type table struct {
	guest.Library
	char chartype.Type
}

// function adds a function. Its String has no address, and serves only to carry the character type.
func (t *table) function(name string, run func(s String, c *guest.Call)) {
	t.add(name, func(p *guest.Process, c *guest.Call) { run(At(p, guest.Null, t.char), c) })
}

// method adds a function whose first argument is a string, be it this or the result.
func (t *table) method(name string, run func(s String, c *guest.Call)) {
	t.add(name, func(p *guest.Process, c *guest.Call) { run(At(p, c.Pointer(), t.char), c) })
}

func (t *table) add(name string, run func(*guest.Process, *guest.Call)) {
	t.Functions = append(t.Functions, guest.Function{Name: t.char.Spell(name), Run: run})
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

// Libraries returns the headers that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{stringH((*table).addLibcxx), libcxxStdexceptH()}
	}
	return []guest.Library{stringH((*table).addLibstdcxx)}
}

func stringH(add func(*table)) guest.Library {
	library := guest.Library{Header: "string"}
	for _, char := range chartype.All {
		t := &table{Library: library, char: char}
		add(t)
		t.Variables = append(t.Variables, &guest.Variable{
			Name: char.Spell("STRING::npos"),
			Size: guest.PointerSize,
			Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 8, npos) },
		})
		library = t.Library
	}
	return library
}
