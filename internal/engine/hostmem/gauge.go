package hostmem

import (
	"bytes"
	"fmt"
)

// A Gauge measures the whole process: Go's heap, the program's code, and the pages of each [Array] that are in use.
// The zero value is ready. It makes next to no garbage, so it can be read often.
type Gauge struct {
	text bytes.Buffer // for a system that answers in text
}

// Peak returns the most bytes that the process has had resident at one time.
func (g *Gauge) Peak() (uint64, error) {
	peak, err := g.peak()
	if err != nil {
		return 0, fmt.Errorf("cannot measure irrun's memory: %w", err)
	}
	return peak, nil
}
