package locale

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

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
	tableField     = 48  // points at a mask for each character
	widenedField   = 56  // zero until widenField is filled
	widenField     = 57  // do_widen of each character
	narrowField    = 313 // do_narrow of each character
	narrowedField  = 569 // zero until narrowField is filled
	tableSize      = 256
)

// What widenedField and narrowedField hold, once they are not zero: whether every character maps to itself.
const (
	identical = 1 + iota
	different
)

// The slots of ctype<char>, after four for do_toupper and do_tolower.
const (
	widenSlot = itanium.FirstVirtualSlot + 4 + iota
	widenRangeSlot
	narrowSlot
	narrowRangeSlot
)

// A ctype<wchar_t> has four slots before all those, the first of which is do_is.
const (
	isSlot    = itanium.FirstVirtualSlot
	wideSlots = 4
)

// A maskTable has the unsigned short mask of each char.
type maskTable [2 * tableSize]byte

const spaceMask = 0x2000

// Ctype returns a locale's ctype facet.
func Ctype(p *guest.Process, char chartype.Type, locale guest.Pointer) guest.Pointer {
	return use(p, locale, standardIndex(char, ctypeKind))
}

// Spaces are the characters that a ctype facet takes for white space.
type Spaces struct {
	p     *guest.Process
	facet guest.Pointer
	table *maskTable // the masks of a narrow facet
}

// SpacesOf returns the white space of a ctype facet.
func SpacesOf(p *guest.Process, char chartype.Type, ctype guest.Pointer) Spaces {
	if char == chartype.Wide {
		return Spaces{p: p, facet: ctype}
	}
	table := p.LoadPointer(ctype.Plus(tableField))
	return Spaces{table: (*maskTable)(p.Pass(table, uint64(len(maskTable{}))))} // few of the masks will be used
}

// Has reports whether a character is one of them.
func (s Spaces) Has(c rune) bool {
	if s.table == nil {
		return itanium.AskVirtual(s.p, s.facet, isSlot, guest.Number(spaceMask), characterWord(c)).Bits&1 != 0
	}
	return binary.LittleEndian.Uint16(s.table[2*int(byte(c)):])&spaceMask != 0
}

// Widen is ctype::widen.
func Widen(p *guest.Process, char chartype.Type, ctype guest.Pointer, c byte) rune {
	switch {
	case char == chartype.Wide:
		return rune(itanium.AskVirtual(p, ctype, widenSlot+wideSlots, guest.Number(uint64(c))).Bits)
	case p.LoadUint(ctype.Plus(widenedField), 1) == 0:
		remember(p, ctype, widenRangeSlot, widenedField, widenField)
	}
	return rune(p.LoadUint(ctype.Plus(widenField+int(c)), 1))
}

// Narrow is ctype::narrow.
func Narrow(p *guest.Process, char chartype.Type, ctype guest.Pointer, c rune, otherwise byte) byte {
	slot := narrowSlot
	if char == chartype.Wide {
		slot += wideSlots
	}
	return byte(itanium.AskVirtual(p, ctype, slot, characterWord(c), guest.Number(uint64(otherwise))).Bits)
}

// isUnicode reports whether a facet knows of more than ASCII.
func isUnicode(p *guest.Process, char chartype.Type, facet guest.Pointer) bool {
	return char == chartype.Wide && libc.IsUTF8(p, p.LoadPointer(facet.Plus(cLocaleField)))
}

// caseMapping returns a virtual function for one character, and that for a range.
func caseMapping(char chartype.Type, name string, mapping func(rune) rune) []guest.Function {
	mapOne := func(p *guest.Process, this guest.Pointer, value uint64) int32 {
		c := char.Truncate(rune(value))
		if c < utf8.RuneSelf || isUnicode(p, char, this) {
			return mapping(c)
		}
		return c
	}
	mapRange := func(p *guest.Process, this, first, last guest.Pointer) guest.Pointer {
		change := func(c rune) rune { return mapOne(p, this, uint64(c)) }
		return transformRange(p, char, first, last, first, char.Size(), change)
	}
	return []guest.Function{
		guest.Func2(name+"(CHAR) const", mapOne),
		guest.Func3(name+"(CHAR*, CHAR const*) const", mapRange),
	}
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

// recode converts between char and the facet's type, which have only ASCII in common unless they are the same.
func recode(char chartype.Type, c, otherwise rune) rune {
	if char == chartype.Narrow || uint32(c) < utf8.RuneSelf {
		return c
	}
	return otherwise
}

// ctypeConversions returns the virtual functions that both ctype facets have, in the order of their slots.
func ctypeConversions(char chartype.Type) []guest.Function {
	widen := func(c rune) rune { return recode(char, c, chartype.EOF) }
	widenOne := func(_ *guest.Process, _ guest.Pointer, c int32) int32 { return widen(c & 0xff) }
	widenRange := func(p *guest.Process, _, first, last, to guest.Pointer) guest.Pointer {
		return transformRange(p, chartype.Narrow, first, last, to, char.Size(), widen)
	}
	narrowOne := func(_ *guest.Process, _ guest.Pointer, c, otherwise int32) int32 { return recode(char, c, otherwise) }
	narrowRange := func(
		p *guest.Process, _, first, last guest.Pointer, otherwise int32, to guest.Pointer,
	) guest.Pointer {
		return transformRange(p, char, first, last, to, 1, func(c rune) rune { return recode(char, c, otherwise) })
	}
	return slices.Concat(
		caseMapping(char, "do_toupper", unicode.ToUpper),
		caseMapping(char, "do_tolower", unicode.ToLower),
		[]guest.Function{
			guest.Func2("do_widen(char) const", widenOne),
			guest.Func4("do_widen(char const*, char const*, CHAR*) const", widenRange),
			guest.Func3("do_narrow(CHAR, char) const", narrowOne),
			guest.Func5("do_narrow(CHAR const*, CHAR const*, char, char*) const", narrowRange),
		})
}

func ctypeFacet(char chartype.Type) *standardFacet {
	if char == chartype.Wide {
		return wideCtype()
	}
	f := newFacet(char, "std::ctype<char>", "St5ctypeIcE", 576, ctypeCategory, ctypeConversions(char)...)
	f.byName = "St12ctype_bynameIcE"
	f.fill = fillCtype
	f.Destroy = func(p *guest.Process, this guest.Pointer) {
		if p.LoadUint(this.Plus(ownsTableField), 1) != 0 {
			itanium.DeleteArray(p, p.LoadPointer(this.Plus(tableField)))
		}
	}
	f.members = []guest.Function{
		guest.Proc4("ctype(unsigned short const*, bool, unsigned long)",
			func(p *guest.Process, this, table guest.Pointer, owns uint32, references uint64) {
				f.construct(p, this, cLocale(p, "C"), references)
				if table.IsNull() {
					table, owns = classicTable(p), 0
				}
				p.StorePointer(this.Plus(tableField), table)
				p.StoreUint(this.Plus(ownsTableField), 1, uint64(owns&1))
			}),
		guest.Func0("classic_table()", classicTable),
		guest.Proc1("_M_widen_init() const", func(p *guest.Process, this guest.Pointer) {
			remember(p, this, widenRangeSlot, widenedField, widenField)
		}),
		guest.Proc1("_M_narrow_init() const", func(p *guest.Process, this guest.Pointer) {
			remember(p, this, narrowRangeSlot, narrowedField, narrowField, guest.Number(0))
		}),
	}
	return f
}

func classicTable(p *guest.Process) guest.Pointer {
	classes, _, _ := libc.CharacterTables(p)
	return classes
}

func fillCtype(p *guest.Process, this, cLocale guest.Pointer) {
	p.Zero(this.Plus(ownsTableField), narrowedField+1-ownsTableField)
	classes, lower, upper := libc.CharacterTables(p)
	keepCLocale(p, this, cLocale)
	p.StorePointer(this.Plus(toUpperField), upper)
	p.StorePointer(this.Plus(toLowerField), lower)
	p.StorePointer(this.Plus(tableField), classes)
}

// remember fills a table of ctype<char> with what do_widen or do_narrow makes of every character, and sets its flag.
// Otherwise is the extra argument of do_narrow.
func remember(p *guest.Process, this guest.Pointer, slot, flagField, field int, otherwise ...guest.Word) {
	all := p.NewObject("every character", tableSize)
	table := this.Plus(field)
	for c := range tableSize {
		p.StoreInt(all.Plus(c), 1, int64(c))
	}
	args := slices.Concat([]guest.Word{all.Word(), all.Plus(tableSize).Word()}, otherwise, []guest.Word{table.Word()})
	itanium.CallVirtual(p, this, slot, args...)
	flag := uint64(different)
	if bytes.Equal(p.Read(all, tableSize), p.Read(table, tableSize)) {
		flag = identical
	}
	p.StoreUint(this.Plus(flagField), 1, flag)
	p.FreeObject(all)
}

func defineMasks(library *guest.Library) {
	library.Variables = append(library.Variables, constant("std::ctype<char>::table_size", 8, tableSize))
	for _, each := range []struct {
		name string
		mask uint64
	}{
		{"upper", 0x100}, {"lower", 0x200}, {"alpha", 0x400}, {"digit", 0x800}, {"xdigit", 0x1000},
		{"space", spaceMask}, {"print", 0x4000}, {"graph", 0xc04},
		{"blank", 0x1}, {"cntrl", 0x2}, {"punct", 0x4}, {"alnum", 0xc00},
	} {
		library.Variables = append(library.Variables, constant("std::ctype_base::"+each.name, 2, each.mask))
	}
}
