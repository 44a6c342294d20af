package locale

import (
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
)

// The places of the virtual functions of ctype<char>, after four for do_toupper and do_tolower.
const (
	widenPlace = 4 + iota
	widenRangePlace
	narrowPlace
	narrowRangePlace
)

// A ctype<wchar_t> has four places before all those, the first of which is do_is.
const (
	isPlace    = 0
	widePlaces = 4
)

// Ctype returns a locale's ctype facet.
func Ctype(p *guest.Process, char chartype.Type, locale guest.Pointer) guest.Pointer {
	return use(p, locale, standardIndex(char, ctypeKind))
}

// Spaces are the characters that a ctype facet takes for white space.
type Spaces struct {
	p           *guest.Process
	facet       guest.Pointer
	table       []byte // the masks of a narrow facet
	size, space int
}

// SpacesOf returns the white space of a ctype facet.
func SpacesOf(p *guest.Process, char chartype.Type, ctype guest.Pointer) Spaces {
	masks, d := masksOn(p.Target), dialectOf(p)
	s := Spaces{p: p, facet: ctype, size: masks.size, space: int(masks.bits[spaceClass])}
	if char == chartype.Narrow {
		table := p.LoadPointer(ctype.Plus(d.tableField))
		s.table = p.Pass(table, uint64(d.tableReach*masks.size)) // few of the masks will be used
	}
	return s
}

// Has reports whether a character is one of them.
func (s Spaces) Has(c rune) bool {
	if s.table == nil {
		mask := guest.Number(uint64(s.space))
		return itanium.AskVirtual(s.p, s.facet, slot(s.p, isPlace), mask, characterWord(c)).Bits&1 != 0
	}
	second := int(byte(c))*s.size + 1 // the byte of the mask that has the bit, on every system
	return second < len(s.table) && s.table[second]&byte(s.space>>8) != 0
}

func askCtype(p *guest.Process, char chartype.Type, ctype guest.Pointer, place int, args ...guest.Word) rune {
	if char == chartype.Wide {
		place += widePlaces
	}
	return rune(itanium.AskVirtual(p, ctype, slot(p, place), args...).Bits)
}

// Widen is ctype::widen.
func Widen(p *guest.Process, char chartype.Type, ctype guest.Pointer, c byte) rune {
	switch {
	case char == chartype.Narrow && dialectOf(p).savesWiden:
		return savedWiden(p, ctype, c)
	case c < utf8.RuneSelf && ctype.Equal(classicFacet(p, standardIndex(char, ctypeKind))):
		return rune(c)
	}
	return char.Truncate(askCtype(p, char, ctype, widenPlace, guest.Number(uint64(c))))
}

// Narrow is ctype::narrow.
func Narrow(p *guest.Process, char chartype.Type, ctype guest.Pointer, c rune, otherwise byte) byte {
	return byte(askCtype(p, char, ctype, narrowPlace, characterWord(c), guest.Number(uint64(otherwise))))
}

// A repertoire is what a class of ctype facets makes of the characters beyond ASCII.
type repertoire struct {
	char       chartype.Type
	hasCLocale bool // which may be one for UTF-8
	narrowsAll bool // none gives way to the default
	// widen, if a byte does not become the same code, gives its character.
	widen func(p *guest.Process, c byte) rune
}

func widenToEOF(*guest.Process, byte) rune { return chartype.EOF }

// isUnicode reports whether a facet that has a locale_t knows of more than ASCII.
func isUnicode(p *guest.Process, facet guest.Pointer) bool {
	return libc.IsUTF8(p, p.LoadPointer(facet.Plus(cLocaleField)))
}

// caseMapping returns a virtual function for one character, and that for a range.
func (r repertoire) caseMapping(name string, mapping func(rune) rune) []guest.Function {
	mapOne := func(p *guest.Process, this guest.Pointer, value uint64) int32 {
		c := r.char.Truncate(rune(value))
		if c < utf8.RuneSelf || r.hasCLocale && isUnicode(p, this) {
			return mapping(c)
		}
		return c
	}
	mapRange := func(p *guest.Process, this, first, last guest.Pointer) guest.Pointer {
		change := func(c rune) rune { return mapOne(p, this, uint64(c)) }
		return transformRange(p, r.char, first, last, first, r.char.Size(), change)
	}
	return []guest.Function{
		guest.Func2(name+"(CHAR) const", mapOne),
		guest.Func3(name+"(CHAR*, CHAR const*) const", mapRange),
	}
}

func (r repertoire) caseMappings() []guest.Function {
	both := append(r.caseMapping("do_toupper", unicode.ToUpper), r.caseMapping("do_tolower", unicode.ToLower)...)
	return spellAll(r.char, both...)
}

// transformRange stores what becomes of each character of a range, in elements of some size, and returns its end.
func transformRange(
	p *guest.Process, char chartype.Type, first, last, to guest.Pointer, size int, change func(rune) rune,
) guest.Pointer {
	text := char.ReadRange(p, first, last)
	for i := range len(text) / char.Size() {
		p.StoreInt(to.Plus(i*size), size, int64(change(char.At(text, i))))
	}
	return last
}

// conversions returns the virtual functions that both ctype facets have, in the order of their slots.
func (r repertoire) conversions() []guest.Function {
	widenOne := func(p *guest.Process, _ guest.Pointer, c int32) int32 {
		if byte(c) < utf8.RuneSelf || r.widen == nil {
			return int32(byte(c))
		}
		return r.widen(p, byte(c))
	}
	widenRange := func(p *guest.Process, this, first, last, to guest.Pointer) guest.Pointer {
		widen := func(c rune) rune { return widenOne(p, this, c) }
		return transformRange(p, chartype.Narrow, first, last, to, r.char.Size(), widen)
	}
	narrowOne := func(_ *guest.Process, _ guest.Pointer, c, otherwise int32) int32 {
		if r.narrowsAll || uint32(r.char.Truncate(c)) < utf8.RuneSelf {
			return c
		}
		return otherwise
	}
	narrowRange := func(
		p *guest.Process, this, first, last guest.Pointer, otherwise int32, to guest.Pointer,
	) guest.Pointer {
		narrow := func(c rune) rune { return narrowOne(p, this, c, otherwise) }
		return transformRange(p, r.char, first, last, to, 1, narrow)
	}
	return append(r.caseMappings(), spellAll(r.char,
		guest.Func2("do_widen(char) const", widenOne),
		guest.Func4("do_widen(char const*, char const*, CHAR*) const", widenRange),
		guest.Func3("do_narrow(CHAR, char) const", narrowOne),
		guest.Func5("do_narrow(CHAR const*, CHAR const*, char, char*) const", narrowRange),
	)...)
}

// keepTable gives ctype<char> its members for a table of masks, and a field that says whether it owns that.
func (f *standardFacet) keepTable(ownsField int) {
	tableField := f.dialect.tableField
	f.Destroy = func(p *guest.Process, this guest.Pointer) {
		if p.LoadUint(this.Plus(ownsField), 1) != 0 {
			itanium.DeleteArray(p, p.LoadPointer(this.Plus(tableField)))
		}
	}
	f.members = append(f.members,
		guest.Proc4("ctype(unsigned short const*, bool, unsigned long)",
			func(p *guest.Process, this, table guest.Pointer, owns uint32, references uint64) {
				f.construct(p, this, cLocale(p, "C"), references)
				if !table.IsNull() {
					p.StorePointer(this.Plus(tableField), table)
					p.StoreUint(this.Plus(ownsField), 1, uint64(owns&1))
				}
			}),
		guest.Func0("classic_table()", classicTable))
}
