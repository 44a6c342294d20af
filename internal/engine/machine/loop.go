package machine

import (
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

type pointer = memory.Pointer

// maxQuickWords bounds the work of one instruction in the inner loop, which does not notice that time is up.
const maxQuickWords = 256

// loop executes instructions until it meets one for [Machine.executeSlowly], or it is time to poll.
//
// The current frame's registers are r, and their tags are t.
//
// It is shaped for Go's compiler. A case that breaks leaves its instruction to the caller.
//   - Each case goes to the next dispatch by itself. With a shared end, as a for loop has, it measured 15% slower.
//   - The unnamed parameters take up the processor's registers that division and shifts need,
//     so that Go keeps the loop's state in others.
//   - Every call in it is inlined, or the state would be spilled at each dispatch. Go stops
//     inlining into a function of over 5,000 syntax nodes, and a test watches for that.
//   - It is entered at two places. With one, Go takes the guard's way back for an inner loop, and lays
//     that out in the middle of the dispatch.
//   - The checks on entry put the dispatch within one block of 32 bytes, which is all that Go aligns
//     a function to. Across two cache lines it measured up to 60% slower. A test watches for that too.
func loop(_, _, _ int, in *instr, r, t *registers, m *Machine, horizon int) (*instr, *registers, int) {
	var distance int // of a jump
	var callee *entry
	var fourth bytecode.Reg    // has the fourth argument of a call
	var address, loaded uint64 // of a load or a store
	var tag memory.Tag         // likewise
	if addressOf(in) > horizon {
		return in, r, horizon
	}
	op := in.Op
	if op != 0 {
		goto execute
	}
dispatch:
	op = in.Op
execute:
	switch op {
	case guarded:
		if m.guardOf(in).alarm(t) >= 0 {
			op = m.guardOf(in).op
			goto execute
		}

	case moveAndMove:
		in = put(r, t, in, r.at(in.B), t.at(in.B))
		fallthrough
	case bytecode.Move, bytecode.Freeze:
		in = put(r, t, in, r.at(in.B), t.at(in.B))
		goto dispatch
	case bytecode.Const:
		in = put(r, t, in, in.X, in.Y)
		goto dispatch
	case bytecode.Copy:
		if in.Y > maxQuickWords {
			break
		}
		for i := range uint32(in.Y) {
			r[in.A+i], t[in.A+i] = r[in.B+i], t[in.B+i]
		}
		in = next(in)
		goto dispatch
	case bytecode.Fill:
		if in.Y > maxQuickWords {
			break
		}
		for i := range uint32(in.Y) {
			r[in.A+i], t[in.A+i] = in.X, 0
		}
		in = next(in)
		goto dispatch
	case selectAndSelect:
		chosen := choose(r.at(in.B) != 0, in.C, in.D)
		in = put(r, t, in, r[chosen], t.at(chosen))
		fallthrough
	case bytecode.Select:
		chosen := choose(r.at(in.B) != 0, in.C, in.D)
		in = put(r, t, in, r[chosen], t.at(chosen))
		goto dispatch
	case bytecode.Unpack:
		if in.N == 0 || !t.areZero(in.B, uint32(in.N)) {
			break
		}
		for lane := range in.Y {
			r[in.A+uint32(lane)] = r[in.B+uint32(lane*in.X/64)] >> (lane * in.X % 64) & (1<<(in.X&63) - 1)
			t[in.A+uint32(lane)] = 0
		}
		in = next(in)
		goto dispatch

	case addAndAdd:
		in = putNumber(r, t, in, sum(r, in, r.at(in.C)))
		fallthrough
	case bytecode.Add:
		in = putNumber(r, t, in, sum(r, in, r.at(in.C)))
		goto dispatch
	case addImmAndAddImm:
		in = put(r, t, in, sum(r, in, in.X), t.at(in.B))
		fallthrough
	case bytecode.AddImm:
		in = put(r, t, in, sum(r, in, in.X), t.at(in.B))
		goto dispatch
	case bytecode.AddScaled:
		in = put(r, t, in, indexed(r, in), t.at(in.B)|uint64(in.E))
		goto dispatch
	case bytecode.Sub:
		in = putNumber(r, t, in, (r.at(in.B)-r.at(in.C))&in.Y)
		goto dispatch
	case bytecode.Mul:
		in = putNumber(r, t, in, (r.at(in.B)*r.at(in.C))&in.Y)
		goto dispatch
	case bytecode.MulImm:
		in = putNumber(r, t, in, (r.at(in.B)*in.X)&in.Y)
		goto dispatch
	case bytecode.MulAdd:
		in = putNumber(r, t, in, (r.at(in.B)*r.at(in.C)+r.at(in.D))&in.Y)
		goto dispatch
	case bytecode.Linear:
		in = putNumber(r, t, in, (r.at(in.B)*in.X+r.at(in.C)+uint64(int32(in.D)))&in.Y)
		goto dispatch
	case bytecode.MulHigh:
		high, _ := bits.Mul64(r.at(in.B), r.at(in.C))
		in = putNumber(r, t, in, high)
		goto dispatch
	case bytecode.UDiv:
		if r.at(in.C) == 0 {
			break
		}
		in = putNumber(r, t, in, r.at(in.B)/r.at(in.C))
		goto dispatch
	case bytecode.URem:
		if r.at(in.C) == 0 {
			break
		}
		in = putNumber(r, t, in, r.at(in.B)%r.at(in.C))
		goto dispatch
	case bytecode.SDiv:
		divisor := signed(r.at(in.C), in.N)
		if uint64(divisor+1) <= 1 { // 0, or -1, which may overflow
			break
		}
		in = putNumber(r, t, in, uint64(signed(r.at(in.B), in.N)/divisor)&in.Y)
		goto dispatch
	case bytecode.SRem:
		divisor := signed(r.at(in.C), in.N)
		if uint64(divisor+1) <= 1 {
			break
		}
		in = putNumber(r, t, in, uint64(signed(r.at(in.B), in.N)%divisor)&in.Y)
		goto dispatch
	case bytecode.And:
		in = putNumber(r, t, in, r.at(in.B)&r.at(in.C))
		goto dispatch
	case bytecode.AndImm:
		in = putNumber(r, t, in, r.at(in.B)&in.X)
		goto dispatch
	case bytecode.Or:
		in = putNumber(r, t, in, r.at(in.B)|r.at(in.C))
		goto dispatch
	case bytecode.OrImm:
		in = putNumber(r, t, in, r.at(in.B)|in.X)
		goto dispatch
	case bytecode.Xor:
		in = putNumber(r, t, in, r.at(in.B)^r.at(in.C))
		goto dispatch
	case bytecode.XorImm:
		in = putNumber(r, t, in, r.at(in.B)^in.X)
		goto dispatch
	case bytecode.Shl:
		if r.at(in.C) > uint64(int32(in.D)) {
			break
		}
		in = putNumber(r, t, in, r.at(in.B)<<(r.at(in.C)&in.X&63)&in.Y)
		goto dispatch
	case bytecode.ShlImm:
		in = putNumber(r, t, in, r.at(in.B)<<(in.X&63)&in.Y)
		goto dispatch
	case bytecode.LShr:
		if r.at(in.C) > uint64(int32(in.D)) {
			break
		}
		in = putNumber(r, t, in, r.at(in.B)>>(r.at(in.C)&in.X&63))
		goto dispatch
	case bytecode.LShrImm:
		in = putNumber(r, t, in, r.at(in.B)>>(in.X&63)&in.Y)
		goto dispatch
	case bytecode.AShr:
		if r.at(in.C) > uint64(int32(in.D)) {
			break
		}
		in = putNumber(r, t, in, uint64(signed(r.at(in.B), in.N)>>(r.at(in.C)&in.X&63))&in.Y)
		goto dispatch
	case bytecode.AShrImm:
		in = putNumber(r, t, in, uint64(int64(r.at(in.B)<<(in.N&63))>>(in.X&63))&in.Y)
		goto dispatch
	case bytecode.Funnel:
		in = putNumber(r, t, in, (r.at(in.B)<<(in.X&63)|r.at(in.C)>>(in.N&63))&in.Y)
		goto dispatch
	case bytecode.Insert:
		merged := merge(r.at(in.B), r.at(in.C)<<(in.N&63), in.X)
		in = put(r, t, in, merged, merge(t.at(in.B), t.at(in.C)<<(in.N&63), in.Y))
		goto dispatch

	case bytecode.MulSigned, mulSignedAndAddSigned:
		if r.at(in.B)|r.at(in.C) > in.X && productOverflows(int64(r.at(in.B)<<(in.N&63)), signed(r.at(in.C), in.N)) {
			break
		}
		in = putNumber(r, t, in, (r.at(in.B)*r.at(in.C))&in.Y)
		if op == bytecode.MulSigned {
			goto dispatch
		}
		fallthrough
	case bytecode.AddSigned:
		if sumOverflows(r, in, r.at(in.C)) {
			break
		}
		in = putNumber(r, t, in, sum(r, in, r.at(in.C)))
		goto dispatch
	case bytecode.AddImmSigned:
		if sumOverflows(r, in, in.X) {
			break
		}
		in = put(r, t, in, sum(r, in, in.X), t.at(in.B))
		goto dispatch
	case addImmSignedAndJumpLess:
		if sumOverflows(r, in, in.X) {
			break
		}
		in = put(r, t, in, sum(r, in, in.X), t.at(in.B))
		goto jumpLess
	case addImmSignedAndJumpInRange:
		if sumOverflows(r, in, in.X) {
			break
		}
		in = put(r, t, in, sum(r, in, in.X), t.at(in.B))
		goto jumpInRange
	case bytecode.SubSigned:
		if differenceOverflows(r, in) {
			break
		}
		in = putNumber(r, t, in, (r.at(in.B)-r.at(in.C))&in.Y)
		goto dispatch

	case bytecode.AddTagged:
		if in.K == bytecode.Checked && sumOverflows(r, in, r.at(in.C)) {
			break
		}
		var kept uint64
		if t.at(in.B)|t.at(in.C) != 0 {
			kept = tagIfFarLarger(t.at(in.B), r.at(in.B), r.at(in.C), in.X) |
				tagIfFarLarger(t.at(in.C), r.at(in.C), r.at(in.B), in.X)
		}
		in = put(r, t, in, sum(r, in, r.at(in.C)), kept)
		goto dispatch
	case bytecode.Distance:
		if t.at(in.B) != t.at(in.C) && r.at(in.C) >= memory.LowestAddress {
			break
		}
		fallthrough
	case bytecode.SubTagged:
		if in.K == bytecode.Checked && differenceOverflows(r, in) {
			break
		}
		difference := (r.at(in.B) - r.at(in.C)) & in.Y
		in = put(r, t, in, difference, tagIfFarLarger(t.at(in.B), difference, r.at(in.C), in.X))
		goto dispatch
	case bytecode.AndTagged:
		in = put(r, t, in, r.at(in.B)&r.at(in.C), maskedTag(t, in, ^r.at(in.B), ^r.at(in.C)))
		goto dispatch
	case bytecode.OrTagged:
		in = put(r, t, in, r.at(in.B)|r.at(in.C), maskedTag(t, in, r.at(in.B), r.at(in.C)))
		goto dispatch
	case bytecode.XorTagged:
		mixed, kept := r.at(in.B)^r.at(in.C), lowCell(t.at(in.B)^t.at(in.C))
		if kept != 0 && !m.Memory.CanRead(mixed&(1<<memory.AddressBits-1), memory.Tag(kept), 1) {
			break
		}
		in = put(r, t, in, mixed, kept)
		goto dispatch
	case bytecode.AndImmTagged:
		in = put(r, t, in, r.at(in.B)&in.X, lowCell(t.at(in.B)))
		goto dispatch
	case bytecode.OrImmTagged:
		in = put(r, t, in, r.at(in.B)|in.X, lowCell(t.at(in.B)))
		goto dispatch
	case bytecode.XorImmTagged:
		in = put(r, t, in, r.at(in.B)^in.X, lowCell(t.at(in.B)))
		goto dispatch
	case bytecode.ShlImmTagged:
		in = put(r, t, in, r.at(in.B)<<(in.X&63)&in.Y, lowCell(t.at(in.B)))
		goto dispatch
	case bytecode.LShrImmTagged:
		in = put(r, t, in, r.at(in.B)>>(in.X&63)&in.Y, lowCell(t.at(in.B)>>(in.X&32)))
		goto dispatch
	case bytecode.AShrImmTagged:
		in = put(r, t, in, uint64(int64(r.at(in.B)<<(in.N&63))>>(in.X&63))&in.Y, lowCell(t.at(in.B)))
		goto dispatch

	case bytecode.Min:
		in = putNumber(r, t, in, min(r.at(in.B)^in.X, r.at(in.C)^in.X)^in.X)
		goto dispatch
	case bytecode.Max:
		in = putNumber(r, t, in, max(r.at(in.B)^in.X, r.at(in.C)^in.X)^in.X)
		goto dispatch
	case bytecode.Equal:
		if tagsDisagree(r, t, in) {
			break
		}
		in = putNumber(r, t, in, bit(r.at(in.B) == r.at(in.C)))
		goto dispatch
	case bytecode.NotEqual:
		if tagsDisagree(r, t, in) {
			break
		}
		in = putNumber(r, t, in, bit(r.at(in.B) != r.at(in.C)))
		goto dispatch
	case bytecode.Less:
		in = putNumber(r, t, in, bit(r.at(in.B)^in.X < r.at(in.C)^in.X))
		goto dispatch
	case bytecode.LessEqual:
		in = putNumber(r, t, in, bit(r.at(in.B)^in.X <= r.at(in.C)^in.X))
		goto dispatch
	case bytecode.InRange:
		in = putNumber(r, t, in, bit(r.at(in.B)-in.X <= in.Y))
		goto dispatch

	case bytecode.FAdd32:
		in = putNumber(r, t, in, bits32(plus(f32(r.at(in.B)), f32(r.at(in.C)))))
		goto dispatch
	case bytecode.FSub32:
		in = putNumber(r, t, in, bits32(f32(r.at(in.B))-f32(r.at(in.C))))
		goto dispatch
	case bytecode.FMul32:
		in = putNumber(r, t, in, bits32(times(f32(r.at(in.B)), f32(r.at(in.C)))))
		goto dispatch
	case bytecode.FDiv32:
		in = putNumber(r, t, in, bits32(f32(r.at(in.B))/f32(r.at(in.C))))
		goto dispatch
	case bytecode.FMulAdd32:
		in = putNumber(r, t, in, bits32(plus(times(f32(r.at(in.B)), f32(r.at(in.C))), f32(r.at(in.D)))))
		goto dispatch
	case bytecode.FSqrt32:
		in = putNumber(r, t, in, bits32(float32(math.Sqrt(float64(f32(r.at(in.B)))))))
		goto dispatch
	case bytecode.FCompare32:
		in = putNumber(r, t, in, bit(compares(float64(f32(r.at(in.B))), float64(f32(r.at(in.C))), in.N)))
		goto dispatch
	case bytecode.FAdd64:
		in = putNumber(r, t, in, bits64(plus(f64(r.at(in.B)), f64(r.at(in.C)))))
		goto dispatch
	case bytecode.FSub64:
		in = putNumber(r, t, in, bits64(f64(r.at(in.B))-f64(r.at(in.C))))
		goto dispatch
	case bytecode.FMul64:
		in = putNumber(r, t, in, bits64(times(f64(r.at(in.B)), f64(r.at(in.C)))))
		goto dispatch
	case bytecode.FDiv64:
		in = putNumber(r, t, in, bits64(f64(r.at(in.B))/f64(r.at(in.C))))
		goto dispatch
	case bytecode.FMulAdd64:
		in = putNumber(r, t, in, bits64(plus(times(f64(r.at(in.B)), f64(r.at(in.C))), f64(r.at(in.D)))))
		goto dispatch
	case bytecode.FSqrt64:
		in = putNumber(r, t, in, bits64(math.Sqrt(f64(r.at(in.B)))))
		goto dispatch
	case bytecode.FCompare64:
		in = putNumber(r, t, in, bit(compares(f64(r.at(in.B)), f64(r.at(in.C)), in.N)))
		goto dispatch
	case bytecode.FExtend:
		in = putNumber(r, t, in, bits64(float64(f32(r.at(in.B)))))
		goto dispatch
	case bytecode.FNarrow:
		in = putNumber(r, t, in, bits32(float32(f64(r.at(in.B)))))
		goto dispatch
	case bytecode.IntToF32:
		in = putNumber(r, t, in, bits32(float32(signed(r.at(in.B), in.N))))
		goto dispatch
	case bytecode.IntToF64:
		in = put(r, t, in, bits64(float64(signed(r.at(in.B), in.N))), lowCell(t.at(in.B)))
		goto dispatch
	case bytecode.F64ToInt:
		if in.K == bytecode.Checked && !isWithin(f64(r.at(in.B)), f64(in.X)) {
			break
		}
		in = put(r, t, in, truncate(f64(r.at(in.B)), f64(in.X))&in.Y, lowCell(t.at(in.B)))
		goto dispatch

	case bytecode.Load8:
		address = r.at(in.B) + in.Y
		goto load8
	case bytecode.LoadIndexed8:
		address = indexed(r, in)
		goto load8
	case bytecode.Load16:
		address = r.at(in.B) + in.Y
		goto load16
	case bytecode.LoadIndexed16:
		address = indexed(r, in)
		goto load16
	case bytecode.Load32:
		address = r.at(in.B) + in.Y
		goto load32
	case bytecode.LoadIndexed32:
		address = indexed(r, in)
		goto load32
	case bytecode.Load64:
		address = r.at(in.B) + in.Y
		goto load64
	case bytecode.LoadIndexed64:
		address = indexed(r, in)
		goto load64
	case bytecode.Store8:
		address = r.at(in.B) + in.Y
		goto store8
	case bytecode.StoreIndexed8:
		address = indexed(r, in)
		goto store8
	case bytecode.Store16:
		address = r.at(in.B) + in.Y
		goto store16
	case bytecode.StoreIndexed16:
		address = indexed(r, in)
		goto store16
	case bytecode.Store32:
		address = r.at(in.B) + in.Y
		goto store32
	case bytecode.StoreIndexed32:
		address = indexed(r, in)
		goto store32
	case bytecode.Store64:
		address = r.at(in.B) + in.Y
		goto store64
	case bytecode.StoreIndexed64:
		address = indexed(r, in)
		goto store64
	case bytecode.Load128:
		address, tag = indexed(r, in), tagOfAddress(t, in)
		if !m.Memory.CanRead(address, tag, 16) &&
			(!m.Memory.CanWrite(address, tag, 16) || !(*pair)(m.Memory.WrittenAt(address)).isFull()) {
			break
		}
		var low, high uint64 // the tags
		if m.loadsTags(in, address) {
			if address%4 != 0 {
				break
			}
			low, high = (*pair)(m.Memory.CellsAt(address))[0], (*pair)(m.Memory.CellsAt(address))[1]
		}
		t.pairAt(in.A)[0], t.pairAt(in.A)[1] = low, high
		r.pairAt(in.A).set((*pair)(m.Memory.At(address)))
		in = next(in)
		goto dispatch
	case bytecode.Store128:
		address, tag = indexed(r, in), tagOfAddress(t, in)
		if !m.Memory.CanWrite(address, tag, 16) {
			break
		}
		if m.Memory.LeavesGap(address, tag, 16) {
			(*pair)(m.Memory.WritingAt(address)).fill()
		}
		if tags := t.at(in.A) | t[in.A+1]; m.mindsTags(address, tags) {
			if !m.mayCopyCells(address, tags) {
				break
			}
			(*pair)(m.Memory.CellsAt(address)).set(t.pairAt(in.A))
		}
		(*pair)(m.Memory.At(address)).set(r.pairAt(in.A))
		in = next(in)
		goto dispatch

	case bytecode.Jump:
		goto jump
	case bytecode.JumpEqual:
		if r.at(in.B) != r.at(in.C) {
			in = next(in)
			goto dispatch
		}
		if t.at(in.B) == t.at(in.C) {
			goto jump
		}
	case addImmAndJumpNotEqual:
		in = put(r, t, in, sum(r, in, in.X), t.at(in.B))
		fallthrough
	case bytecode.JumpNotEqual:
		if r.at(in.B) != r.at(in.C) {
			goto jump
		}
		if t.at(in.B) != t.at(in.C) {
			break
		}
		in = next(in)
		goto dispatch
	case addAndJumpLess:
		in = putNumber(r, t, in, sum(r, in, r.at(in.C)))
		fallthrough
	case bytecode.JumpLess:
		goto jumpLess
	case bytecode.JumpLessEqual:
		if r.at(in.B)^in.X <= r.at(in.C)^in.X {
			goto jump
		}
		in = next(in)
		goto dispatch
	case addImmAndJumpInRange:
		in = put(r, t, in, sum(r, in, in.X), t.at(in.B))
		fallthrough
	case bytecode.JumpInRange:
		goto jumpInRange
	case bytecode.JumpF32:
		if compares(float64(f32(r.at(in.B))), float64(f32(r.at(in.C))), in.N) {
			goto jump
		}
		in = next(in)
		goto dispatch
	case bytecode.JumpF64:
		if compares(f64(r.at(in.B)), f64(r.at(in.C)), in.N) {
			goto jump
		}
		in = next(in)
		goto dispatch
	case bytecode.Table:
		distance = int(min(r.at(in.B)-in.X, in.Y)+1) * bytecode.InstrSize
		distance += advance(in, distance).Distance()
		goto transfer

	case bytecode.Require:
		if r.at(in.B)-in.X > in.Y {
			break
		}
		in = next(in)
		goto dispatch
	case bytecode.Poison:
		if r.at(in.C) != 0 {
			break
		}
		in = put(r, t, in, r.at(in.B), t.at(in.B))
		goto dispatch
	case bytecode.Mark:
		if m.Stepping.Clock+1 >= m.Stepping.Alarm || in.N != 0 || m.Stepping.Clock%ticksPerOffer == ticksPerOffer-1 {
			break
		}
		m.Stepping.tick(in, r)
		in = next(in)
		goto dispatch

	case bytecode.Tick:
		if m.threads.Budget <= int64(in.X) {
			break
		}
		m.threads.Budget -= int64(in.X)
		in = next(in)
		goto dispatch

	case bytecode.Call:
		callee, fourth = m.entryOf(in.X), in.E
		goto call
	case bytecode.CallPointer:
		symbol, ok := m.Memory.FunctionByTag(r.at(in.E), memory.Tag(t.at(in.E)))
		if !ok || int(symbol) >= len(m.entries) || m.entryOf(uint64(symbol)).signature != in.K {
			break
		}
		callee, fourth = m.entryOf(uint64(symbol)), uint32(in.Y)+5
		goto call
	case bytecode.Return:
		site, result, tags := advance(m.code, int(uint32(r[bytecode.Link]))), r.at(in.B)+in.X, t.at(in.B)
		r, t = r.below(site.Y), t.below(site.Y)
		r[site.A], t[site.A] = result&(^uint64(0)>>(site.N&63)), tags
		distance = addressOf(next(site)) - addressOf(in)
		goto transfer
	}
leave:
	return in, r, horizon

	// An access of whole cells of the shadow copies them. A byte or a misaligned word has the tag of its first byte.
load8:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanRead(address, tag, 1) &&
		(!m.Memory.CanWrite(address, tag, 1) || ^*(*uint8)(m.Memory.WrittenAt(address)) != 0) {
		goto leave
	}
	loaded = uint64(*(*uint8)(m.Memory.At(address)))
	if m.loadsTags(in, address) {
		goto takeFirstTag
	}
	in = putNumber(r, t, in, loaded)
	goto dispatch
load16:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanRead(address, tag, 2) &&
		(!m.Memory.CanWrite(address, tag, 2) || ^*(*uint16)(m.Memory.WrittenAt(address)) != 0) {
		goto leave
	}
	if m.loadsTags(in, address) && m.cellsOfPair(address) != 0 {
		goto leave
	}
	in = putNumber(r, t, in, uint64(*(*uint16)(m.Memory.At(address))))
	goto dispatch
load32:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanRead(address, tag, 4) &&
		(!m.Memory.CanWrite(address, tag, 4) || ^*(*uint32)(m.Memory.WrittenAt(address)) != 0) {
		goto leave
	}
	loaded = uint64(*(*uint32)(m.Memory.At(address)))
	if !m.loadsTags(in, address) {
		in = putNumber(r, t, in, loaded)
		goto dispatch
	}
	if address%4 != 0 {
		goto takeFirstTag
	}
	in = put(r, t, in, loaded, uint64(*(*uint32)(m.Memory.CellsAt(address))))
	goto dispatch
load64:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanRead(address, tag, 8) &&
		(!m.Memory.CanWrite(address, tag, 8) || ^*(*uint64)(m.Memory.WrittenAt(address)) != 0) {
		goto leave
	}
	loaded = *(*uint64)(m.Memory.At(address))
	if !m.loadsTags(in, address) {
		in = putNumber(r, t, in, loaded)
		goto dispatch
	}
	if address%4 != 0 {
		goto takeFirstTag
	}
	in = put(r, t, in, loaded, *(*uint64)(m.Memory.CellsAt(address)))
	goto dispatch
takeFirstTag:
	in = put(r, t, in, loaded, uint64(m.Memory.ByteTag(address)))
	goto dispatch

store8:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanWrite(address, tag, 1) {
		goto leave
	}
	if m.Memory.LeavesGap(address, tag, 1) {
		*(*uint8)(m.Memory.WritingAt(address)) = math.MaxUint8
	}
	if tags := t.at(in.A); m.mindsTags(address, tags) {
		if !m.mayPutFirstTag(address, tags) {
			goto leave
		}
		m.Memory.SetByteTag(address, memory.Tag(tags))
	}
	*(*uint8)(m.Memory.At(address)), in = uint8(r.at(in.A)), next(in)
	goto dispatch
store16:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanWrite(address, tag, 2) {
		goto leave
	}
	if m.Memory.LeavesGap(address, tag, 2) {
		*(*uint16)(m.Memory.WritingAt(address)) = math.MaxUint16
	}
	if m.mindsTags(address, t.at(in.A)) && t.at(in.A)|m.cellsOfPair(address) != 0 {
		goto leave
	}
	*(*uint16)(m.Memory.At(address)), in = uint16(r.at(in.A)), next(in)
	goto dispatch
store32:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanWrite(address, tag, 4) {
		goto leave
	}
	if m.Memory.LeavesGap(address, tag, 4) {
		*(*uint32)(m.Memory.WritingAt(address)) = math.MaxUint32
	}
	switch tags := t.at(in.A); {
	case !m.mindsTags(address, tags):
	case m.mayCopyCells(address, tags):
		*(*uint32)(m.Memory.CellsAt(address)) = uint32(tags)
	case m.mayPutFirstTag(address, tags):
		m.Memory.EraseAcrossCells(address)
		m.Memory.SetByteTag(address, memory.Tag(tags))
	default:
		goto leave
	}
	*(*uint32)(m.Memory.At(address)), in = uint32(r.at(in.A)), next(in)
	goto dispatch
store64:
	tag = tagOfAddress(t, in)
	if !m.Memory.CanWrite(address, tag, 8) {
		goto leave
	}
	if m.Memory.LeavesGap(address, tag, 8) {
		*(*uint64)(m.Memory.WritingAt(address)) = math.MaxUint64
	}
	switch tags := t.at(in.A); {
	case !m.mindsTags(address, tags):
	case m.mayCopyCells(address, tags):
		*(*uint64)(m.Memory.CellsAt(address)) = tags
	case m.mayPutFirstTag(address, tags):
		m.Memory.EraseAcrossCells(address)
		m.Memory.EraseAcrossCells(address + 4)
		m.Memory.SetByteTag(address, memory.Tag(tags))
	default:
		goto leave
	}
	*(*uint64)(m.Memory.At(address)), in = r.at(in.A), next(in)
	goto dispatch

call:
	if window := r.above(in.Y); window.address()+callee.frameBytes <= m.fiber.fastLimit {
		tags := t.above(in.Y)
		window[bytecode.Zero], window[bytecode.Link] = 0, uint64(addressOf(in)-addressOf(m.code))
		tags[bytecode.Zero], tags[nativeDepth] = 0, t[nativeDepth]+callee.nativeBytes
		window[2], tags[2] = r.at(in.B), t.at(in.B)
		window[3], tags[3] = r.at(in.C), t.at(in.C)
		window[4], tags[4] = r.at(in.D), t.at(in.D)
		window[5], tags[5] = r.at(fourth), t.at(fourth)
		r, t, distance = window, tags, addressOf(callee.start)-addressOf(in)
		goto transfer
	}
	return in, r, horizon
jumpLess:
	if r.at(in.B)^in.X < r.at(in.C)^in.X {
		goto jump
	}
	in = next(in)
	goto dispatch
jumpInRange:
	if r.at(in.B)-in.X > in.Y {
		in = next(in)
		goto dispatch
	}
jump:
	distance = in.Distance()
transfer:
	in, horizon = advance(in, distance), horizon+distance-bytecode.InstrSize
	if addressOf(in) <= horizon {
		goto dispatch
	}
	return in, r, horizon
}
