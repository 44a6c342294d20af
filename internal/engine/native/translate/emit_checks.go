package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// These are memory's CanRead, CanWrite and LeavesGap. They keep an object's slot in
// ScratchA, and an offset in ScratchB.

// inSlot returns a field of the object's entry in one of the tables.
func inSlot(table isa.Area, offset int64, size uint8) isa.Operand {
	return isa.At(table, offset, size).Indexed(isa.ScratchA, memory.SlotScale)
}

var (
	readable = inSlot(isa.Bounds, memory.ReadableOffset, 4)
	writable = inSlot(isa.Bounds, memory.WritableOffset, 4)
)

// sumOf returns the instruction for a node's address less a bias, but for its result and its size.
func (e *emitter) sumOf(n *node, bias int64) isa.Instr {
	sum := isa.Instr{Op: isa.Sum, Scale: n.scale, Number: n.number - bias}
	if base := n.args[baseArg]; base != nil {
		sum.A = e.inRegister(base, false)
	}
	if index := n.args[indexArg]; index != nil {
		sum.B = e.inRegister(index, false)
	}
	return sum
}

// findSlot puts the key of an address and a tag in ScratchB, and the tag's slot in ScratchA.
func (e *emitter) findSlot(sum isa.Instr, tag isa.Operand) {
	sum.Op, sum.Size, sum.To = isa.Sum, 8, scratchB
	switch {
	case tag.Kind == isa.IsConstant:
		sum.Number += tag.Value << 32
		e.add(sum)
	case sum.B.Kind == isa.IsAbsent:
		e.do(isa.ShiftLeft, 8, scratchA, tag, isa.Constant(32))
		sum.B, sum.Scale = scratchA, 1
		e.add(sum)
	default:
		e.do(isa.ShiftLeft, 8, scratchA, tag, isa.Constant(32))
		e.add(sum)
		e.do(isa.Add, 8, scratchB, scratchB, scratchA)
	}
	e.do(isa.And, 4, scratchA, tag, isa.TagMaskField)
}

func (e *emitter) isChecked(n *node) bool {
	return slices.ContainsFunc(e.checked, n.followsFrom)
}

func (e *emitter) check(n *node) {
	const maxRemembered = 48
	if e.isChecked(n) {
		return
	}
	isCached := slices.Contains(e.caches, n.cache)
	var tag isa.Operand
	var bias int64
	if isCached {
		bias = n.cache.bias
	} else {
		tag = e.source(n.args[tagArg], false)
	}
	sum := e.sumOf(n, bias)
	exit := e.exit(int(n.index), Unwritten, n.blamed...)
	if isCached {
		e.checkByCache(n, sum, exit)
	} else {
		e.checkByTable(n, sum, tag, exit, func() { e.lowAddress(sum) })
	}
	if len(e.checked) < maxRemembered {
		e.checked = append(e.checked, n)
	}
}

// checkByTable finds the offset of the last byte. If the first lies below the object, the subtraction borrows.
// The function puts the low half of the address in ScratchA.
func (e *emitter) checkByTable(n *node, sum isa.Instr, tag isa.Operand, exit isa.Label, findAddress func()) {
	e.findSlot(sum, tag)
	key := inSlot(isa.Bounds, memory.KeyOffset, 8)
	e.add(isa.Instr{Op: isa.Sub, Size: 8, To: scratchB, A: scratchB, B: key, Cond: isa.Below, Label: exit})
	e.offset(8, scratchB, scratchB, int64(n.size)-1)
	done := e.newLabel()
	expectWritable := func() { e.branchIf(scratchB, isa.AboveEqual, writable, exit) }
	switch {
	case n.marksWritten():
		expectWritable()
		e.branchIfNarrow(isa.Below, readable, done)
		e.markWritten(n, sum, done)
	case n.kind == checkStore:
		expectWritable()
		e.branchIfNarrow(isa.AboveEqual, readable, e.inCold(func() {
			e.checkWrittenBits(n, findAddress, exit)
			e.jump(done)
		}))
	default:
		e.branchIf(scratchB, isa.AboveEqual, readable, e.inCold(func() {
			expectWritable()
			e.checkWrittenBits(n, findAddress, exit)
			e.jump(done)
		}))
	}
	e.mark(done)
}

// branchIfNarrow compares an offset that is known to have 32 bits.
func (e *emitter) branchIfNarrow(cond isa.Cond, limit isa.Operand, to isa.Label) {
	e.branch(e.compareOperands(cond, 4, scratchB, limit), to)
}

func (e *emitter) checkByCache(n *node, sum isa.Instr, exit isa.Label) {
	kept := n.cache
	offset := sum
	offset.Size, offset.To = 8, scratchB
	e.add(offset)
	e.do(isa.Add, 8, scratchB, scratchB, kept.field(toOffsetWord))
	sum.Number += kept.bias
	done := e.newLabel()
	e.branchIf(scratchB, isa.AboveEqual, kept.field(limitWord), e.inCold(func() { e.passLimit(n, sum, done, exit) }))
	e.mark(done)
}

// passLimit serves an access that is not below the watermark as its cache has that. It may have risen since.
func (e *emitter) passLimit(n *node, sum isa.Instr, done, exit isa.Label) {
	size := int64(n.size)
	e.do(isa.And, 4, scratchA, n.cache.field(slotWord), isa.TagMaskField)
	e.branchIf(scratchB, isa.AboveEqual, writable, exit)
	if size > 1 {
		e.offset(8, scratchB, scratchB, size-1)
		e.branchIfNarrow(isa.AboveEqual, writable, exit)
	}
	hasRisen := e.newLabel()
	e.branchIfNarrow(isa.Below, readable, hasRisen)
	if n.marksWritten() {
		e.markWritten(n, sum, done)
	} else {
		e.checkWrittenBits(n, func() { e.lowAddress(sum) }, exit)
	}
	e.jump(done)
	e.mark(hasRisen)
	e.findLimit(n.cache)
	e.jump(done)
}

// markWritten follows the check of a store whose last byte is not below the watermark.
func (e *emitter) markWritten(n *node, sum isa.Instr, done isa.Label) {
	size := int64(n.size)
	e.offset(4, scratchB, scratchB, 1-size)
	e.branchIfNarrow(isa.Above, readable, e.inCold(func() {
		e.lowAddress(sum)
		for offset, piece := range pieces(uint64(size)) {
			e.move(atAddress(isa.Written, offset, piece), isa.Constant(-1))
		}
		e.do(isa.ShiftRight, 4, scratchA, scratchA, isa.Constant(memory.PageShift))
		e.move(atAddress(isa.Written, 0, 1), isa.Constant(1))
		e.jump(done)
	}))
	e.offset(4, scratchB, scratchB, size)
	e.move(readable, scratchB)
}

// checkWrittenBits follows a check whose last byte is not below the watermark. It skips the pieces that lie below that,
// since their bits mean nothing.
func (e *emitter) checkWrittenBits(n *node, findAddress func(), exit isa.Label) {
	mayStraddle := len(n.parts) > 1 || n.size > 8
	if mayStraddle {
		e.do(isa.Sub, 4, scratchB, scratchB, readable) // how many bytes before the last are above it too
	}
	findAddress()
	for _, each := range n.parts {
		for offset, piece := range pieces(uint64(each.size)) {
			offset += uint64(each.first - n.number)
			done := e.newLabel()
			if following := uint64(n.size) - offset - piece; following > 0 && mayStraddle {
				e.branchIfNarrow(isa.Below, isa.Constant(following), done)
			}
			e.branchIf(atAddress(isa.Written, offset, piece), isa.NotEqual, isa.Constant(-1), exit)
			e.mark(done)
		}
	}
}

func (e *emitter) isAtHand(value *node) bool {
	return value == nil || value.isConstant() || value.bindings > 0
}

// cachesWanted returns those of the loops around the current block.
func (e *emitter) cachesWanted() (wanted []*cache) {
	for l := e.block.loop; l != nil; l = l.parent {
		for _, each := range l.caches {
			if e.isAtHand(each.tag) {
				wanted = append(wanted, each)
			}
		}
	}
	return wanted
}

// checksWanted returns those that have been moved out of the loops around the current block.
func (e *emitter) checksWanted() (wanted []*node) {
	for l := e.block.loop; l != nil; l = l.parent {
		for _, n := range l.checks {
			if e.isAtHand(n.args[baseArg]) && e.isAtHand(n.args[indexArg]) && e.isAtHand(n.args[tagArg]) {
				wanted = append(wanted, n)
			}
		}
	}
	return wanted
}

// establish makes the checks and fills the caches that are missing, before an instruction. It allocates no register.
func (e *emitter) establish(index int, checks []*node, caches []*cache) {
	for _, n := range checks {
		if !e.isChecked(n) {
			sum, address := e.sumInScratch(n), isa.SavedField(isa.ScratchA)
			e.move(address, scratchB)
			address.Size = 4
			exit := e.exit(index, Unwritten, n.blamed...)
			e.checkByTable(n, sum, e.locate(n.args[tagArg]), exit, func() { e.move(scratchA, address) })
			e.checked = append(e.checked, n)
		}
	}
	e.fillCaches(caches)
}

// sumInScratch computes a node's address in ScratchB, from wherever its parts are.
func (e *emitter) sumInScratch(n *node) isa.Instr {
	inScratch := func(value *node, scratch isa.Operand) isa.Operand {
		if value == nil {
			return isa.Operand{}
		}
		e.move(scratch, e.locate(value))
		return scratch
	}
	base, index := inScratch(n.args[baseArg], scratchB), inScratch(n.args[indexArg], scratchA)
	e.add(isa.Instr{Op: isa.Sum, Size: 8, To: scratchB, A: base, B: index, Scale: n.scale, Number: n.number})
	return isa.Instr{A: scratchB}
}

func (e *emitter) fillCaches(wanted []*cache) {
	for _, kept := range wanted {
		if slices.Contains(e.caches, kept) {
			continue
		}
		e.findSlot(isa.Instr{Number: kept.bias}, e.locate(kept.tag))
		e.do(isa.Sub, 8, scratchB, scratchB, inSlot(isa.Bounds, memory.KeyOffset, 8))
		e.move(kept.field(toOffsetWord), scratchB)
		e.move(kept.field(slotWord), scratchA)
		e.findLimit(kept)
		e.caches = append(slices.Clip(e.caches), kept)
	}
}

func (e *emitter) findLimit(kept *cache) {
	moveIf := func(cond isa.Cond, than, from isa.Operand) {
		e.do(isa.Compare, 4, isa.Operand{}, scratchB, than)
		e.add(isa.Instr{Op: isa.MoveIf, Size: 8, Cond: cond, To: scratchB, A: from})
	}
	e.move(scratchB, readable)
	if kept.isWritable {
		moveIf(isa.Above, writable, writable)
	}
	if rest := isa.Constant(int(kept.size) - 1); rest.Value > 0 {
		moveIf(isa.Below, rest, rest)
		e.do(isa.Sub, 8, scratchB, scratchB, rest)
	}
	e.move(kept.field(limitWord), scratchB)
}
