package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// Between two calls or changes to the locals no object dies, and nothing that is written
// ceases to be. So a check that has passed stays true:
//
//   - Checks of one block that differ only in their offsets become one, of the whole range.
//   - A check whose address does not change in a loop is made before it.
//   - A loop looks up the bounds of a tag that does not change once, and keeps them at hand.
//   - The emitter drops a check that follows from an earlier one.
//
// The first two may fail where the program would not. They then take an exit at an earlier instruction than the access,
// and the interpreter goes on from there. So a fault is still raised at its own instruction.

// A reach is a range of bytes, at offsets from one address.
type reach struct {
	origin
	first, end int64
	isWritable bool
}

// An origin is the part of an address that is not constant.
type origin struct {
	base, index, tag *node
	scale            uint8
}

// maxReach bounds a range, so that its offsets cannot overflow and a failed bet is unlikely.
const maxReach = 250

func (n *node) reach() reach {
	from := origin{base: n.args[baseArg], index: n.args[indexArg], tag: n.args[tagArg], scale: n.scale}
	return reach{origin: from, first: n.number, end: n.number + int64(n.size), isWritable: n.kind == checkStore}
}

// covers takes what is writable to be written, as it is after a check for a store.
func (r reach) covers(other reach) bool {
	distance := other.first - r.first
	isInside := distance >= 0 && distance <= (r.end-r.first)-(other.end-other.first)
	return r.origin == other.origin && isInside && (r.isWritable || !other.isWritable)
}

func (n *node) isCheck() bool { return n.kind == checkLoad || n.kind == checkStore }

// isBet reports whether a check is to take an exit for all but written memory. It then has no effect, and may move.
func (n *node) isBet() bool { return n.doubt&AboveWatermark == 0 }

// forgetsChecks reports whether what has been checked before a node may be false after it.
func (n *node) forgetsChecks() bool {
	return n.kind == call || n.kind == serve || n.kind == changeLocals
}

// A cache is some of the context's scratch, which has what a check needs of one object.
type cache struct {
	cacheKey
	word      int  // its first
	keepsSlot bool // a check that is no bet uses it
}

type cacheKey struct {
	tag        *node
	bias       int64 // the part of an address that is too large for an instruction
	size       uint8
	isWritable bool
}

// The words of a cache.
const (
	toOffsetWord = iota // added to an address, it gives the offset in the object
	limitWord           // the first offset at which the access does not lie below the watermark
	slotWord            // the object's place in the table
	cacheWords
)

func (c *cache) field(word int) isa.Operand { return isa.ScratchField(c.word + word) }

// spillWords is how much of the scratch is for values, and not for caches.
const spillWords = 256

func (g *graph) plan() {
	for _, b := range g.blocks {
		mergeChecks(b)
		for _, n := range b.nodes {
			for l := b.loop; l != nil && n.forgetsChecks(); l = l.parent {
				l.calls += b.frequency
			}
		}
	}
	for _, b := range g.blocks {
		for _, n := range b.nodes {
			if n.isCheck() && b.loop != nil {
				n.isHoisted = hoist(n)
			}
		}
	}
	caches := map[cacheKey]*cache{}
	for _, l := range g.loops {
		g.chooseCaches(l, caches)
	}
}

func mergeChecks(b *block) {
	var earlier []*node
	b.nodes = slices.DeleteFunc(b.nodes, func(n *node) bool {
		const maxRemembered = 16
		switch {
		case n.forgetsChecks() || n.kind == entry:
			earlier = earlier[:0]
		case n.isCheck():
			n.blamed = []int{int(n.index)}
			if n.isBet() && slices.ContainsFunc(earlier, n.mergeInto) {
				return true
			}
			earlier = append(earlier[max(len(earlier)-maxRemembered, 0):], n)
		}
		return false
	})
}

// mergeInto widens an earlier check to stand for this one too, or returns false.
func (n *node) mergeInto(earlier *node) bool {
	own, other := n.reach(), earlier.reach()
	distance := own.first - other.first
	if !earlier.isBet() || own.origin != other.origin || distance < -maxReach || distance > maxReach {
		return false
	}
	first := min(distance, 0)
	size := max(distance+int64(n.size), int64(earlier.size)) - first
	if size > maxReach {
		return false
	}
	earlier.number, earlier.size = earlier.number+first, uint8(size)
	earlier.kind = max(earlier.kind, n.kind)
	earlier.blamed = append(earlier.blamed, int(n.index))
	return true
}

// hoist moves a check out of the loops that call nothing and that are likely to make it, or returns false.
// It stays where it is too, and the emitter drops it if it finds it made.
func hoist(n *node) bool {
	const maxHoisted, leastShare = 16, 0.25
	var outermost *loop
	for l := n.block.loop; l != nil && l.calls == 0 && len(l.checks) < maxHoisted; l = l.parent {
		isInvariant := !slices.ContainsFunc(n.args[:valueArg], func(arg *node) bool { return !arg.isInvariantIn(l) })
		if !isInvariant || !n.isBet() || n.block.frequency < leastShare*l.heads[0].frequency {
			break
		}
		outermost = l
	}
	if outermost != nil {
		outermost.checks = append(outermost.checks, n)
	}
	return outermost != nil
}

// chooseCaches takes the objects that a loop checks more often than it calls, since each call empties the caches.
func (g *graph) chooseCaches(l *loop, caches map[cacheKey]*cache) {
	const maxCaches = 32
	candidates := map[cacheKey][]*node{}
	var keys []cacheKey
	for _, b := range l.blocks {
		g.spend(len(b.nodes))
		for _, n := range b.nodes {
			if b.isEmitted && n.isCheck() && !n.isHoisted && n.cache == nil && n.args[tagArg].isInvariantIn(l) {
				key := n.cacheKey()
				if candidates[key] == nil {
					keys = append(keys, key)
				}
				candidates[key] = append(candidates[key], n)
			}
		}
	}
	for _, key := range keys {
		var uses float64
		for _, n := range candidates[key] {
			uses += n.block.frequency
		}
		word := spillWords + cacheWords*len(caches)
		fills := l.calls + l.heads[0].frequency/roundsPerLoop
		if uses <= fills || len(l.caches) == maxCaches || word+cacheWords > isa.ScratchWords {
			continue
		}
		if caches[key] == nil {
			caches[key] = &cache{cacheKey: key, word: word}
		}
		kept := caches[key]
		l.caches = append(l.caches, kept)
		for _, n := range candidates[key] {
			n.cache, kept.keepsSlot = kept, kept.keepsSlot || !n.isBet()
		}
	}
}

func (n *node) cacheKey() cacheKey {
	key := cacheKey{tag: n.args[tagArg], size: n.size, isWritable: n.kind == checkStore}
	if !isa.Fits32(n.number) {
		key.bias = n.number
	}
	return key
}
