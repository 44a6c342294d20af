package locale

import (
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// A dialect is how one library lays out and names what both have.
type dialect struct {
	facetClass *itanium.Class
	firstSlot  int // of the virtual functions that a class of facets adds

	// A facet counts its locales in a field of so many bytes. When that falls to unowned, it is told through a slot.
	countSize   int
	unowned     int64
	unownedSlot int

	idSize, numberField, numberSize int // a locale::id, and the number in it

	tableField int  // of ctype<char>, which points at the masks
	tableReach int  // how many of the masks count
	savesWiden bool // ctype<char> keeps what do_widen gives

	unshiftPlace     int  // among the virtual functions of codecvt
	stallsOnBadBytes bool // codecvt<wchar_t> stops at them with partial, not with error

	putTypes, getTypes   []numeral.Type // what num_put and num_get take, in the order of their slots
	iostate              string         // as a name spells it
	pairedIterators      bool           // an iterator of a stream has a second word
	remembersPunctuation bool           // a locale asks the program's numpunct only once
	putsStrayPercent     bool           // time_put copies a directive that the format cuts short

	mangle       func(template, arguments string) string
	overIterator string // the mangled arguments of a facet, with a * for the iterator's direction
}

var dialects = [...]*dialect{abi.Libstdcxx: libstdcxx, abi.Libcxx: libcxx}

func dialectOf(p *guest.Process) *dialect { return dialects[p.Target.Cxx] }

// slot returns where one of the virtual functions that a class of facets adds is in the vtable.
func slot(p *guest.Process, place int) int { return dialectOf(p).firstSlot + place }

// The arguments of a template, as a name spells them and as they are mangled. Both may have placeholders.
type arguments struct{ spelled, mangled string }

var ofChar = arguments{spelled: "CHAR", mangled: "I@E"}

func (d *dialect) overOutput() arguments {
	return arguments{spelled: "CHAR, OUT", mangled: strings.Replace(d.overIterator, "*", "o", 1)}
}

func (d *dialect) overInput() arguments {
	return arguments{spelled: "CHAR, IN", mangled: strings.Replace(d.overIterator, "*", "i", 1)}
}

func withLength(name string) string { return strconv.Itoa(len(name)) + name }
