package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A classifier returns the mask of a character in a ctype<wchar_t>.
type classifier func(p *guest.Process, this guest.Pointer, c rune) uint32

// byCLocale is the classifier of a facet that has a locale_t.
func byCLocale(p *guest.Process, this guest.Pointer, c rune) uint32 {
	return maskIn(p, p.LoadPointer(this.Plus(cLocaleField)), c)
}

func (classify classifier) is(p *guest.Process, this guest.Pointer, mask uint32, c int32) bool {
	return classify(p, this, c)&mask != 0
}

func (classify classifier) storeMasks(p *guest.Process, this, first, last, to guest.Pointer) guest.Pointer {
	return transformRange(p, chartype.Wide, first, last, to, masksOn(p.Target).size, func(c rune) rune {
		return rune(classify(p, this, c))
	})
}

// scan returns a function that finds the first character that has a class, or that lacks it.
func (classify classifier) scan(name string, wanted bool) guest.Function {
	return guest.Func4(name+"(unsigned short, wchar_t const*, wchar_t const*) const",
		func(p *guest.Process, this guest.Pointer, mask uint32, first, last guest.Pointer) guest.Pointer {
			for first.Address < last.Address && classify.is(p, this, mask, chartype.Wide.Load(p, first)) != wanted {
				first = first.Plus(chartype.Wide.Size())
			}
			return first
		})
}

// wideVirtuals returns the virtual functions of a ctype<wchar_t>.
func wideVirtuals(classify classifier, r repertoire) []guest.Function {
	return append([]guest.Function{
		guest.Func3("do_is(unsigned short, wchar_t) const", classify.is),
		guest.Func4("do_is(wchar_t const*, wchar_t const*, unsigned short*) const", classify.storeMasks),
		classify.scan("do_scan_is", true),
		classify.scan("do_scan_not", false),
	}, r.conversions()...)
}
