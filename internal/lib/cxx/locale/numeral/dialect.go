package numeral

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A dialect is what a library makes of the points where the two disagree.
type dialect struct {
	// In writing:
	signsBool       bool   // showpos gives a bool a plus
	padsNames       bool   // the width applies to "true" and "false"
	groupsOctalMark bool   // the zero of showbase counts as a digit
	padsApart       bool   // the padding is a write of its own
	capitalFixed    string // printf's verb for fixed and uppercase

	// In reading:
	takesAnySeparator bool // even with no digit before it, so that only the check of the groups fails
	groupsZeroIn      int  // the base in which a leading zero counts as a digit of its group
	readsLikeStrtod   bool // see [FloatScanner]
	peeksAfterName    bool // so "true" at the end of the input sets eofbit
	takesEitherName   bool // a name may be empty, or the same as the other
	badBoolHidesEnd   bool // a number that is no bool sets failbit alone
}

var dialects = [...]dialect{
	abi.Libstdcxx: {signsBool: true, padsNames: true, capitalFixed: "f", groupsZeroIn: 16},
	abi.Libcxx: {
		groupsOctalMark: true, padsApart: true, capitalFixed: "F",
		takesAnySeparator: true, groupsZeroIn: 8, readsLikeStrtod: true,
		peeksAfterName: true, takesEitherName: true, badBoolHidesEnd: true,
	},
}

func dialectOf(p *guest.Process) *dialect { return &dialects[p.Target.Cxx] }
