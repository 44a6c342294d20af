package containers

import (
	"cmp"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// A binaryPool is an unsynchronized_pool_resource. It has a shelf of blocks for each power of two from 8 up,
// and gives a larger request a chunk to itself. It asks of its upstream just what libc++ does.
type binaryPool struct {
	links
	at guest.Pointer
}

// The fields of a binaryPool.
const (
	binaryPoolUpstream   = 8
	binaryPoolLarge      = 16 // a list of chunks
	binaryPoolShelves    = 24 // null until a block is needed
	binaryPoolShelfCount = 32 // an int
	binaryPoolMostBlocks = 36 // in a chunk; an int
)

// A shelf is a list of chunks, and then the first free block, which starts with a link to the next.
const (
	shelfFreeBlock = 8
	shelfSize      = 16
)

const (
	smallestBlockShift = 3
	largestChunkShift  = 30
	mostShelves        = largestChunkShift - smallestBlockShift + 1
	fewestBlocks       = 16
	mostBlocks         = 1 << 20
)

func binaryPoolAt(p *guest.Process, at guest.Pointer) binaryPool {
	return binaryPool{links: links{p}, at: at}
}

func (r binaryPool) upstream() guest.Pointer { return r.link(r.at, binaryPoolUpstream) }

func (r binaryPool) shelfCount() int {
	return int(min(r.LoadUint(r.at.Plus(binaryPoolShelfCount), 4), mostShelves))
}

func (r binaryPool) mostBlocks() uint64 { return r.LoadUint(r.at.Plus(binaryPoolMostBlocks), 4) }

func (r binaryPool) chunksAt(head guest.Pointer) chunkList {
	return chunkList{links: r.links, head: head, footerSize: 24}
}

// shelfFor returns the index of the shelf whose blocks have room for so many bytes.
func shelfFor(size uint64) int { return bits.Len64((max(size, 1) - 1) >> smallestBlockShift) }

func (r binaryPool) construct(options, upstream guest.Pointer) {
	const mostBlocksOption, largestOption = 0, 8 // the fields of a pool_options, where zero asks for the default
	blocks := cmp.Or(r.LoadUint(options.Plus(mostBlocksOption), 8), mostBlocks)
	largest := cmp.Or(r.LoadUint(options.Plus(largestOption), 8), 1<<20)
	r.setLink(r.at, binaryPoolUpstream, upstream)
	r.setLink(r.at, binaryPoolLarge, guest.Null)
	r.setLink(r.at, binaryPoolShelves, guest.Null)
	r.StoreInt(r.at.Plus(binaryPoolShelfCount), 4, int64(min(shelfFor(largest)+1, mostShelves)))
	r.StoreUint(r.at.Plus(binaryPoolMostBlocks), 4, min(max(blocks, fewestBlocks), mostBlocks))
}

// shelfIndex reports whether a shelf serves a request. As in libc++, those for the two largest sizes never do.
func (r binaryPool) shelfIndex(size, align uint64) (index int, isShelved bool) {
	count := r.shelfCount()
	index = shelfFor(max(size, align))
	return index, align <= maxAlign && size <= 1<<count && index < count
}

func (r binaryPool) shelves() chunk {
	return chunk{at: r.link(r.at, binaryPoolShelves), size: uint64(r.shelfCount()) * shelfSize, align: 8}
}

func (r binaryPool) allocate(size, align uint64) guest.Pointer {
	index, isShelved := r.shelfIndex(size, align)
	if !isShelved {
		return r.chunksAt(r.at.Plus(binaryPoolLarge)).add(r.upstream(), size, align).at
	}
	shelves := r.shelves()
	if shelves.at.IsNull() {
		shelves = askForChunk(r.Process, r.upstream(), shelves.size, shelves.align)
		r.Zero(shelves.at, shelves.size)
		r.setLink(r.at, binaryPoolShelves, shelves.at)
	}
	shelf := shelves.at.Plus(index * shelfSize)
	block := r.link(shelf, shelfFreeBlock)
	if block.IsNull() {
		return r.refill(shelf, index+smallestBlockShift)
	}
	r.setLink(shelf, shelfFreeBlock, r.LoadPointer(block))
	return block
}

// refill gives an empty shelf a chunk that is a quarter larger than its last, and returns the first block of that.
func (r binaryPool) refill(shelf guest.Pointer, blockShift int) guest.Pointer {
	const smallestChunk = 1024
	chunks, count := r.chunksAt(shelf), max(uint64(smallestChunk)>>blockShift, fewestBlocks)
	if footer := chunks.newest(); !footer.IsNull() {
		count = chunks.chunkOf(footer).size >> blockShift
		count += count / 4
	}
	count = min(count, 1<<(largestChunkShift-blockShift), r.mostBlocks())
	first := chunks.add(r.upstream(), count<<blockShift, maxAlign).at
	for i := uint64(1); i < count; i++ {
		r.shelve(shelf, first.After(i<<blockShift))
	}
	return first
}

func (r binaryPool) shelve(shelf, block guest.Pointer) {
	r.StorePointer(block, r.link(shelf, shelfFreeBlock))
	r.setLink(shelf, shelfFreeBlock, block)
}

func (r binaryPool) deallocate(block guest.Pointer, size, align uint64) {
	if index, isShelved := r.shelfIndex(size, align); isShelved {
		r.shelve(r.shelves().at.Plus(index*shelfSize), block)
		return
	}
	large := r.chunksAt(r.at.Plus(binaryPoolLarge))
	large.remove(r.upstream(), large.linkTo(block))
}

func (r binaryPool) release() {
	r.chunksAt(r.at.Plus(binaryPoolLarge)).release(r.upstream())
	shelves := r.shelves()
	if shelves.at.IsNull() {
		return
	}
	for index := range r.shelfCount() {
		r.chunksAt(shelves.at.Plus(index * shelfSize)).release(r.upstream())
	}
	shelves.giveBack(r.Process, r.upstream())
	r.setLink(r.at, binaryPoolShelves, guest.Null)
}

func returnPoolOptions(p *guest.Process, c *guest.Call) {
	r := binaryPoolAt(p, c.Pointer())
	c.ReturnWords(guest.Number(r.mostBlocks()), guest.Number(1<<(r.shelfCount()+smallestBlockShift-1)))
}

// A synchronized_pool_resource has a mutex, and then an unsynchronized one.
const guardedPoolMutex = 8

func guardedPoolAt(p *guest.Process, at guest.Pointer) binaryPool {
	return binaryPoolAt(p, at.Plus(guardedPoolMutex+pthread.MutexSize(p.Target)))
}

func defineBinaryPools(library *guest.Library) {
	plain := libcxxResources.class("unsynchronized_pool_resource",
		func(p *guest.Process, this guest.Pointer, size, align uint64) guest.Pointer {
			return binaryPoolAt(p, this).allocate(size, align)
		},
		func(p *guest.Process, this, block guest.Pointer, size, align uint64) {
			binaryPoolAt(p, this).deallocate(block, size, align)
		},
		func(p *guest.Process, this guest.Pointer) { binaryPoolAt(p, this).release() })
	guarded := libcxxResources.class("synchronized_pool_resource",
		func(p *guest.Process, this guest.Pointer, size, align uint64) (block guest.Pointer) {
			underMutex(p, this.Plus(guardedPoolMutex), func() { block = guardedPoolAt(p, this).allocate(size, align) })
			return block
		},
		func(p *guest.Process, this, block guest.Pointer, size, align uint64) {
			underMutex(p, this.Plus(guardedPoolMutex), func() { guardedPoolAt(p, this).deallocate(block, size, align) })
		},
		func(p *guest.Process, this guest.Pointer) { guardedPoolAt(p, this).release() })
	construct := func(p *guest.Process, this, options, upstream guest.Pointer) guest.Pointer {
		plain.Construct(p, this)
		binaryPoolAt(p, this).construct(options, upstream)
		return this
	}
	itanium.Define(library, plain, guarded)
	library.Functions = append(library.Functions,
		guest.Func3(plain.Constructor("std::pmr::pool_options const&, std::pmr::memory_resource*"), construct),
		guest.Proc1(plain.Name+"::release()", plain.Destroy),
		guest.Function{Name: plain.Name + "::options() const", Run: returnPoolOptions})
}
