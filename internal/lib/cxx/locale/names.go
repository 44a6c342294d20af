package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
)

// A category is a set of categories, with a bit for each.
type category uint32

// These are in the order of the C library's first categories.
const (
	ctypeCategory category = 1 << iota
	numericCategory
	timeCategory
	collateCategory
	monetaryCategory
	messagesCategory
	allCategories = 1<<iota - 1
)

// A categoryOrder says what each bit of a locale::category stands for.
type categoryOrder [6]category

func (o categoryOrder) decode(value uint32) (set category) {
	for i, each := range o {
		if value>>i&1 != 0 {
			set |= each
		}
	}
	return set
}

func (o categoryOrder) encode(set category) (value uint32) {
	for i, each := range o {
		if set&each != 0 {
			value |= 1 << i
		}
	}
	return value
}

func defineCategories(library *guest.Library, orderOn func(abi.System) categoryOrder) {
	for _, each := range []struct {
		name string
		set  category
	}{
		{"none", 0}, {"ctype", ctypeCategory}, {"numeric", numericCategory}, {"collate", collateCategory},
		{"time", timeCategory}, {"monetary", monetaryCategory}, {"messages", messagesCategory}, {"all", allCategories},
	} {
		library.Variables = append(library.Variables,
			lasting("std::locale::"+each.name, 4, func(p *guest.Process, at guest.Pointer) {
				p.StoreUint(at, 4, uint64(orderOn(p.Target.System).encode(each.set)))
			}))
	}
}

// nameParameters are the two ways in which a constructor takes the name of a locale.
var nameParameters = [...]struct {
	spelled string
	read    func(*guest.Process, guest.Pointer) string
}{
	{"char const*", func(p *guest.Process, at guest.Pointer) string { return string(p.CString(at)) }},
	{"std::string const&", narrowString},
}

// requireLocale throws the class's own refusal, if it has one, unless a locale exists in all its categories.
func (f *standardFacet) requireLocale(p *guest.Process, request string) {
	isLacking := func(category string) bool { return libc.ResolveLocale(p, category, request) == "" }
	if f.refusal != "" && slices.ContainsFunc(libc.LocaleCategories(p), isLacking) {
		itanium.ThrowMessage(p, itanium.RuntimeError, f.refusal+" failed to construct for "+request)
	}
}

// resolve returns the name that a request gives to one of C's categories, or throws.
func resolve(p *guest.Process, category, request string) string {
	name := libc.ResolveLocale(p, category, request)
	if name == "" {
		itanium.ThrowMessage(p, itanium.RuntimeError, "locale::facet::_S_create_c_locale name not valid")
	}
	return name
}

// cLocale returns the locale_t of a name. It is shared, and never freed.
func cLocale(p *guest.Process, name string) guest.Pointer {
	return libc.LocaleObject(p, resolve(p, "LC_CTYPE", name))
}

type namedKey struct {
	class  *standardFacet
	isUTF8 bool
	region string
}

// shared returns the lasting facet of the class for a locale's name.
func (f *standardFacet) shared(p *guest.Process, request string) guest.Pointer {
	characters, known := cLocale(p, request), state.Of(p).namedFacets
	key := namedKey{class: f, isUTF8: libc.IsUTF8(p, characters), region: f.regionalName(p, request)}
	if known[key].IsNull() {
		known[key] = f.newLasting(p, characters)
		f.noteRegion(p, known[key], request)
	}
	return known[key]
}

// isShared reports whether a facet is one of the library's lasting ones.
func isShared(p *guest.Process, facet guest.Pointer) bool {
	s := state.Of(p)
	for _, each := range s.namedFacets {
		if each.Equal(facet) {
			return true
		}
	}
	return slices.ContainsFunc(s.classicFacets, facet.Equal)
}

// withFacetsOf returns a new body that takes the facets of some categories from another.
func (b body) withFacetsOf(other body, chosen category) body {
	mixed := b.clone()
	for i, class := range standardFacets(b.p) {
		if class.category&chosen != 0 {
			mixed.install(index(i), other.facet(index(i)))
		}
	}
	return mixed
}
