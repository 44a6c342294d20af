package stdio

import (
	"slices"

	"github.com/irrun/irrun/vm/internal/guest"
)

// Libraries returns the package's functions and variables.
func Libraries() []guest.Library {
	return []guest.Library{openH(), readH(), writeH(), controlH(), namesH(), printH(), scanH(), wideH(), fortifiedH()}
}

func header(name string, groups ...[]guest.Function) guest.Library {
	return guest.Library{Header: name, Functions: slices.Concat(groups...)}
}

// unlocked adds the name of the variant that takes no lock.
func unlocked(f guest.Function) guest.Function { return f.Also(f.Name + "_unlocked") }
