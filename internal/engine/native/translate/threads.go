package translate

import (
	"github.com/irrun/irrun/internal/engine/native/isa"
	"github.com/irrun/irrun/internal/engine/race"
)

// A Touch looks in the caches of package race, which describes them. If they miss, the code takes a [Pause].

// A Pause is an exit at a Touch that Go may undo. If the access is in no race, Go records it and goes to the
// instruction's landing, with the context as it was. The access's address is saved in place of [isa.ScratchA].
type Pause struct {
	Size uint8 // 0 for any other exit
	Kind race.Kind
}

// sizeOfTouch returns 0 unless the size is small and constant.
func (l *lowering) sizeOfTouch() uint64 {
	more := l.bits(l.in.D)
	if size := l.in.X + uint64(more.number); more.isConstant() && size <= maxCopiedBytes {
		return size
	}
	return 0
}

func (l *lowering) touch() {
	if l.WatchesRaces {
		l.add(node{kind: touch, size: uint8(l.sizeOfTouch()), args: [4]*node{baseArg: l.bits(l.in.B)}})
	}
}

// A probe emits the code of one Touch. ScratchA has the low half of the address, and ScratchB an entry's offset.
type probe struct {
	*emitter
	access Pause
	site   uint32
	key    isa.Operand // a register
	pause  isa.Label
}

var era = isa.At(isa.Races, race.EraOffset, 8)

func (e *emitter) probeRaces(n *node) {
	e.address(n, 0)
	size, done := uint64(n.size), e.newLabel()
	p := probe{
		emitter: e, access: Pause{n.size, race.Kind(e.Function.Code[n.index].N)},
		site: uint32(e.Start) + uint32(n.index), key: isa.In(e.take(false, isa.NoReg)),
	}
	p.pause = e.inCold(func() { p.pauseAt(n, done) })
	switch alignment := race.AlignmentFor(size); {
	case alignment == 0:
		e.jump(p.pause)
		size = 0
	case alignment > 1:
		e.branchIfAny(scratchA, int(alignment-1), p.pause)
	}
	for offset, piece := range pieces(size) {
		next := e.newLabel()
		p.lookForRepeat(offset, piece, e.inCold(func() {
			p.lookForChange(offset, piece)
			e.jump(next)
		}))
		e.mark(next)
	}
	e.mark(done)
	e.addressed = n // every way here has left ScratchA as it was
}

func (p *probe) pauseAt(n *node, done isa.Label) {
	address := isa.SavedField(isa.ScratchA)
	p.move(address, scratchA)
	p.jump(p.exitFrom(n, 0))
	p.Exits[len(p.Exits)-1].Pause = p.access

	landing := Door{Index: int(n.index), Label: p.newLabel()}
	p.Landings = append(p.Landings, landing)
	p.placeEntrance(landing.Label)
	for rest := p.occupied; rest != 0; rest &= rest - 1 {
		p.move(isa.In(rest.first()), isa.SavedField(rest.first()))
	}
	address.Size = 4
	p.move(scratchA, address)
	p.jump(done)
}

// cellsOf returns those of a piece. It may overwrite ScratchB.
func (p *probe) cellsOf(offset, size uint64) isa.Operand {
	cells := isa.At(isa.Races, int64(race.CellsOffset+offset), uint8(max(size, race.CellBytes)))
	if size >= race.CellBytes {
		return cells.Indexed(isa.ScratchA, 1)
	}
	p.do(isa.And, 4, scratchB, scratchA, isa.Constant(-race.CellBytes))
	return cells.Indexed(isa.ScratchB, 1)
}

func (p *probe) loadKey(offset, size uint64) {
	p.move(p.key, p.cellsOf(offset, size))
	if size < race.CellBytes {
		p.do(isa.And, 4, scratchB, scratchA, isa.Constant(race.CellBytes-1))
		p.add(isa.Instr{Op: isa.Sum, Size: 8, To: p.key, A: scratchB, B: p.key, Scale: race.CellBytes})
	}
}

// A table is one of the caches.
type table struct {
	offset           int64
	bits, entryShift int
}

func (t table) mask() isa.Operand { return isa.Constant((1<<t.bits - 1) << t.entryShift) }

func (t table) field(offset int64, size uint8) isa.Operand {
	return isa.At(isa.Races, t.offset+offset, size).Indexed(isa.ScratchB, 1)
}

// find goes to a label unless the entry for a hash has the key and the era. It overwrites the key.
func (p *probe) find(in table, hash isa.Operand, otherwise isa.Label) {
	p.do(isa.Mul, 8, scratchB, hash, era)
	p.do(isa.ShiftRight, 8, scratchB, scratchB, isa.Constant(64-in.bits-in.entryShift))
	p.do(isa.And, 4, scratchB, scratchB, in.mask())
	p.branchIf(p.key, isa.NotEqual, in.field(race.EntryKey, 8), otherwise)
	p.move(p.key, era)
	p.branchIf(p.key, isa.NotEqual, in.field(race.EntryEra, 8), otherwise)
}

func (p *probe) lookForRepeat(offset, size uint64, otherwise isa.Label) {
	p.loadKey(offset, size)
	p.find(table{race.RepeatsOffset(size, p.access.Kind), race.RepeatBits, race.RepeatShift}, p.key, otherwise)
}

func (p *probe) lookForChange(offset, size uint64) {
	changes := table{race.ChangesOffset, race.ChangeBits, race.ChangeShift}
	site := int64(race.Origin{Site: p.site}.ForPiece(size).Site)
	p.loadKey(offset, size)
	p.move(scratchB, isa.StackOfFrame)
	p.do(isa.Mul, 8, scratchB, scratchB, isa.Constant(race.OriginSpread))
	p.add(isa.Instr{
		Op: isa.Sum, Size: 8, To: scratchB, A: scratchB, B: p.key, Scale: 1,
		Number: race.OriginSpread * race.OriginSpread * site,
	})
	p.find(changes, scratchB, p.pause)
	p.move(p.key, isa.StackOfFrame)
	p.branch(p.compareOperands(isa.NotEqual, 4, p.key, changes.field(race.EntryStack, 4)), p.pause)
	p.branch(p.compareOperands(isa.NotEqual, 4, changes.field(race.EntrySite, 4), isa.Constant(site)), p.pause)
	p.move(p.key, changes.field(race.EntryAfter, 8))
	p.move(p.cellsOf(offset, size), p.key)

	const thisAndNext = 0x0101 // since the access may reach into the next page
	p.do(isa.ShiftRight, 4, scratchB, scratchA, isa.Constant(race.PageShift))
	p.move(isa.At(isa.Races, race.UsedOffset, 2).Indexed(isa.ScratchB, 1), isa.Constant(thisAndNext))
}

// passStack comes before a call. Without it each frame would pause at its first access that is no repeat.
func (e *emitter) passStack(index int) {
	if !e.WatchesRaces {
		return
	}
	calls, site := table{race.CallsOffset, race.CallBits, race.CallShift}, int64(e.Start+index)
	e.move(scratchA, isa.StackOfFrame)
	e.do(isa.Mul, 4, scratchB, scratchA, isa.Constant(race.OriginSpread<<calls.entryShift))
	e.offset(4, scratchB, scratchB, site<<calls.entryShift)
	e.do(isa.And, 4, scratchB, scratchB, calls.mask())
	e.offset(8, scratchA, scratchA, site<<32)
	e.do(isa.Compare, 8, isa.Operand{}, scratchA, calls.field(race.CallOrigin, 8))
	e.move(scratchA, calls.field(race.CallCallee, 8))
	e.add(isa.Instr{Op: isa.MoveIf, Size: 8, Cond: isa.NotEqual, To: scratchA, A: isa.Constant(0)})
	e.move(isa.StackOfCalleeField, scratchA)
}

func (e *emitter) receiveStack() {
	if e.WatchesRaces {
		e.move(scratchA, isa.StackOfCalleeField)
		e.move(isa.StackOfFrame, scratchA)
	}
}
