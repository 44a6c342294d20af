package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

// fopenModes lacks the combinations that mean nothing.
var fopenModes = map[Mode]string{
	In:                              "r",
	In | Out:                        "r+",
	Out:                             "w",
	Out | Truncate:                  "w",
	Out | NoReplace:                 "wx",
	Out | Truncate | NoReplace:      "wx",
	In | Out | Truncate:             "w+",
	In | Out | Truncate | NoReplace: "w+x",
	Append:                          "a",
	Append | Out:                    "a",
	Append | In:                     "a+",
	Append | In | Out:               "a+",
}

func (m Mode) forFopen() (mode string, ok bool) {
	mode, ok = fopenModes[m&(In|Out|Truncate|Append|NoReplace)]
	return mode, ok
}

// PathOf returns the characters of a file name that is a std::string, whatever the stream's characters are.
func PathOf(p *guest.Process, name guest.Pointer) guest.Pointer {
	return stdstring.At(p, name, chartype.Narrow).Data()
}
