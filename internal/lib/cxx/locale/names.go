package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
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

// categoryFrom converts a locale::category, in which the bits for collation and for time are the other way round.
func categoryFrom(bits uint32) category {
	const collate, time = 4, 8
	return category(bits&^(collate|time) | bits&collate<<1 | bits&time>>1)
}

// resolve returns the name that a request gives to one of C's categories, or throws.
func resolve(p *guest.Process, category, request string) string {
	name := libc.ResolveLocale(p, category, request)
	if name == "" {
		itanium.ThrowMessage(p, itanium.RuntimeError, "locale::facet::_S_create_c_locale name not valid")
	}
	return name
}

// composeName returns the name of a locale that takes each category from the locale that choose names for it.
func composeName(p *guest.Process, choose func(category) string) string {
	all := libc.LocaleCategories(p)
	names := map[string]string{}
	for i, each := range all {
		names[each] = resolve(p, each, choose(1<<i))
	}
	return libc.DescribeLocale(names, all)
}

func namedBody(p *guest.Process, request guest.Pointer) body {
	if request.IsNull() {
		itanium.ThrowMessage(p, itanium.RuntimeError, "locale::locale null not valid")
	}
	s := state.Of(p)
	name := composeName(p, func(category) string { return string(p.CString(request)) })
	if name == "C" {
		return classicBody(p)
	}
	named := classicBody(p).clone()
	named.rename(name)
	named.installRegionalFacets(name)
	if characters := libc.LocaleObject(p, resolve(p, "LC_CTYPE", name)); libc.IsUTF8(p, characters) {
		for _, i := range []index{standardIndex(chartype.Wide, ctypeKind), standardIndex(chartype.Wide, codecvtKind)} {
			if s.unicode[i].IsNull() {
				s.unicode[i] = standardFacets()[i].newLasting(p, characters)
			}
			named.install(i, s.unicode[i])
		}
	}
	return named
}

// mix returns a new body that takes some categories from another.
func (b body) mix(other body, chosen category) body {
	mixed := b.clone()
	for i, facet := range standardFacets() {
		if facet.category&chosen != 0 {
			mixed.install(index(i), other.facet(index(i)))
		}
	}
	if b.name() == unnamed || other.name() == unnamed {
		mixed.rename(unnamed)
		return mixed
	}
	mixed.rename(composeName(b.p, func(each category) string {
		if each&chosen&allCategories != 0 {
			return other.name()
		}
		return b.name()
	}))
	return mixed
}

func constructNamed(p *guest.Process, this, name guest.Pointer) {
	p.StorePointer(this, namedBody(p, name).at)
}

func constructMixed(p *guest.Process, this, base, other guest.Pointer, chosen uint32) {
	p.StorePointer(this, bodyOf(p, base).mix(bodyOf(p, other), categoryFrom(chosen)).at)
}

func constructWithNamed(p *guest.Process, this, base, name guest.Pointer, chosen uint32) {
	named := namedBody(p, name)
	p.StorePointer(this, bodyOf(p, base).mix(named, categoryFrom(chosen)).at)
	named.release()
}

// cLocale returns the locale_t of a name. It is shared, and never freed.
func cLocale(p *guest.Process, name string) guest.Pointer {
	return libc.LocaleObject(p, resolve(p, "LC_CTYPE", name))
}

func defineNames(library *guest.Library) {
	const facet, handle = "std::locale::facet::", "__locale_struct*"
	library.Functions = append(library.Functions,
		guest.Func0(facet+"_S_get_c_locale()", func(p *guest.Process) guest.Pointer { return cLocale(p, "C") }),
		guest.Func0(facet+"_S_get_c_name()", func(p *guest.Process) guest.Pointer {
			return classicBody(p).namePointer()
		}),
		guest.Proc2(facet+"_S_create_c_locale("+handle+"&, char const*, "+handle+")",
			func(p *guest.Process, result, name guest.Pointer) {
				p.StorePointer(result, cLocale(p, string(p.CString(name))))
			}),
		guest.Func1(facet+"_S_clone_c_locale("+handle+"&)", (*guest.Process).LoadPointer),
		guest.Proc0(facet+"_S_destroy_c_locale("+handle+"&)", func(*guest.Process) {}),
	)
	for _, each := range []struct {
		name string
		bits uint64
	}{
		{"none", 0}, {"ctype", 1}, {"numeric", 2}, {"collate", 4},
		{"time", 8}, {"monetary", 16}, {"messages", 32}, {"all", 63},
	} {
		library.Variables = append(library.Variables, constant("std::locale::"+each.name, 4, each.bits))
	}
}
