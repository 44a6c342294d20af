package translate

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// These compare, copy and fill a number of bytes that is not constant, if those are few, written, and no pointers.

// maxRun leaves more to Go, which is faster at them. It also keeps a step short.
const maxRun = memory.ShortLocal

// What the number of a node may say.
const (
	stopsAtZero = 1 // of a scan
	forWriting  = 1 // of a room
)

// lastOfCount returns the index of the last byte that the third argument lets a function reach.
func (l *lowering) lastOfCount() *node {
	l.exitIf(l.compare(isa.Equal, l.bits(l.in.D), 0))
	return l.plus(l.bits(l.in.D), allBits)
}

func (l *lowering) lesser(a, b *node) *node {
	return l.choose(condition{cond: isa.Below, size: 8, a: a, b: b}, a, b)
}

func (l *lowering) roomOfBoth(first, second word) *node {
	roomOf := func(pointer word) *node { return l.add(node{kind: room, args: [4]*node{pointer.bits, pointer.tags}}) }
	both := l.lesser(roomOf(first), l.constant(maxRun))
	if second != first {
		both = l.lesser(roomOf(second), both)
	}
	return both
}

// scanString returns the index at which two strings differ or end, or else the last, unless that is nil.
func (l *lowering) scanString(first, second word, last *node) *node {
	both := l.roomOfBoth(first, second)
	limit := both
	if last != nil {
		limit = l.lesser(last, both)
	}
	index := l.add(node{kind: scan, number: stopsAtZero, args: [4]*node{first.bits, second.bits, limit}})
	l.exitIf(condition{cond: isa.Equal, size: 8, a: index, b: both})
	return index
}

func (l *lowering) expectWritten(pointer word, last *node) {
	l.add(node{kind: checkRun, args: [4]*node{pointer.bits, pointer.tags, last}})
}

// setDifference gives the result of a comparison that the bytes at an index decide.
func (l *lowering) setDifference(first, second word, index *node) {
	l.expectWritten(first, index)
	l.expectWritten(second, index)
	byteOf := func(pointer word) *node {
		return l.at(address{base: pointer.bits, index: index, scale: 1}, load, 0, 1, nil)
	}
	l.setNumber(l.op(isa.Sub, 4, byteOf(first), byteOf(second)))
}

func (l *lowering) compareRuns(first, second word) {
	last := l.lastOfCount()
	l.exitIf(condition{cond: isa.AboveEqual, size: 8, a: last, b: l.roomOfBoth(first, second)})
	l.setDifference(first, second, l.add(node{kind: scan, args: [4]*node{first.bits, second.bits, last}}))
}

// readyToWrite takes the last of an instruction's exits.
func (l *lowering) readyToWrite(to word, last *node) {
	writable := l.add(node{kind: room, number: forWriting, args: [4]*node{to.bits, to.tags}})
	l.exitIf(condition{cond: isa.AboveEqual, size: 8, a: last, b: l.lesser(writable, l.constant(maxRun))})
	l.add(node{kind: expectUntaggedRun, args: [4]*node{to.bits, last}})
	l.add(node{kind: markRun, args: [4]*node{to.bits, to.tags, last}})
}

func (l *lowering) copyRun() {
	to, from, last := l.word(l.in.B), l.word(l.in.C), l.lastOfCount()
	l.exitIf(condition{cond: isa.AboveEqual, size: 8, a: last, b: l.roomOfBoth(from, from)})
	l.expectWritten(from, last)
	l.add(node{kind: expectUntaggedRun, args: [4]*node{from.bits, last}})
	l.copyChecked(to, from, last)
}

func (l *lowering) copyString(to, from word) {
	last := l.scanString(from, from, nil)
	l.expectWritten(from, last)
	l.copyChecked(to, from, last)
	l.set(l.in.A, word{to.bits, l.lowCell(to.tags)})
}

// copyChecked copies a run that is known to be readable.
func (l *lowering) copyChecked(to, from word, last *node) {
	l.exitIf(condition{cond: isa.BelowEqual, size: 8, a: l.op(isa.Sub, 8, to.bits, from.bits), b: last})
	if l.in.Op != bytecode.MemMove { // which may overlap this way, since the copy goes from the first byte on
		l.exitIf(condition{cond: isa.BelowEqual, size: 8, a: l.op(isa.Sub, 8, from.bits, to.bits), b: last})
	}
	l.readyToWrite(to, last)
	l.add(node{kind: copyRun, args: [4]*node{to.bits, from.bits, last}})
}

func (l *lowering) fillRun() {
	to, last := l.word(l.in.B), l.lastOfCount()
	l.readyToWrite(to, last)
	l.add(node{kind: fillRun, args: [4]*node{to.bits, l.patternOfFill(), last}})
}

// patternOfFill has the byte of a MemSet in each of its own.
func (l *lowering) patternOfFill() *node {
	return l.with(isa.Mul, l.masked(l.bits(l.in.C), math.MaxUint8), oneInEachByte)
}
