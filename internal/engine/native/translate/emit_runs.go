package translate

import (
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A run is some bytes whose number is not known until the code runs. It is given by the index of its last.

func (e *emitter) run(n *node) {
	switch n.kind {
	case room:
		e.room(n)
	case scan:
		e.scan(n)
	case checkRun:
		e.checkRun(n)
	case expectUntaggedRun:
		e.expectUntaggedRun(n)
	case markRun:
		e.markRun(n)
	case fillRun:
		e.fillRun(n)
	default:
		e.copyRun(n)
	}
}

// findOffset puts a pointer's offset in ScratchB, and its object's slot in ScratchA. The offset may be out of bounds.
func (e *emitter) findOffset(address, tag isa.Operand) {
	e.findSlot(isa.Instr{A: address}, tag)
	e.do(isa.Sub, 8, scratchB, scratchB, objectKey)
}

// room is the length of memory's Rest, for a pointer that lies in the object of its tag.
func (e *emitter) room(n *node) {
	address, tag := e.inRegister(n.args[0], false), e.source(n.args[1], false)
	size, exit, done := e.define(n), e.exitFrom(n, 0), e.newLabel()
	e.findOffset(address, tag)
	e.move(size, writable)
	ifNotWritable := exit
	if n.number != forWriting {
		ifNotWritable = e.inCold(func() {
			e.branchIf(region, isa.Equal, isa.Constant(int(memory.Stack)), exit) // its scope may have ended
			e.move(size, readable)
			e.branchIf(scratchB, isa.AboveEqual, size, exit)
			e.jump(done)
		})
	}
	e.branchIf(scratchB, isa.AboveEqual, size, ifNotWritable)
	e.mark(done)
	e.do(isa.Sub, 8, size, size, scratchB)
}

// checkRun follows a room.
func (e *emitter) checkRun(n *node) {
	address, tag, last := e.inRegister(n.args[0], false), e.source(n.args[1], false), e.inRegister(n.args[2], false)
	exit, done := e.exitFrom(n, 0), e.newLabel()
	e.findOffset(address, tag)
	e.do(isa.Add, 8, scratchB, scratchB, last)
	e.branchIfNarrow(isa.AboveEqual, readable, e.inCold(func() {
		e.do(isa.Sub, 4, scratchB, scratchB, readable) // only the part above the watermark has bits to go by
		e.do(isa.Compare, 8, isa.Operand{}, scratchB, last)
		e.add(isa.Instr{Op: isa.MoveIf, Size: 8, Cond: isa.Above, To: scratchB, A: last})
		e.lowAddress(isa.Instr{A: address, B: last, Scale: 1})
		e.do(isa.Sub, 4, scratchA, scratchA, scratchB)
		e.eachPiece(func(size uint64) {
			e.branchIf(atAddress(isa.Written, 0, size), isa.NotEqual, isa.Constant(-1), exit)
		})
		e.jump(done)
	}))
	e.mark(done)
}

// scan goes a word at a time while it can, and reads nothing from its limit on.
func (e *emitter) scan(n *node) {
	first, second := e.inRegister(n.args[0], false), e.inRegister(n.args[1], false)
	limit := e.inRegister(n.args[2], false)
	index, stops, loaded := e.define(n), isa.In(e.take(false, isa.NoReg)), isa.In(e.take(false, isa.NoReg))
	findStops := func(size uint64) { // sets some bits in the first byte that stops the scan, and none before it
		e.lowAddress(isa.Instr{A: first, B: index, Scale: 1})
		e.move(loaded, atAddress(isa.Space, 0, size))
		e.move(stops, zero)
		if n.args[0] != n.args[1] {
			e.lowAddress(isa.Instr{A: second, B: index, Scale: 1})
			e.do(isa.Xor, 8, stops, loaded, atAddress(isa.Space, 0, size))
		}
		if n.number == stopsAtZero {
			ones := uint64(oneInEachByte) >> (64 - 8*size)
			e.do(isa.Sub, 8, scratchB, loaded, isa.Constant(ones))
			e.do(isa.Xor, 8, loaded, loaded, isa.Constant(-1))
			e.do(isa.And, 8, scratchB, scratchB, loaded)
			e.do(isa.And, 8, scratchB, scratchB, isa.Constant(ones<<7))
			e.do(isa.Or, 8, stops, stops, scratchB)
		}
	}
	again, isInWord, done := e.newLabel(), e.newLabel(), e.newLabel()
	e.move(index, zero)
	for _, size := range [...]uint64{8, 1} {
		next := e.newLabel()
		e.mark(again)
		e.offset(8, scratchB, index, int64(size))
		e.branchIf(scratchB, isa.Above, limit, next)
		findStops(size)
		e.branchIf(stops, isa.NotEqual, zero, isInWord)
		e.offset(8, index, index, int64(size))
		e.jump(again)
		again = next
	}
	e.mark(again)
	e.jump(done)
	e.mark(isInWord)
	e.do(isa.TrailingZeros, 8, stops, stops, isa.Operand{})
	e.do(isa.ShiftRight, 8, stops, stops, isa.Constant(3))
	e.do(isa.Add, 8, index, index, stops)
	e.mark(done)
}

// eachPiece emits loops over a run, first by words and then by bytes. ScratchA has the address of the piece, and
// ScratchB the index of the run's last byte from there.
func (e *emitter) eachPiece(visit func(size uint64)) {
	for _, size := range [...]uint64{8, 1} {
		again, done := e.newLabel(), e.newLabel()
		e.branchIf(scratchB, isa.Less, isa.Constant(size-1), done)
		e.mark(again)
		visit(size)
		e.offset(4, scratchA, scratchA, int64(size))
		e.offset(8, scratchB, scratchB, -int64(size))
		e.branchIf(scratchB, isa.GreaterEqual, isa.Constant(size-1), again)
		e.mark(done)
	}
}

func (e *emitter) expectUntaggedRun(n *node) {
	address, last := e.inRegister(n.args[0], false), e.inRegister(n.args[1], false)
	exit, again, done := e.exitFrom(n, 0), e.newLabel(), e.newLabel()
	e.lowAddress(isa.Instr{A: address})
	e.branchIf(e.useOfPage(), isa.Equal, isa.Constant(int(memory.NoTags)), done)
	e.add(isa.Instr{Op: isa.Sum, Size: 4, To: scratchB, A: address, B: last, Scale: 1})
	e.do(isa.And, 4, scratchA, scratchA, isa.Constant(-cellBytes))
	e.mark(again)
	e.branchIf(atAddress(isa.Cells, 0, cellBytes), isa.NotEqual, zero, exit)
	e.offset(4, scratchA, scratchA, cellBytes)
	e.branchIf(scratchA, isa.BelowEqual, scratchB, again)
	e.mark(done)
}

// markRun is memory's NoteWritten.
func (e *emitter) markRun(n *node) {
	address, tag, last := e.inRegister(n.args[0], false), e.source(n.args[1], false), e.inRegister(n.args[2], false)
	done := e.newLabel()
	e.findOffset(address, tag)
	e.branchIfNarrow(isa.Above, readable, e.inCold(func() {
		e.lowAddress(isa.Instr{A: address})
		e.do(isa.ShiftRight, 4, scratchB, scratchA, isa.Constant(memory.PageShift))
		e.move(isa.At(isa.Written, 0, 1).Indexed(isa.ScratchB, 1), isa.Constant(1))
		e.move(scratchB, last)
		e.eachPiece(func(size uint64) { e.move(atAddress(isa.Written, 0, size), isa.Constant(-1)) })
		e.jump(done)
	}))
	e.add(isa.Instr{Op: isa.Sum, Size: 4, To: scratchB, A: scratchB, B: last, Scale: 1, Number: 1})
	e.branchIfNarrow(isa.BelowEqual, readable, done)
	e.move(readable, scratchB)
	e.mark(done)
}

func (e *emitter) fillRun(n *node) {
	address, pattern := e.inRegister(n.args[0], false), e.inRegister(n.args[1], false)
	last := e.inRegister(n.args[2], false)
	e.lowAddress(isa.Instr{A: address})
	e.move(scratchB, last)
	e.eachPiece(func(size uint64) { e.move(atAddress(isa.Space, 0, size), pattern) })
}

func (e *emitter) copyRun(n *node) {
	to, from, last := e.inRegister(n.args[0], false), e.inRegister(n.args[1], false), e.inRegister(n.args[2], false)
	distance, carried := isa.In(e.take(false, isa.NoReg)), isa.In(e.take(false, isa.NoReg))
	e.do(isa.Sub, 8, distance, to, from)
	e.lowAddress(isa.Instr{A: from})
	e.move(scratchB, last)
	e.eachPiece(func(size uint64) {
		e.move(carried, atAddress(isa.Space, 0, size))
		e.do(isa.Add, 4, scratchA, scratchA, distance)
		e.move(atAddress(isa.Space, 0, size), carried)
		e.do(isa.Sub, 4, scratchA, scratchA, distance)
	})
}
