package libc

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// wideClass knows only ASCII in the C locale, and all of Unicode in the others.
func wideClass(p *guest.Process, c uint32) charClass {
	if c < utf8.RuneSelf || !usesUTF8(p) {
		return asciiClass(c)
	}
	return unicodeClass(rune(c))
}

// unicodeClass sorts a character outside ASCII as glibc's locales do. Only ASCII has digits,
// so other scripts' are letters, and what is visible but no letter is punctuation.
func unicodeClass(r rune) charClass {
	const visible = printableClass | graphicClass
	switch {
	case unicode.IsControl(r):
		return controlClass
	case unicode.In(r, unicode.Zl, unicode.Zp):
		return controlClass | spaceClass
	case unicode.Is(unicode.Zs, r) && !strings.ContainsRune("\u00a0\u2007\u202f", r): // those do not break a line
		return printableClass | spaceClass | blankClass
	case unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Other_Alphabetic):
		return visible | alphabeticClass | alphanumericClass | caseClass(r)
	case unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co):
		return visible | punctuationClass
	}
	return 0
}

func caseClass(r rune) (class charClass) {
	if unicode.ToLower(r) != r || unicode.In(r, unicode.Lu, unicode.Other_Uppercase) {
		class |= upperClass
	}
	if unicode.ToUpper(r) != r || unicode.In(r, unicode.Ll, unicode.Other_Lowercase) {
		class |= lowerClass
	}
	return class
}

func (t charType) toLower(p *guest.Process, c uint32) uint32 {
	if t == narrow || !usesUTF8(p) {
		return asciiLower(c)
	}
	return uint32(unicode.ToLower(rune(c)))
}

func towupper(p *guest.Process, c uint32) uint32 {
	if !usesUTF8(p) {
		return asciiUpper(c)
	}
	return uint32(unicode.ToUpper(rune(c)))
}

// wctype returns the bits that the target's iswctype tests. Darwin's headers test them inline, so they must be its own.
func wctype(p *guest.Process, name guest.Pointer) uint32 {
	wanted := string(p.CString(name))
	switch i := slices.IndexFunc(namedClasses[:], func(named namedClass) bool { return named.name == wanted }); {
	case i < 0:
		return 0
	case p.Target.System != abi.Darwin:
		return uint32(namedClasses[i].class)
	default:
		const lettersAndDigits = 0x500
		return cmp.Or(namedClasses[i].darwin, lettersAndDigits)
	}
}

func iswctype(p *guest.Process, c, class uint32) bool {
	if p.Target.System == abi.Darwin {
		return maskrune(p, c, class) != 0
	}
	return uint32(wideClass(p, c))&class != 0
}

// The values of a wctrans_t.
const (
	toLowerMapping = iota + 1
	toUpperMapping
)

func wctrans(p *guest.Process, name guest.Pointer) uint32 {
	return map[string]uint32{"tolower": toLowerMapping, "toupper": toUpperMapping}[string(p.CString(name))]
}

func towctrans(p *guest.Process, c, mapping uint32) uint32 {
	switch mapping {
	case toLowerMapping:
		return wide.toLower(p, c)
	case toUpperMapping:
		return towupper(p, c)
	}
	return c
}

func wcwidth(p *guest.Process, c uint32) int32 {
	const softHyphen, firstJoiningJamo, lastJoiningJamo = 0xad, 0x1160, 0x11ff
	r := rune(c)
	switch {
	case c == 0:
		return 0
	case wideClass(p, c)&printableClass == 0:
		return -1
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) && r != softHyphen,
		firstJoiningJamo <= r && r <= lastJoiningJamo:
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

func wcswidth(p *guest.Process, s guest.Pointer, limit uint64) (columns int32) {
	text := wide.open(p, s)
	for i := uint64(0); i < limit && text.Char(i) != 0; i++ {
		taken := wcwidth(p, text.Char(i))
		if taken < 0 {
			return -1
		}
		columns += taken
	}
	return columns
}

func wctypeH() guest.Library {
	library := guest.Library{Header: "wctype.h", Functions: []guest.Function{
		guest.Func1("towlower", wide.toLower).Also("__tolower", "___tolower"),
		guest.Func1("towupper", towupper).Also("__toupper", "___toupper"),
		guest.Func1("wctype", wctype),
		guest.Func2("iswctype", iswctype),
		guest.Func1("wctrans", wctrans),
		guest.Func2("towctrans", towctrans),
		guest.Func1("wcwidth", wcwidth),
		guest.Func2("wcswidth", wcswidth),
	}}
	for _, named := range &namedClasses {
		test := func(p *guest.Process, c uint32) bool { return wideClass(p, c)&named.class != 0 }
		library.Functions = append(library.Functions, guest.Func1("isw"+named.name, test))
	}
	return library
}
