package translate

import (
	"math/bits"
	"unsafe"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// These are memory's Push, PopFrames, PopNewest, EnterScope and LeaveScope, for small allocas of the main stack.
// Each takes all its exits before it changes anything.

// canChangeLocals leaves them to Go once there are threads, whose detector must hear of each birth.
func (l *lowering) canChangeLocals() bool {
	size, align := l.in.X, l.in.Y
	isUsual := size-1 < memory.ShortLocal && bits.OnesCount64(align) == 1 && align <= memory.PageSize
	return !l.WatchesRaces && (l.in.Op != bytecode.Alloca || isUsual)
}

func (l *lowering) changeLocals() {
	change := node{kind: changeLocals}
	if l.in.Op == bytecode.EnterScope || l.in.Op == bytecode.LeaveScope {
		change.args = [4]*node{l.bits(l.in.B), l.tags(l.in.B)}
	}
	l.add(change)
	if l.in.Op == bytecode.Alloca {
		l.set(l.in.A, word{l.add(node{kind: newestLocal}), l.add(node{kind: newestTag})})
	}
}

func inLedger(offset int64) isa.Operand { return isa.At(isa.Ledger, offset, 8) }

// inLocal returns a field of the alloca that [emitter.findNewest] has found, or of one that is so many newer.
func inLocal(offset, newer int64) isa.Operand {
	return isa.At(isa.Ledger, offset+newer*memory.LocalBytes, 4).Indexed(isa.ScratchB, 1)
}

var (
	lastTag    = isa.At(isa.Ledger, memory.LastTagOffset, 4)
	localCount = inLedger(memory.CountOffset)
	objectKey  = inSlot(isa.Bounds, memory.KeyOffset, 8)
	objectSize = inSlot(isa.Records, memory.SizeOffset, 4)
	scopeEnd   = inSlot(isa.Records, memory.ScopeEndOffset, 4)
	region     = inSlot(isa.Records, memory.RegionOffset, 1)
	// frameDepth is how much stack the calls down to the running one would take natively.
	frameDepth = isa.At(isa.FrameTags, 8*int64(bytecode.Link), 8)
	zero       = isa.Constant(0)
)

// findNewest puts the offset of the newest alloca's entry in ScratchB.
func (e *emitter) findNewest() {
	e.move(scratchB, localCount)
	e.do(isa.And, 4, scratchB, scratchB, isa.Constant(memory.MaxLocals-1))
	e.do(isa.ShiftLeft, 4, scratchB, scratchB, isa.Constant(bits.TrailingZeros64(uint64(memory.LocalBytes))))
}

func (e *emitter) locals(n *node) {
	switch n.kind {
	case newestLocal:
		to := e.define(n)
		e.findNewest()
		e.move(to, inLocal(memory.LocalLowOffset, 0))
		e.do(isa.Add, 8, to, to, inLedger(memory.HighHalfOffset))
		return
	case newestTag:
		e.move(e.define(n), lastTag)
		return
	}
	c := localsChange{emitter: e, in: &e.Function.Code[n.index], site: isa.Constant(e.Start + int(n.index))}
	var address, tag isa.Operand
	if n.args[0] != nil {
		address, tag = e.inRegister(n.args[0], false), e.source(n.args[1], false)
	}
	c.low, c.other = isa.In(e.take(false, isa.NoReg)), isa.In(e.take(false, isa.NoReg))
	c.exit = e.exitFrom(n, 0)
	switch c.in.Op {
	case bytecode.Alloca:
		c.push()
	case bytecode.EnterScope:
		c.enterScope(address, tag)
	case bytecode.LeaveScope:
		c.leaveScope(address, tag)
	case bytecode.Release:
		c.popNewest()
	default:
		c.popFrame()
	}
	e.checked, e.caches, e.addressed = nil, nil, nil
}

// A localsChange emits the code of one instruction.
type localsChange struct {
	*emitter
	in         *bytecode.Instr
	site       isa.Operand
	low, other isa.Operand // registers; the first is for an alloca's low address
	exit       isa.Label
}

func (c *localsChange) push() {
	size := isa.Constant(c.in.X)
	c.move(c.other, inLedger(memory.LiveOffset))
	c.branchIf(c.other, isa.AboveEqual, inLedger(memory.LiveLimitOffset), c.exit)
	c.placeAlloca()
	c.expectPlainRange(size)

	c.findNewest()
	c.move(inLocal(memory.LocalLowOffset, 1), c.low)
	c.move(scratchA, frameDepth)
	c.move(inLocal(memory.LocalDepthOffset, 1), scratchA)
	c.findFrameNumber(scratchA)
	c.move(inLocal(memory.LocalFrameOffset, 1), scratchA)
	tag := c.other
	c.takeNextTag(tag)
	c.move(inLocal(memory.LocalTagOffset, 1), tag)
	c.count(localCount, 1)
	c.count(inLedger(memory.LiveOffset), 1)

	c.do(isa.ShiftLeft, 8, tag, tag, isa.Constant(32))
	c.do(isa.Add, 8, tag, tag, c.low)
	c.do(isa.Add, 8, tag, tag, inLedger(memory.HighHalfOffset))
	c.move(objectKey, tag)
	c.permitAnew(size)
	c.move(objectSize, size)
	c.move(inSlot(isa.Records, memory.OriginOffset, 4), c.site)
	c.move(inSlot(isa.Records, memory.ScopeEndOffset, 8), zero) // with all that follows it
	c.move(region, isa.Constant(int(memory.Stack)))
	c.wipe(size)
	c.unwrite(size)
}

// placeAlloca finds its low address.
func (c *localsChange) placeAlloca() {
	gap := c.other // for the native frames between the two
	c.findNewest()
	c.move(gap, frameDepth)
	c.branchIf(gap, isa.Above, isa.Constant(1<<31-1), c.exit)
	c.do(isa.Sub, 8, gap, gap, inLocal(memory.LocalDepthOffset, 0))
	c.do(isa.Compare, 8, isa.Operand{}, gap, zero)
	c.add(isa.Instr{Op: isa.MoveIf, Size: 8, Cond: isa.Less, To: gap, A: zero})
	c.move(c.low, inLocal(memory.LocalLowOffset, 0))
	c.do(isa.Sub, 8, c.low, c.low, gap)
	c.offset(8, c.low, c.low, -int64((c.in.X+heap.Granule-1)&^(heap.Granule-1)))
	c.do(isa.And, 8, c.low, c.low, isa.Constant(-int64(c.in.Y)))
	c.branchIf(c.low, isa.Less, inLedger(memory.FloorOffset), c.exit)
	c.branchIf(c.low, isa.Greater, inLedger(memory.CeilingOffset), c.exit)
}

// expectPlainRange leaves to Go an alloca that shares a cell with another, or where undefined bits have been copied.
// It overwrites ScratchB.
func (c *localsChange) expectPlainRange(size isa.Operand) {
	c.branchIfAny(c.low, cellBytes-1, c.exit)
	c.do(isa.Add, 8, scratchB, c.low, size)
	c.branchIf(scratchB, isa.Above, inLedger(memory.LowestCopyOffset), c.exit)
}

func (c *localsChange) findFrameNumber(to isa.Operand) {
	c.add(isa.Instr{Op: isa.Locate, To: to})
	c.do(isa.Sub, 8, to, to, isa.FirstFrameField)
	c.do(isa.ShiftRight, 8, to, to, isa.Constant(3))
}

// takeNextTag leaves the tag's slot in ScratchA.
func (c *localsChange) takeNextTag(tag isa.Operand) {
	again := c.newLabel()
	c.move(tag, lastTag)
	c.mark(again)
	c.offset(4, tag, tag, memory.TagStep)
	c.do(isa.And, 4, tag, tag, isa.Constant(memory.EndOfTags-1))
	c.branchIf(tag, isa.Equal, zero, again)
	c.do(isa.And, 4, scratchA, tag, isa.TagMaskField)
	c.branchIf(objectKey, isa.NotEqual, zero, again)
	c.move(lastTag, tag)
}

// count adds to a counter. It overwrites ScratchB.
func (c *localsChange) count(counter isa.Operand, by int64) {
	c.move(scratchB, counter)
	c.offset(8, scratchB, scratchB, by)
	c.move(counter, scratchB)
}

func (c *localsChange) permitAnew(size isa.Operand) {
	c.move(writable, size)
	if c.StartsWritten {
		c.move(readable, size)
	} else {
		c.move(readable, zero)
	}
}

// wipe clears an alloca's bytes and tags, and leaves its low address in ScratchA.
func (c *localsChange) wipe(size isa.Operand) {
	done := c.newLabel()
	c.offset(4, scratchA, c.low, 0)
	c.clear(isa.Space, size)
	c.branchIf(c.useOfPage(), isa.Equal, isa.Constant(int(memory.NoTags)), done)
	c.clear(isa.Cells, size)
	c.mark(done)
}

// unwrite follows wipe. It clears the written bits if the alloca's page or one beside it has any.
func (c *localsChange) unwrite(size isa.Operand) {
	if c.StartsWritten {
		return
	}
	done := c.newLabel()
	c.offset(4, scratchB, scratchA, -memory.PageSize)
	c.do(isa.ShiftRight, 4, scratchB, scratchB, isa.Constant(memory.PageShift))
	c.branchIf(isa.At(isa.Written, 0, 4).Indexed(isa.ScratchB, 1), isa.Equal, zero, done)
	c.clear(isa.Written, size)
	c.mark(done)
}

// clear zeroes whole words from the address in ScratchA on. The size is not 0. It overwrites ScratchB and c.low.
func (c *localsChange) clear(area isa.Area, size isa.Operand) {
	const maxUnrolled = 64
	if size.Kind == isa.IsConstant && size.Value <= maxUnrolled {
		for offset := uint64(0); offset < uint64(size.Value); offset += 8 {
			c.move(atAddress(area, offset, 8), zero)
		}
		return
	}
	end, again := c.low, c.newLabel()
	c.do(isa.Add, 8, end, scratchA, size)
	c.move(scratchB, scratchA)
	c.mark(again)
	c.move(isa.At(area, 0, 8).Indexed(isa.ScratchB, 1), zero)
	c.offset(4, scratchB, scratchB, 8)
	c.branchIf(scratchB, isa.Below, end, again)
}

// findAlloca puts in ScratchA the slot of the alloca that starts at a pointer, and its size in c.other.
func (c *localsChange) findAlloca(address, tag isa.Operand) (size isa.Operand) {
	c.findSlot(isa.Instr{A: address}, tag)
	c.branchIf(scratchB, isa.NotEqual, objectKey, c.exit)
	c.branchIf(region, isa.NotEqual, isa.Constant(int(memory.Stack)), c.exit)
	c.move(c.other, objectSize)
	return c.other
}

func (c *localsChange) enterScope(address, tag isa.Operand) {
	size := c.findAlloca(address, tag)
	if c.StartsWritten {
		c.permitAnew(size)
		return
	}
	c.offset(8, scratchB, size, -1)
	c.branchIf(scratchB, isa.AboveEqual, isa.Constant(memory.ShortLocal), c.exit)
	c.offset(4, c.low, address, 0)
	c.branchIf(c.low, isa.Below, inLedger(memory.StackStartOffset), c.exit)
	c.expectPlainRange(size)
	c.permitAnew(size)
	c.wipe(size)
	c.unwrite(size)
}

func (c *localsChange) leaveScope(address, tag isa.Operand) {
	stillReadable := c.findAlloca(address, tag)
	if c.in.N != 1 {
		stillReadable = zero
	}
	c.move(scopeEnd, c.site)
	c.move(readable, stillReadable)
	c.move(writable, zero)
}

func (c *localsChange) expectMainStack() {
	c.branchIf(isa.At(isa.Ledger, memory.IsAwayOffset, 1), isa.NotEqual, zero, c.exit)
}

func (c *localsChange) popNewest() {
	c.expectMainStack()
	c.findNewest()
	c.branchIf(scratchB, isa.Equal, zero, c.exit)
	c.bury()
}

// popFrame stops at the top of the stack at the latest, since only a bridge has frame number 0.
func (c *localsChange) popFrame() {
	again, done := c.newLabel(), c.newLabel()
	c.expectMainStack()
	c.mark(again)
	c.findNewest()
	c.findFrameNumber(scratchA)
	c.branchIf(scratchA, isa.Above, inLocal(memory.LocalFrameOffset, 0), done)
	c.bury()
	c.jump(again)
	c.mark(done)
}

// bury ends the alloca whose entry is in ScratchB.
func (c *localsChange) bury() {
	const graveBytes = int64(unsafe.Sizeof(memory.Object{}))
	var grave memory.Object
	inGrave := func(offset uintptr, size uint8) isa.Operand {
		return isa.At(isa.Ledger, memory.GravesOffset+int64(offset), size).Indexed(isa.ScratchB, 1)
	}
	c.move(c.low, inLocal(memory.LocalLowOffset, 0))
	c.move(c.other, inLocal(memory.LocalTagOffset, 0))
	c.do(isa.And, 4, scratchA, c.other, isa.TagMaskField)
	c.count(localCount, -1)
	c.count(inLedger(memory.LiveOffset), -1)
	c.count(inLedger(memory.BuriedOffset), 1)
	c.offset(4, scratchB, scratchB, -1)
	c.do(isa.And, 4, scratchB, scratchB, isa.Constant(memory.StackGraves-1))
	c.do(isa.Mul, 4, scratchB, scratchB, isa.Constant(graveBytes))
	c.do(isa.And, 4, scratchB, scratchB, isa.Constant(1<<bits.Len64(uint64(memory.StackGraves*graveBytes))-1))

	// The other fields of an alloca's grave are always zero.
	c.do(isa.Add, 8, c.low, c.low, inLedger(memory.HighHalfOffset))
	c.move(inGrave(unsafe.Offsetof(grave.First)+unsafe.Offsetof(grave.First.Address), 8), c.low)
	c.move(inGrave(unsafe.Offsetof(grave.First)+unsafe.Offsetof(grave.First.Tag), 4), c.other)
	c.move(c.other, objectSize)
	c.move(inGrave(unsafe.Offsetof(grave.Size), 8), c.other)
	c.move(c.other, inSlot(isa.Records, memory.OriginOffset, 4))
	c.move(inGrave(unsafe.Offsetof(grave.Origin), 4), c.other)
	c.move(inGrave(unsafe.Offsetof(grave.End), 4), c.site)
	c.move(inGrave(unsafe.Offsetof(grave.Region), 1), isa.Constant(int(memory.Stack)))
	c.move(inGrave(unsafe.Offsetof(grave.State), 1), isa.Constant(int(memory.Returned)))

	c.move(objectKey, zero)
	c.move(inSlot(isa.Bounds, memory.ReadableOffset, 8), zero) // and writable
	c.move(region, zero)
}
