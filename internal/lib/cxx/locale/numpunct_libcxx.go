package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

func llvmNumpunct(char chartype.Type) *standardFacet {
	const marksField, groupingField = 16, 24
	marks := func(_ *guest.Process, this guest.Pointer) guest.Pointer { return this.Plus(marksField) }
	grouping := func(p *guest.Process, this guest.Pointer) string { return narrowString(p, this.Plus(groupingField)) }
	f := libcxx.newFacet(char, "numpunct", ofChar, groupingField+llvmStringSize, numericCategory,
		numpunctVirtuals(char, marks, grouping)...)
	f.fill = func(p *guest.Process, this, _ guest.Pointer) {
		classic := classicPunctuation[char]
		p.Store(this.Plus(marksField), char.Encode(classic.DecimalPoint, classic.ThousandsSep))
		constructASCII(p, chartype.Narrow, this.Plus(groupingField), classic.Grouping)
	}
	f.Destroy = func(p *guest.Process, this guest.Pointer) {
		stdstring.At(p, this.Plus(groupingField), chartype.Narrow).Destroy()
	}
	return f.withByName().refusingByName()
}
