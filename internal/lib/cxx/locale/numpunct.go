package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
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

var classicPunctuation = [...]*numeral.Punctuation{Narrow: numeral.Classic(int(Narrow)), Wide: numeral.Classic(int(Wide))}

func (char Char) numpunct() *standardFacet {
	classic := classicPunctuation[char]
	text := func(name string, text []rune) guest.Function {
		return guest.Proc1(name, func(p *guest.Process, result guest.Pointer) { char.construct(p, result, string(text)) })
	}
	f := char.facet("std::numpunct<CHAR>", "NSt7__cxx118numpunctI@EE", 24, numericCategory,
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
			Narrow.construct(p, result, "")
		}),
		text("do_truename() const", classic.TrueName),
		text("do_falsename() const", classic.FalseName),
	)
	data := lasting("the punctuation of numbers", 336, char.fillNumpunctData)
	f.byName, f.fill = char.Spell("NSt7__cxx1115numpunct_bynameI@EE"), pointAt(data)
	f.members = []guest.Function{guest.Proc2("_M_initialize_numpunct(__locale_struct*)", func(p *guest.Process, this, cLocale guest.Pointer) {
		f.fill(p, this, cLocale)
	})}
	return f.withPublicMembers()
}

// pointAt returns what fills a facet whose data is the same in every locale.
func pointAt(data *guest.Variable) func(p *guest.Process, this, _ guest.Pointer) {
	return func(p *guest.Process, this, _ guest.Pointer) { p.StorePointer(this.Plus(dataField), p.AddressOf(data)) }
}

func (char Char) fillNumpunctData(p *guest.Process, at guest.Pointer) {
	const groupingField, namesField, marksField = 16, 40, 72
	classic := classicPunctuation[char]
	p.StorePointer(at.Plus(groupingField), Narrow.newText(p, classic.Grouping))
	for i, name := range [][]rune{classic.TrueName, classic.FalseName} {
		p.StorePointer(at.Plus(namesField+16*i), char.newText(p, string(name)))
		p.StoreInt(at.Plus(namesField+16*i+8), 8, int64(len(name)))
	}
	copy(p.Write(at.Plus(marksField), 2*uint64(char)), char.Encode(classic.DecimalPoint, classic.ThousandsSep))
}

type punctuationKey struct {
	body guest.Pointer
	char Char
}

// Punctuation returns how a locale writes numbers.
func (char Char) Punctuation(p *guest.Process, locale guest.Pointer) *numeral.Punctuation {
	return char.punctuation(bodyOf(p, locale))
}

// punctuation asks a locale's numpunct only once, as libstdc++ does.
func (char Char) punctuation(b body) *numeral.Punctuation {
	if b.isClassic() {
		return classicPunctuation[char]
	}
	known, key := state.Of(b.p).punctuation, punctuationKey{b.at, char}
	if known[key] == nil {
		known[key] = char.askNumpunct(b.p, b.facet(char.index(numpunctKind)))
	}
	return known[key]
}

func (char Char) askNumpunct(p *guest.Process, facet guest.Pointer) *numeral.Punctuation {
	if region := regionOf(p, facet); region != "" && char.isStandardNumpunct(p, facet) {
		punctuation := numeral.Classic(int(char))
		punctuation.Region = region
		return punctuation
	}
	text := func(slot int, of Char) []byte {
		return stdstring.Returned(p, stdstring.Width(of), itanium.Virtual(p, facet, slot), uint64(facet))
	}
	return &numeral.Punctuation{
		CharSize:     int(char),
		Grouping:     string(text(groupingSlot, Narrow)),
		TrueName:     char.decode(text(trueNameSlot, char)),
		FalseName:    char.decode(text(falseNameSlot, char)),
		DecimalPoint: char.from(itanium.CallVirtual(p, facet, decimalPointSlot)),
		ThousandsSep: char.from(itanium.CallVirtual(p, facet, thousandsSepSlot)),
	}
}

// isStandardNumpunct reports whether a facet leaves its marks and its groups to the library.
func (char Char) isStandardNumpunct(p *guest.Process, facet guest.Pointer) bool {
	classic := body{p, state.Of(p).classic}.facet(char.index(numpunctKind))
	return !slices.ContainsFunc([]int{decimalPointSlot, thousandsSepSlot, groupingSlot}, func(slot int) bool {
		return itanium.Virtual(p, facet, slot) != itanium.Virtual(p, classic, slot)
	})
}
