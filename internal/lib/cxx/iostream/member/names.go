package member

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// Names has what the two libraries spell differently in the declarations that they share.
type Names struct {
	Mode string // ios_base::openmode
	Seek string // the parameters of a seek: a streamoff and an ios_base::seekdir
	// Mangle gives the mangled name of a class template, such as "basic_ios".
	Mangle func(chartype.Type, string) string
}

var names = [...]Names{
	abi.Libstdcxx: {
		Mode: "std::_Ios_Openmode", Seek: "long, std::_Ios_Seekdir",
		Mangle: chartype.Type.Mangle,
	},
	abi.Libcxx: {
		Mode: "unsigned int", Seek: "long long, std::ios_base::seekdir",
		Mangle: chartype.Type.MangleInLibcxx,
	},
}

// NamesIn returns those of a library.
func NamesIn(of abi.CxxLibrary) *Names { return &names[of] }
