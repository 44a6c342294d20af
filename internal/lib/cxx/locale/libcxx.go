package locale

import (
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// onZeroShared is what a __shared_count, which is the base of libc++'s facets, calls when its last owner goes.
const onZeroShared = "__on_zero_shared()"

const llvmStringSize = 24

var libcxx = &dialect{
	facetClass: &itanium.Class{
		Name: "std::locale::facet", Mangled: "NSt3__16locale5facetE", Base: &itanium.Class{Name: "std::__shared_count"},
		Virtuals: []guest.Function{guest.Proc1(onZeroShared, func(p *guest.Process, this guest.Pointer) {
			itanium.CallVirtual(p, this, itanium.DeletingSlot)
		})},
	},
	firstSlot: itanium.FirstVirtualSlot + 1,
	countSize: 8, unowned: -1, unownedSlot: itanium.FirstVirtualSlot,
	idSize: 16, numberField: 8, numberSize: 4,
	tableField: llvmTableField, tableReach: utf8.RuneSelf,
	unshiftPlace: 2, stallsOnBadBytes: true,
	putTypes: []numeral.Type{
		numeral.Bool, numeral.Long, numeral.LongLong, numeral.UnsignedLong, numeral.UnsignedLongLong,
		numeral.Double, numeral.LongDouble, numeral.Pointer,
	},
	getTypes: []numeral.Type{
		numeral.Bool, numeral.Long, numeral.LongLong, numeral.UnsignedShort, numeral.UnsignedInt, numeral.UnsignedLong,
		numeral.UnsignedLongLong, numeral.Float, numeral.Double, numeral.LongDouble, numeral.Pointer,
	},
	iostate: "unsigned int", putsStrayPercent: true,
	mangle: mangleInLibcxx, overIterator: "I@NS_19*streambuf_iteratorI@NS_11char_traitsI@EEEEE",
}

func mangleInLibcxx(template, arguments string) string {
	return "NSt3__1" + withLength(template) + arguments + "E"
}

func libcxxFacets() []*standardFacet {
	return append(describeKinds([...]func(chartype.Type) *standardFacet{
		ctypeKind: llvmCtype, codecvtKind: llvmCodecvt,
		numpunctKind: llvmNumpunct, numPutKind: llvmNumPut, numGetKind: llvmNumGet,
		collateKind: llvmCollate, timePutKind: llvmTimePut, timeGetKind: llvmTimeGet,
	}), libcxx.unicodeCodecvts()...)
}

// llvmClass returns the description of a class that every locale of libc++'s has a facet of.
func llvmClass(char chartype.Type, k kind) *standardFacet {
	return facetsByLibrary[abi.Libcxx]()[standardIndex(char, k)]
}

// refusingByName has the class that takes a locale's name speak of its constructor when there is no such locale.
func (f *standardFacet) refusingByName() *standardFacet {
	name := strings.ReplaceAll(strings.TrimSuffix(f.byName.Constructor(""), "()"), "std::", "")
	f.byName.refusal = strings.Replace(name, "__mbstate_t", "mbstate_t", 1)
	return f
}

// installFacet is the constructor of a locale from another and a facet, which may be null.
func installFacet(p *guest.Process, this, other, facet guest.Pointer, i uint64) {
	if facet.IsNull() {
		Copy(p, this, other)
		return
	}
	b := bodyOf(p, other).clone()
	b.rename(unnamed)
	b.install(index(uint32(i)), facet)
	p.StorePointer(this, b.at)
}

// completeLibcxx adds to what both libraries have of <locale>, and returns that with the other headers.
func completeLibcxx(library guest.Library) []guest.Library {
	library.Functions = append(library.Functions,
		guest.Proc4("std::locale::__install_ctor("+aLocale+", std::locale::facet*, long)", installFacet),
		guest.Func2("std::locale::use_facet(std::locale::id&) const",
			func(p *guest.Process, this, id guest.Pointer) guest.Pointer { return use(p, this, indexOf(p, id)) }),
		guest.Func2("std::locale::has_facet(std::locale::id&) const",
			func(p *guest.Process, this, id guest.Pointer) bool {
				return !bodyOf(p, this).facet(indexOf(p, id)).IsNull()
			}),
		guest.Func1("std::locale::id::__get()",
			func(p *guest.Process, id guest.Pointer) uint64 { return uint64(indexOf(p, id)) }),
		guest.Func0("std::__cloc()", func(p *guest.Process) guest.Pointer { return cLocale(p, "C") }),
	)
	defineNamedConstructors(&library)
	defineStages(&library)
	defineTimePutBase(&library)
	defineTimeWords(&library)
	return []guest.Library{library, llvmCodecvtH(), llvmRegexH()}
}
