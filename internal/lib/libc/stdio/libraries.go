// Package stdio is C's streams, with the printf and scanf families.
//
// A [Stream] is a buffer over a device: a descriptor, or memory. The buffer lies in the
// host's memory and is of bounded size. The program's FILE holds only what inlined code
// reads: the two indicators, the descriptor and the put area. Data reaches the device at the
// moments that it does in glibc. No stream runs the program's code, so there is no fopencookie.
package stdio

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
)

// Libraries returns the package's functions and variables.
func Libraries() []guest.Library {
	return []guest.Library{
		standardH(), openH(), memoryH(), readH(), writeH(), controlH(), lockingH(), namesH(),
		printH(), scanH(), wideH(), fortifiedH(), extensionsH(), strfromH(), xlocaleH(),
	}
}

func header(name string, groups ...[]guest.Function) guest.Library {
	return guest.Library{Header: name, Functions: slices.Concat(groups...)}
}

// unlocked adds the name of the variant that takes no lock.
func unlocked(f guest.Function) guest.Function { return f.Also(f.Name + "_unlocked") }
