package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// marksField is where a __numpunct_cache has the decimal point and the thousands separator.
const marksField = 72

func gnuNumpunct(char chartype.Type) *standardFacet {
	const cacheSize = 336
	data := lasting("the punctuation of numbers", cacheSize, func(p *guest.Process, at guest.Pointer) {
		fillNumpunctData(p, char, at)
	})
	marks := func(p *guest.Process, _ guest.Pointer) guest.Pointer { return p.AddressOf(data).Plus(marksField) }
	noGroups := func(*guest.Process, guest.Pointer) string { return "" }
	f := libstdcxx.newFacet(char, "numpunct", ofChar, 24, numericCategory, numpunctVirtuals(char, marks, noGroups)...)
	f.fill = pointAt(data)
	f.members = []guest.Function{guest.Proc2("_M_initialize_numpunct(__locale_struct*)", f.fill)}
	return f.withPublicMembers().withByName()
}

// dataField points at a numpunct's or a __timepunct's answers, which inlined code reads.
const dataField = 16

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
	const groupingField, namesField = 16, 40
	classic := classicPunctuation[char]
	p.StorePointer(at.Plus(groupingField), newASCII(p, chartype.Narrow, classic.Grouping))
	for i, name := range [][]rune{classic.TrueName, classic.FalseName} {
		p.StorePointer(at.Plus(namesField+16*i), newASCII(p, char, string(name)))
		p.StoreInt(at.Plus(namesField+16*i+8), 8, int64(len(name)))
	}
	p.Store(at.Plus(marksField), char.Encode(classic.DecimalPoint, classic.ThousandsSep))
}
