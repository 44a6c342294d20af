package numeral

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A dialect is what a library makes of the points where the two disagree.
// That of libc++ is as in release 19, which Debian runs even the programs of later headers with.
// Release 22 writes a pointer as an integer, and stops at a digit that a prefix rules out.
type dialect struct {
	// In writing:
	signsBool       bool   // showpos gives a bool a plus
	padsNames       bool   // the width applies to "true" and "false"
	groupsOctalMark bool   // the zero of showbase counts as a digit
	padsApart       bool   // the padding is a write of its own
	printsPointers  bool   // as %p does, and so with no groups
	capitalFixed    string // printf's verb for fixed and uppercase

	// In reading:
	gathersFirst    bool // and leaves the conversion to the C library: see [Scanner]
	peeksAfterName  bool // so "true" at the end of the input sets eofbit
	takesEitherName bool // a name may be empty, or the same as the other
	badBoolHidesEnd bool // a number that is no bool sets failbit alone
}

var dialects = [...]dialect{
	abi.Libstdcxx: {signsBool: true, padsNames: true, capitalFixed: "f"},
	abi.Libcxx: {
		groupsOctalMark: true, padsApart: true, printsPointers: true, capitalFixed: "F",
		gathersFirst: true, peeksAfterName: true, takesEitherName: true, badBoolHidesEnd: true,
	},
}

func dialectOf(p *guest.Process) *dialect { return &dialects[p.Target.Cxx] }
