package containers

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// The fields of a monotonic_buffer_resource.
const (
	monotonicCursor   = 8
	monotonicRoom     = 16
	monotonicNextSize = 24
	monotonicUpstream = 32
	monotonicChunks   = 56 // the newest footer, which begins with a link to the one before
)

const (
	monotonicFooterSize = 16
	monotonicGrowth     = 1.5
)

// monotonicAllocate is inline in the header too, but the library's vtable needs its own.
func monotonicAllocate(p *guest.Process, this guest.Pointer, size, align uint64) guest.Pointer {
	size = max(size, 1)
	padding := -p.LoadPointer(this.Plus(monotonicCursor)).Address & (align - 1)
	if room := p.LoadUint(this.Plus(monotonicRoom), 8); size > room || padding > room-size {
		monotonicGrow(p, this, size, align)
		padding = 0
	}
	block := p.LoadPointer(this.Plus(monotonicCursor)).After(padding)
	p.StorePointer(this.Plus(monotonicCursor), block.After(size))
	p.StoreUint(this.Plus(monotonicRoom), 8, p.LoadUint(this.Plus(monotonicRoom), 8)-padding-size)
	return block
}

func monotonicGrow(p *guest.Process, this guest.Pointer, size, align uint64) {
	planned := p.LoadUint(this.Plus(monotonicNextSize), 8)
	upstream := p.LoadPointer(this.Plus(monotonicUpstream))
	c := newChunk(p, upstream, chunkSize(max(size, planned), monotonicFooterSize), max(align, maxAlign))
	footer := c.end().Before(monotonicFooterSize)
	p.StorePointer(footer, p.LoadPointer(this.Plus(monotonicChunks)))
	p.StorePointer(this.Plus(monotonicChunks), footer)
	p.StorePointer(this.Plus(monotonicCursor), c.at)
	p.StoreUint(this.Plus(monotonicRoom), 8, c.size-monotonicFooterSize)
	p.StoreUint(this.Plus(monotonicNextSize), 8, floor(float64(float32(planned)*monotonicGrowth)))
}

func monotonicRelease(p *guest.Process, this guest.Pointer) {
	for {
		footer := p.LoadPointer(this.Plus(monotonicChunks))
		if footer.IsNull() {
			return
		}
		p.StorePointer(this.Plus(monotonicChunks), p.LoadPointer(footer))
		p.StorePointer(footer, guest.Null) // so that even a cycle ends
		chunkEndingAt(p, footer.Plus(monotonicFooterSize)).giveBack(p, p.LoadPointer(this.Plus(monotonicUpstream)))
	}
}

func defineMonotonic(library *guest.Library) {
	const name = "std::pmr::monotonic_buffer_resource"
	itanium.Define(library,
		libstdcxxResources.class("monotonic_buffer_resource", monotonicAllocate, keepBlock, monotonicRelease))
	library.Functions = append(library.Functions,
		guest.Proc3(name+"::_M_new_buffer(unsigned long, unsigned long)", monotonicGrow),
		guest.Proc1(name+"::_M_release_buffers()", monotonicRelease))
}
