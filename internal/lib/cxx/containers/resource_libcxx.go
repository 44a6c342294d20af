package containers

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

var libcxxResources = newResourceFamily("NSt3__13pmr")

// A chunkList is a pointer to the footer of the newest of some chunks. A footer is the end of its chunk:
//
//	| room for blocks | next footer | start of the chunk | a cursor, if the resource is monotonic | alignment |
type chunkList struct {
	links
	head       guest.Pointer
	footerSize uint64
}

const (
	footerNext   = 0
	footerStart  = 8
	footerCursor = 16
	footerAlign  = 8 // of the footer itself
)

func (l chunkList) newest() (footer guest.Pointer) { return l.LoadPointer(l.head) }

func (l chunkList) chunkOf(footer guest.Pointer) chunk {
	start, end := l.link(footer, footerStart), footer.After(l.footerSize)
	return chunk{at: start, size: end.Sub(start), align: l.LoadUint(end.Before(8), 8)}
}

// add asks for a chunk that has so much room.
func (l chunkList) add(upstream guest.Pointer, room, align uint64) chunk {
	c := askForChunk(l.Process, upstream, roundUp(room, footerAlign)+l.footerSize, max(align, footerAlign))
	footer := c.end().Before(l.footerSize)
	l.setLink(footer, footerNext, l.newest())
	l.setLink(footer, footerStart, c.at)
	l.StoreUint(c.end().Before(8), 8, c.align)
	l.StorePointer(l.head, footer)
	return c
}

// remove gives back the chunk that a link points to.
func (l chunkList) remove(upstream, link guest.Pointer) {
	footer := l.LoadPointer(link)
	l.StorePointer(link, l.link(footer, footerNext))
	l.setLink(footer, footerNext, guest.Null) // so that even a cycle ends
	l.chunkOf(footer).giveBack(l.Process, upstream)
}

func (l chunkList) release(upstream guest.Pointer) {
	for !l.newest().IsNull() {
		l.remove(upstream, l.head)
	}
}

// linkTo finds the link to the chunk that starts with a block.
func (l chunkList) linkTo(block guest.Pointer) guest.Pointer {
	link, landmark := l.head, l.head
	for steps := uint64(1); ; steps++ {
		footer := l.LoadPointer(link)
		switch {
		case footer.IsNull():
			l.Fault(fault.InvalidFree, block, "a pool resource is given back a block that it has not allocated")
		case footer.Equal(landmark):
			l.corrupt(footer, "a pool resource")
		case l.link(footer, footerStart).Equal(block):
			return link
		case steps&(steps-1) == 0: // Brent's way to notice a cycle
			landmark = footer
		}
		link = footer.Plus(footerNext)
	}
}

// The fields of a monotonic_buffer_resource. Without a first buffer, its start is null and its end is a size.
const (
	bufferStart    = 8
	bufferCursor   = 16
	bufferEnd      = 24
	bufferChunks   = 32
	bufferUpstream = 40
)

func chunksOfBuffer(p *guest.Process, this guest.Pointer) chunkList {
	return chunkList{links: links{p}, head: this.Plus(bufferChunks), footerSize: 32}
}

// cutDownwards takes a block from the top of the room between a start and the cursor that follows it, or returns null.
func cutDownwards(p *guest.Process, startField guest.Pointer, size, align uint64) guest.Pointer {
	cursorField := startField.Plus(footerCursor - footerStart)
	cursor := p.LoadPointer(cursorField)
	room := cursor.Sub(p.LoadPointer(startField))
	padding := (cursor.Address - size) & (align - 1)
	if cursor.IsNull() || size > room || padding > room-size {
		return guest.Null
	}
	block := cursor.Before(size + padding)
	p.StorePointer(cursorField, block)
	return block
}

func bufferAllocate(p *guest.Process, this guest.Pointer, size, align uint64) guest.Pointer {
	if block := cutDownwards(p, this.Plus(bufferStart), size, align); !block.IsNull() {
		return block
	}
	chunks := chunksOfBuffer(p, this)
	lastRoom := p.LoadPointer(this.Plus(bufferEnd)).Sub(p.LoadPointer(this.Plus(bufferStart)))
	if footer := chunks.newest(); !footer.IsNull() {
		if block := cutDownwards(p, footer.Plus(footerStart), size, align); !block.IsNull() {
			return block
		}
		lastRoom = footer.Sub(chunks.link(footer, footerStart))
	}
	room := size
	if lastRoom = roundUp(lastRoom, footerAlign); size <= lastRoom {
		room = 2 * lastRoom
	}
	c := chunks.add(p.LoadPointer(this.Plus(bufferUpstream)), room, align)
	footer := chunks.newest()
	chunks.setLink(footer, footerCursor, footer)
	return cutDownwards(p, footer.Plus(footerStart), size, c.align)
}

func bufferRelease(p *guest.Process, this guest.Pointer) {
	chunksOfBuffer(p, this).release(p.LoadPointer(this.Plus(bufferUpstream)))
}

// allocateAsAllocator and deallocateAsAllocator tell the operators of an alignment only if it is unusual.
func allocateAsAllocator(p *guest.Process, _ guest.Pointer, size, align uint64) guest.Pointer {
	if align > maxAlign {
		return itanium.NewAligned(p, size, align)
	}
	return itanium.New(p, size)
}

func deallocateAsAllocator(p *guest.Process, _, block guest.Pointer, _, align uint64) {
	if align > maxAlign {
		itanium.DeleteAligned(p, block, align)
	} else {
		itanium.Delete(p, block)
	}
}

func libcxxMemoryResourceH() guest.Library {
	family := libcxxResources
	library := family.library(
		family.class("__new_delete_memory_resource_imp", allocateAsAllocator, deallocateAsAllocator, nil),
		family.class("__null_memory_resource_imp", allocateNothing, keepBlock, nil))
	itanium.Define(&library, family.class("monotonic_buffer_resource", bufferAllocate, keepBlock, bufferRelease))
	defineBinaryPools(&library)
	return library
}
