package native

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// lanesAfter is the model of an operation on vectors.
func lanesAfter(in *isa.Instr, a, b []uint64) (result []uint64) {
	switch half := len(a) / 2; in.Op {
	case isa.NarrowLanes:
		return slices.Concat(a, b)
	case isa.ZipHigh:
		a, b = a[half:], b[half:]
		fallthrough
	case isa.ZipLow:
		for i := range half {
			result = append(result, a[i], b[i])
		}
		return result
	}
	for i := range a {
		result = append(result, cut(laneAfter(in, a[i], b[i]), in.Size))
	}
	return result
}

func laneAfter(in *isa.Instr, a, b uint64) uint64 {
	if in.Op >= isa.FAddLanes {
		return floatResult(isa.FAdd+in.Op-isa.FAddLanes, a, b, in.Size)
	}
	allIf := map[bool]uint64{true: 1<<64 - 1}
	return map[isa.Op]uint64{
		isa.AndLanes: a & b, isa.OrLanes: a | b, isa.XorLanes: a ^ b,
		isa.AddLanes: a + b, isa.SubLanes: a - b, isa.MulLanes: a * b,
		isa.EqualLanes: allIf[a == b], isa.GreaterLanes: allIf[extend(a, in.Size) > extend(b, in.Size)],
		isa.ShiftLanesLeft: a << in.Number, isa.ShiftLanesRight: a >> in.Number,
		isa.ShiftLanesSigned: uint64(extend(a, in.Size) >> in.Number),
	}[in.Op]
}

func bytesOfLanes(lanes []uint64) (all []byte) {
	for _, lane := range lanes {
		for i := range isa.VectorBytes / len(lanes) {
			all = append(all, byte(lane>>(8*i)))
		}
	}
	return all
}

func randomLanes(random *rand.Rand, in *isa.Instr) (lanes []uint64) {
	for range isa.VectorBytes / in.Size {
		lane := cut([]uint64{0, 1, 1<<64 - 1, random.Uint64(), random.Uint64()}[random.IntN(5)], in.Size)
		if in.Op == isa.NarrowLanes {
			lane = cut(lane, in.Size/2)
		}
		lanes = append(lanes, lane)
	}
	return lanes
}

func (r *rig) tryOnVectors(random *rand.Rand, op isa.Op, size uint8) {
	registers := []int{0, random.IntN(Host.Floats), Host.Floats - 1}
	vector := func() isa.Operand { return isa.In(isa.FirstFloat + isa.Reg(registers[random.IntN(len(registers))])) }
	in, second := isa.Instr{Op: op, Size: size, To: vector(), A: vector()}, vector()
	if op.ShiftsLanes() {
		in.Number = 1 + random.Int64N(8*int64(size)-1)
	} else {
		in.B = second
	}
	a, b := randomLanes(random, &in), randomLanes(random, &in)
	if second == in.A {
		b = a
	}
	places := [...]isa.Operand{
		isa.At(isa.Space, random.Int64N(200), isa.VectorBytes).Indexed(isa.ScratchA, 1),
		isa.VectorSlotField(random.IntN(isa.VectorSlots)), isa.SavedVectorField(in.To.Reg),
	}
	const index = 3
	viewOf := func(o isa.Operand) (view [isa.VectorBytes]*byte) {
		for i := range view {
			view[i] = r.byteAt(address{o.Area, o.Value + index*int64(o.Scale) + int64(i)})
		}
		return view
	}
	for i, lanes := range [][]uint64{a, b} {
		for j, each := range bytesOfLanes(lanes) {
			*viewOf(places[i])[j] = each
		}
	}
	code := []isa.Instr{
		move(isa.In(isa.ScratchA), isa.Constant(index)),
		{Op: isa.MoveVector, To: in.A, A: places[0]}, {Op: isa.MoveVector, To: second, A: places[1]},
		in, {Op: isa.MoveVector, To: places[2], A: in.To}, {Op: isa.Depart},
	}
	if slices.ContainsFunc(code, func(in isa.Instr) bool { return !in.IsWellFormed() }) {
		r.t.Fatalf("something is malformed in\n%s", lines(code))
	}
	start, _ := r.load(isa.Program{Code: code})
	r.runFrom(start)
	for i, want := range bytesOfLanes(lanesAfter(&in, a, b)) {
		if got := *viewOf(places[2])[i]; got != want {
			r.t.Fatalf("byte %d is %#x, want %#x, from %x and %x by\n%s", i, got, want, a, b, lines(code))
		}
	}
}

func TestHostAgreesWithModelOnVectors(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 0))
	if !Host.HasVectors {
		t.Skip("this processor lacks the instructions")
	}
	for op := isa.MoveVector + 1; op < isa.NumOps; op++ {
		for size := uint8(1); size <= 8; size *= 2 {
			for i := uint64(0); i < *samples/20 && op.TakesLanesOf(size); i++ {
				r.tryOnVectors(random, op, size)
			}
		}
	}
}
