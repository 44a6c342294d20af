// Package errno is C's errno, and its codes.
package errno

import (
	"strconv"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A Code is an error number, as Linux numbers them. It is also a Go error.
type Code int32

// Known reports whether the code has a message of its own.
func (c Code) Known() bool {
	return 0 <= c && int(c) < len(descriptions) && descriptions[c].message != ""
}

// Message returns what strerror says of the code.
func (c Code) Message() string {
	if !c.Known() {
		return "Unknown error " + strconv.Itoa(int(c))
	}
	return descriptions[c].message
}

func (c Code) Error() string { return c.Message() }

// Number returns the code as the target's headers number it.
func (c Code) Number(target *abi.Target) int32 {
	if target.System == abi.Darwin && c.Known() && descriptions[c].darwin != 0 {
		return descriptions[c].darwin
	}
	return int32(c)
}

// FromNumber is the inverse of [Code.Number].
func FromNumber(target *abi.Target, number int32) Code {
	if target.System == abi.Darwin {
		for code, description := range &descriptions {
			if description.darwin == number {
				return Code(code)
			}
		}
	}
	return Code(number)
}

var variable = &guest.Variable{Name: "errno", Size: guest.IntSize, IsPerThread: true}

func location(p *guest.Process) guest.Pointer { return p.AddressOf(variable) }

// Get returns the code in the program's errno.
func Get(p *guest.Process) Code { return FromNumber(p.Target, int32(p.LoadInt(location(p), 4))) }

// Set stores a code in the program's errno.
func Set(p *guest.Process, code Code) { p.StoreInt(location(p), 4, int64(code.Number(p.Target))) }

// Apart returns the error that some work has set, or 0, and leaves errno as it was.
func Apart(p *guest.Process, work func()) Code {
	saved := p.LoadInt(location(p), 4)
	p.StoreInt(location(p), 4, 0)
	work()
	code := Get(p)
	p.StoreInt(location(p), 4, saved)
	return code
}

// Fail sets errno, and returns -1 for the C function to return.
func Fail(p *guest.Process, code Code) int32 {
	Set(p, code)
	return -1
}

// Library returns what errno.h declares.
func Library() guest.Library {
	return guest.Library{
		Header:    "errno.h",
		Functions: []guest.Function{guest.Steady("__errno_location", location).Also("__error", "_errno")},
		Variables: []*guest.Variable{variable},
	}
}
