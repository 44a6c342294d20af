package machine_test

import (
	"math"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// These are the statements that compute. Their fields are those that packages compile and flow can give.

var oddFloats = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -2.5, 1e300, 5e-324, math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN(),
	1 << 31, -1 << 31, -1<<31 - 0.5, 1<<31 - 0.5, 1 << 63, -1 << 63,
}

func (s *style) constant(k kind) uint64 {
	switch x := pick(s, pick(s, oddFloats...), 100*s.NormFloat64()); k {
	case single:
		return uint64(math.Float32bits(float32(x)))
	case double:
		return math.Float64bits(x)
	}
	power := uint64(1) << pick(s, s.IntN(k.bits), k.bits-1, 31, 32)
	small := s.Uint64N(20)
	return pick(s, 0, 1, small, small, -small, power, power-1, power+1, -power, s.Uint64()) & bytecode.Mask(k.bits)
}

func byWidth(k kind, narrow, wide bytecode.Op) bytecode.Op {
	if k.bits == 32 {
		return narrow
	}
	return wide
}

// small returns a number that has only some bits. In a loop it is often the counter's.
func (w *writer) small(mask uint64) reg {
	from := w.source(word)
	if w.depth > 0 && w.oneIn(2) {
		from = w.counters + w.Uint32N(w.depth)
	}
	return w.compute(instr{Op: bytecode.AndImm, B: from, X: mask})
}

// binary returns an operation on two integers of some width.
func (w *writer) binary(ops ...bytecode.Op) (kind, instr) {
	k := kind{pick(w.style, w.widths...), 'i'}
	return k, instr{
		Op: pick(w.style, ops...), B: w.source(k), C: w.source(k), N: uint8(64 - k.bits), Y: bytecode.Mask(k.bits),
	}
}

// defineCut may first give an instruction the mask of a truncation that follows it.
func (w *writer) defineCut(k kind, in instr) {
	if w.oneIn(4) {
		k.bits = min(k.bits, pick(w.style, w.widths...))
		in.Y &= bytecode.Mask(k.bits)
	}
	w.define(k, in)
}

func (w *writer) arithmetic() {
	k, in := w.binary(bytecode.Add, bytecode.AddImm, bytecode.Sub, bytecode.Mul, bytecode.MulImm, bytecode.MulAdd,
		bytecode.Linear, bytecode.MulHigh, bytecode.And, bytecode.AndImm, bytecode.Or, bytecode.OrImm, bytecode.Xor,
		bytecode.XorImm, bytecode.Min, bytecode.Max, bytecode.AddScaled)
	switch in.X = w.constant(k); in.Op {
	case bytecode.MulAdd:
		in.D = w.source(k)
	case bytecode.Linear:
		in.D = reg(w.constant(integer))
	case bytecode.MulHigh:
		k = word
	case bytecode.Min, bytecode.Max:
		in.X = w.signOf(k)
	case bytecode.AddScaled:
		in.B, in.D, in.X, in.Y = w.source(word), reg(w.signOf(k)), w.constant(word), w.constant(word)
		k = word
	}
	if in.Op <= bytecode.Linear && in.Op != bytecode.AddScaled {
		w.defineCut(k, in)
	} else {
		w.define(k, in)
	}
}

func (w *writer) signOf(k kind) uint64 { return w.Uint64N(2) << (k.bits - 1) }

func (w *writer) shift() {
	k, in := w.binary(bytecode.Shl, bytecode.LShr, bytecode.AShr, bytecode.ShlImm, bytecode.LShrImm, bytecode.AShrImm,
		bytecode.Funnel, bytecode.Insert)
	countMask := uint64(63)
	if k.bits <= 32 {
		countMask = 31
	}
	count := pick(w.style, w.Uint64N(uint64(k.bits)), w.Uint64()&countMask, 0, 32&countMask)
	switch in.Op {
	case bytecode.Shl, bytecode.LShr, bytecode.AShr:
		in.X, in.D = countMask, pick(w.style, bytecode.AnyCount, reg(k.bits-1))
		if in.D != bytecode.AnyCount && !w.oneIn(8) {
			in.C = w.small(uint64(k.bits - 1))
		}
		w.define(k, in)
	case bytecode.AShrImm:
		k.bits = max(k.bits, pick(w.style, w.widths...))
		in.X, in.Y = min(count+uint64(in.N), 63), bytecode.Mask(k.bits)&pick(w.style, in.Y, ^uint64(0), w.constant(k))
		w.defineCut(k, in)
	case bytecode.Funnel:
		in.B, in.X = pick(w.style, in.B, in.C, w.source(word)), count
		in.N = uint8(pick(w.style, uint64(k.bits)-count, w.Uint64()) & countMask)
		w.define(k, in)
	case bytecode.Insert:
		size := pick[uint64](w.style, 1, 2, 4)
		w.emit(bytecode.Deposit(w.target(word), w.source(kind{8 * int(size), 'i'}), w.Uint64N(9-size), size))
	case bytecode.LShrImm:
		in.X, in.Y = count, in.Y&pick(w.style, in.Y, w.constant(k))
		w.defineCut(k, in)
	default:
		in.X = count
		w.defineCut(k, in)
	}
}

func (w *writer) divide() {
	k, in := w.binary(bytecode.UDiv, bytecode.URem, bytecode.SDiv, bytecode.SRem)
	switch {
	case w.slips():
	case w.oneIn(2):
		in.C = w.compute(instr{Op: bytecode.Const, X: max(w.constant(k), 1)})
	default:
		in.C = w.compute(instr{Op: bytecode.OrImm, B: in.C, X: 1 << w.IntN(k.bits)})
	}
	w.define(k, in)
}

func (w *writer) checked() {
	k, in := w.binary(bytecode.Add, bytecode.Sub, bytecode.Mul, bytecode.AddImmSigned)
	if w.oneIn(2) && k.bits > 8 {
		in.B, in.C = w.small(15), w.small(7)
	}
	if in.Op == bytecode.AddImmSigned {
		in.X, in.K = w.constant(k), pick[uint16](w.style, 0, bytecode.Negated)
	} else {
		in = in.CheckingOverflow()
	}
	w.define(k, in)
}

func (w *writer) tagged() {
	const spareBits = 64 - (memory.AddressBits + 1)
	operand := func() reg { return w.source(pick(w.style, word, word, cursor)) }
	in := instr{
		Op: bytecode.AddTagged + bytecode.Op(w.IntN(int(bytecode.AShrImmTagged-bytecode.AddTagged)+1)),
		B:  operand(), C: operand(), Y: bytecode.Mask(64),
	}
	switch address := bytecode.Mask(memory.AddressBits); in.Op {
	case bytecode.AddTagged, bytecode.SubTagged, bytecode.Distance:
		in.X, in.K = spareBits, pick[uint16](w.style, 0, 0, bytecode.Checked)
	case bytecode.AndTagged, bytecode.OrTagged:
		in.X = address &^ (memory.PageSize - 1)
	case bytecode.XorTagged:
		in.X = address &^ (heap.Granule - 1)
	case bytecode.AndImmTagged:
		in.X = pick(w.style, ^uint64(7), address, math.MaxUint32)
	case bytecode.OrImmTagged, bytecode.XorImmTagged:
		in.X = pick(w.style, 1, ^address)
	case bytecode.LShrImmTagged:
		size := pick[uint64](w.style, 4, 8)
		in = pick(w.style, bytecode.Extract(in.B, w.Uint64N(9-size), size), bytecode.Extract(in.B, 8-size, size))
	default:
		in.X = w.Uint64N(bytecode.MaxTaggedShift)
	}
	w.define(word, in)
}

func (w *writer) comparison() instr {
	k, in := w.binary(bytecode.Equal, bytecode.NotEqual, bytecode.Less, bytecode.LessEqual, bytecode.InRange,
		bytecode.FCompare32, bytecode.FCompare64)
	switch in.N, in.Y = 0, 0; in.Op {
	case bytecode.Equal, bytecode.NotEqual:
		if w.oneIn(3) {
			in.B, in.C, in.N = w.source(cursor), w.source(pick(w.style, cursor, word)), pick[uint8](w.style, 0, 1)
		}
	case bytecode.InRange:
		in.C, in.X, in.Y = 0, w.constant(pick(w.style, k, word)), w.constant(pick(w.style, k, word))
	case bytecode.FCompare32:
		in.B, in.C, in.N = w.source(single), w.source(single), uint8(w.IntN(16))
	case bytecode.FCompare64:
		in.B, in.C, in.N = w.source(double), w.source(double), uint8(w.IntN(16))
	default:
		in.X = w.signOf(k)
	}
	return in
}

func (w *writer) choose() {
	truth, k := kind{1, 'i'}, pick(w.style, word, integer, single, double, base, cursor)
	if w.oneIn(4) {
		w.define(truth, w.comparison())
		return
	}
	condition := pick(w.style, w.source(truth), w.compute(w.comparison()))
	for range 1 + w.IntN(2) {
		w.define(k, instr{Op: bytecode.Select, B: condition, C: w.source(k), D: w.source(k)})
	}
}

func (w *writer) move() {
	switch k := pick(w.style, word, integer, single, double); w.IntN(6) {
	case 0:
		w.emit(instr{Op: bytecode.Copy, A: w.run(), B: w.run(), Y: 2 + w.Uint64N(runWords-1)})
	case 1:
		w.emit(instr{Op: bytecode.Fill, A: w.run(), X: w.constant(word), Y: 2 + w.Uint64N(runWords-1)})
	case 2:
		w.define(k, instr{Op: bytecode.Const, X: w.constant(k)})
	default:
		w.define(k, instr{Op: pick(w.style, bytecode.Move, bytecode.Freeze), B: w.source(k)})
	}
}

// swap makes a cycle of moves, as the phis of a loop may.
func (w *writer) swap() {
	k := pick(w.style, word, integer, double, base)
	same := func() reg { return w.anyOf(func(other kind) bool { return other == k }) }
	last := same()
	first := w.compute(instr{Op: bytecode.Move, B: last})
	for range 1 + w.IntN(6) {
		next := same()
		w.emit(instr{Op: bytecode.Move, A: last, B: next})
		last = next
	}
	w.emit(instr{Op: bytecode.Move, A: last, B: first})
}

func (w *writer) float() {
	k := pick(w.style, single, double)
	in := instr{B: w.source(k), C: w.source(k)}
	in.Op = byWidth(k, bytecode.FAdd32, bytecode.FAdd64) + bytecode.Op(w.IntN(6))
	switch choice := w.IntN(8); {
	case in.Op == bytecode.FMulAdd32 || in.Op == bytecode.FMulAdd64:
		in.D = w.source(k)
	case choice == 0:
		in = instr{Op: bytecode.XorImm, B: in.B, X: 1 << (k.bits - 1)}
	case choice == 1:
		in = instr{Op: bytecode.AndImm, B: in.B, X: bytecode.Mask(k.bits - 1)}
	case choice == 2 && k == double:
		in.Op, in.K, in.N = bytecode.Float, uint16(arith.MinNumber), uint8(softfloat.Double)
	}
	w.define(k, in)
}

func (w *writer) convert() {
	k, in := w.binary(bytecode.FExtend, bytecode.FNarrow, bytecode.IntToF32, bytecode.IntToF64, bytecode.F64ToInt)
	switch in.C = 0; in.Op {
	case bytecode.FExtend:
		k, in.B = double, w.source(single)
	case bytecode.FNarrow:
		k, in.B = single, w.source(double)
	case bytecode.IntToF32:
		k = single
	case bytecode.IntToF64:
		k = double
	default:
		in.B, in.X, in.K = w.source(double), math.Float64bits(1<<63), pick[uint16](w.style, 0, 0, bytecode.Checked)
		if k.bits <= 32 && !w.oneIn(4) {
			in.X = math.Float64bits(1 << 31)
		}
	}
	w.define(k, in)
}

func (w *writer) wideInteger() {
	op := arith.IntOp(w.IntN(int(arith.ReverseBytes) + 1))
	in := instr{Op: bytecode.Integer, K: uint16(op), A: w.run(), B: w.run(), C: w.run(), X: 128}
	switch {
	case op == arith.SignExtend || op.IsUnary() && !w.oneIn(4):
		k := kind{pick(w.style, w.widths...), 'i'}
		if op == arith.ReverseBytes {
			k.bits = 16 * (1 + w.IntN(4))
		}
		in.B, in.C, in.X, in.Y = w.source(k), 0, uint64(k.bits), 128
	case op >= arith.UDiv && op <= arith.AShr:
		in.C = w.compute(instr{Op: bytecode.Const, X: pick(w.style, 1+w.Uint64N(127), 64)})
		w.compute(instr{Op: bytecode.Const})
	}
	w.emit(in)
}

func (w *writer) lanes() {
	bits := pick[uint64](w.style, 1, 8, 16, 24, 32, 32)
	count := 2 + w.Uint64N(min(64*runWords/bits, 8)-1)
	lanes, lane := w.takeTemporaries(reg(count)), kind{int(bits), 'i'}
	unpack := instr{Op: bytecode.Unpack, A: lanes, B: w.run(), X: bits, Y: count}
	if 64%bits == 0 {
		unpack.N = uint8(arith.Words(int(bits * count)))
	}
	w.emit(unpack)
	w.define(lane, instr{Op: bytecode.Move, B: lanes + w.Uint32N(reg(count))})
	w.emit(instr{Op: bytecode.Move, A: lanes + w.Uint32N(reg(count)), B: w.source(lane)})
	if w.oneIn(3) {
		w.define(lane, instr{Op: bytecode.GetLane, B: lanes, C: w.small(7), X: bits, Y: count})
		w.emit(instr{Op: bytecode.SetLane, A: lanes, B: w.source(lane), C: w.small(7), X: bits, Y: count})
	}
	w.emit(instr{Op: bytecode.Pack, A: w.run(), B: lanes, X: bits, Y: count})
}

func (w *writer) splice() {
	unit := pick[uint64](w.style, 1, 4, 8)
	size := unit * (1 + w.Uint64N(16/unit))
	offset := func() uint64 { return unit * w.Uint64N((8*runWords-size)/unit+1) }
	if to, from := w.run(), w.run(); to != from {
		w.emit(instr{Op: bytecode.Splice, A: to, B: from, D: reg(size), X: offset(), Y: offset()})
	}
}

func (w *writer) poison() {
	k, in := w.binary(bytecode.Poison)
	in.K, in.D, in.E = uint16(k.bits), in.B, in.C
	in.C = w.compute(instr{Op: bytecode.InRange, B: w.small(15)})
	w.define(k, in)
}

func (w *writer) undefine() {
	k := pick(w.style, word, integer, double)
	in := instr{Op: bytecode.Undefine, N: uint8(w.IntN(3)), X: bytecode.Mask(k.bits), Y: 1, E: 16}
	if in.A = w.target(k); w.oneIn(4) {
		in.A, in.Y = w.run(), 2
	}
	if w.emit(in); in.Y == 1 && w.oneIn(2) { // the undefined bits end here, or may
		w.define(word, instr{Op: pick(w.style, bytecode.Freeze, bytecode.AndImmTagged), B: in.A, X: ^uint64(7)})
	}
}

func (w *writer) require() {
	w.emit(instr{Op: bytecode.Require, B: w.small(15), C: w.source(word), X: w.Uint64N(2), Y: 13 + w.Uint64N(3)})
}

func (w *writer) tick() { w.emit(instr{Op: bytecode.Tick, X: 1 + w.Uint64N(200)}) }
