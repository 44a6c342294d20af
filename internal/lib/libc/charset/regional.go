package charset

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
)

// Of a regional locale, such as de_DE.UTF-8, irrun has the characters alone. That is all that most
// programs want of one. A call whose result would natively follow its other conventions is refused.

// A Convention is something that a regional locale may do in its own way.
type Convention struct {
	Category string
	what     string
	// sharedBy lists the languages in which it is as in the C locale.
	sharedBy []string
}

// The conventions.
var (
	DecimalPoint = Convention{
		Category: "LC_NUMERIC",
		what:     "decimal point",
		sharedBy: []string{"en", "he", "hi", "ja", "ko", "th", "zh"},
	}
	DigitGroups = Convention{Category: "LC_NUMERIC", what: "groups of digits"}
	Money       = Convention{Category: "LC_MONETARY", what: "format of money"}
	Collation   = Convention{Category: "LC_COLLATE", what: "order of strings"}
	TimeNames   = Convention{Category: "LC_TIME", what: "names of days and months", sharedBy: []string{"en"}}
	TimeFormats = Convention{Category: "LC_TIME", what: "formats of dates and times"}
)

// IsRegional reports whether a locale has conventions other than the C locale's, apart from its characters.
func IsRegional(locale string) bool {
	language, _, _ := strings.Cut(locale, ".")
	return !slices.Contains([]string{"", "C", "POSIX", "UTF-8"}, language)
}

// IsPlainIn reports whether a locale follows the convention as the C locale does.
func (c Convention) IsPlainIn(locale string) bool {
	language, _, _ := strings.Cut(locale, "_")
	isShared := slices.Contains(c.sharedBy, language) && !strings.HasPrefix(locale, "en_DK") // which writes 0,5
	return isShared || !IsRegional(locale)
}

// RequireIn ends the run unless the convention is plain in a locale.
func (c Convention) RequireIn(p *guest.Process, locale string) {
	if !c.IsPlainIn(locale) {
		p.Unsupported("this call needs the %s of the locale %s, of which irrun has only the characters; "+
			"run the program in the locale C.UTF-8", c.what, locale)
	}
}

// Require is RequireIn for the locale that is in use.
func (c Convention) Require(p *guest.Process) {
	if names := Of(p).Names; len(names) > 0 {
		c.RequireIn(p, names[c.Category])
	}
}
