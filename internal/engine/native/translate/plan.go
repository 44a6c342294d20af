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

// An origin is the part of an address that is not constant.
type origin struct {
	base, index, tag *node
	scale            uint8
}

// maxReach bounds a range, so that its offsets cannot overflow and a failed bet is unlikely.
const maxReach = 250

func (n *node) origin() origin {
	return origin{base: n.args[baseArg], index: n.args[indexArg], tag: n.args[tagArg], scale: n.scale}
}

// A part is some bytes of a check's range that are accessed. What lies between two may be padding, and unwritten.
type part struct{ first, size int64 }

func (p part) contains(other part) bool {
	distance := other.first - p.first
	return distance >= 0 && distance <= p.size-other.size
}

// findsWritten reports whether a check has shown that some bytes are written. One for a store makes them so.
func (n *node) findsWritten(wanted part) bool {
	return slices.ContainsFunc(n.parts, func(each part) bool { return each.contains(wanted) })
}

func (n *node) followsFrom(earlier *node) bool {
	return n.origin() == earlier.origin() && (earlier.kind == checkStore || n.kind == checkLoad) &&
		!slices.ContainsFunc(n.parts, func(each part) bool { return !earlier.findsWritten(each) })
}

func (n *node) isCheck() bool { return n.kind == checkLoad || n.kind == checkStore }

// isBet reports whether a check is to take an exit for all but written memory. It then has no effect, and may move.
func (n *node) isBet() bool { return n.doubt&Unwritten == 0 }

func (n *node) marksWritten() bool { return n.kind == checkStore && !n.isBet() }

// forgetsChecks reports whether what has been checked before a node may be false after it.
func (n *node) forgetsChecks() bool {
	return n.kind == call || n.kind == serve || n.kind == changeLocals
}

// A cache is some of the context's scratch, which has what a check needs of one object.
type cache struct {
	cacheKey
	word int // its first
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
		for _, n := range b.nodes {
			for l := b.loop; l != nil && n.forgetsChecks(); l = l.parent {
				l.calls += b.frequency
			}
		}
	}
	for _, b := range g.blocks {
		g.mergeChecks(b)
		for _, n := range b.nodes {
			if n.isCheck() && b.loop != nil {
				n.isHoisted = hoist(n)
			}
			if n.kind == checkStore && !n.isHoisted && len(n.blamed) == 1 { // a bet would gain nothing
				n.doubt |= Unwritten
			}
		}
	}
	caches := map[cacheKey]*cache{}
	for _, l := range g.loops {
		if l.isSmall || l.calls == 0 { // of any other, too little is known of how often it goes round
			g.chooseCaches(l, caches)
		}
	}
}

// mergeChecks makes one check of those that differ only in their offsets. A merged store is a bet that its bytes are
// written already. Unless [graph.mayRisk], that is made only if the earlier check has found just those bytes written.
func (g *graph) mergeChecks(b *block) {
	var earlier []*node
	b.nodes = slices.DeleteFunc(b.nodes, func(n *node) bool {
		const maxRemembered = 16
		switch {
		case n.forgetsChecks() || n.kind == entry:
			earlier = earlier[:0]
		case n.isCheck():
			n.blamed, n.parts = []int{int(n.index)}, []part{{n.number, int64(n.size)}}
			isUnlikely := n.kind == checkStore && !g.mayRisk(b)
			takesIt := func(each *node) bool {
				return (!isUnlikely || each.findsWritten(n.parts[0])) && n.mergeInto(each)
			}
			if n.isBet() && slices.ContainsFunc(earlier, takesIt) {
				return true
			}
			if isUnlikely {
				n.doubt |= Unwritten
			}
			earlier = append(earlier[max(len(earlier)-maxRemembered, 0):], n)
		}
		return false
	})
}

// mergeInto widens an earlier check to stand for this one too, or returns false.
func (n *node) mergeInto(earlier *node) bool {
	distance := n.number - earlier.number
	if !earlier.isBet() || n.origin() != earlier.origin() || distance < -maxReach || distance > maxReach {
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
	if !earlier.findsWritten(n.parts[0]) {
		earlier.parts = append(earlier.parts, n.parts[0])
	}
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
			n.cache = kept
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
