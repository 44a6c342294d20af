package locale

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// IOSFields are the offsets of the fields of an ios_base that the facets read.
// The flags and the states have the same values in both libraries.
type IOSFields struct{ Precision, Width, Flags, Locale int }

var iosFields = [...]IOSFields{
	abi.Libstdcxx: {Precision: 8, Width: 16, Flags: 24, Locale: 208},
	abi.Libcxx:    {Flags: 8, Precision: 16, Width: 24, Locale: 48},
}

// IOSFieldsOf returns those of a library.
func IOSFieldsOf(of abi.CxxLibrary) *IOSFields { return &iosFields[of] }

func localeOf(p *guest.Process, ios guest.Pointer) guest.Pointer {
	return ios.Plus(iosFields[p.Target.Cxx].Locale)
}

func flagsOf(p *guest.Process, ios guest.Pointer) numeral.Flags {
	return numeral.Flags(p.LoadUint(ios.Plus(iosFields[p.Target.Cxx].Flags), 4))
}
