package containers

import (
	"cmp"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// A pool is either of the pool resources. It cuts chunks into blocks of a few sizes,
// with a free list for each, and gives a larger request a chunk to itself. The header
// reads only the first three fields. What it asks of its upstream is not what libstdc++ would.
type pool struct {
	*guest.Process
	at guest.Pointer
}

// The fields of a pool.
const (
	poolMostBlocks = 8  // in a chunk
	poolLargest    = 16 // of the blocks
	poolUpstream   = 24
	poolChunks     = 32 // the head of a list of footers
	poolBins       = 48 // null until a block is needed
	poolMutex      = 80 // only in a synchronized one

	poolFooterSize = 24
)

// A bin serves blocks of one size:
//
//	0  the first free block, which starts with a link to the next
//	8  how many blocks its last chunk had
const (
	binBlocks = 8
	binSize   = 16
)

// binFor returns a size's bin and the size of its blocks. There are four bins to each doubling.
func binFor(size uint64) (index int, blockSize uint64) {
	shift := max(bits.Len64(size-1)-3, 3) // sizes in this doubling are rounded up to 1<<shift
	units := (size - 1) >> shift
	return 4*(shift-3) + int(units), (units + 1) << shift
}

func (r pool) field(offset int) uint64 { return r.LoadUint(r.at.Plus(offset), 8) }

func (r pool) upstream() guest.Pointer { return r.LoadPointer(r.at.Plus(poolUpstream)) }

// construct adjusts the options as libstdc++ does, since the program can read them back.
func (r pool) construct(options, upstream guest.Pointer) {
	const mostBlocksOption, largestOption = 0, 8 // the fields of a pool_options, where zero asks for the default
	mostBlocks := cmp.Or(r.LoadUint(options.Plus(mostBlocksOption), 8), 1<<14)
	largest := cmp.Or(r.LoadUint(options.Plus(largestOption), 8), 1<<12)
	r.StoreUint(r.at.Plus(poolMostBlocks), 8, min(roundUp(mostBlocks, 4), 1<<19-1))
	r.StoreUint(r.at.Plus(poolLargest), 8, min(max(roundUp(largest, 8), 64), 1<<22))
	r.StorePointer(r.at.Plus(poolUpstream), upstream)
	r.StorePointer(r.at.Plus(poolBins), guest.Null)
	ringOf(r.Process).join(r.at.Plus(poolChunks), r.at.Plus(poolChunks))
}

func (r pool) newChunk(room, align uint64) guest.Pointer {
	c := newChunk(r.Process, r.upstream(), chunkSize(room, poolFooterSize), max(align, 8))
	listHook(r.Process, c.end().Before(poolFooterSize), r.at.Plus(poolChunks))
	return c.at
}

func (r pool) freeChunk(footer guest.Pointer) {
	listUnhook(r.Process, footer)
	chunkEndingAt(r.Process, footer.Plus(poolFooterSize)).giveBack(r.Process, r.upstream())
}

// bin returns the bin that serves a request, or null if that is too large.
func (r pool) bin(size, align uint64) (bin guest.Pointer, blockSize uint64) {
	size = roundUp(max(size, 1), align)
	largest := r.field(poolLargest)
	if size > largest {
		return guest.Null, 0
	}
	if r.LoadPointer(r.at.Plus(poolBins)).IsNull() {
		last, _ := binFor(largest)
		room := uint64(last+1) * binSize
		bins := r.newChunk(room, 8)
		r.Zero(bins, room)
		r.StorePointer(r.at.Plus(poolBins), bins)
	}
	index, blockSize := binFor(size)
	return r.LoadPointer(r.at.Plus(poolBins)).Plus(index * binSize), blockSize
}

// refill gives an empty bin a chunk of twice as many blocks as its last.
func (r pool) refill(bin guest.Pointer, blockSize uint64) {
	count := min(max(2*r.LoadUint(bin.Plus(binBlocks), 8), 16, 1024/max(blockSize, 1)), r.field(poolMostBlocks))
	room := guest.ArrayBytes(count, blockSize)
	align := blockSize & -blockSize // the greatest power of two that divides it
	first := r.newChunk(room, align)
	r.CheckWritable(first, room)
	r.StoreUint(bin.Plus(binBlocks), 8, count)
	for ; room > 0; room -= blockSize {
		r.push(bin, first.After(room-blockSize))
	}
}

func (r pool) push(bin, block guest.Pointer) {
	r.StorePointer(block, r.LoadPointer(bin))
	r.StorePointer(bin, block)
}

func poolAllocate(p *guest.Process, this guest.Pointer, size, align uint64) guest.Pointer {
	r := pool{Process: p, at: this}
	bin, blockSize := r.bin(size, align)
	if bin.IsNull() {
		return r.newChunk(size, align)
	}
	if p.LoadPointer(bin).IsNull() {
		r.refill(bin, blockSize)
	}
	block := p.LoadPointer(bin)
	p.StorePointer(bin, p.LoadPointer(block))
	return block
}

func poolDeallocate(p *guest.Process, this, block guest.Pointer, size, align uint64) {
	r := pool{Process: p, at: this}
	if bin, _ := r.bin(size, align); !bin.IsNull() {
		r.push(bin, block)
	} else {
		r.freeChunk(block.After(chunkSize(size, poolFooterSize) - poolFooterSize))
	}
}

func poolRelease(p *guest.Process, this guest.Pointer) {
	chunks := ringOf(p)
	for range chunks.size(this.Plus(poolChunks)) {
		pool{Process: p, at: this}.freeChunk(chunks.next(this.Plus(poolChunks)))
	}
	p.StorePointer(this.Plus(poolBins), guest.Null)
}

func lockedAllocate(p *guest.Process, this guest.Pointer, size, align uint64) (block guest.Pointer) {
	underMutex(p, this.Plus(poolMutex), func() { block = poolAllocate(p, this, size, align) })
	return block
}

func lockedDeallocate(p *guest.Process, this, block guest.Pointer, size, align uint64) {
	underMutex(p, this.Plus(poolMutex), func() { poolDeallocate(p, this, block, size, align) })
}

func lockedRelease(p *guest.Process, this guest.Pointer) {
	underMutex(p, this.Plus(poolMutex), func() { poolRelease(p, this) })
}

func definePools(library *guest.Library) {
	plain := libstdcxxResources.class("unsynchronized_pool_resource", poolAllocate, poolDeallocate, poolRelease)
	locked := libstdcxxResources.class("synchronized_pool_resource", lockedAllocate, lockedDeallocate, lockedRelease)
	for _, class := range []*itanium.Class{plain, locked} {
		construct := func(p *guest.Process, this, options, upstream guest.Pointer) {
			class.Construct(p, this)
			pool{Process: p, at: this}.construct(options, upstream)
			if class == locked {
				p.Zero(this.Plus(poolMutex), uint64(pthread.MutexSize(p.Target)))
			}
		}
		itanium.Define(library, class)
		library.Functions = append(library.Functions,
			guest.Proc3(class.Constructor("std::pmr::pool_options const&, std::pmr::memory_resource*"), construct),
			guest.Proc1(class.Name+"::release()", class.Destroy))
	}
}
