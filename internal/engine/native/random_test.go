package native

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A builder collects a program.
type builder struct{ isa.Program }

func (b *builder) add(code ...isa.Instr) { b.Code = append(b.Code, code...) }

func (b *builder) newLabel() isa.Label {
	b.Labels++
	return isa.Label(b.Labels - 1)
}

func move(to, from isa.Operand) isa.Instr { return isa.Instr{Op: isa.Move, Size: 8, To: to, A: from} }

func place(label isa.Label) isa.Instr { return isa.Instr{Op: isa.Place, Label: label} }

// A sample is a random program. Its model executes each instruction as that is made, so the next can depend on values.
// Each result is also logged in the context, and so are all registers at the end. Memory thus shows all that happened.
type sample struct {
	builder
	model
	*rand.Rand
	processor *isa.Processor
	initial   map[address]byte
	// A few registers serve as operands, so that those are often the same.
	integers, floats []isa.Reg
	conds            []isa.Cond // that the flags can be asked for
	recent           uint64     // a value that is likely to come again
	logged           int
	tested           []isa.Instr // without what only prepares and logs
}

// areaBytes is more than an offset of 24 bits reaches.
const areaBytes = 1 << 25

// The words of the context's scratch below this are for operands.
const firstLogWord = isa.ScratchWords / 2

func newSample(seed uint64, processor *isa.Processor, frame uintptr) *sample {
	const length = 12
	s := &sample{Rand: rand.New(rand.NewPCG(seed, 0)), processor: processor, initial: map[address]byte{}}
	s.bytes, s.frame = map[address]byte{}, uint64(frame)
	integers := append(registers(isa.FirstInteger, processor.Integers), isa.ScratchA, isa.ScratchB, isa.Steps)
	floats := append(registers(isa.FirstFloat, processor.Floats), isa.FloatScratchA, isa.FloatScratchB)
	for range 3 {
		s.integers, s.floats = append(s.integers, oneOf(s, integers...)), append(s.floats, oneOf(s, floats...))
	}
	all := slices.Concat(integers, floats)
	for _, reg := range all {
		s.set(isa.In(reg), s.value())
	}
	for len(s.tested) < length {
		s.addInstruction(s.op())
	}
	for _, reg := range all {
		s.do(move(isa.SavedField(reg), isa.In(reg)))
	}
	s.add(isa.Instr{Op: isa.Depart})
	return s
}

func registers(first isa.Reg, count int) (all []isa.Reg) {
	for i := range isa.Reg(count) {
		all = append(all, first+i)
	}
	return all
}

func oneOf[T any](s *sample, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *sample) do(in isa.Instr) (branches bool) {
	s.add(in)
	return s.execute(&in)
}

func (s *sample) set(to isa.Operand, value uint64) { s.do(move(to, isa.Constant(value))) }

func (s *sample) nextLog() isa.Operand {
	s.logged++
	return isa.ScratchField(firstLogWord + s.logged)
}

// value favours the borders of what each processor can spell within an instruction.
func (s *sample) value() uint64 {
	var value uint64
	switch s.IntN(8) {
	case 0:
		value = s.Uint64() >> s.IntN(64)
	case 1:
		value = 1<<s.IntN(64) + s.Uint64N(3) - 1
	case 2:
		value = s.Uint64N(1<<12) << oneOf(s, 0, 12)
	case 3:
		for range 4 {
			value = value<<16 | oneOf(s, 0, 0xffff, s.Uint64N(1<<16))
		}
	case 4:
		period := 2 << s.IntN(6)
		value = bits.RotateLeft64(math.MaxUint64/(1<<period-1)*(1<<s.IntN(period)-1), s.IntN(64))
	case 5:
		float := oneOf(s, 0, 1.5, -2, 1e-40, 5e-324, 1e38, math.Inf(1), s.NormFloat64()*1e6)
		value = fromFloat(float, oneOf[uint8](s, 4, 8))
	case 6: // a NaN, which may signal
		value = oneOf(s, 0x7f800001|uint64(s.Uint32()), 0x7ff<<52|s.Uint64())
	default:
		value = oneOf(s, s.recent, s.recent, 0, 1, math.MaxUint8, math.MaxUint16, math.MaxUint32, 1<<31, 1<<63)
	}
	s.recent = oneOf(s, value, value, value, -value, cut(value, 4))
	return s.recent
}

func (s *sample) op() isa.Op {
	if s.holds != nil && s.IntN(5) != 0 {
		return oneOf(s, isa.Branch, isa.Branch, isa.Set, isa.Set, isa.MoveIf, isa.MoveIf, isa.Move, isa.Extend, isa.Sum)
	}
	for {
		op := oneOf(s, isa.Compare, isa.FCompare, isa.Move)
		if s.IntN(4) != 0 {
			op = isa.Note + isa.Op(s.IntN(int(isa.Switch)))
		}
		if (op < isa.Branch || op > isa.MoveIf) && (op != isa.CountOnes || s.processor.CanCountOnes) {
			return op
		}
	}
}

func (s *sample) operand() isa.Operand {
	switch s.IntN(7) {
	case 0:
		return isa.Operand{}
	case 1:
		return isa.Constant(s.value())
	case 2:
		return isa.In(oneOf(s, s.floats...))
	case 3, 4:
		return isa.In(oneOf(s, s.integers...))
	}
	area := isa.Area(s.IntN(int(isa.NumAreas)))
	o := isa.At(area, oneOf(s, 0, 1<<s.IntN(25)-s.Int64N(2), s.Int64N(1<<s.IntN(25))), oneOf[uint8](s, 1, 2, 4, 8, 8))
	switch area {
	case isa.InContext:
		o.Value = isa.ScratchField(0).Value + o.Value%(8*firstLogWord/2)
	case isa.PageUses:
		o.Value %= 1 << 19
	}
	if s.IntN(2) == 0 {
		o = o.Indexed(oneOf(s, s.integers...), 1<<s.IntN(4))
	}
	return o
}

// draft returns any well-formed instruction of an operation.
func (s *sample) draft(op isa.Op) isa.Instr {
	for {
		in := isa.Instr{Op: op, Size: oneOf[uint8](s, 1, 2, 4, 4, 8, 8), Scale: 1 << s.IntN(4)}
		switch {
		case op >= isa.Branch && op <= isa.MoveIf:
			in.Cond = oneOf(s, s.conds...)
		case op >= isa.Add && op <= isa.Mul:
			in.Cond = oneOf(s, isa.Never, isa.Never, isa.Overflow, isa.Negative, isa.Below)
		case op == isa.Sum:
			in.Number = int64(s.value())
		}
		if in.IsWellFormed() {
			return in
		}
		in.To, in.A, in.B = s.operand(), s.operand(), s.operand()
		if s.IntN(50) == 0 {
			in.B = isa.TagMaskField
		}
		if in.IsWellFormed() {
			return in
		}
	}
}

// prepare gives an instruction's operands fresh values, and makes its indexes small.
func (s *sample) prepare(in *isa.Instr) {
	const margin = 16 // in which a store that is too wide would show
	operands := []isa.Operand{in.To, in.A, in.B}
	for _, o := range operands {
		if o.Kind == isa.IsRegister && s.IntN(2) == 0 {
			s.set(o, s.value())
		}
	}
	for _, o := range operands {
		if o.Kind == isa.IsMemory && o.Reg != isa.NoReg {
			s.set(isa.In(o.Reg), s.Uint64N(200))
		}
	}
	for _, o := range operands {
		switch {
		case o == isa.TagMaskField:
			s.fill(o, 8, uint64(s.Uint32()))
		case o.Kind == isa.IsMemory:
			s.fill(o, margin, s.value())
		}
	}
}

// fill repeats a value in those bytes that the program has not come across yet.
func (s *sample) fill(o isa.Operand, length int, value uint64) {
	for i := range length {
		at := s.addressOf(o, i)
		if _, exists := s.bytes[at]; !exists {
			s.bytes[at] = byte(value >> (i % 8 * 8))
			s.initial[at] = s.bytes[at]
		}
	}
}

func (s *sample) addInstruction(op isa.Op) {
	in := s.draft(op)
	for s.prepare(&in); !s.isDefined(&in); s.prepare(&in) {
		in = s.draft(op)
	}
	switch {
	case op == isa.Switch:
		in = s.addSwitch(in)
	case op == isa.Branch || op == isa.Jump || op <= isa.Mul && in.Cond != isa.Never:
		in.Label = s.newLabel()
		s.logUnless(s.do(in))
		s.do(place(in.Label))
	default:
		s.do(in)
	}
	s.tested = append(s.tested, in)
	s.noteConds(&in)
	for _, scratch := range []isa.Reg{isa.ScratchA, isa.ScratchB} {
		if in.OverwritesScratch() && !in.To.Is(scratch) {
			s.set(isa.In(scratch), s.value())
		}
	}
	if in.To.Kind == isa.IsRegister {
		s.do(move(s.nextLog(), in.To))
	}
}

// logUnless adds an instruction that leaves a mark, and that is to be skipped or not.
func (s *sample) logUnless(isSkipped bool) {
	mark := s.nextLog()
	s.fill(mark, 8, 0)
	if in := move(mark, isa.Constant(1)); isSkipped {
		s.add(in)
	} else {
		s.do(in)
	}
}

func (s *sample) addSwitch(in isa.Instr) isa.Instr {
	in.Number = s.Int64N(4)
	s.set(in.A, oneOf(s, s.Uint64N(5), s.Uint64N(5), s.value(), 1<<32))
	s.add(in)
	var cases []isa.Label
	for range in.Number + 1 {
		cases = append(cases, s.newLabel())
		s.add(isa.Instr{Op: isa.Jump, Label: cases[len(cases)-1]})
	}
	for i, label := range cases {
		s.do(place(label))
		s.logUnless(uint64(i) < min(s.read(in.A), uint64(in.Number)))
	}
	return in
}

func (s *sample) noteConds(in *isa.Instr) {
	first, last := isa.Equal, isa.NotNegative
	switch {
	case in.Op == isa.FCompare:
		first, last = isa.FGreater, isa.Unordered
	case in.Op == isa.Test:
		last = isa.NotEqual
	case in.Op != isa.Compare:
		return
	case in.ComparedSize() < 4:
		last = isa.BelowEqual
	}
	s.conds = nil
	for cond := first; cond <= last; cond++ {
		s.conds = append(s.conds, cond)
	}
}
