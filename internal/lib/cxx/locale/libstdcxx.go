package locale

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

var libstdcxx = &dialect{
	facetClass: &itanium.Class{Name: "std::locale::facet", Mangled: "NSt6locale5facetE"},
	firstSlot:  itanium.FirstVirtualSlot,
	countSize:  4, unownedSlot: itanium.DeletingSlot,
	idSize: 8, numberSize: 8,
	tableField: gnuTableField, tableReach: tableSize, savesWiden: true,
	unshiftPlace: 1,
	putTypes: []numeral.Type{
		numeral.Bool, numeral.Long, numeral.UnsignedLong, numeral.LongLong, numeral.UnsignedLongLong,
		numeral.Double, numeral.LongDouble, numeral.Pointer,
	},
	getTypes: []numeral.Type{
		numeral.Bool, numeral.Long, numeral.UnsignedShort, numeral.UnsignedInt, numeral.UnsignedLong,
		numeral.LongLong, numeral.UnsignedLongLong, numeral.Float, numeral.Double, numeral.LongDouble, numeral.Pointer,
	},
	iostate: "std::_Ios_Iostate", pairedIterators: true, remembersPunctuation: true,
	mangle: mangleInLibstdcxx, overIterator: "I@St19*streambuf_iteratorI@St11char_traitsI@EEE",
}

// mangleInLibstdcxx puts the facets that have to do with strings in the namespace of the C++11 ABI.
func mangleInLibstdcxx(template, arguments string) string {
	switch strings.TrimSuffix(template, "_byname") {
	case "numpunct", "collate", "time_get":
		return "NSt7__cxx11" + withLength(template) + arguments + "E"
	}
	return "St" + withLength(template) + arguments
}

func libstdcxxFacets() []*standardFacet {
	return slices.Concat(
		describeKinds([...]func(chartype.Type) *standardFacet{
			ctypeKind: gnuCtype, codecvtKind: gnuCodecvt,
			numpunctKind: gnuNumpunct, numPutKind: gnuNumPut, numGetKind: gnuNumGet,
			collateKind: gnuCollate, timePutKind: gnuTimePut, timeGetKind: gnuTimeGet,
		}),
		libstdcxx.unicodeCodecvts(),
		[]*standardFacet{timepunct(chartype.Narrow), timepunct(chartype.Wide)},
	)
}

// completeLibstdcxx adds to what both libraries have of <locale>, and returns that with the other headers.
func completeLibstdcxx(library guest.Library) []guest.Library {
	library.Functions = append(library.Functions,
		guest.Proc2("std::locale::locale(std::locale::_Impl*)", (*guest.Process).StorePointer),
		guest.Proc2("std::__format::__with_encoding_conversion("+aLocale+")", Copy),
		guest.Function{
			Name: "std::__format::__locale_encoding_to_utf8(" + aLocale + ", std::string_view, void*)",
			Run:  keepEncoding,
		})
	for i, facet := range facetsByLibrary[abi.Libstdcxx]() {
		library.Functions = append(library.Functions, facet.finders(index(i))...)
	}
	defineBody(&library)
	defineNames(&library)
	defineNumberHelpers(&library)
	return []guest.Library{library, gnuCodecvtH(), gnuRegexH()}
}

// finders returns the functions that look for a facet of the class in a locale.
func (f *standardFacet) finders(i index) []guest.Function {
	of := "<" + f.Name + ">(" + aLocale + ")"
	return []guest.Function{
		guest.Func1("std::use_facet"+of, func(p *guest.Process, locale guest.Pointer) guest.Pointer {
			return use(p, locale, i)
		}),
		guest.Func1("std::has_facet"+of, func(p *guest.Process, locale guest.Pointer) bool {
			return !bodyOf(p, locale).facet(i).IsNull()
		}),
		guest.Func1("std::__try_use_facet"+of, func(p *guest.Process, locale guest.Pointer) guest.Pointer {
			return bodyOf(p, locale).facet(i)
		}),
	}
}

// withPublicMembers adds, for each virtual function such as do_put, the one without the "do_" that calls it.
func (f *standardFacet) withPublicMembers() *standardFacet {
	for i, virtual := range f.Virtuals {
		forward := func(p *guest.Process, c *guest.Call) {
			c.SkipResultPointer()
			c.Forward(itanium.Virtual(p, c.Pointer(), slot(p, i)))
		}
		f.members = append(f.members, guest.Function{Name: strings.TrimPrefix(virtual.Name, "do_"), Run: forward})
	}
	return f
}

// keepEncoding returns the text that it is given, since no locale has an encoding that UTF-8 does not include.
func keepEncoding(_ *guest.Process, c *guest.Call) {
	c.Pointer() // the locale
	c.ReturnWords(c.Pair())
}

// installCache keeps the first, if several threads have each made one. Inlined code reads the table with no lock.
func (b body) installCache(i index, cache guest.Pointer) {
	p, entry := b.p, b.entry(cachesField, i)
	if !p.LoadPointer(entry).IsNull() {
		itanium.CallVirtual(p, cache, itanium.DeletingSlot)
		return
	}
	retainFacet(p, cache)
	p.Untracked(func() { p.StorePointer(entry, cache) })
}

func replaceFacet(p *guest.Process, this, other, id guest.Pointer) {
	i := indexOf(p, id)
	facet := body{p: p, at: other}.facet(i)
	if facet.IsNull() {
		itanium.ThrowMessage(p, itanium.RuntimeError, "locale::_Impl::_M_replace_facet")
	}
	body{p: p, at: this}.install(i, facet)
}

// defineBody adds what the constructor from a facet, locale::combine and use_facet call.
func defineBody(library *guest.Library) {
	const impl, id, facet = "std::locale::_Impl", "std::locale::id const*", "std::locale::facet const*"
	construct := func(p *guest.Process, this, other guest.Pointer, users uint64) {
		body{p: p, at: this}.constructFrom(body{p: p, at: other}, users)
	}
	destroy := func(p *guest.Process, this guest.Pointer) { body{p: p, at: this}.destroy() }
	installFacet := func(p *guest.Process, this, id, facet guest.Pointer) {
		body{p: p, at: this}.install(indexOf(p, id), facet)
	}
	installCache := func(p *guest.Process, this, cache guest.Pointer, i uint64) {
		body{p: p, at: this}.installCache(index(i), cache)
	}
	numberOf := func(p *guest.Process, id guest.Pointer) uint64 { return uint64(indexOf(p, id)) }
	library.Functions = append(library.Functions,
		guest.Proc3(impl+"::_Impl("+impl+" const&, unsigned long)", construct),
		guest.Proc1(impl+"::~_Impl()", destroy),
		guest.Proc3(impl+"::_M_install_facet("+id+", "+facet+")", installFacet),
		guest.Proc3(impl+"::_M_install_cache("+facet+", unsigned long)", installCache),
		guest.Proc3(impl+"::_M_replace_facet("+impl+" const*, "+id+")", replaceFacet),
		guest.Func1("std::locale::id::_M_id() const", numberOf),
	)
}
