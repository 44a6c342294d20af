package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
)

var libstdcxxCategories = categoryOrder{
	ctypeCategory, numericCategory, collateCategory, timeCategory, monetaryCategory, messagesCategory,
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
	name := composeName(p, func(category) string { return string(p.CString(request)) })
	if name == "C" {
		return classicBody(p)
	}
	named := classicBody(p).clone()
	named.rename(name)
	isUTF8 := libc.IsUTF8(p, cLocale(p, name))
	unicodeFacets := []index{standardIndex(chartype.Wide, ctypeKind), standardIndex(chartype.Wide, codecvtKind)}
	for i, class := range standardFacets(p) {
		isRegional := class.byName != nil && class.regionalName(p, name) != ""
		if isRegional || isUTF8 && slices.Contains(unicodeFacets, index(i)) {
			named.install(index(i), class.shared(p, name))
		}
	}
	return named
}

// mix returns a new body that takes some categories from another.
func (b body) mix(other body, chosen category) body {
	mixed := b.withFacetsOf(other, chosen)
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
	p.StorePointer(this, bodyOf(p, base).mix(bodyOf(p, other), libstdcxxCategories.decode(chosen)).at)
}

func constructWithNamed(p *guest.Process, this, base, name guest.Pointer, chosen uint32) {
	named := namedBody(p, name)
	p.StorePointer(this, bodyOf(p, base).mix(named, libstdcxxCategories.decode(chosen)).at)
	named.release()
}

func defineNames(library *guest.Library) {
	const facet, handle = "std::locale::facet::", "__locale_struct*"
	library.Functions = append(library.Functions,
		guest.Proc2("std::locale::locale(char const*)", constructNamed),
		guest.Proc4("std::locale::locale("+aLocale+", char const*, int)", constructWithNamed),
		guest.Proc4("std::locale::locale("+aLocale+", "+aLocale+", int)", constructMixed),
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
	defineCategories(library, func(abi.System) categoryOrder { return libstdcxxCategories })
}
