package main

import (
	"math/bits"

	"github.com/irrun/irrun/heap"
)

// orderCount is the number of block sizes. A block of order n has 2ⁿ bytes, and the address space has 2³².
const orderCount = 33

// Buddy is an allocator that rounds each request up to a power of two, and makes small blocks by halving large ones.
// The two halves of a block are buddies, and merge again when both are free. A block of 2ⁿ bytes lies at a multiple
// of 2ⁿ, so flipping bit n of its address gives its buddy's.
type Buddy struct {
	// free has the addresses of the free blocks of each order.
	free [orderCount]map[uint64]bool
	// stacks has the same addresses, with the next to reuse on top. An address stays here when its block
	// merges, so it counts only if it is also in free.
	stacks [orderCount][]uint64
	// orders has the order of each live block. The size does not give it, since alignment may raise it.
	orders map[uint64]int
}

// Name identifies the allocator in reports.
func (*Buddy) Name() string { return "buddy" }

// Reset cuts the span into the largest aligned blocks that fit.
func (b *Buddy) Reset(span heap.Span) {
	*b = Buddy{orders: map[uint64]int{}}
	for order := range b.free {
		b.free[order] = map[uint64]bool{}
	}
	for address := span.Start; address < span.End; {
		largestAligned := bits.TrailingZeros64(address)
		largestFitting := bits.Len64(span.End-address) - 1
		order := min(largestAligned, largestFitting)
		b.put(address, order)
		address += 1 << order
	}
}

// Allocate halves the smallest free block that is large enough until it just fits.
func (b *Buddy) Allocate(size, align uint64) (uint64, bool) {
	want := bits.Len64(max(size, align) - 1)
	for order := want; order < len(b.free); order++ {
		address, ok := b.take(order)
		if !ok {
			continue
		}
		for half := order - 1; half >= want; half-- {
			b.put(buddyOf(address, half), half)
		}
		b.orders[address] = want
		return address, true
	}
	return 0, false
}

// Free merges a block with its buddy for as long as that is free too.
func (b *Buddy) Free(address, _ uint64) {
	order := b.orders[address]
	delete(b.orders, address)
	for b.free[order][buddyOf(address, order)] {
		buddy := buddyOf(address, order)
		delete(b.free[order], buddy)
		address = min(address, buddy)
		order++
	}
	b.put(address, order)
}

func buddyOf(address uint64, order int) uint64 { return address ^ (1 << order) }

// put records that a block is free.
func (b *Buddy) put(address uint64, order int) {
	b.free[order][address] = true
	b.stacks[order] = append(b.stacks[order], address)
}

// take removes the free block of an order that was put last, if there is one.
func (b *Buddy) take(order int) (uint64, bool) {
	for len(b.stacks[order]) > 0 {
		top := len(b.stacks[order]) - 1
		address := b.stacks[order][top]
		b.stacks[order] = b.stacks[order][:top]
		if b.free[order][address] {
			delete(b.free[order], address)
			return address, true
		}
	}
	return 0, false
}
