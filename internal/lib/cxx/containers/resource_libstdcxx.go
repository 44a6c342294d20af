package containers

import (
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// In libstdc++, a chunk ends in a footer:
//
//	| room for blocks | links to other chunks | size + log2(align) |
//
// The size is a multiple of chunkUnit, which leaves its low bits free for the alignment.
const chunkUnit = 64

// chunkSize returns the size of a chunk with so much room before its footer.
func chunkSize(room, footerSize uint64) uint64 {
	return roundUp(roundUp(room, 1)+footerSize, chunkUnit)
}

func newChunk(p *guest.Process, upstream guest.Pointer, size, align uint64) chunk {
	c := askForChunk(p, upstream, size, align)
	p.StoreUint(c.end().Before(8), 8, size|uint64(bits.TrailingZeros64(align))%chunkUnit)
	return c
}

func chunkEndingAt(p *guest.Process, end guest.Pointer) chunk {
	word := p.LoadUint(end.Before(8), 8)
	size := word - word%chunkUnit
	return chunk{at: end.Before(size), size: size, align: 1 << (word % chunkUnit)}
}

func allocateByNew(p *guest.Process, _ guest.Pointer, size, align uint64) guest.Pointer {
	return itanium.NewAligned(p, size, align)
}

func deallocateByDelete(p *guest.Process, _, block guest.Pointer, _, align uint64) {
	itanium.DeleteAligned(p, block, align)
}

var libstdcxxResources = newResourceFamily("NSt3pmr")

func memoryResourceH() guest.Library {
	family := libstdcxxResources
	newDelete := family.class("newdel_res_t", allocateByNew, deallocateByDelete, nil)
	null := family.class("null_res_t", allocateNothing, keepBlock, nil)
	newDelete.Mangled, null.Mangled = "NSt3pmr12_GLOBAL__N_112newdel_res_tE", "NSt3pmr12_GLOBAL__N_110null_res_tE"
	library := family.library(newDelete, null)
	defineMonotonic(&library)
	definePools(&library)
	return library
}
