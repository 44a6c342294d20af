package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// dataField points at a numpunct's or a __timepunct's answers, which inlined code reads.
const dataField = 16

const (
	decimalPointSlot = itanium.FirstVirtualSlot + iota
	thousandsSepSlot
	groupingSlot
	trueNameSlot
	falseNameSlot
)

var classicPunctuation = [...]*numeral.Punctuation{
	chartype.Narrow: numeral.Classic(chartype.Narrow),
	chartype.Wide:   numeral.Classic(chartype.Wide),
}

func numpunctFacet(char chartype.Type) *standardFacet {
	classic := classicPunctuation[char]
	text := func(name string, text []rune) guest.Function {
		return guest.Proc1(name, func(p *guest.Process, result guest.Pointer) {
			constructASCII(p, char, result, string(text))
		})
	}
	f := newFacet(char, "std::numpunct<CHAR>", "NSt7__cxx118numpunctI@EE", 24, numericCategory,
		guest.Func1("do_decimal_point() const", func(p *guest.Process, this guest.Pointer) int32 {
			charset.DecimalPoint.RequireIn(p, regionOf(p, this))
			return classic.DecimalPoint
		}),
		guest.Func1("do_thousands_sep() const", func(p *guest.Process, this guest.Pointer) int32 {
			charset.DigitGroups.RequireIn(p, regionOf(p, this))
			return classic.ThousandsSep
		}),
		guest.Proc2("do_grouping() const", func(p *guest.Process, result, this guest.Pointer) {
			charset.DigitGroups.RequireIn(p, regionOf(p, this))
			constructASCII(p, chartype.Narrow, result, "")
		}),
		text("do_truename() const", classic.TrueName),
		text("do_falsename() const", classic.FalseName),
	)
	const cacheSize = 336
	data := lasting("the punctuation of numbers", cacheSize, func(p *guest.Process, at guest.Pointer) {
		fillNumpunctData(p, char, at)
	})
	f.byName = char.Spell("NSt7__cxx1115numpunct_bynameI@EE")
	f.fill = pointAt(data)
	f.members = []guest.Function{guest.Proc2("_M_initialize_numpunct(__locale_struct*)", f.fill)}
	return f.withPublicMembers()
}

// pointAt returns what fills a facet whose data is the same in every locale.
func pointAt(data *guest.Variable) func(p *guest.Process, this, _ guest.Pointer) {
	return func(p *guest.Process, this, _ guest.Pointer) { p.StorePointer(this.Plus(dataField), p.AddressOf(data)) }
}

// fillNumpunctData fills a __numpunct_cache:
//
//	16  the grouping, and its length
//	40  the name of true, and its length
//	56  the name of false, and its length
//	72  the decimal point and the thousands separator
func fillNumpunctData(p *guest.Process, char chartype.Type, at guest.Pointer) {
	const groupingField, namesField, marksField = 16, 40, 72
	classic := classicPunctuation[char]
	p.StorePointer(at.Plus(groupingField), newASCII(p, chartype.Narrow, classic.Grouping))
	for i, name := range [][]rune{classic.TrueName, classic.FalseName} {
		p.StorePointer(at.Plus(namesField+16*i), newASCII(p, char, string(name)))
		p.StoreInt(at.Plus(namesField+16*i+8), 8, int64(len(name)))
	}
	p.Store(at.Plus(marksField), char.Encode(classic.DecimalPoint, classic.ThousandsSep))
}

type punctuationKey struct {
	body guest.Identity
	char chartype.Type
}

func (b body) punctuationKey(char chartype.Type) punctuationKey {
	return punctuationKey{body: b.p.Identify(b.at), char: char}
}

// Punctuation returns how a locale writes numbers.
func Punctuation(p *guest.Process, char chartype.Type, locale guest.Pointer) *numeral.Punctuation {
	return punctuationOf(char, bodyOf(p, locale))
}

// punctuationOf asks a locale's numpunct only once, as libstdc++ does.
func punctuationOf(char chartype.Type, b body) *numeral.Punctuation {
	if b.isClassic() {
		return classicPunctuation[char]
	}
	known := state.Of(b.p).punctuation
	key := b.punctuationKey(char)
	if known[key] == nil {
		known[key] = askNumpunct(b.p, char, b.facet(standardIndex(char, numpunctKind)))
	}
	return known[key]
}

func askNumpunct(p *guest.Process, char chartype.Type, facet guest.Pointer) *numeral.Punctuation {
	if region := regionOf(p, facet); region != "" && isStandardNumpunct(p, char, facet) {
		punctuation := numeral.Classic(char)
		punctuation.Region = region
		return punctuation
	}
	text := func(slot int, of chartype.Type) []byte {
		return stdstring.Returned(p, of, itanium.Virtual(p, facet, slot), facet.Word())
	}
	return &numeral.Punctuation{
		Char:         char,
		Grouping:     string(text(groupingSlot, chartype.Narrow)),
		TrueName:     char.Decode(text(trueNameSlot, char)),
		FalseName:    char.Decode(text(falseNameSlot, char)),
		DecimalPoint: char.Truncate(rune(itanium.AskVirtual(p, facet, decimalPointSlot).Bits)),
		ThousandsSep: char.Truncate(rune(itanium.AskVirtual(p, facet, thousandsSepSlot).Bits)),
	}
}

// isStandardNumpunct reports whether a facet leaves its marks and its groups to the library.
func isStandardNumpunct(p *guest.Process, char chartype.Type, facet guest.Pointer) bool {
	classic := classicBody(p).facet(standardIndex(char, numpunctKind))
	return !slices.ContainsFunc([]int{decimalPointSlot, thousandsSepSlot, groupingSlot}, func(slot int) bool {
		return !itanium.Virtual(p, facet, slot).Equal(itanium.Virtual(p, classic, slot))
	})
}
