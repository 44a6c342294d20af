package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A time_put has a __time_put for a base, which is just a locale_t.

func llvmTimePut(char chartype.Type) *standardFacet {
	f := libcxx.timePut(char, cLocaleField+8)
	f.fill = keepCLocale
	f.withByName().byName.refusal = "time_put_byname"
	return f
}

func defineTimePutBase(library *guest.Library) {
	const base = "std::__time_put::"
	library.Functions = append(library.Functions, guest.Proc0(base+"~__time_put()", func(*guest.Process) {}))
	for _, parameter := range nameParameters {
		library.Functions = append(library.Functions,
			guest.Proc2(base+"__time_put("+parameter.spelled+")", func(p *guest.Process, this, at guest.Pointer) {
				class, name := llvmClass(chartype.Narrow, timePutKind).byName, parameter.read(p, at)
				class.requireLocale(p, name)
				p.StorePointer(this, cLocale(p, name))
				class.noteRegion(p, this.Plus(-cLocaleField), name)
			}))
	}
	for _, char := range chartype.All {
		library.Functions = append(library.Functions, guest.Function{
			Name: char.Spell(base + "__do_put(CHAR*, CHAR*&, tm const*, char, char) const"),
			Run:  runWith(char, storeTimeField),
		})
	}
}

// storeTimeField formats a field into an array, and moves the array's end to that of the text.
func storeTimeField(p *guest.Process, char chartype.Type, c *guest.Call) {
	facet, first, end := c.Pointer().Plus(-cLocaleField), c.Pointer(), c.Pointer()
	text := formatTimeField(p, char, facet, c)
	if uint64(len(text)) >= p.LoadPointer(end).Sub(first) { // as strftime fails
		text = nil
	}
	p.Store(first, text)
	p.StorePointer(end, first.Plus(len(text)))
}
