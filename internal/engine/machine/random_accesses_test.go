package machine_test

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

// These are the statements that use memory. They go right up to the ends of objects, and now and then beyond.

const (
	objectBytes = 101
	maxCursor   = 15
	tableSlots  = 4
)

func (s *style) global(name string) memory.Pointer {
	number, _ := s.image.Lookup(name)
	return s.image.Symbols[number].Pointer
}

func (w *writer) anyGlobal() memory.Pointer {
	if w.slips() {
		return w.global("constant")
	}
	return w.global(pick(w.style, "alone", "first", "second", "straddling"))
}

// hint is the field K of an access, which is only a guess.
func (w *writer) hint() uint16 { return pick[uint16](w.style, 0, bytecode.OfPointers) }

func (w *writer) pointAtObject(to reg) {
	switch w.IntN(8) {
	case 0:
		w.allocate(to)
	case 1:
		if w.number > 0 && shapes[w.number].results != nil && shapes[w.number].results[0] == base && !w.slips() {
			w.allocate(to)
			return
		}
		w.emit(instr{Op: bytecode.Alloca, A: to, X: objectBytes, Y: 1 << w.IntN(5)})
		w.mayFill(to)
	case 2, 3, 4:
		w.emit(instr{Op: bytecode.Move, A: to, B: baseParam})
	default:
		at := w.anyGlobal()
		w.emit(instr{Op: bytecode.Const, A: to, X: at.Address, Y: uint64(at.Tag)})
	}
}

func (w *writer) allocate(to reg) {
	w.temporariesTaken = 0
	w.emitCall(instr{Op: bytecode.Call, A: to}, "malloc", w.compute(instr{Op: bytecode.Const, X: objectBytes}))
	w.mayFill(to)
}

func (w *writer) mayFill(object reg) {
	size := pick(w.style, 0, w.Uint64N(objectBytes))
	if w.isWritten {
		size = objectBytes
	}
	w.temporariesTaken = 0
	w.emit(instr{Op: bytecode.MemSet, B: object, D: w.compute(instr{Op: bytecode.Const, X: size})})
}

// offset returns where so many bytes may start, beyond an address that may be so far into its object.
func (w *writer) offset(size, reach uint64) uint64 {
	last := objectBytes - size - reach
	if w.slips() {
		return pick(w.style, last+1, last+size, ^uint64(0), 1<<32, 1<<31)
	}
	return pick(w.style, 0, last, last&^7, w.Uint64N(last+1), w.Uint64N(last+1)&^7, w.Uint64N(last+1)&^3)
}

// address returns an instruction that has only the fields of an address, and says whether it has an index.
func (w *writer) address(size uint64, mayHaveIndex bool) (in instr, isIndexed bool) {
	var reach uint64
	switch choice := w.IntN(5); {
	case w.slips():
		in.B = w.source(word)
	case choice == 0:
		at := w.anyGlobal()
		in.Y, in.E = at.Address, reg(at.Tag)
	case choice == 1:
		in.B, reach = w.source(cursor), maxCursor
	default:
		in.B = w.source(base)
	}
	if isIndexed = mayHaveIndex && w.oneIn(2); isIndexed {
		in.C, in.X = w.small(3), pick[uint64](w.style, 1, 2, 4, 8, 3, 12, 16)
		reach += 3 * in.X
		if w.oneIn(3) { // it is signed, from -2 to 1
			bits := pick(w.style, 32, 32, 16)
			in.C = w.compute(instr{Op: bytecode.AddImm, B: in.C, X: ^uint64(1), Y: bytecode.Mask(bits)})
			in.D = 1 << (bits - 1)
			in.Y += (2 - uint64(in.D)) * in.X
		}
	}
	in.Y += w.offset(size, reach)
	return in, isIndexed
}

// access returns a load or a store, whose field A is still to be set.
func (w *writer) access(plain instr) instr {
	access, _ := plain.Access()
	hasIndexedForm := plain.Op <= bytecode.Store64
	in, isIndexed := w.address(access.Size, hasIndexedForm || access.IsIndexed)
	in.Op, in.K, in.X = plain.Op, w.hint(), in.X|plain.X
	if isIndexed && hasIndexedForm {
		in.Op += bytecode.LoadIndexed8 - bytecode.Load8
	}
	return in
}

func (w *writer) anySize() uint64 {
	return pick(w.style, 1, 2, 4, 4, 8, 8, 8, 16, 3+w.Uint64N(8*runWords-2))
}

func (w *writer) kindOfSize(size uint64) kind {
	return kind{8 * int(size), pick[byte](w.style, 'i', 'i', 'f')}
}

func (w *writer) load() {
	size := w.anySize()
	switch in := w.access(bytecode.Load(0, size)); {
	case size > 8:
		in.A = w.run()
		w.emit(in)
	case in.Op != bytecode.LoadBytes && w.oneIn(3):
		in.N = bytecode.IgnoreTags
		w.define(w.kindOfSize(size), instr{Op: bytecode.XorImm, B: w.compute(in), X: 1})
	default:
		w.define(w.kindOfSize(size), in)
	}
}

func (w *writer) store() {
	size := w.anySize()
	in := w.access(bytecode.Store(0, 0, size))
	if in.A = w.run(); size <= 8 {
		in.A = w.source(w.kindOfSize(size))
	}
	w.emit(in)
	if w.oneIn(16) {
		w.emit(instr{Op: bytecode.Touch, B: w.source(base), X: size})
	}
}

// fields makes neighbouring accesses, whose checks can be merged.
func (w *writer) fields() {
	at := w.source(base)
	for range 2 + w.IntN(4) {
		size := pick[uint64](w.style, 1, 2, 4, 8)
		in := bytecode.Store(at, w.source(w.kindOfSize(size)), size)
		if w.oneIn(2) {
			in = bytecode.Load(at, size)
			in.A = w.target(w.kindOfSize(size))
		}
		in.Y, in.K = w.offset(size, 0), w.hint()
		w.emit(in)
	}
}

// walk copies one object to another, or fills it, a piece at a time. That raises a watermark at each round.
func (w *writer) walk() {
	size, head := pick[uint64](w.style, 1, 2, 4, 8), w.newLabel()
	index := w.compute(instr{Op: bytecode.Const})
	value := w.compute(instr{Op: bytecode.Move, B: w.source(w.kindOfSize(size))})
	w.place(head)
	accesses := []instr{bytecode.Load(w.source(base), size), bytecode.Store(w.source(base), 0, size)}
	for _, in := range accesses[w.IntN(2):] {
		in.Op += bytecode.LoadIndexed8 - bytecode.Load8
		in.A, in.C, in.X, in.K = value, index, size, w.hint()
		w.emit(in)
	}
	last := objectBytes/size - 1
	if w.slips() {
		last++
	}
	w.emit(instr{Op: bytecode.AddImm, A: index, B: index, X: pick[uint64](w.style, 1, 1, 2), Y: bytecode.Mask(64)})
	w.jump(instr{Op: bytecode.JumpInRange, B: index, Y: last}, head)
}

func (w *writer) pointerTo(size uint64) reg {
	in, _ := w.address(size, true)
	in.Op = bytecode.AddScaled
	return w.compute(in)
}

func (w *writer) bulk() {
	size := pick(w.style, w.anySize(), 1+w.Uint64N(36))
	in := instr{Op: pick(w.style, bytecode.MemMove, bytecode.MemSet), B: w.pointerTo(size), C: w.pointerTo(size)}
	if in.Op == bytecode.MemSet {
		in.C = w.source(kind{8, 'i'})
	} else if w.isCareless && w.oneIn(3) {
		in.Op = bytecode.MemCopy
	}
	if in.D = w.compute(instr{Op: bytecode.Const, X: size}); w.oneIn(5) {
		in.D = w.small(size)
	}
	w.emit(in)
}

func (w *writer) movePointer() {
	switch w.IntN(5) {
	case 0:
		w.define(base, instr{Op: bytecode.Move, B: w.source(base)})
	case 1: // it loses its tag, and may get that back
		to := w.target(base)
		w.emit(instr{Op: pick(w.style, bytecode.XorImm, bytecode.Retag), A: to, B: to})
	case 2:
		w.define(cursor, instr{Op: bytecode.AddImm, B: w.source(base), X: w.Uint64N(maxCursor + 1), Y: ^uint64(0)})
	default:
		w.define(cursor, instr{Op: bytecode.AddScaled, B: w.source(base), C: w.small(maxCursor), X: 1})
	}
}

// keepPointer puts a base in a table, which may be misaligned, and takes it out again.
func (w *writer) keepPointer() {
	table, skew := w.global("table"), pick[uint64](w.style, 0, 0, 4, 1)
	in := instr{C: w.small(tableSlots - 1), X: 8, Y: table.Address + skew, E: reg(table.Tag)}
	in.Op, in.A, in.K = bytecode.StoreIndexed64, w.source(base), w.hint()
	w.emit(in)
	in.Op, in.A, in.K = bytecode.LoadIndexed64, w.target(base), w.hint()
	w.emit(in)
}

// renew replaces an object, and may free the new one some rounds later.
func (w *writer) renew() {
	object := w.target(base)
	w.allocate(object)
	if !w.isCareless {
		return
	}
	counter, head, kept := w.counters+w.depth, w.newLabel(), w.newLabel()
	w.emit(instr{Op: bytecode.Const, A: counter})
	w.place(head)
	w.nested(4)
	w.jump(instr{Op: bytecode.JumpInRange, B: w.small(maxCursor), X: 4, Y: ^uint64(1)}, kept)
	w.emitCall(instr{Op: bytecode.Call}, "free", object)
	w.place(kept)
	w.emit(instr{Op: bytecode.AddImm, A: counter, B: counter, X: 1, Y: bytecode.Mask(64)})
	w.jump(instr{Op: bytecode.JumpInRange, B: counter, Y: 4}, head)
}

// scope makes a local that ends, and may start again with nothing written.
func (w *writer) scope() {
	local := w.target(base)
	w.emit(instr{Op: bytecode.Alloca, A: local, X: objectBytes, Y: 8})
	w.mayFill(local)
	w.fields()
	w.emit(instr{Op: bytecode.LeaveScope, B: local, N: uint8(w.IntN(2))})
	if !w.slips() {
		w.emit(instr{Op: bytecode.EnterScope, B: local})
		w.mayFill(local)
	}
}
