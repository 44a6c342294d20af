package locale

import (
	"bytes"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
)

// The fields of ctype<char>. It remembers what do_widen and do_narrow give for each character.
const (
	ownsTableField = 24
	toUpperField   = 32
	toLowerField   = 40
	gnuTableField  = 48  // points at a mask for each character
	widenedField   = 56  // zero until widenField is filled
	widenField     = 57  // do_widen of each character
	narrowField    = 313 // do_narrow of each character
	narrowedField  = 569 // zero until narrowField is filled
)

// What widenedField and narrowedField hold, once they are not zero: whether every character maps to itself.
const (
	identical = 1 + iota
	different
)

func gnuCtype(char chartype.Type) *standardFacet {
	if char == chartype.Wide { // whose tables are left empty, since no inlined code reads them
		virtuals := wideVirtuals(byCLocale, repertoire{char: char, hasCLocale: true, widen: widenToEOF})
		f := libstdcxx.newFacet(char, "ctype", ofChar, 1344, ctypeCategory, virtuals...)
		f.fill = keepCLocale
		return f.withByName()
	}
	virtuals := repertoire{char: char, narrowsAll: true}.conversions()
	f := libstdcxx.newFacet(char, "ctype", ofChar, 576, ctypeCategory, virtuals...)
	f.fill = fillCtype
	f.members = []guest.Function{
		guest.Proc1("_M_widen_init() const", func(p *guest.Process, this guest.Pointer) {
			remember(p, this, widenRangePlace, widenedField, widenField)
		}),
		guest.Proc1("_M_narrow_init() const", func(p *guest.Process, this guest.Pointer) {
			remember(p, this, narrowRangePlace, narrowedField, narrowField, guest.Number(0))
		}),
	}
	f.keepTable(ownsTableField)
	return f.withByName()
}

func savedWiden(p *guest.Process, ctype guest.Pointer, c byte) rune {
	if p.LoadUint(ctype.Plus(widenedField), 1) == 0 {
		remember(p, ctype, widenRangePlace, widenedField, widenField)
	}
	return rune(p.LoadUint(ctype.Plus(widenField+int(c)), 1))
}

func fillCtype(p *guest.Process, this, cLocale guest.Pointer) {
	p.Zero(this.Plus(ownsTableField), narrowedField+1-ownsTableField)
	classes, lower, upper := libc.CharacterTables(p)
	keepCLocale(p, this, cLocale)
	p.StorePointer(this.Plus(toUpperField), upper)
	p.StorePointer(this.Plus(toLowerField), lower)
	p.StorePointer(this.Plus(gnuTableField), classes)
}

// remember fills a table of ctype<char> with what do_widen or do_narrow makes of every character, and sets its flag.
// Otherwise is the extra argument of do_narrow.
func remember(p *guest.Process, this guest.Pointer, place, flagField, field int, otherwise ...guest.Word) {
	all := p.NewObject("every character", tableSize)
	table := this.Plus(field)
	for c := range tableSize {
		p.StoreInt(all.Plus(c), 1, int64(c))
	}
	args := slices.Concat([]guest.Word{all.Word(), all.Plus(tableSize).Word()}, otherwise, []guest.Word{table.Word()})
	itanium.CallVirtual(p, this, slot(p, place), args...)
	flag := uint64(different)
	if bytes.Equal(p.Read(all, tableSize), p.Read(table, tableSize)) {
		flag = identical
	}
	p.StoreUint(this.Plus(flagField), 1, flag)
	p.FreeObject(all)
}
