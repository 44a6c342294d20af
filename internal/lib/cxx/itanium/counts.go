package itanium

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/race"
)

// AddToCount changes a count of references atomically, and returns the new one.
// Unless it adds one, it orders the threads, so that whoever drops the last may destroy the object.
func AddToCount(p *guest.Process, at guest.Pointer, size int, change int64) (count int64) {
	p.Untracked(func() {
		count = p.LoadInt(at, size) + change
		p.StoreInt(at, size, count)
	})
	order := race.Relaxed
	if change <= 0 {
		order = race.Acquires | race.Releases
	}
	p.NoteAtomicUpdate(at, uint64(size), order)
	return count
}
