// Package locale is std::locale and its facets, but for those of money and messages.
//
// A locale is a pointer to a counted body, whose table of facets libstdc++'s inlined
// code indexes. As in the C library, every named locale is the C locale, except that
// one whose name says UTF-8 differs in its wide characters. A program's own facets
// are reached through their vtables.
//
// The facets' virtual functions are written once. Each library puts its own classes
// together from them, and has a dialect that tells the shared code its layouts.
package locale

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
)

func bodyOf(p *guest.Process, locale guest.Pointer) body {
	return body{p: p, at: p.LoadPointer(locale)}
}

func classicBody(p *guest.Process) body { return body{p: p, at: state.Of(p).classic} }

// Construct makes a copy of the global locale.
func Construct(p *guest.Process, this guest.Pointer) {
	s := state.Of(p)
	p.Acquire(&s.globalSet)
	p.StorePointer(this, body{p: p, at: s.global}.retain())
}

// Copy makes a copy of another locale.
func Copy(p *guest.Process, this, other guest.Pointer) {
	p.StorePointer(this, bodyOf(p, other).retain())
}

// Assign makes a locale the same as another.
func Assign(p *guest.Process, this, other guest.Pointer) {
	before := bodyOf(p, this)
	Copy(p, this, other)
	before.release()
}

// Destroy ends the life of a locale.
func Destroy(p *guest.Process, this guest.Pointer) { bodyOf(p, this).release() }

func makeGlobal(p *guest.Process, previous, chosen guest.Pointer) {
	s := state.Of(p)
	next := bodyOf(p, chosen)
	p.StorePointer(previous, s.global)
	p.Acquire(&s.globalSet)
	s.global = next.retain()
	p.Release(&s.globalSet)
	if name := next.namePointer(); !name.IsNull() {
		p.Call(p.Symbol("setlocale"), guest.Number(libc.AllCategories(p)), name.Word())
	}
}

func equal(p *guest.Process, this, other guest.Pointer) bool {
	a, b := bodyOf(p, this), bodyOf(p, other)
	return p.Identify(a.at) == p.Identify(b.at) || a.name() == b.name() && a.name() != unnamed
}

// aLocale is how a name spells a parameter.
const aLocale = "std::locale const&"

// Libraries returns what <locale>, <codecvt> and <regex> leave out of line.
func Libraries(of abi.CxxLibrary) []guest.Library {
	library := guest.Library{Header: "locale", Functions: []guest.Function{
		guest.Proc1("std::locale::locale()", Construct),
		guest.Proc2("std::locale::locale("+aLocale+")", Copy),
		guest.Proc1("std::locale::~locale()", Destroy),
		guest.Func2("std::locale::operator=("+aLocale+")",
			func(p *guest.Process, this, other guest.Pointer) guest.Pointer {
				Assign(p, this, other)
				return this
			}),
		guest.Func2("std::locale::operator==("+aLocale+") const", equal),
		guest.Proc2("std::locale::name() const", func(p *guest.Process, result, this guest.Pointer) {
			constructASCII(p, chartype.Narrow, result, bodyOf(p, this).name())
		}),
		guest.Func0("std::locale::classic()", func(p *guest.Process) guest.Pointer {
			return state.Of(p).classicObject
		}),
		guest.Proc2("std::locale::global("+aLocale+")", makeGlobal),
	}}
	itanium.Define(&library, dialects[of].facetClass)
	for i, facet := range facetsByLibrary[of]() {
		facet.defineWithID(&library, index(i))
	}
	defineMasks(&library)
	if of == abi.Libcxx {
		return completeLibcxx(library)
	}
	return completeLibstdcxx(library)
}
