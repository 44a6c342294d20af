package vm

import (
	"slices"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A [Pointer] is the bare address that the program sees, so it has no room for a tag. To check Go's use of one all
// the same, a machine remembers which object it last lent to Go at each address.
type loans struct {
	space   *memory.Memory
	byStart map[uint64]memory.Tag
	// allocated has the latest results of [Machine.Allocate]. The next one differs from them, so that Go's stale
	// pointers stay apart from its new ones.
	allocated [8]uint64
}

// lend notes the object of a pointer that Go is about to get, and returns what Go gets.
func (l *loans) lend(p memory.Pointer) Pointer {
	if object, ok := l.space.Find(p); ok && (object.State == memory.Live || !l.isLent(object.First.Address)) {
		l.byStart[object.First.Address] = object.First.Tag
	}
	return Pointer(p.Address)
}

// lendAll does that for the live pointers among some bytes.
func (l *loans) lendAll(contents memory.Contents) {
	for offset := range contents.Size() {
		if tag := contents.Shadow.At(offset); tag != 0 {
			if first, isLive := l.space.StartOf(tag); isLive {
				l.byStart[first.Address] = tag
			}
		}
	}
}

// isLent reports whether an address lies in a live object that Go has been given.
func (l *loans) isLent(address uint64) bool {
	first, isLive := l.space.StartOf(l.space.Resolve(memory.Untagged(address)).Tag)
	return isLive && l.byStart[first.Address] == first.Tag
}

// forAccess returns the pointer through which Go reads, writes or frees. An address in an object
// that Go was never given has strayed, or gone stale, from the nearest below that it was.
func (l *loans) forAccess(at Pointer) memory.Pointer {
	const maxStray = 4096
	p := memory.Untagged(uint64(at))
	if l.isLent(p.Address) {
		return l.space.Resolve(p)
	}
	for back := p.Address % heap.Granule; back < maxStray && p.Tag == 0; back += heap.Granule {
		p.Tag = l.byStart[p.Address-back]
	}
	return p
}

// forProgram returns the pointer that the program gets from Go. It has a tag only if it is the start of an
// object and can be nothing else, since the program may well move from it to wherever Go meant.
func (l *loans) forProgram(at Pointer) memory.Pointer {
	p := memory.Untagged(uint64(at))
	if !l.isLent(p.Address - 1) {
		p.Tag = l.byStart[p.Address]
	}
	return p
}

// wouldBeMistaken reports whether Go could not tell a new block from one that it has had, or from a neighbour.
func (l *loans) wouldBeMistaken(start, end uint64) bool {
	followsAtOnce := l.isLent(start-1) && len(l.space.Rest(memory.Untagged(start-1))) > 0
	return slices.Contains(l.allocated[:], start) || followsAtOnce || l.isLent(end)
}

func (l *loans) noteAllocated(block memory.Pointer) Pointer {
	copy(l.allocated[1:], l.allocated[:])
	l.allocated[0] = block.Address
	return l.lend(block)
}
