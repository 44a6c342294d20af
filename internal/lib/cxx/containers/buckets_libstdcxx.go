package containers

import (
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// bucketCounts are the sizes that a hash table can have, as far as they have been needed.
// The order of iteration depends on them, so they are exactly libstdc++'s.
type bucketCounts []uint64

var knownBucketCounts = guest.NewState(func(*guest.Process) *bucketCounts { return &bucketCounts{2} })

// Each count is the largest prime within this ratio of the one before, or failing that the next prime.
// The ratio was fitted to the native counts, and gives all of those up to mostBuckets.
const (
	bucketRatio = 1.081889468
	mostBuckets = 4_101_556_399
)

// atLeast returns the first count that is large enough. No table beyond mostBuckets can be allocated.
func (b *bucketCounts) atLeast(wanted uint64) uint64 {
	if wanted > mostBuckets {
		return wanted
	}
	for last := (*b)[len(*b)-1]; last < wanted; {
		last = bucketCountAfter(last)
		*b = append(*b, last)
	}
	index, _ := slices.BinarySearch(*b, wanted)
	return (*b)[index]
}

func bucketCountAfter(count uint64) uint64 {
	for n := uint64(float64(count) * bucketRatio); n > count; n-- {
		if isPrime(n) {
			return n
		}
	}
	count++
	for !isPrime(count) {
		count++
	}
	return count
}

// A rehashPolicy is a _Prime_rehash_policy:
//
//	0  float   _M_max_load_factor
//	8  size_t  _M_next_resize: the most elements that need no more buckets
type rehashPolicy struct {
	*guest.Process
	at guest.Pointer
}

const (
	thresholdField = 8
	firstElements  = 11 // what a table makes room for when it first grows
)

func (r rehashPolicy) maxLoad() float64 {
	return float64(math.Float32frombits(uint32(r.LoadUint(r.at, 4))))
}

// settle sets the threshold for a table that has so many buckets.
func (r rehashPolicy) settle(buckets uint64) {
	r.StoreUint(r.at.Plus(thresholdField), 8, floor(float64(buckets)*r.maxLoad()))
}

// floor saturates, since what Go makes of a number out of range depends on the host.
func floor(x float64) uint64 {
	if x < 1<<64 {
		return uint64(max(x, 0))
	}
	return math.MaxUint64
}

func nextBucketCount(p *guest.Process, policy guest.Pointer, wanted uint64) uint64 {
	if wanted == 0 {
		return 1
	}
	buckets := knownBucketCounts.Of(p).atLeast(wanted)
	rehashPolicy{Process: p, at: policy}.settle(buckets)
	return buckets
}

// needRehash returns a pair: whether the table must grow, and to how many buckets.
func needRehash(p *guest.Process, c *guest.Call) {
	policy := rehashPolicy{Process: p, at: c.Pointer()}
	buckets, present, inserted := c.Uint(8), c.Uint(8), c.Uint(8)
	elements := present + inserted
	threshold := p.LoadUint(policy.at.Plus(thresholdField), 8)
	if elements <= threshold {
		c.ReturnWords(guest.Number(0), guest.Number(0))
		return
	}
	if threshold == 0 {
		elements = max(elements, firstElements)
	}
	if needed := float64(elements) / policy.maxLoad(); needed >= float64(buckets) {
		grown := nextBucketCount(p, policy.at, max(floor(needed+1), 2*buckets))
		c.ReturnWords(guest.Number(1), guest.Number(grown))
		return
	}
	policy.settle(buckets)
	c.ReturnWords(guest.Number(0), guest.Number(0))
}

// TR1's tables search the counts for themselves.
const tr1BucketCounts = 305

var tr1BucketList = &guest.Variable{
	Name: "std::tr1::__detail::__prime_list",
	Size: func(*abi.Target) int { return 8 * tr1BucketCounts },
	Init: func(p *guest.Process, at guest.Pointer) {
		var count uint64
		for i := range tr1BucketCounts {
			count = knownBucketCounts.Of(p).atLeast(count + 1)
			p.StoreUint(at.Plus(8*i), 8, count)
		}
	},
}

func unorderedMapH() guest.Library {
	const policy = "std::__detail::_Prime_rehash_policy::"
	return guest.Library{
		Header:    "unordered_map",
		Variables: []*guest.Variable{tr1BucketList},
		Functions: []guest.Function{
			guest.Func2(policy+"_M_next_bkt(unsigned long) const", nextBucketCount),
			{Name: policy + "_M_need_rehash(unsigned long, unsigned long, unsigned long) const", Run: needRehash},
		},
	}
}
