package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// The facets of a regional locale, such as de_DE, behave as the classic ones but know the locale's name.
// Like the C library, they refuse any request whose native answer would differ from the classic one.

// categoryNames has the categories for which irrun lacks regional conventions.
var categoryNames = map[category]string{
	numericCategory: "LC_NUMERIC", timeCategory: "LC_TIME", collateCategory: "LC_COLLATE",
}

type regionalKey struct {
	index index
	name  string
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

// installRegionalFacets gives a body the facets of a locale's name.
func (b body) installRegionalFacets(request string) {
	s := state.Of(b.p)
	for _, char := range chartype.All {
		for _, each := range []kind{numpunctKind, collateKind, timePutKind, timeGetKind} {
			class := standardFacets()[standardIndex(char, each)]
			key := regionalKey{index: standardIndex(char, each), name: class.regionalName(b.p, request)}
			if key.name == "" {
				continue
			}
			if s.regional[key].IsNull() {
				s.regional[key] = class.newLasting(b.p, cLocale(b.p, "C"))
				s.regionOf[b.p.Identify(s.regional[key])] = key.name
			}
			b.install(key.index, s.regional[key])
		}
	}
}

// regionOf returns the name of a facet's locale if that is regional, and otherwise "".
func regionOf(p *guest.Process, facet guest.Pointer) string {
	return state.Of(p).regionOf[p.Identify(facet)]
}
