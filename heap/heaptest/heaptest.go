// Package heaptest checks that an allocator keeps the contract of [heap.Allocator].
package heaptest

import (
	"fmt"
	"math/rand/v2"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/support/audit"
)

// Options says what to expect of an allocator. The zero value suits one that reuses freed memory.
type Options struct {
	// Seed chooses the sequence of requests. A failure repeats with the same one.
	Seed uint64
	// NeverReuses is for an allocator that, like an arena, gives nothing back on Free.
	NeverReuses bool
}

// Check puts an allocator through random requests on spans of several sizes, and
// returns the first broken rule, if any. Call it from a test, with a few seeds.
//
// Blocks must be aligned, inside the span and disjoint. A fresh allocator must serve
// at least a quarter of its span. Once every block is freed, or after Reset, it
// must serve as much, and as large a block, as it did when fresh.
func Check(allocator heap.Allocator, options Options) error {
	return check(&audit.Allocator{Allocator: allocator}, options)
}

// CheckReporter is [Check] for a [heap.Reporter], and also holds its reports against its blocks. It must give out
// only memory that it has reported as free. Its holes and its blocks must be disjoint, and lie below its top.
func CheckReporter(reporter heap.Reporter, options Options) error {
	return check(&reportChecker{Allocator: audit.Allocator{Allocator: reporter}, reporter: reporter}, options)
}

// An audited allocator panics with an [audit.Breach] when it breaks a rule.
type audited interface {
	heap.Allocator
	heap.Resizer
}

func check(allocator audited, options Options) (err error) {
	c := &checker{audited: allocator, random: rand.New(rand.NewPCG(options.Seed, 0))}
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case audit.Breach:
			err = c.failure(options.Seed, thrown.Message)
		default:
			panic(thrown)
		}
	}()
	for _, size := range []uint64{1 << 12, 1<<16 + 5*heap.Granule, 1 << 22} {
		start := (1 + c.random.Uint64N(1<<14)) << 16
		c.span = heap.Span{Start: start, End: start + size}
		if problem := c.checkSpan(options.NeverReuses); problem != "" {
			return c.failure(options.Seed, problem)
		}
	}
	return nil
}

type block struct{ address, size uint64 }

type checker struct {
	audited
	random *rand.Rand
	span   heap.Span
	live   []block
	calls  int
}

func (c *checker) failure(seed uint64, problem string) error {
	return fmt.Errorf("allocator %q, seed %d, after %d calls on a span of %d bytes: %s",
		c.Name(), seed, c.calls, c.size(), problem)
}

func (c *checker) size() uint64 { return c.span.End - c.span.Start }

func (c *checker) restart() {
	c.live = nil
	c.Reset(c.span)
}

func (c *checker) checkSpan(neverReuses bool) string {
	largest := c.findLargest()
	c.restart()
	capacity := c.fill()
	if capacity < c.size()/4 {
		return fmt.Sprintf("a fresh allocator serves only %d bytes", capacity)
	}
	c.restart()
	if again := c.fill(); again != capacity {
		return "Reset does not give all memory back"
	}
	c.restart()
	c.churn()
	c.freeAll()
	if neverReuses {
		return ""
	}
	if ok := c.allocate(largest, heap.Granule); !ok {
		return fmt.Sprintf("with every block freed there is no room for %d bytes, though there was at first; "+
			"are neighbours merged?", largest)
	}
	c.freeAll()
	if now := c.fill(); now < capacity {
		return fmt.Sprintf("with every block freed it serves %d bytes, but at first %d; "+
			"some memory is never given back", now, capacity)
	}
	return ""
}

// findLargest halves the size of the span until a fresh allocator serves it as one block.
func (c *checker) findLargest() uint64 {
	size := c.size() &^ (heap.Granule - 1)
	for {
		c.restart()
		if ok := c.allocate(size, heap.Granule); ok || size <= heap.Granule {
			return size
		}
		size = max(size/2&^(heap.Granule-1), heap.Granule)
	}
}

func (c *checker) allocate(size, align uint64) bool {
	c.calls++
	address, ok := c.Allocate(size, align)
	if ok {
		c.live = append(c.live, block{address, size})
	}
	return ok
}

func (c *checker) free(index int) {
	c.calls++
	c.Free(c.live[index].address, c.live[index].size)
	c.live[index] = c.live[len(c.live)-1]
	c.live = c.live[:len(c.live)-1]
}

func (c *checker) freeAll() {
	for len(c.live) > 0 {
		c.free(c.random.IntN(len(c.live)))
	}
}

// fill returns how many bytes of small blocks fit.
func (c *checker) fill() (total uint64) {
	const size = 4 * heap.Granule
	for c.allocate(size, heap.Granule) {
		total += size
	}
	return total
}

// churn alternates between growing and shrinking, so that the span is both full and full of holes at times.
func (c *checker) churn() {
	const rounds, phase = 20000, 2500
	for round := range rounds {
		percentAllocating := 70
		if isShrinking := round/phase%2 == 1; isShrinking {
			percentAllocating = 30
		}
		switch roll := c.random.IntN(100); {
		case len(c.live) == 0 || roll < percentAllocating:
			c.allocate(c.randomSize(), c.randomAlignment())
		case roll < 90:
			c.free(c.random.IntN(len(c.live)))
		default:
			c.resize(&c.live[c.random.IntN(len(c.live))], c.randomSize())
		}
	}
}

func (c *checker) resize(chosen *block, size uint64) {
	c.calls++
	if ok := c.Resize(chosen.address, chosen.size, size); ok {
		chosen.size = size
	}
}

// randomSize is mostly small, and now and then larger than the span.
func (c *checker) randomSize() uint64 {
	limit := []uint64{4, 4, 4, 32, 32, 256, 1024, 2 * c.size() / heap.Granule}[c.random.IntN(8)]
	return heap.Granule * (1 + c.random.Uint64N(limit))
}

func (c *checker) randomAlignment() uint64 {
	if c.random.IntN(8) > 0 {
		return heap.Granule
	}
	return heap.Granule << c.random.IntN(9)
}
