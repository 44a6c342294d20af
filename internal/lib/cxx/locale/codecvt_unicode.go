package locale

import (
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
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

// unicodeCodecvt returns the standard facet between UTF-8 and a unit's own encoding.
func (d *dialect) unicodeCodecvt(u, external unit) *standardFacet {
	var of codecOf = func(*guest.Process, guest.Pointer) codec {
		return codec{
			internal: transcode.Encoding{Unit: u.size, Pairs: u == char16}, external: transcode.UTF8,
			greatest: unicode.MaxRune, longest: utf8.UTFMax,
		}
	}
	between := arguments{
		spelled: u.name + ", " + external.name + ", __mbstate_t",
		mangled: "I" + u.mangled + external.mangled + "11__mbstate_tE",
	}
	virtuals := of.virtuals(d, u.name, external.name)
	return d.newFacet(chartype.Narrow, "codecvt", between, 16, ctypeCategory, virtuals...).withByName()
}

var plainChar = unit{name: "char", mangled: "c", size: 1}

func (d *dialect) unicodeCodecvts() []*standardFacet {
	char8 := unit{name: "char8_t", mangled: "Du", size: 1}
	return []*standardFacet{
		d.unicodeCodecvt(char16, plainChar), d.unicodeCodecvt(char32, plainChar),
		d.unicodeCodecvt(char16, char8), d.unicodeCodecvt(char32, char8),
	}
}

var utf16 = transcode.Encoding{Unit: 2, Pairs: true}

// A scheme is one of the class templates of <codecvt>.
type scheme struct {
	template    string
	more        arguments // after the unit, and without the I and the E of a whole list
	external    transcode.Encoding
	pairs       bool // the program's side is UTF-16
	followsMark bool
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
		consumesMark: mode&consumeHeader != 0, generatesMark: mode&generateHeader != 0, followsMark: s.followsMark,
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

func (s scheme) class(u unit, base *standardFacet) *standardFacet {
	var of codecOf = func(p *guest.Process, this guest.Pointer) codec {
		return s.codec(p, this.Plus(int(base.Size)), u)
	}
	all := arguments{spelled: u.name + s.more.spelled, mangled: "I" + u.mangled + s.more.mangled + "E"}
	return base.derive(s.template, all, of.virtuals(base.dialect, u.name, "char")...)
}

// codecvtH returns the classes of some schemes for each unit. Wide is the library's codecvt<wchar_t>.
func codecvtH(wide *standardFacet, schemes ...scheme) guest.Library {
	library, d := guest.Library{Header: "codecvt"}, wide.dialect
	for _, s := range schemes {
		s.class(wchar, wide).define(&library)
		s.class(char16, d.unicodeCodecvt(char16, plainChar)).define(&library)
		s.class(char32, d.unicodeCodecvt(char32, plainChar)).define(&library)
	}
	return library
}
