package locale

import (
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// locales is what a process knows of its locales.
type locales struct {
	classic, global guest.Pointer // bodies
	classicObject   guest.Pointer // what locale::classic returns
	globalSet       guest.Clock

	classicFacets []guest.Pointer            // by index
	namedFacets   map[namedKey]guest.Pointer // those that all locales with like names share
	regionOf      map[guest.Identity]string  // the name of the locale, by regional facet
	nextIndex     index                      // for a facet class of the program's
	punctuation   map[punctuationKey]*numeral.Punctuation
}

func (s *locales) HeldPointers(visit func(guest.Pointer)) { visit(s.global) }

// These are set in init, because the facets' functions refer back to them.
var (
	state           *guest.State[locales]
	facetsByLibrary [len(dialects)]func() []*standardFacet
)

func init() {
	state = guest.NewState(newLocales)
	facetsByLibrary[abi.Libstdcxx] = sync.OnceValue(libstdcxxFacets)
	facetsByLibrary[abi.Libcxx] = sync.OnceValue(libcxxFacets)
}

// standardFacets returns the classes that every locale has a facet of, in the order of their indices.
func standardFacets(p *guest.Process) []*standardFacet { return facetsByLibrary[p.Target.Cxx]() }

func classicFacet(p *guest.Process, i index) guest.Pointer { return state.Of(p).classicFacets[i] }

func newLocales(p *guest.Process) *locales {
	const label = "the classic locale"
	length := uint64(len(standardFacets(p)))
	plain := cLocale(p, "C")
	classic := body{p: p, at: p.NewObject(label, bodySize)}
	p.StoreUint(classic.at.Plus(countField), 8, length)
	for _, field := range tableFields {
		p.StorePointer(classic.at.Plus(field), p.NewObject(label, 8*length))
	}
	facets := make([]guest.Pointer, length)
	for i, class := range standardFacets(p) {
		facets[i] = class.newLasting(p, plain)
		classic.set(facetsField, index(i), facets[i])
	}
	p.StorePointer(classic.at.Plus(namesField), p.NewObject(label, 8))
	p.StorePointer(classic.entry(namesField, 0), p.NewCString(label, "C"))
	object := p.NewObject(label, 8)
	p.StorePointer(object, classic.at)
	return &locales{
		classic: classic.at, global: classic.at, classicObject: object, nextIndex: index(length),
		classicFacets: facets, namedFacets: map[namedKey]guest.Pointer{}, regionOf: map[guest.Identity]string{},
		punctuation: map[punctuationKey]*numeral.Punctuation{},
	}
}

// lasting returns a variable of a fixed size.
func lasting(name string, size int, fill func(p *guest.Process, at guest.Pointer)) *guest.Variable {
	return &guest.Variable{Name: name, Size: func(*abi.Target) int { return size }, Init: fill}
}

// constant returns a variable for a static member whose address a program takes.
func constant(name string, size int, value uint64) *guest.Variable {
	return lasting(name, size, func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, size, value) })
}
