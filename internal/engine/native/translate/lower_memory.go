package translate

import (
	"iter"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// maxCopiedBytes bounds a copy or a fill that is spelt out a word at a time.
const maxCopiedBytes = 128

const oneInEachByte = 0x0101010101010101

// An address is base + index*scale + offset, in the object that a tag names. The index may be nil.
type address struct {
	base, index, tag *node
	scale            uint8
	offset           uint64
}

// addressOf returns the address that the current instruction accesses or computes.
func (l *lowering) addressOf(isIndexed bool) address {
	in := l.in
	at := address{base: l.bits(in.B), tag: l.with(isa.Or, l.tags(in.B), uint64(in.E)), offset: in.Y}
	if !isIndexed || in.X == 0 {
		return at
	}
	const signBit = 1 << 31
	if at.index = l.bits(in.C); in.D == signBit {
		at.index, at.offset = l.signed(at.index, 32), at.offset+signBit*in.X
	} else {
		at.index = l.with(isa.Xor, at.index, uint64(in.D))
	}
	at.scale = 1 << min(bits.TrailingZeros64(in.X), 3)
	at.index = l.with(isa.Mul, at.index, in.X/uint64(at.scale))
	return at
}

func (l *lowering) pointerIn(reg bytecode.Reg) address {
	return address{base: l.bits(reg), tag: l.tags(reg)}
}

func (a address) sum(l *lowering) *node {
	if a.index == nil {
		return l.plus(a.base, a.offset)
	}
	return l.add(node{
		kind: arithmetic, op: isa.Sum, size: 8, scale: a.scale, number: int64(a.offset),
		args: [4]*node{a.base, a.index},
	})
}

// at adds a node for some bytes at an offset from an address.
func (l *lowering) at(a address, k kind, offset, size uint64, value *node) *node {
	n := node{
		kind: k, size: uint8(size), scale: a.scale, number: int64(a.offset + offset), doubt: l.History[l.index].Doubts,
		args: [4]*node{baseArg: a.base, indexArg: a.index, valueArg: value},
	}
	switch {
	case k == checkLoad || k == checkStore:
		n.args[tagArg] = a.tag
	case a.index == nil && (a.base.kind != phi || a.offset != 0): // a field, whose neighbours are likely to be pointers
		n.isNearTags = true
	}
	if k == checkStore && (a.tag.kind == inHome || a.tag.kind == returned) && a.tag.index > 0 { // the object is new
		n.doubt |= Unwritten
	}
	return l.add(n)
}

// pieces yields the offsets and sizes of the loads or stores that cover some bytes. None straddles two words.
func pieces(size uint64) iter.Seq2[uint64, uint64] {
	return func(yield func(offset, size uint64) bool) {
		for offset := uint64(0); offset < size; {
			piece := uint64(1) << (bits.Len64(min(size-offset, 8)) - 1)
			if !yield(offset, piece) {
				return
			}
			offset += piece
		}
	}
}

// movesTags reports whether the current access is likely to carry tags. A whole word may, as a piece of a union.
func (l *lowering) movesTags(size uint64) bool {
	_, isAccess := l.in.Access()
	return isAccess && l.in.K == bytecode.OfPointers || l.betsAreOff() || size%8 == 0 && !l.mayRisk(l.block)
}

func (l *lowering) access(access bytecode.Access) {
	at := l.addressOf(access.IsIndexed)
	if access.IsStore {
		l.storeWords(at, access.Size, l.words(l.in.A, (access.Size+7)/8))
	} else {
		l.at(at, checkLoad, 0, access.Size, nil)
		l.setWords(l.loadWords(at, access.Size))
	}
}

func (l *lowering) loadWords(at address, size uint64) []word {
	none, movesTags := l.constant(0), l.movesTags(size)
	switch {
	case l.in.N == bytecode.IgnoreTags && l.in.Op != bytecode.LoadBytes:
		movesTags = false
	case !movesTags:
		l.at(at, expectNoTags, 0, size, nil)
		none = l.noTags
	}
	words := make([]word, (size+7)/8)
	for i := range words {
		words[i] = word{l.constant(0), none}
	}
	for offset, piece := range pieces(size) {
		if into := &words[offset/8]; movesTags {
			into.tags = l.op(isa.Or, 8, into.tags, l.tagsOfPiece(at, offset, piece, piece == size))
		}
	}
	var vector *node
	for offset, piece := range pieces(size) {
		if offset%isa.VectorBytes == 0 {
			vector = l.loadVector(at, offset, size)
		}
		into, loaded := &words[offset/8], l.at(at, load, offset, piece, nil)
		loaded.vector, loaded.laneIndex = vector, uint8(offset/8%2)
		into.bits = l.op(isa.Or, 8, into.bits, l.with(isa.ShiftLeft, loaded, 8*(offset%8)))
	}
	return words
}

// loadVector returns nil unless a whole one lies at an offset in some bytes. It is dropped unless something uses it.
func (l *lowering) loadVector(at address, offset, size uint64) *node {
	if !l.usesVectors() || offset+isa.VectorBytes > size {
		return nil
	}
	vector := l.at(at, load, offset, isa.VectorBytes, nil)
	vector.isFloat = true
	return vector
}

// tagsOfPiece follows the interpreter: a byte or a misaligned word has the tag of its first byte, if it is all that is
// loaded. What else splits a cell is left to Go, unless it has no tags.
func (l *lowering) tagsOfPiece(at address, offset, size uint64, isAlone bool) *node {
	isAlone = isAlone && !mayBeServed(l.in.Op)
	switch {
	case size >= 4:
		loaded := l.at(at, loadTags, offset, size, nil)
		if !isAlone {
			loaded.doubt &^= Misaligned
		}
		return loaded
	case size == 1 && isAlone:
		return l.at(at, loadFirstTag, offset, size, nil)
	}
	l.at(at, expectNoTags, offset, size, nil).isNearTags = true
	return l.noTags
}

func (l *lowering) storeWords(at address, size uint64, words []word) {
	movesTags := l.movesTags(size)
	if !movesTags {
		l.betOnNoneIn(words)
	}
	l.at(at, checkStore, 0, size, nil)
	if !movesTags {
		l.at(at, storeTags, 0, size, l.constant(0))
	}
	for offset, piece := range pieces(size) {
		if tags := words[offset/8].tags; movesTags {
			l.storeTagsOfPiece(at, offset, piece, l.with(isa.ShiftRight, tags, 8*(offset%8&^3)), piece == size)
		}
	}
	var vector *node
	for offset, piece := range pieces(size) {
		if offset%isa.VectorBytes == 0 {
			vector = l.storeVector(at, offset, size, words[offset/8:])
		}
		if vector == nil {
			l.at(at, store, offset, piece, l.with(isa.ShiftRight, words[offset/8].bits, 8*(offset%8)))
		}
	}
}

// storeVector returns nil, and stores nothing, unless the first two of some words are the halves of one.
func (l *lowering) storeVector(at address, offset, size uint64, words []word) *node {
	if offset+isa.VectorBytes > size {
		return nil
	}
	vector := l.widened(bitsOfWords(words[:2]), 8)
	if vector != nil {
		l.at(at, store, offset, isa.VectorBytes, vector)
	}
	return vector
}

func (l *lowering) storeTagsOfPiece(at address, offset, size uint64, tags *node, isAlone bool) {
	if size == 2 || size == 1 && (!isAlone || mayBeServed(l.in.Op)) {
		l.exitIf(l.compare(isa.NotEqual, tags, 0))
		tags = l.constant(0)
	}
	l.at(at, storeTags, offset, size, tags).isNearTags = true
}

// copyMemory leaves to Go any overlap but that of a copy onto itself.
// What it has done before a later exit can then be done again.
func (l *lowering) copyMemory() {
	if !l.bits(l.in.D).isConstant() {
		l.copyRun()
		return
	}
	to, from, size := l.pointerIn(l.in.B), l.pointerIn(l.in.C), uint64(l.bits(l.in.D).number)
	l.at(from, checkLoad, 0, size, nil)
	distance := l.op(isa.Sub, 8, to.base, from.base)
	l.exitIfBoth(l.inRange(distance, 1-size, 2*size-2), l.compare(isa.NotEqual, distance, 0))
	l.at(to, checkStore, 0, size, nil)
	movesTags := l.movesTags(size)
	if !movesTags {
		l.at(from, expectNoTags, 0, size, nil)
		l.at(to, storeTags, 0, size, l.constant(0))
	}
	for offset, piece := range pieces(size) {
		if movesTags {
			l.storeTagsOfPiece(to, offset, piece, l.tagsOfPiece(from, offset, piece, false), false)
		}
		l.at(to, store, offset, piece, l.at(from, load, offset, piece, nil))
	}
}

func (l *lowering) fillMemory() {
	if !l.bits(l.in.D).isConstant() {
		l.fillRun()
		return
	}
	to, size := l.pointerIn(l.in.B), uint64(l.bits(l.in.D).number)
	l.at(to, checkStore, 0, size, nil).doubt |= Unwritten
	l.at(to, storeTags, 0, size, l.constant(0))
	pattern := l.patternOfFill()
	for offset, piece := range pieces(size) {
		l.at(to, store, offset, piece, pattern)
	}
}
