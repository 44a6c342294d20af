package locale

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/transcode"
)

// A unit is a type that holds Unicode in a program.
type unit struct {
	name, mangled string
	size          int
}

var (
	char16 = unit{name: "char16_t", mangled: "Ds", size: 2}
	char32 = unit{name: "char32_t", mangled: "Di", size: 4}
	wchar  = unit{name: "wchar_t", mangled: "w", size: chartype.Wide.Size()}
)

// codecvt returns the standard facet between UTF-8 and the unit's own encoding.
func (u unit) codecvt(external unit) *standardFacet {
	var of codecOf = func(*guest.Process, guest.Pointer) codec {
		return codec{
			internal: transcode.Encoding{Unit: u.size, Pairs: u == char16}, external: transcode.UTF8,
			greatest: unicode.MaxRune, longest: utf8.UTFMax,
		}
	}
	name := "std::codecvt<" + u.name + ", " + external.name + ", __mbstate_t>"
	arguments := "I" + u.mangled + external.mangled + "11__mbstate_tE"
	f := newFacet(chartype.Narrow, name, "St7codecvt"+arguments, 16, ctypeCategory,
		of.virtuals(u.name, external.name)...)
	f.byName = "St14codecvt_byname" + arguments
	return f
}

var plainChar = unit{name: "char", mangled: "c", size: 1}

func unicodeCodecvts() []*standardFacet {
	char8 := unit{name: "char8_t", mangled: "Du", size: 1}
	return []*standardFacet{
		char16.codecvt(plainChar), char32.codecvt(plainChar), char16.codecvt(char8), char32.codecvt(char8),
	}
}

// A scheme is one of the class templates of <codecvt>.
type scheme struct {
	name     string
	external transcode.Encoding
	pairs    bool // the program's side is UTF-16
}

// codec reads the two fields that a class of <codecvt> adds: the greatest character, and a codecvt_mode.
func (s scheme) codec(p *guest.Process, fields guest.Pointer, u unit) codec {
	const greatestField, modeField = 0, 8
	const littleEndian, generateHeader, consumeHeader = 1, 2, 4
	const greatestUnit = 0xffff // of UCS-2
	mode := p.LoadUint(fields.Plus(modeField), 4)
	c := codec{
		internal: transcode.Encoding{Unit: u.size, Pairs: s.pairs}, external: s.external,
		greatest:     rune(min(p.LoadUint(fields.Plus(greatestField), 8), unicode.MaxRune)),
		consumesMark: mode&consumeHeader != 0, generatesMark: mode&generateHeader != 0,
	}
	c.external.BigEndian = mode&littleEndian == 0
	widest := rune(unicode.MaxRune)
	if u == char16 && !s.pairs {
		widest = greatestUnit
		c.greatest = min(c.greatest, greatestUnit)
	}
	longest := c.external.Append(nil, widest)
	if c.consumesMark {
		longest = c.external.Append(longest, byteOrderMark)
	}
	c.longest = int32(len(longest))
	return c
}

func (s scheme) class(u unit, base *standardFacet) *itanium.Class {
	return &itanium.Class{
		Name:    "std::" + s.name + "<" + u.name + ">",
		Mangled: "St" + strconv.Itoa(len(s.name)) + s.name + "I" + u.mangled + "E",
		Base:    &base.Class,
		Virtuals: codecOf(func(p *guest.Process, this guest.Pointer) codec {
			return s.codec(p, this.Plus(int(base.Size)), u)
		}).virtuals(u.name, "char"),
	}
}

func codecvtH() guest.Library {
	library := guest.Library{Header: "codecvt"}
	wide, utf16, utf32 := codecvtFacet(chartype.Wide), char16.codecvt(plainChar), char32.codecvt(plainChar)
	for _, s := range []scheme{
		{"__codecvt_utf8_base", transcode.UTF8, false},
		{"__codecvt_utf16_base", transcode.Encoding{Unit: 2, Pairs: true}, false},
		{"__codecvt_utf8_utf16_base", transcode.UTF8, true},
	} {
		itanium.Define(&library, s.class(wchar, wide), s.class(char16, utf16), s.class(char32, utf32))
	}
	return library
}
