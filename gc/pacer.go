package gc

// A Pacer says when to collect. A collection takes time in proportion to what is
// alive, so the next one waits until as much again has been allocated. Each byte
// allocated then costs a fixed amount of marking, however large the heap grows,
// and the heap stays within about twice its live size.
//
// The zero value is ready for use.
type Pacer struct {
	allocated, survived uint64
}

// minInterval keeps a small heap from being collected all the time.
const minInterval = 1 << 20

// Due counts a request for so many bytes, and reports whether to collect before serving it.
func (p *Pacer) Due(bytes uint64) bool {
	p.allocated += bytes
	return p.allocated > max(p.survived, minInterval)
}

// Collected starts the next interval. Survived is the size in bytes of all that the collection had to scan,
// roots included.
func (p *Pacer) Collected(survived uint64) { *p = Pacer{survived: survived} }
