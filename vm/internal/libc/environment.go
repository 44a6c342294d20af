package libc

import "github.com/irrun/irrun/vm/internal/guest"

// environment returns the current value of environ.
func environment(p *guest.Process) guest.Pointer {
	return p.NewObject("environ", uint64(p.Target.PointerSize))
}
