package translate

import (
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// These follow an access's check. They keep the low half of its address in ScratchA.

const cellBytes = 4

// atAddress returns some bytes of the space, or of one of its shadows.
func atAddress(area isa.Area, offset, size uint64) isa.Operand {
	return isa.At(area, int64(offset), uint8(size)).Indexed(isa.ScratchA, 1)
}

func (e *emitter) lowAddress(sum isa.Instr) {
	sum.Op, sum.Size, sum.To = isa.Sum, 4, scratchA
	e.add(sum)
}

// address makes sure that ScratchA has a node's address, or one that is at most some way
// before it, and returns how far.
func (e *emitter) address(n *node, mayPrecede int64) (offset uint64) {
	if known := e.addressed; known != nil && known.scale == n.scale && [2]*node(known.args[:]) == [2]*node(n.args[:]) {
		if distance := n.number - known.number; distance >= 0 && distance <= mayPrecede {
			return uint64(distance)
		}
	}
	e.lowAddress(e.sumOf(n, 0))
	e.addressed = n
	return 0
}

func (e *emitter) access(n *node) {
	size := uint64(n.size)
	switch n.kind {
	case load:
		if n.isVector() {
			offset := e.address(n, maxReach)
			e.moveVector(e.define(n), atAddress(isa.Space, offset, size))
			return
		}
		offset := e.address(n, maxReach)
		e.move(e.define(n, n.args[:2]...), atAddress(isa.Space, offset, size))
	case store:
		if size == isa.VectorBytes {
			vector := e.vectorInRegister(n.args[valueArg])
			e.moveVector(atAddress(isa.Space, e.address(n, maxReach), size), vector)
			return
		}
		value := e.operand(n.args[valueArg])
		e.move(atAddress(isa.Space, e.address(n, maxReach), size), value)
	case loadFirstTag:
		e.address(n, 0)
		e.firstTag(e.define(n))
	case loadTags:
		e.loadTags(n)
	case storeTags:
		e.storeTags(n)
	default:
		e.address(n, 0)
		e.ifPageHasTags(n, func() { e.branchIfTagged(size, e.exitFrom(n, HasTags), isa.Label(-1)) })
	}
}

// useOfPage overwrites ScratchB.
func (e *emitter) useOfPage() isa.Operand {
	e.do(isa.ShiftRight, 4, scratchB, scratchA, isa.Constant(memory.PageShift))
	return isa.At(isa.PageUses, 0, 1).Indexed(isa.ScratchB, 1)
}

// ifPageHasTags emits a look at the shadow. If the page is unlikely to have tags it asks first, which spares the
// processor's caches the shadow of a large array of numbers.
func (e *emitter) ifPageHasTags(n *node, look func()) {
	if n.isNearTags {
		look()
		return
	}
	done := e.newLabel()
	e.branchIf(e.useOfPage(), isa.NotEqual, isa.Constant(int(memory.NoTags)), e.inCold(func() {
		look()
		e.jump(done)
	}))
	e.mark(done)
}

// cellOf returns the cell of the byte at an offset from the address. It overwrites ScratchB.
func (e *emitter) cellOf(offset uint64) isa.Operand {
	from := scratchA
	if offset != 0 {
		e.offset(4, scratchB, scratchA, int64(offset))
		from = scratchB
	}
	e.do(isa.And, 4, scratchB, from, isa.Constant(-cellBytes))
	return isa.At(isa.Cells, 0, cellBytes).Indexed(isa.ScratchB, 1)
}

// branchIfTagged goes to a label if any of so many bytes shares its cell with a tag.
// If they fill whole cells it goes to the second label instead, unless that is negative.
func (e *emitter) branchIfTagged(size uint64, to, ifWhole isa.Label) {
	if size%cellBytes != 0 {
		e.branchIfAnyCell(size, to)
		return
	}
	done := e.newLabel()
	e.branchIfAny(scratchA, cellBytes-1, e.inCold(func() {
		e.branchIfAnyCell(size, to)
		e.jump(done)
	}))
	if ifWhole >= 0 {
		to = ifWhole
	}
	for offset, piece := range pieces(size) {
		e.branchIf(atAddress(isa.Cells, offset, piece), isa.NotEqual, isa.Constant(0), to)
	}
	e.mark(done)
}

func (e *emitter) branchIfAnyCell(size uint64, to isa.Label) {
	cells := e.cellOf(0)
	for offset, piece := range pieces((size + cellBytes - 1) &^ (cellBytes - 1)) {
		cells.Value, cells.Size = int64(offset), uint8(piece)
		e.branchIf(cells, isa.NotEqual, isa.Constant(0), to)
	}
	if size%cellBytes != 1 {
		e.branchIf(e.cellOf(size-1), isa.NotEqual, isa.Constant(0), to)
	}
}

// firstTag is memory's ByteTag.
func (e *emitter) firstTag(to isa.Operand) {
	e.move(to, e.cellOf(0))
	e.do(isa.Xor, 4, scratchB, to, scratchA)
	e.do(isa.And, 4, to, to, isa.Constant(-cellBytes))
	e.do(isa.Test, 4, isa.Operand{}, scratchB, isa.Constant(cellBytes-1))
	e.add(isa.Instr{Op: isa.MoveIf, Size: 8, Cond: isa.NotEqual, To: to, A: isa.Constant(0)})
}

// loadTags does not ask whether the page has any. It is likely to, and the shadow of any other reads as none.
func (e *emitter) loadTags(n *node) {
	e.address(n, 0)
	to, done := e.define(n), e.newLabel()
	if n.doubt&Misaligned == 0 {
		e.branchIfAny(scratchA, cellBytes-1, e.exitFrom(n, Misaligned))
	} else {
		e.branchIfAny(scratchA, cellBytes-1, e.inCold(func() {
			e.firstTag(to)
			e.jump(done)
		}))
	}
	e.move(to, atAddress(isa.Cells, 0, uint64(n.size)))
	e.mark(done)
}

func (e *emitter) storeTags(n *node) {
	e.address(n, 0)
	if n.args[valueArg].is(0) {
		e.ifPageHasTags(n, func() { e.eraseTags(n) })
		return
	}
	size, tags, done := uint64(n.size), e.inRegister(n.args[valueArg], false), e.newLabel()
	if size == 1 {
		e.storeTagOfByte(n, tags)
		return
	}
	otherwise := e.inCold(func() {
		e.branchIf(tags, isa.NotEqual, isa.Constant(0), e.exitFrom(n, 0))
		e.branchIf(e.useOfPage(), isa.Equal, isa.Constant(int(memory.NoTags)), done)
		e.eraseTags(n)
		e.jump(done)
	})
	e.branchIf(e.useOfPage(), isa.NotEqual, isa.Constant(int(memory.HoldsTags)), otherwise)
	e.branchIfAny(scratchA, cellBytes-1, otherwise)
	e.move(atAddress(isa.Cells, 0, size), tags)
	e.mark(done)
}

// eraseTags writes to the shadow only where that has something, so a page of it that is left alone costs no memory.
func (e *emitter) eraseTags(n *node) {
	size, done := uint64(n.size), e.newLabel()
	switch {
	case size == 1 && n.doubt&HasTags != 0:
		cell := e.cellOf(0)
		e.branchIf(cell, isa.NotEqual, isa.Constant(0), e.inCold(func() {
			e.do(isa.Xor, 4, scratchB, cell, scratchA)
			e.branchIfAny(scratchB, cellBytes-1, done) // it is another byte's
			e.move(e.cellOf(0), isa.Constant(0))
			e.jump(done)
		}))
	case size%cellBytes != 0:
		e.branchIfAnyCell(size, e.exitFrom(n, HasTags))
	default:
		e.branchIfTagged(size, e.exitFrom(n, 0), e.inCold(func() {
			for offset, piece := range pieces(size) {
				e.move(atAddress(isa.Cells, offset, piece), isa.Constant(0))
			}
			e.jump(done)
		}))
	}
	e.mark(done)
}

func (e *emitter) storeTagOfByte(n *node, tag isa.Operand) {
	cell, done := isa.In(e.take(false, isa.NoReg)), e.newLabel()
	exit := e.exitFrom(n, 0)
	e.branchIf(tag, isa.NotEqual, isa.Constant(0), e.inCold(func() {
		e.do(isa.And, 4, cell, tag, isa.Constant(-cellBytes))
		e.branchIf(cell, isa.NotEqual, tag, exit)
		e.branchIf(e.useOfPage(), isa.NotEqual, isa.Constant(int(memory.HoldsTags)), exit)
		e.do(isa.And, 4, scratchB, scratchA, isa.Constant(cellBytes-1))
		e.do(isa.Add, 4, cell, cell, scratchB)
		e.move(e.cellOf(0), cell)
		e.jump(done)
	}))
	e.eraseTags(n)
	e.mark(done)
}
