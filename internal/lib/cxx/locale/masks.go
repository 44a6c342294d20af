package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc"
)

// A characterClass is one of the masks of ctype_base.
type characterClass int

const (
	upperClass characterClass = iota
	lowerClass
	alphaClass
	digitClass
	xdigitClass
	spaceClass
	printClass
	blankClass
	cntrlClass
	punctClass
	classCount
)

var classNames = [classCount]string{
	"upper", "lower", "alpha", "digit", "xdigit", "space", "print", "blank", "cntrl", "punct",
}

// A maskSet is the values of ctype_base::mask, which both libraries take from the system's C library.
type maskSet struct {
	size int
	bits [classCount]uint32
}

var (
	glibcMasks = maskSet{size: 2, bits: [...]uint32{
		0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x1, 0x2, 0x4,
	}}
	darwinMasks = maskSet{size: 4, bits: [...]uint32{
		0x8000, 0x1000, 0x100, 0x400, 0x10000, 0x4000, 0x40000, 0x20000, 0x200, 0x2000,
	}}
)

func masksOn(target *abi.Target) *maskSet {
	if target.System == abi.Darwin {
		return &darwinMasks
	}
	return &glibcMasks
}

// named returns the mask that has a name, or zero.
func (m *maskSet) named(name string) uint32 {
	switch name {
	case "alnum":
		return m.bits[alphaClass] | m.bits[digitClass]
	case "graph":
		return m.named("alnum") | m.bits[punctClass]
	}
	if class := slices.Index(classNames[:], name); class >= 0 {
		return m.bits[class]
	}
	return 0
}

// maskIn returns the classes of a wide character in a locale_t. C's graph and alnum are not among them.
func maskIn(p *guest.Process, cLocale guest.Pointer, c rune) (mask uint32) {
	classes := uint32(libc.CharacterClasses(p, cLocale, c))
	for class, bit := range &masksOn(p.Target).bits {
		if classes&glibcMasks.bits[class] != 0 {
			mask |= bit
		}
	}
	return mask
}

// tableSize is how many masks a table has.
const tableSize = 256

func classicTable(p *guest.Process) guest.Pointer {
	if p.Target.System == abi.Darwin {
		const runeTypesField = 60
		return p.Symbol("_DefaultRuneLocale").Plus(runeTypesField)
	}
	classes, _, _ := libc.CharacterTables(p)
	return classes
}

func defineMasks(library *guest.Library) {
	library.Variables = append(library.Variables, constant("std::ctype<char>::table_size", 8, tableSize))
	for _, name := range append(classNames[:], "alnum", "graph") {
		library.Variables = append(library.Variables, &guest.Variable{
			Name: "std::ctype_base::" + name,
			Size: func(target *abi.Target) int { return masksOn(target).size },
			Init: func(p *guest.Process, at guest.Pointer) {
				masks := masksOn(p.Target)
				p.StoreUint(at, masks.size, uint64(masks.named(name)))
			},
		})
	}
}
