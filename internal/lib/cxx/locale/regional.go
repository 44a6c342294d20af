package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// The facets of a regional locale, such as de_DE, behave as the classic ones but know the locale's name.
// Like the C library, they refuse any request whose native answer would differ from the classic one.

// categoryNames has the categories for which irrun lacks regional conventions.
var categoryNames = map[category]string{
	numericCategory: "LC_NUMERIC", timeCategory: "LC_TIME", collateCategory: "LC_COLLATE",
}

// regionalName returns the name that a request gives to the facet's category, or "" unless that is regional.
func (f *standardFacet) regionalName(p *guest.Process, request string) string {
	if category := categoryNames[f.category]; category != "" {
		if name := resolve(p, category, request); charset.IsRegional(name) {
			return name
		}
	}
	return ""
}

// noteRegion tells a new facet of the class the name of its locale.
func (f *standardFacet) noteRegion(p *guest.Process, facet guest.Pointer, request string) {
	if region := f.regionalName(p, request); region != "" {
		state.Of(p).regionOf[p.Identify(facet)] = region
	}
}

// regionOf returns the name of a facet's locale if that is regional, and otherwise "".
func regionOf(p *guest.Process, facet guest.Pointer) string {
	return state.Of(p).regionOf[p.Identify(facet)]
}
