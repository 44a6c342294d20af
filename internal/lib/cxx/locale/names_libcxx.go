package locale

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// libc++ keeps a name as it was given, even an empty one, and has none for a mix of two.

// libcxxCategories returns the order of newlocale's masks, which are libc++'s categories.
func libcxxCategories(on abi.System) categoryOrder {
	if on == abi.Darwin {
		return categoryOrder{
			collateCategory, ctypeCategory, messagesCategory, monetaryCategory, numericCategory, timeCategory,
		}
	}
	return categoryOrder{
		ctypeCategory, numericCategory, timeCategory, collateCategory, monetaryCategory, messagesCategory,
	}
}

func mixedName(base, other string, chosen category) string {
	if other == base || chosen == 0 && other != unnamed {
		return base
	}
	return unnamed
}

// requireNamedFacets throws as the first facet to be made would, if there is no such locale.
func requireNamedFacets(p *guest.Process, name string, chosen category) {
	byName := func(k kind) *standardFacet { return llvmClass(chartype.Narrow, k).byName }
	moneypunct := &standardFacet{category: monetaryCategory, refusal: "moneypunct_byname"}
	for _, class := range []*standardFacet{
		byName(collateKind), byName(ctypeKind), moneypunct, byName(numpunctKind), byName(timeGetKind),
	} {
		if class.category&chosen != 0 {
			class.requireLocale(p, name)
		}
	}
}

// withNamedFacets returns a new body that has the facets of a locale's name for some categories.
func (b body) withNamedFacets(name string, chosen category, ownName string) body {
	requireNamedFacets(b.p, name, chosen)
	named := b.clone()
	named.rename(ownName)
	for i, class := range standardFacets(b.p) {
		if class.byName != nil && class.category&chosen != 0 {
			named.install(index(i), class.byName.shared(b.p, name))
		}
	}
	return named
}

func defineNamedConstructors(library *guest.Library) {
	for _, parameter := range nameParameters {
		read := func(p *guest.Process, at guest.Pointer) string {
			if at.IsNull() {
				itanium.ThrowMessage(p, itanium.RuntimeError, "locale constructed with null")
			}
			return parameter.read(p, at)
		}
		library.Functions = append(library.Functions,
			guest.Proc2("std::locale::locale("+parameter.spelled+")", func(p *guest.Process, this, at guest.Pointer) {
				name := read(p, at)
				p.StorePointer(this, classicBody(p).withNamedFacets(name, allCategories, name).at)
			}),
			guest.Proc4("std::locale::locale("+aLocale+", "+parameter.spelled+", int)",
				func(p *guest.Process, this, other, at guest.Pointer, mask uint32) {
					base, name, chosen := bodyOf(p, other), read(p, at), libcxxCategories(p.Target.System).decode(mask)
					p.StorePointer(this, base.withNamedFacets(name, chosen, mixedName(base.name(), name, chosen)).at)
				}))
	}
	library.Functions = append(library.Functions, guest.Proc4("std::locale::locale("+aLocale+", "+aLocale+", int)",
		func(p *guest.Process, this, first, second guest.Pointer, mask uint32) {
			base, other, chosen := bodyOf(p, first), bodyOf(p, second), libcxxCategories(p.Target.System).decode(mask)
			mixed := base.withFacetsOf(other, chosen)
			mixed.rename(mixedName(base.name(), other.name(), chosen))
			p.StorePointer(this, mixed.at)
		}))
	defineCategories(library, libcxxCategories)
}
