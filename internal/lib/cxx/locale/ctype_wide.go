package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc"
)

// wideMask leaves out the bits for graph and alnum, which C++ makes of other classes.
func wideMask(p *guest.Process, ctype guest.Pointer, c rune) uint32 {
	const graphOrAlnum = 0x8008
	return uint32(libc.CharacterClasses(p, p.LoadPointer(ctype.Plus(cLocaleField)), c) &^ graphOrAlnum)
}

func wideIs(p *guest.Process, this guest.Pointer, mask uint32, c int32) bool {
	return wideMask(p, this, c)&mask != 0
}

func wideMasks(p *guest.Process, this, first, last, masks guest.Pointer) guest.Pointer {
	return transformRange(p, chartype.Wide, first, last, masks, 2, func(c rune) rune {
		return rune(wideMask(p, this, c))
	})
}

// wideScan returns a function that finds the first character that has a class, or that lacks it.
func wideScan(name string, wanted bool) guest.Function {
	return guest.Func4(name+"(unsigned short, wchar_t const*, wchar_t const*) const",
		func(p *guest.Process, this guest.Pointer, mask uint32, first, last guest.Pointer) guest.Pointer {
			for first.Address < last.Address && wideIs(p, this, mask, chartype.Wide.Load(p, first)) != wanted {
				first = first.Plus(chartype.Wide.Size())
			}
			return first
		})
}

// wideCtype leaves the class's tables empty, since no inlined code reads them.
func wideCtype() *standardFacet {
	f := newFacet(chartype.Wide, "std::ctype<wchar_t>", "St5ctypeIwE", 1344, ctypeCategory, append([]guest.Function{
		guest.Func3("do_is(unsigned short, wchar_t) const", wideIs),
		guest.Func4("do_is(wchar_t const*, wchar_t const*, unsigned short*) const", wideMasks),
		wideScan("do_scan_is", true),
		wideScan("do_scan_not", false),
	}, ctypeConversions(chartype.Wide)...)...)
	f.byName = "St12ctype_bynameIwE"
	f.fill = keepCLocale
	return f
}
