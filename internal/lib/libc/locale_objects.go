package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// localeObject returns a locale_t, laid out for glibc's macros that look into one.
func localeObject(p *guest.Process, isUTF8 bool) guest.Pointer {
	object := &locales.Of(p).plain
	if isUTF8 {
		object = &locales.Of(p).unicode
	}
	if object.IsNull() {
		const tables = 3 // between two arrays that have a pointer for each category
		*object = p.NewObject("a locale", uint64((2*len(glibcCategories)+tables)*p.Target.PointerSize))
		classes, lower, upper := CharacterTables(p)
		storePointers(p, pointerSlot(p, *object, len(glibcCategories)), classes, lower, upper)
	}
	return *object
}

// globalLocale is LC_GLOBAL_LOCALE.
func globalLocale(p *guest.Process) guest.Pointer { return p.AllOnes() }

// categoryBit returns the place of a category in newlocale's mask.
func categoryBit(p *guest.Process, category string) int {
	if p.Target.System == abi.Linux {
		return slices.Index(glibcCategories, category)
	}
	order := []string{"LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME"}
	return slices.Index(order, category)
}

func newlocale(p *guest.Process, mask uint32, request, base guest.Pointer) guest.Pointer {
	if request.IsNull() && p.Target.System == abi.Darwin {
		request = sharedText(p, "the name of a locale", "C")
	}
	if request.IsNull() || p.Target.System == abi.Linux && mask>>len(glibcCategories) != 0 {
		return failNull(p, errno.EINVAL)
	}
	name := ResolveLocale(p, "LC_CTYPE", string(p.CStringN(request, longestSetting)))
	if name == "" {
		return failNull(p, errno.ENOENT)
	}
	has := func(category string) bool { return mask>>categoryBit(p, category)&1 != 0 }
	// A locale_t remembers only its characters, so its other conventions are refused here, not at their use.
	conventions := []charset.Convention{charset.DigitGroups, charset.Money, charset.Collation, charset.TimeFormats}
	for _, each := range conventions {
		if has(each.Category) {
			each.RequireIn(p, name)
		}
	}
	if !has("LC_CTYPE") {
		return orElse(base, localeObject(p, false))
	}
	return localeObject(p, namesUTF8(name))
}

func duplocale(p *guest.Process, locale guest.Pointer) guest.Pointer {
	if locale.Equal(globalLocale(p)) {
		return localeObject(p, charset.Global(p).UTF8)
	}
	return locale
}

// freelocale has nothing to free, since locales are shared, but a wild pointer is still a fault.
func freelocale(p *guest.Process, locale guest.Pointer) { p.CheckReadable(locale, 1) }

var threadLocale = guest.NewThreadState(func(p *guest.Process) *guest.Pointer { return new(globalLocale(p)) })

func uselocale(p *guest.Process, locale guest.Pointer) (previous guest.Pointer) {
	inUse := threadLocale.Of(p)
	previous, *inUse = *inUse, orElse(locale, *inUse)
	if inUse.Equal(globalLocale(p)) {
		charset.Use(p, charset.Global(p))
	} else {
		charset.Use(p, &charset.Charset{UTF8: IsUTF8(p, *inUse)})
	}
	return previous
}

// withLocale makes the form of a function that takes a locale_t last. No locale_t has regional conventions.
func withLocale(plain guest.Function) guest.Function {
	return guest.Function{Name: plain.Name + "_l", Run: func(p *guest.Process, c *guest.Call) {
		defer charset.SuspendRegion(p)()
		plain.Run(p, c)
	}}
}

func localeObjectsH() guest.Library {
	return guest.Library{Header: "locale.h", Functions: []guest.Function{
		guest.Func3("newlocale", newlocale),
		guest.Func1("duplocale", duplocale),
		guest.Proc1("freelocale", freelocale),
		guest.Func1("uselocale", uselocale).Also("__uselocale"),
	}}
}
