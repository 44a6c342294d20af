package stdio

import "github.com/irrun/irrun/vm/internal/guest"

// Libraries returns the package's functions and variables.
func Libraries() []guest.Library {
	return []guest.Library{openH()}
}
