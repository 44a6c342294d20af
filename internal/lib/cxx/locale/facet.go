package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

const (
	referencesField = 8  // of any facet
	cLocaleField    = 16 // of those that have a locale_t
)

func retainFacet(p *guest.Process, facet guest.Pointer) guest.Pointer {
	if !facet.IsNull() {
		itanium.AddToCount(p, facet.Plus(referencesField), dialectOf(p).countSize, 1)
	}
	return facet
}

func releaseFacet(p *guest.Process, facet guest.Pointer) {
	d := dialectOf(p)
	if !facet.IsNull() && itanium.AddToCount(p, facet.Plus(referencesField), d.countSize, -1) == d.unowned {
		itanium.CallVirtual(p, facet, d.unownedSlot)
	}
}

// An index is a facet's place in every locale. A locale::id holds one more than it, or zero before its first use.
type index uint64

func indexOf(p *guest.Process, id guest.Pointer) index {
	d := dialectOf(p)
	at := id.Plus(d.numberField)
	held := p.LoadUint(at, d.numberSize)
	if held == 0 {
		s := state.Of(p)
		s.nextIndex++
		held = uint64(s.nextIndex)
		p.Untracked(func() { p.StoreUint(at, d.numberSize, held) }) // natively it is atomic
	}
	return index(uint32(held - 1))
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
	timePutKind
	timeGetKind
	kindCount
)

// standardIndex returns the index of a standard facet: each kind has the narrow one, and then the wide one.
func standardIndex(char chartype.Type, k kind) index {
	if char == chartype.Wide {
		return index(2*k + 1)
	}
	return index(2 * k)
}

// describeKinds returns the first classes of a library, in the order of their indices.
func describeKinds(kinds [kindCount]func(chartype.Type) *standardFacet) (facets []*standardFacet) {
	for _, describe := range kinds {
		facets = append(facets, describe(chartype.Narrow), describe(chartype.Wide))
	}
	return facets
}

// use is std::use_facet.
func use(p *guest.Process, locale guest.Pointer, i index) guest.Pointer {
	facet := bodyOf(p, locale).facet(i)
	if facet.IsNull() {
		itanium.ThrowBadCast(p)
	}
	return facet
}

// A standardFacet is a class of facets that the library has.
type standardFacet struct {
	itanium.Class
	dialect   *dialect
	template  string
	arguments arguments // with no placeholders
	category  category
	// fill, if there is anything to do, sets the fields past those that every facet has.
	fill func(p *guest.Process, this, cLocale guest.Pointer)
	// byName is the class that is derived to take a locale's name, if there is one.
	byName *standardFacet
	// refusal, if the class has its own, begins the message for a name that no locale has.
	refusal string
	members []guest.Function // named without the class
}

// newFacet starts the description of a class whose objects have some size.
func (d *dialect) newFacet(
	char chartype.Type, template string, of arguments, size uint64, in category, virtuals ...guest.Function,
) *standardFacet {
	of = arguments{spelled: char.Spell(of.spelled), mangled: char.Spell(of.mangled)}
	return &standardFacet{dialect: d, template: template, arguments: of, category: in, Class: itanium.Class{
		Name: "std::" + template + "<" + of.spelled + ">", Mangled: d.mangle(template, of.mangled),
		Base: d.facetClass, Size: size, Virtuals: spellAll(char, virtuals...),
	}}
}

// derive starts the description of a derived class that adds no fields. The overriders have no placeholders.
func (f *standardFacet) derive(template string, of arguments, overriders ...guest.Function) *standardFacet {
	derived := f.dialect.newFacet(chartype.Narrow, template, of, f.Size, f.category, overriders...)
	derived.Base, derived.fill = &f.Class, f.fill
	return derived
}

// withByName gives the class one that takes a locale's name. It comes last, since that inherits how to fill.
func (f *standardFacet) withByName(overriders ...guest.Function) *standardFacet {
	f.byName = f.derive(f.template+"_byname", f.arguments, overriders...)
	return f
}

func keepCLocale(p *guest.Process, this, cLocale guest.Pointer) {
	p.StorePointer(this.Plus(cLocaleField), cLocale)
}

func (f *standardFacet) construct(p *guest.Process, this, cLocale guest.Pointer, references uint64) {
	f.Construct(p, this)
	p.StoreInt(this.Plus(referencesField), f.dialect.countSize, f.dialect.unowned+int64(min(references, 1)))
	if f.fill != nil {
		f.fill(p, this, cLocale)
	}
}

func (f *standardFacet) constructNamed(p *guest.Process, this guest.Pointer, name string, references uint64) {
	f.requireLocale(p, name)
	f.construct(p, this, cLocale(p, name), references)
	f.noteRegion(p, this, name)
}

// newLasting returns a facet that no locale will delete.
func (f *standardFacet) newLasting(p *guest.Process, cLocale guest.Pointer) guest.Pointer {
	facet := p.NewObject("a facet of a locale", f.Size)
	f.construct(p, facet, cLocale, 1)
	return facet
}

func (f *standardFacet) define(library *guest.Library) {
	itanium.Define(library, &f.Class)
	for _, member := range f.members {
		member.Name = f.Name + "::" + member.Name
		library.Functions = append(library.Functions, member)
	}
}

// defineWithID adds a class that every locale has a facet of.
func (f *standardFacet) defineWithID(library *guest.Library, i index) {
	d := f.dialect
	f.define(library)
	library.Variables = append(library.Variables, lasting(f.Name+"::id", d.idSize,
		func(p *guest.Process, at guest.Pointer) {
			p.StoreUint(at.Plus(d.numberField), d.numberSize, uint64(i)+1)
		}))
	library.Functions = append(library.Functions,
		guest.Proc2(f.Constructor("unsigned long"), func(p *guest.Process, this guest.Pointer, references uint64) {
			f.construct(p, this, cLocale(p, "C"), references)
		}))
	if f.byName != nil {
		f.byName.defineWithNames(library)
	}
}

func (f *standardFacet) defineWithNames(library *guest.Library) {
	f.define(library)
	for _, parameter := range nameParameters {
		library.Functions = append(library.Functions, guest.Proc3(f.Constructor(parameter.spelled+", unsigned long"),
			func(p *guest.Process, this, name guest.Pointer, references uint64) {
				f.constructNamed(p, this, parameter.read(p, name), references)
			}))
	}
}
