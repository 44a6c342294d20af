package translate

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// These follow the rules of package bytecode for integers that may be pointers. Most never are, and code bets on that.

func (l *lowering) betsAreOff() bool { return l.MayLoseTags || l.doubts(l.index, HasTags) }

// betOnNone returns zero, and takes an exit unless all of some tags are.
func (l *lowering) betOnNone(tags ...*node) *node {
	all := l.constant(0)
	for _, each := range tags {
		all = l.op(isa.Or, 8, all, each)
	}
	return l.add(node{kind: betOnNoTags, doubt: HasTags, args: [4]*node{all}})
}

func (l *lowering) lowCell(tags *node) *node { return l.masked(tags, math.MaxUint32) }

// tagged lowers an instruction whose bits are those of a plain one.
func (l *lowering) tagged(plain bytecode.Op) {
	in := l.in
	if in.K == bytecode.Checked && plain == bytecode.Add {
		plain = bytecode.AddSigned
	} else if in.K == bytecode.Checked && plain == bytecode.Sub {
		plain = bytecode.SubSigned
	}
	if in.Op >= bytecode.AndImmTagged {
		tags := l.tags(in.B)
		if in.Op == bytecode.LShrImmTagged {
			tags = l.with(isa.ShiftRight, tags, in.X&32)
		}
		l.set(in.A, word{l.integer(plain), l.lowCell(tags)})
		return
	}
	b, c := l.word(in.B), l.word(in.C)
	if in.Op == bytecode.Distance {
		l.exitIfBoth(condition{cond: isa.NotEqual, size: 8, a: b.tags, b: c.tags},
			l.compare(isa.AboveEqual, c.bits, memory.LowestAddress))
	}
	if in.Op != bytecode.Distance && !l.betsAreOff() {
		none := l.betOnNone(b.tags, c.tags)
		l.set(in.A, word{l.integer(plain), none})
		return
	}
	bits := l.integer(plain)
	l.set(in.A, word{bits, l.tagsOfResult(b, c, bits)})
}

func (l *lowering) tagsOfResult(b, c word, result *node) *node {
	switch l.in.Op {
	case bytecode.AddTagged:
		return l.op(isa.Or, 8, l.tagIfFarLarger(b.tags, b.bits, c.bits), l.tagIfFarLarger(c.tags, c.bits, b.bits))
	case bytecode.SubTagged, bytecode.Distance:
		return l.tagIfFarLarger(b.tags, result, c.bits)
	case bytecode.XorTagged: // memory has to say whether a tag suits the result
		kept := l.lowCell(l.op(isa.Xor, 8, b.tags, c.tags))
		l.exitIf(l.compare(isa.NotEqual, kept, 0))
		return l.add(node{kind: opaque, args: [4]*node{l.constant(0)}})
	}
	spares := func(mask *node) condition {
		var unchanging uint64
		if l.in.Op == bytecode.AndTagged {
			unchanging = l.in.X
		}
		return l.compare(isa.Equal, l.masked(mask, l.in.X), unchanging)
	}
	return l.lowCell(l.choose(spares(c.bits), b.tags, l.choose(spares(b.bits), c.tags, l.constant(0))))
}

func (l *lowering) tagIfFarLarger(tags, number, other *node) *node {
	magnitude := func(value *node) *node {
		shifted := l.with(isa.ShiftLeft, value, l.in.X&63)
		return l.op(isa.Xor, 8, shifted, l.with(isa.ShiftSigned, shifted, 63))
	}
	half := l.with(isa.ShiftRight, magnitude(number), 1)
	return l.choose(condition{cond: isa.Above, size: 8, a: half, b: magnitude(other)}, l.lowCell(tags), l.constant(0))
}
