package report

import (
	"strings"
	"sync"
)

// A ration bounds what a printer writes. It has a lock, since a run that has been left behind may still give warnings.
type ration struct {
	mutex          sync.Mutex
	isSet, isSpent bool
	left           int
}

// Ration lets the printer write about so many more bytes. It then says that it leaves out the rest.
func (p *Printer) Ration(bytes int) {
	r := &p.ration
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.isSet, r.isSpent, r.left = true, false, bytes
}

// rationed returns what is to be written for a line.
func (p *Printer) rationed(line string) string {
	r := &p.ration
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case !r.isSet:
		return line
	case r.isSpent:
		return ""
	case len(line) <= r.left:
		r.left -= len(line)
		return line
	}
	r.isSpent = true
	start := strings.ToValidUTF8(line[:r.left], "")
	return start + p.paint(dim, "...") + "\nirrun: note: under --max-output, the rest of these messages is left out\n"
}
