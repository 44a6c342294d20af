package ios

import (
	"io"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

const (
	baseName = "std::ios_base"
	// Name is the name of basic_ios, for [chartype.Type.SpellStream] to spell.
	Name = "std::ios"

	registerCallback = "register_callback(void (*)(std::ios_base::event, std::ios_base&, int), int)"
)

// Libraries returns what <ios> leaves out of line, but for what concerns the standard streams.
func Libraries(of abi.CxxLibrary) []guest.Library {
	layout := &layouts[of]
	base := &itanium.Class{
		Name: baseName, Mangled: layout.mangledBase,
		Destroy: func(p *guest.Process, this guest.Pointer) { Base{member.At(p, chartype.Narrow, this)}.Destroy() },
	}
	variables := append(constants(), layout.variables...)
	all := []guest.Library{{Header: "ios", Variables: variables, Functions: slices.Concat(
		layout.baseMembers(base),
		member.Bind(chartype.Narrow, baseName+"::", baseOf, member.Make1("imbue(std::locale const&)", Base.imbue)),
		[]guest.Function{guest.Func0(baseName+"::xalloc()", allocateIndex)},
	)}}
	itanium.Define(&all[0], base)
	for _, ch := range chartype.All {
		class := &itanium.Class{
			Name: ch.SpellStream(Name), Own: "basic_ios",
			Mangled: member.NamesIn(of).Mangle(ch, "basic_ios"), Base: base,
		}
		library := guest.Library{Header: "ios", Functions: layout.members(ch, class)}
		itanium.Define(&library, class)
		all = append(all, library)
	}
	return append(all, failure.Library(of))
}

// constants returns the static members, which have addresses only for a program that takes one by reference.
func constants() (all []*guest.Variable) {
	define := func(name string, value uint32) {
		all = append(all, &guest.Variable{
			Name: baseName + "::" + name,
			Size: guest.IntSize,
			Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 4, uint64(value)) },
		})
	}
	// Each line names the bits of one type, the lowest first.
	for _, bits := range []string{
		"boolalpha dec fixed hex internal left oct right scientific " +
			"showbase showpoint showpos skipws unitbuf uppercase",
		"badbit eofbit failbit",
		"app ate binary in out trunc",
	} {
		for i, name := range strings.Fields(bits) {
			define(name, 1<<i)
		}
	}
	define("adjustfield", uint32(numeral.AdjustField))
	define("basefield", uint32(numeral.BaseField))
	define("floatfield", uint32(numeral.FloatField))
	define("goodbit", uint32(Good))
	define("beg", io.SeekStart)
	define("cur", io.SeekCurrent)
	define("end", io.SeekEnd)
	return all
}

// indexCount is how many indices xalloc has given out. Only libc++ exports it.
var indexCount = &guest.Variable{Name: baseName + "::__xindex_", Size: guest.IntSize}

func allocateIndex(p *guest.Process) int32 {
	return layouts[p.Target.Cxx].firstIndex + int32(itanium.AddToCount(p, p.AddressOf(indexCount), 4, 1)) - 1
}
