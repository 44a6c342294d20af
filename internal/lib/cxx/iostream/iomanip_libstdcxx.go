package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

var baseFlags = map[int32]numeral.Flags{8: numeral.Oct, 10: numeral.Dec, 16: numeral.Hex}

func setBase(s stream, base int32) { s.SetFlags(baseFlags[base], numeral.BaseField) }

// Each of these manipulators is a struct of one value, which is passed as that value.
func iomanipH(ch chartype.Type) guest.Library {
	settings := []member.Method[stream]{
		member.Proc1("std::_Setw)", func(s stream, width int32) { s.SetWidth(int64(width)) }),
		member.Proc1("std::_Setprecision)", func(s stream, digits int32) { s.SetPrecision(int64(digits)) }),
		member.Proc1("std::_Setfill<CHAR>)", stream.SetFill),
		member.Proc1("std::_Setbase)", setBase),
		member.Proc1("std::_Setiosflags)", func(s stream, flags numeral.Flags) { s.SetFlags(flags, flags) }),
		member.Proc1("std::_Resetiosflags)", func(s stream, flags numeral.Flags) { s.SetFlags(0, flags) }),
	}
	return guest.Library{Header: "iomanip", Functions: slices.Concat(
		member.Bind(ch, "std::operator<< <CHAR>(std::ostream&, ", streamOf, settings...),
		member.Bind(ch, "std::operator>><CHAR>(std::istream&, ", streamOf, settings...),
	)}
}
