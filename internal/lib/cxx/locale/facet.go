package locale

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

const (
	referencesField = 8  // of any facet
	cLocaleField    = 16 // of those that have a locale_t
)

var facetClass = &itanium.Class{Name: "std::locale::facet", Mangled: "NSt6locale5facetE"}

func retainFacet(p *guest.Process, facet guest.Pointer) guest.Pointer {
	if !facet.IsNull() {
		addReferences(p, facet.Plus(referencesField), 1)
	}
	return facet
}

func releaseFacet(p *guest.Process, facet guest.Pointer) {
	if facet.IsNull() {
		return
	}
	if references := addReferences(p, facet.Plus(referencesField), -1); references == 0 {
		itanium.CallVirtual(p, facet, itanium.DeletingSlot)
	}
}

// An index is a facet's place in every locale. A locale::id holds one more than it, or zero before its first use.
type index uint64

func indexOf(p *guest.Process, id guest.Pointer) index {
	if p.LoadUint(id, 8) == 0 {
		s := state.Of(p)
		s.nextIndex++
		p.Untracked(func() { p.StoreUint(id, 8, uint64(s.nextIndex)) }) // natively it is atomic
	}
	return index(uint32(p.LoadUint(id, 8) - 1))
}

// A kind is a template of which the classic locale has a narrow and a wide facet.
type kind int

const (
	ctypeKind kind = iota
	codecvtKind
	numpunctKind
	numPutKind
	numGetKind
	collateKind
	timepunctKind
	timePutKind
	timeGetKind
)

// standardIndex returns the index of a standard facet: each kind has the narrow one, and then the wide one.
func standardIndex(char chartype.Type, k kind) index {
	if char == chartype.Wide {
		return index(2*k + 1)
	}
	return index(2 * k)
}

// use is std::use_facet.
func use(p *guest.Process, locale guest.Pointer, i index) guest.Pointer {
	facet := bodyOf(p, locale).facet(i)
	if facet.IsNull() {
		itanium.ThrowBadCast(p)
	}
	return facet
}

// A standardFacet is a class that every locale has a facet of.
type standardFacet struct {
	itanium.Class
	category category
	// fill, if there is anything to do, sets the fields past those that every facet has.
	fill func(p *guest.Process, this, cLocale guest.Pointer)
	// byName is the mangled name of the class that is derived to take a locale's name, if there is one.
	byName  string
	members []guest.Function // named without the class
}

// newFacet starts the description of a class whose objects have some size.
func newFacet(
	char chartype.Type, name, mangled string, size uint64, of category, virtuals ...guest.Function,
) *standardFacet {
	return &standardFacet{category: of, Class: itanium.Class{
		Name: char.Spell(name), Mangled: char.Spell(mangled), Base: facetClass, Size: size,
		Virtuals: spellAll(char, virtuals...),
	}}
}

func keepCLocale(p *guest.Process, this, cLocale guest.Pointer) {
	p.StorePointer(this.Plus(cLocaleField), cLocale)
}

func (f *standardFacet) construct(p *guest.Process, this, cLocale guest.Pointer, references uint64) {
	f.Construct(p, this)
	p.StoreUint(this.Plus(referencesField), 4, min(references, 1))
	if f.fill != nil {
		f.fill(p, this, cLocale)
	}
}

// newLasting returns a facet that no locale will delete.
func (f *standardFacet) newLasting(p *guest.Process, cLocale guest.Pointer) guest.Pointer {
	facet := p.NewObject("a facet of a locale", f.Size)
	f.construct(p, facet, cLocale, 1)
	return facet
}

// withPublicMembers adds, for each virtual function such as do_put, the one without the "do_" that calls it.
func (f *standardFacet) withPublicMembers() *standardFacet {
	for i, virtual := range f.Virtuals {
		forward := func(p *guest.Process, c *guest.Call) {
			c.SkipResultPointer()
			c.Forward(itanium.Virtual(p, c.Pointer(), itanium.FirstVirtualSlot+i))
		}
		f.members = append(f.members, guest.Function{Name: strings.TrimPrefix(virtual.Name, "do_"), Run: forward})
	}
	return f
}

func (f *standardFacet) define(library *guest.Library, i index) {
	itanium.Define(library, &f.Class)
	of := "<" + f.Name + ">(std::locale const&)"
	library.Variables = append(library.Variables, constant(f.Name+"::id", 8, uint64(i)+1))
	library.Functions = append(library.Functions,
		guest.Proc2(f.Constructor("unsigned long"), func(p *guest.Process, this guest.Pointer, references uint64) {
			f.construct(p, this, cLocale(p, "C"), references)
		}),
		guest.Func1("std::use_facet"+of, func(p *guest.Process, locale guest.Pointer) guest.Pointer {
			return use(p, locale, i)
		}),
		guest.Func1("std::has_facet"+of, func(p *guest.Process, locale guest.Pointer) bool {
			return !bodyOf(p, locale).facet(i).IsNull()
		}),
		guest.Func1("std::__try_use_facet"+of, func(p *guest.Process, locale guest.Pointer) guest.Pointer {
			return bodyOf(p, locale).facet(i)
		}),
	)
	for _, member := range f.members {
		member.Name = f.Name + "::" + member.Name
		library.Functions = append(library.Functions, member)
	}
	if f.byName != "" {
		f.defineByName(library)
	}
}

func (f *standardFacet) defineByName(library *guest.Library) {
	class := &itanium.Class{Name: strings.Replace(f.Name, "<", "_byname<", 1), Mangled: f.byName, Base: &f.Class}
	construct := func(p *guest.Process, this guest.Pointer, name []byte, references uint64) {
		f.construct(p, this, cLocale(p, string(name)), references)
		class.Construct(p, this)
		if region := f.regionalName(p, string(name)); region != "" {
			state.Of(p).regionOf[p.Identify(this)] = region
		}
	}
	itanium.Define(library, class)
	library.Functions = append(library.Functions,
		guest.Proc3(class.Constructor("char const*, unsigned long"),
			func(p *guest.Process, this, name guest.Pointer, references uint64) {
				construct(p, this, p.CString(name), references)
			}),
		guest.Proc3(class.Constructor("std::string const&, unsigned long"),
			func(p *guest.Process, this, name guest.Pointer, references uint64) {
				construct(p, this, stdstring.At(p, name, chartype.Narrow).Bytes(), references)
			}),
	)
}

// describeStandardFacets returns the classes in the order of their indices.
func describeStandardFacets() (facets []*standardFacet) {
	for _, describe := range []func(chartype.Type) *standardFacet{
		ctypeKind: ctypeFacet, codecvtKind: codecvtFacet,
		numpunctKind: numpunctFacet, numPutKind: numPutFacet, numGetKind: numGetFacet,
		collateKind:   collateFacet,
		timepunctKind: timepunctFacet, timePutKind: timePutFacet, timeGetKind: timeGetFacet,
	} {
		facets = append(facets, describe(chartype.Narrow), describe(chartype.Wide))
	}
	return slices.Concat(facets, unicodeCodecvts())
}

func defineStandardFacets(library *guest.Library) {
	for i, facet := range standardFacets() {
		facet.define(library, index(i))
	}
	defineMasks(library)
}
