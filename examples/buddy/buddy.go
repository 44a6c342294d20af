package main

import (
	"math/bits"

	"github.com/irrun/irrun/heap"
)

// Buddy rounds each request up to a power of two. A block of 2ⁿ bytes lies at a
// multiple of 2ⁿ, so the other half of the block that it was split from, its
// buddy, is found by flipping one bit of the address. When both are free they merge.
type Buddy struct {
	free [33]map[uint64]bool // the addresses of the free blocks of each order
	// stacks has the same addresses in the order to reuse them, along with stale ones.
	stacks [33][]uint64
	orders map[uint64]int // of the live blocks, since alignment may raise one above its size's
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
		order := min(bits.TrailingZeros64(address), bits.Len64(span.End-address)-1)
		b.put(address, order)
		address += 1 << order
	}
}

// Allocate halves the smallest free block that is large enough until it just fits.
func (b *Buddy) Allocate(size, align uint64) (uint64, bool) {
	want := bits.Len64(max(size, align) - 1)
	for order := want; order < len(b.free); order++ {
		if address, ok := b.take(order); ok {
			for ; order > want; order-- {
				b.put(address+1<<(order-1), order-1)
			}
			b.orders[address] = want
			return address, true
		}
	}
	return 0, false
}

// Free merges a block with its buddy for as long as that is free too.
func (b *Buddy) Free(address, _ uint64) {
	order := b.orders[address]
	delete(b.orders, address)
	for ; b.free[order][address^1<<order]; order++ {
		delete(b.free[order], address^1<<order)
		address &^= 1 << order
	}
	b.put(address, order)
}

func (b *Buddy) put(address uint64, order int) {
	b.free[order][address] = true
	b.stacks[order] = append(b.stacks[order], address)
}

func (b *Buddy) take(order int) (uint64, bool) {
	for stack := &b.stacks[order]; len(*stack) > 0; {
		address := (*stack)[len(*stack)-1]
		if *stack = (*stack)[:len(*stack)-1]; b.free[order][address] {
			delete(b.free[order], address)
			return address, true
		}
	}
	return 0, false
}
