// Package transfer stores data of unknown length, a piece at a time, in a program's memory.
package transfer

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// patience is how far past the end of its object a transfer is measured, since it may be endless.
const patience = 1 << 20

// A Buffer is memory that the program supplies. A transfer that overruns it goes
// on, storing nothing, so that the fault can give its whole size.
type Buffer struct {
	Process *guest.Process
	At      guest.Pointer
	Size    uint64 // of the transfer so far
}

// Append adds a piece.
func (b *Buffer) Append(data []byte) {
	start, room := b.Size, uint64(len(b.Process.Rest(b.At)))
	b.Size += uint64(len(data))
	if b.Size <= room || b.Size > room+patience {
		copy(b.Process.Write(b.At, b.Size)[start:], data)
	}
}

// Finish ends the transfer with so many zero bytes, and faults if it did not fit.
func (b *Buffer) Finish(zeros int) { clear(b.Process.Write(b.At, b.Size+uint64(zeros))[b.Size:]) }

// A Block is memory from malloc that grows as needed. A NUL always follows what was written.
type Block struct {
	Process        *guest.Process
	At             guest.Pointer
	Size, Capacity uint64
}

// Extend adds room at the end, and returns it. It fails only for want of memory, and sets errno.
func (b *Block) Extend(size uint64) ([]byte, error) {
	end := b.Size + size
	if end >= b.Capacity {
		capacity := max(end+1, 2*b.Capacity)
		grown := b.Process.Realloc(b.At, capacity)
		if grown == 0 {
			errno.Set(b.Process, errno.ENOMEM)
			return nil, errno.ENOMEM
		}
		b.At, b.Capacity = grown, capacity
	}
	view := b.Process.Write(b.At, end+1)[b.Size:]
	view[size], b.Size = 0, end
	return view[:size], nil
}

// Write implements [io.Writer].
func (b *Block) Write(data []byte) (int, error) {
	room, err := b.Extend(uint64(len(data)))
	return copy(room, data), err
}

// Trim gives back the capacity that was not used.
func (b *Block) Trim() {
	if b.Capacity <= b.Size+1 {
		return
	}
	if trimmed := b.Process.Realloc(b.At, b.Size+1); trimmed != 0 {
		b.At, b.Capacity = trimmed, b.Size+1
	}
}
