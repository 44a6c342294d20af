// Package posix is the POSIX calls on descriptors, files and directories.
package posix

import "github.com/irrun/irrun/internal/engine/guest"

// Libraries returns the package's functions.
func Libraries() []guest.Library {
	return []guest.Library{
		fcntlH(), transferH(), descriptorsH(), pollH(), selectH(), pathsH(), linksH(), stdlibH(), statH(),
		direntH(), scandirH(), systemH(), resourceH(), mmanH(), brkH(), locksH(),
	}
}

// A member is where an integer lies in a struct. The zero value is one that the struct lacks.
type member struct{ offset, size int }

// put sets the member in a struct that is being built outside the program's memory.
func (m member) put(record []byte, value uint64) {
	for i := range m.size {
		record[m.offset+i] = byte(value >> (8 * i))
	}
}

func (m member) load(p *guest.Process, record guest.Pointer) int64 {
	return p.LoadInt(record.Plus(m.offset), m.size)
}

func (m member) store(p *guest.Process, record guest.Pointer, value int64) {
	p.StoreInt(record.Plus(m.offset), m.size, value)
}
