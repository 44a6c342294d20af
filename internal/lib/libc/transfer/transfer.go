// Package transfer stores data of unknown length, a piece at a time, in a program's memory.
package transfer

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// maxOverrun is how far past the end of its object a transfer is measured, since it may be endless.
const maxOverrun = 1 << 20

// A Buffer is memory that the program supplies. A transfer that overruns it goes
// on without storing, so that the fault can give the transfer's whole size.
type Buffer struct {
	Process *guest.Process
	At      guest.Pointer
	Size    uint64 // of the transfer so far

	// withheld is the end of the transfer, from the first piece that did not fit. It is kept because the
	// obstacle may be a protected page, which the program's SIGSEGV handler opens when the store is tried.
	withheld []byte
}

// Append adds a piece.
func (b *Buffer) Append(data []byte) {
	offset, room := b.Size, b.Process.Extent(b.At)
	b.Size += uint64(len(data))
	if b.Size <= room && len(b.withheld) == 0 {
		b.Process.StorePiece(b.At, offset, data, 0)
		return
	}
	b.withheld = append(b.withheld, data...)
	if b.Size > room+maxOverrun {
		b.storeWithheld(0)
	}
}

// Finish ends the transfer with so many zero bytes, and faults if it did not fit.
func (b *Buffer) Finish(zeros int) { b.storeWithheld(uint64(zeros)) }

// FinishString is Append and then Finish with a NUL, in a single store if all fits.
func (b *Buffer) FinishString(last []byte) {
	offset, size := b.Size, b.Size+uint64(len(last))
	if size < b.Process.Extent(b.At) && len(b.withheld) == 0 {
		b.Size = size
		b.Process.StorePiece(b.At, offset, last, 1)
		return
	}
	b.Append(last)
	b.Finish(1)
}

func (b *Buffer) storeWithheld(zeros uint64) {
	b.Process.StorePiece(b.At, b.Size-uint64(len(b.withheld)), b.withheld, zeros)
	b.withheld = nil
}

// A Block is memory from malloc that grows as needed. A NUL always follows what was written.
type Block struct {
	Process        *guest.Process
	At             guest.Pointer
	Size, Capacity uint64
}

// Write implements [io.Writer]. It fails only for want of memory, and sets errno.
func (b *Block) Write(data []byte) (int, error) {
	if err := b.add(data, 0); err != nil {
		return 0, err
	}
	return len(data), nil
}

// Extend is Write for so many zeros. Extending by none still allocates the block and its NUL.
func (b *Block) Extend(zeros uint64) error { return b.add(nil, zeros) }

func (b *Block) add(data []byte, zeros uint64) error {
	end := b.Size + uint64(len(data)) + zeros
	if end >= b.Capacity {
		capacity := max(end+1, 2*b.Capacity)
		grown := b.Process.Realloc(b.At, capacity)
		if grown.IsNull() {
			errno.Set(b.Process, errno.ENOMEM)
			return errno.ENOMEM
		}
		b.At, b.Capacity = grown, capacity
	}
	b.Process.StorePiece(b.At, b.Size, data, zeros+1)
	b.Size = end
	return nil
}

// Trim gives back the capacity that was not used.
func (b *Block) Trim() {
	if b.Capacity <= b.Size+1 {
		return
	}
	if trimmed := b.Process.Realloc(b.At, b.Size+1); !trimmed.IsNull() {
		b.At, b.Capacity = trimmed, b.Size+1
	}
}
