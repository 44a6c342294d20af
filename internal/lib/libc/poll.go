package libc

import "github.com/irrun/irrun/internal/engine/guest"

// The machine looks at the time between calls. Within one, a function polls if the program
// can make it slower than a plain pass over memory.

// pollInterval is in characters, elements or other small steps.
const pollInterval = 1 << 16

// pace polls now and then, in a loop that counts its steps.
func pace(p *guest.Process, step uint64) {
	if step%pollInterval == pollInterval-1 {
		p.Poll()
	}
}
