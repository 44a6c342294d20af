package guest

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/race"
)

// These accessors carry bytes from one place in the program's memory to another, and never look at them.

// Move copies as memmove does. The two ranges may overlap.
func (p *Process) Move(to, from Pointer, size uint64) {
	p.readable(from, size)
	p.room(to, size)
	p.trackMove(to, from, size)
	p.carry(to, from, size)
}

// MoveDisjoint copies as memcpy does, and faults if the two ranges overlap.
// It allows a copy onto itself, which compilers emit for the assignment of a struct.
func (p *Process) MoveDisjoint(to, from Pointer, size uint64) {
	p.readable(from, size)
	p.room(to, size)
	if !to.Equal(from) {
		p.ForbidOverlap(to, size, from, size)
		p.trackMove(to, from, size)
		p.carry(to, from, size)
	}
}

func (p *Process) trackMove(to, from Pointer, size uint64) {
	p.track(from, size, race.Read)
	p.track(to, size, race.Write)
}

// MovePadded writes size bytes, as strncpy does: the length bytes at from, and then zeros.
func (p *Process) MovePadded(to Pointer, size uint64, from Pointer, length uint64) {
	source := p.Pass(from, length)
	room := p.writable(to, size)
	moved := copy(room, source)
	if len(room) == moved+1 { // the usual strcpy, which is spared the call to clear
		room[moved] = 0
	} else {
		clear(room[moved:])
	}
}

// MovePattern is [Process.StorePattern] for a pattern in the program's memory. It checks the destination first.
func (p *Process) MovePattern(to Pointer, size uint64, pattern Pointer, length uint64) {
	room := p.room(to, size)
	unit := p.Save(pattern, min(length, size)).contents
	p.overwritten(to, size)
	p.fillView(room, unit.Bytes)
	for offset := range unit.Size() {
		if tag := unit.Shadow.At(offset); tag != 0 {
			for at := offset; at < size; at += length {
				p.memory.PutTag(to.After(at), tag)
			}
		}
	}
}

// Overlap returns the number of bytes that two ranges share.
func Overlap(a Pointer, aSize uint64, b Pointer, bSize uint64) uint64 {
	start, end := max(a.Address, b.Address), min(a.Address+aSize, b.Address+bSize)
	return max(start, end) - start
}

// ForbidOverlap faults if a copy's destination and source share a byte.
func (p *Process) ForbidOverlap(to Pointer, toSize uint64, from Pointer, fromSize uint64) {
	if shared := Overlap(to, toSize, from, fromSize); shared > 0 {
		p.Fault(fault.Overlap, to, "the source and the destination of a copy overlap by %d of their bytes", shared)
	}
}

// Swap exchanges the bytes of two ranges that do not overlap.
func (p *Process) Swap(a, b Pointer, size uint64) {
	p.room(a, size)
	p.room(b, size)
	p.track(a, size, race.Write)
	p.track(b, size, race.Write)
	var bits, tags [8]uint64 // most ranges are short, and are spared an allocation
	held := memory.Words{Bits: bits[:], Tags: tags[:]}.Contents()
	if size > held.Size() {
		held = memory.NewContents(size)
	}
	held = p.memory.ContentsOf(a, size).CloneInto(held)
	p.memory.Move(a, b, size)
	p.memory.Put(b, held)
}

// SwapPairs exchanges each byte at an even offset with the next, as swab does.
func (p *Process) SwapPairs(at Pointer, size uint64) {
	p.CheckWritable(at, size)
	if !p.IsWritten(at, size) {
		for i := uint64(1); i < size; i += 2 {
			p.Swap(at.After(i-1), at.After(i), 1)
		}
		return
	}
	view := p.writable(at, size)
	for i := 1; i < len(view); i += 2 {
		view[i-1], view[i] = view[i], view[i-1]
	}
}

// Permute reorders an array, so that the element at index order[i] goes to index i. It overwrites the order.
func (p *Process) Permute(at Pointer, elementSize uint64, order []uint32) {
	p.track(at, uint64(len(p.room(at, ArrayBytes(uint64(len(order)), elementSize)))), race.Write)
	element := func(index uint32) Pointer { return at.After(uint64(index) * elementSize) }
	first := memory.NewContents(elementSize)
	var moves uint64
	// Follow each cycle of the permutation. An element that has reached its place is marked by order[i] = i.
	for start := range uint32(len(order)) {
		if order[start] == start {
			continue
		}
		first = p.memory.ContentsOf(element(start), elementSize).CloneInto(first)
		to := start
		for from := order[to]; from != start; from = order[to] {
			p.Pace(moves)
			moves++
			p.memory.Move(element(to), element(from), elementSize)
			order[to] = to
			to = from
		}
		p.memory.Put(element(to), first)
		order[to] = to
	}
}

// Saved is a copy of some of the program's bytes, which the library can put back but cannot look at.
type Saved struct{ contents memory.Contents }

// Save is the first half of a Move, for bytes that will be overwritten before their destination is ready.
func (p *Process) Save(from Pointer, size uint64) Saved {
	p.Pass(from, size)
	return Saved{p.LoadContents(from, size).Clone()}
}

// Restore is the second half of a Move that [Process.Save] began.
func (p *Process) Restore(to Pointer, saved Saved) {
	p.StoreContents(to, saved.contents)
	p.track(to, saved.contents.Size(), race.Write)
}
