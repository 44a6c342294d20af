package libc

import (
	"slices"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/calendar"
	"github.com/irrun/irrun/internal/lib/libc/number"
)

// This is what the C++ library builds on, so that the two agree about locales, characters and time.

// LocaleCategories returns the names of the categories that make up a locale.
func LocaleCategories(p *guest.Process) []string { return categoriesIn(p, "LC_ALL") }

// LocaleObject returns the locale_t of a name that [ResolveLocale] has given.
func LocaleObject(p *guest.Process, name string) guest.Pointer {
	return localeObject(p, namesUTF8(name))
}

// IsUTF8 reports whether a locale_t has UTF-8 for its encoding.
func IsUTF8(p *guest.Process, locale guest.Pointer) bool {
	return !locale.IsNull() && locale.Equal(locales.Of(p).unicode)
}

// CharacterTables returns glibc's tables of classes and of cases.
func CharacterTables(p *guest.Process) (classes, lower, upper guest.Pointer) {
	classes = p.LoadPointer(classTableLocation(p))
	lower = p.LoadPointer(lowerTableLocation(p))
	upper = p.LoadPointer(upperTableLocation(p))
	return classes, lower, upper
}

// CharacterClasses returns the bits that glibc gives a wide character in a locale_t.
func CharacterClasses(p *guest.Process, locale guest.Pointer, c rune) uint16 {
	if uint32(c) < utf8.RuneSelf || !IsUTF8(p, locale) {
		return uint16(asciiClass(uint32(c)))
	}
	return uint16(unicodeClass(c))
}

// ScanNumber gives a parser the text of a string, as strtol or wcstol would, and returns what it has found.
func ScanNumber(p *guest.Process, s guest.Pointer, isWide bool, parse func([]byte) number.Scan) number.Scan {
	if isWide {
		return scanWideNumber(p, s, parse)
	}
	return scanNarrowNumber(p, s, parse)
}

// FormatTime is strftime for a format that sets no widths.
func FormatTime(p *guest.Process, format string, tm guest.Pointer) []byte {
	return formatTm(p, format, tm, longestTimeText)
}

// ParseTime is strptime.
func ParseTime(p *guest.Process, text, format string, tm guest.Pointer) (length int, matches bool) {
	p.CheckReadable(tm, uint64(tmSize(p.Target)))
	context := tmContext{Process: p, tm: tm}
	parsed := calendar.Parse(text, format, context, func(wanted calendar.Fields) calendar.Time {
		return peekTm(p, tm, wanted)
	})
	storeTm(p, tm, parsed.Time, parsed.Set)
	return parsed.Length, parsed.Matches
}

// AllCategories returns the value of LC_ALL.
func AllCategories(p *guest.Process) uint64 { return uint64(slices.Index(categories(p), "LC_ALL")) }
