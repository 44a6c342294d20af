package libc

import (
	"math"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A charClass is a set of the classes of ctype.h, with the bits that glibc's headers test.
type charClass uint16

const (
	blankClass charClass = 1 << iota
	controlClass
	punctuationClass
	alphanumericClass
)

const (
	upperClass charClass = 0x100 << iota
	lowerClass
	alphabeticClass
	digitClass
	hexDigitClass
	spaceClass
	printableClass
	graphicClass
)

type namedClass struct {
	name   string
	class  charClass
	darwin uint32 // the bits that Darwin's headers test
	ascii  string // the members, as the two ends of each range
}

var namedClasses = [...]namedClass{
	{"upper", upperClass, 0x8000, "AZ"},
	{"lower", lowerClass, 0x1000, "az"},
	{"alpha", alphabeticClass, 0x100, "AZaz"},
	{"digit", digitClass, 0x400, "09"},
	{"xdigit", hexDigitClass, 0x10000, "09AFaf"},
	{"space", spaceClass, 0x4000, "\t\r  "},
	{"print", printableClass, 0x40000, " ~"},
	{"graph", graphicClass, 0x800, "!~"},
	{"blank", blankClass, 0x20000, "\t\t  "},
	{"cntrl", controlClass, 0x200, "\x00\x1f\x7f\x7f"},
	{"punct", punctuationClass, 0x2000, "!/:@[`{~"},
	{"alnum", alphanumericClass, 0, "09AZaz"},
}

var asciiClasses = func() (classes [utf8.RuneSelf]charClass) {
	for _, named := range &namedClasses {
		for ends := named.ascii; ends != ""; ends = ends[2:] {
			for c := ends[0]; c <= ends[1]; c++ {
				classes[c] |= named.class
			}
		}
	}
	return classes
}()

// asciiClass gives no class to EOF, nor to anything else outside ASCII.
func asciiClass(c uint32) charClass {
	if c >= utf8.RuneSelf {
		return 0
	}
	return asciiClasses[c]
}

func asciiLower(c uint32) uint32 {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}

func asciiUpper(c uint32) uint32 {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}

// glibc's tables take a signed char as well as an unsigned one, so they start here.
const firstTableIndex = math.MinInt8

// unsignedChar is what glibc's case mappings make of a negative char.
func unsignedChar(c int32) uint32 {
	if firstTableIndex <= c && c < -1 {
		return uint32(byte(c))
	}
	return uint32(c)
}

func tolower(_ *guest.Process, c int32) int32 { return int32(asciiLower(unsignedChar(c))) }

func toupper(_ *guest.Process, c int32) int32 { return int32(asciiUpper(unsignedChar(c))) }

func isascii(_ *guest.Process, c uint32) bool { return c < utf8.RuneSelf }

func toascii(_ *guest.Process, c uint32) uint32 { return c % utf8.RuneSelf }

// newTable returns a pointer to entry zero of a table that glibc's macros index.
func newTable(p *guest.Process, entrySize int, entry func(*guest.Process, int32) int32) guest.Pointer {
	const entries = math.MaxUint8 + 1 - firstTableIndex
	table := p.NewObject("a table of ctype.h", uint64(entries*entrySize)).Plus(-firstTableIndex * entrySize)
	for c := firstTableIndex; c <= math.MaxUint8; c++ {
		p.StoreInt(table.Plus(c*entrySize), entrySize, int64(entry(p, int32(c))))
	}
	return table
}

// tableLocation makes a function such as __ctype_b_loc, which returns the address of the pointer to a table.
// glibc's macros call it at every use.
func tableLocation(entrySize int, entry func(*guest.Process, int32) int32) func(*guest.Process) guest.Pointer {
	state := guest.NewState(func(p *guest.Process) *guest.Pointer {
		location := p.NewObject("the pointer to a table of ctype.h", uint64(p.Target.PointerSize))
		p.StorePointer(location, newTable(p, entrySize, entry))
		return &location
	})
	return func(p *guest.Process) guest.Pointer { return *state.Of(p) }
}

var (
	classTableLocation = tableLocation(2, func(_ *guest.Process, c int32) int32 { return int32(asciiClass(uint32(c))) })
	lowerTableLocation = tableLocation(4, tolower)
	upperTableLocation = tableLocation(4, toupper)
)

// classTest returns the bit itself, as glibc's functions do, and 1 on other systems.
func classTest(name string, class charClass) guest.Function {
	return guest.OfChar(name, func(p *guest.Process, c int32) int32 {
		if p.Target.System != abi.Linux {
			return int32(min(asciiClass(uint32(c))&class, 1))
		}
		return int32(asciiClass(uint32(c)) & class)
	}).Also(name + "_l")
}

func ctypeH() guest.Library {
	const runeLocaleSize = 3208
	library := guest.Library{
		Header: "ctype.h",
		Functions: []guest.Function{
			guest.OfChar("tolower", tolower).Also("_tolower", "tolower_l"),
			guest.OfChar("toupper", toupper).Also("_toupper", "toupper_l"),
			guest.Func1("isascii", isascii),
			guest.Func1("toascii", toascii),
			guest.Steady("__ctype_b_loc", classTableLocation),
			guest.Steady("__ctype_tolower_loc", lowerTableLocation),
			guest.Steady("__ctype_toupper_loc", upperTableLocation),
			guest.Func2("__maskrune", maskrune).Also("__maskrune_l"),
		},
		Variables: []*guest.Variable{
			{Name: "_DefaultRuneLocale", Size: func(*abi.Target) int { return runeLocaleSize }, Init: initRuneLocale},
		},
	}
	for _, named := range &namedClasses {
		library.Functions = append(library.Functions, classTest("is"+named.name, named.class))
	}
	return library
}
