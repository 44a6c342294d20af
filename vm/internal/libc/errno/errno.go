// Package errno is C's errno, and its codes.
package errno

import "github.com/irrun/irrun/vm/internal/guest"

// A Code is an error number, as Linux numbers them.
type Code int32

// The codes.
const (
	ENOMEM Code = 12
	EINVAL Code = 22
	EDOM   Code = 33
	ERANGE Code = 34
)

var variable = &guest.Variable{Name: "errno", Size: guest.IntSize}

// Set stores a code in the program's errno.
func Set(p *guest.Process, code Code) { p.StoreInt(p.AddressOf(variable), 4, int64(code)) }
