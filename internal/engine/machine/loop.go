package machine

import (
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

type (
	pointer = memory.Pointer
	pair    = [2]uint64
)

// maxQuickWords bounds the work of one instruction in the inner loop, which does not notice that time is up.
const maxQuickWords = 256

// loop executes instructions until it meets one for [Machine.executeSlowly], or it is time to poll.
//
// It is shaped for Go's compiler. A case that breaks leaves its instruction to the caller.
//   - Each case goes to the next dispatch by itself. With a shared end, as a for loop has, it measured 15% slower.
//   - The unnamed parameters take up the processor's registers that division and shifts need,
//     so that Go keeps the loop's state in others.
//   - Every call in it is inlined, or the state would be spilled at each dispatch. Go stops
//     inlining into a function of over 5,000 syntax nodes, and a test watches for that.
//   - The check on entry puts the dispatch within one block of 32 bytes, which is all that Go aligns
//     a function to. Across two cache lines it measured up to 60% slower. A test watches for that too.
func loop(_, _, _ int, in *instr, r *registers, m *Machine, horizon int) (*instr, *registers, int) {
	var distance int // of a jump
	var callee *entry
	if addressOf(in) > horizon {
		return in, r, horizon
	}
dispatch:
	switch in.Op {
	case moveAndMove:
		r[in.A], in = r[in.B], next(in)
		fallthrough
	case bytecode.Move:
		r[in.A], in = r[in.B], next(in)
		goto dispatch
	case bytecode.Const:
		r[in.A], in = in.X, next(in)
		goto dispatch
	case bytecode.Copy:
		if in.Y > maxQuickWords {
			break
		}
		for i := range uint32(in.Y) {
			r[in.A+i] = r[in.B+i]
		}
		in = next(in)
		goto dispatch
	case bytecode.Fill:
		if in.Y > maxQuickWords {
			break
		}
		for i := range uint32(in.Y) {
			r[in.A+i] = in.X
		}
		in = next(in)
		goto dispatch
	case selectAndSelect:
		r[in.A], in = choose(r[in.B] != 0, r[in.C], r[in.D]), next(in)
		fallthrough
	case bytecode.Select:
		r[in.A], in = choose(r[in.B] != 0, r[in.C], r[in.D]), next(in)
		goto dispatch
	case bytecode.Unpack:
		if in.N == 0 {
			break
		}
		for lane := range in.Y {
			r[in.A+uint32(lane)] = r[in.B+uint32(lane*in.X/64)] >> (lane * in.X % 64) & (1<<(in.X&63) - 1)
		}
		in = next(in)
		goto dispatch

	case addAndAdd:
		r[in.A], in = (r[in.B]+r[in.C])&in.Y, next(in)
		fallthrough
	case bytecode.Add:
		r[in.A], in = (r[in.B]+r[in.C])&in.Y, next(in)
		goto dispatch
	case addImmAndAddImm:
		r[in.A], in = (r[in.B]+in.X)&in.Y, next(in)
		fallthrough
	case bytecode.AddImm:
		r[in.A], in = (r[in.B]+in.X)&in.Y, next(in)
		goto dispatch
	case bytecode.AddScaled:
		r[in.A], in = r[in.B]+(r[in.C]^uint64(in.D))*in.X+in.Y, next(in)
		goto dispatch
	case bytecode.Sub:
		r[in.A], in = (r[in.B]-r[in.C])&in.Y, next(in)
		goto dispatch
	case bytecode.Mul:
		r[in.A], in = (r[in.B]*r[in.C])&in.Y, next(in)
		goto dispatch
	case bytecode.MulImm:
		r[in.A], in = (r[in.B]*in.X)&in.Y, next(in)
		goto dispatch
	case bytecode.MulAdd:
		r[in.A], in = (r[in.B]*r[in.C]+r[in.D])&in.Y, next(in)
		goto dispatch
	case bytecode.Linear:
		r[in.A], in = (r[in.B]*in.X+r[in.C]+uint64(int32(in.D)))&in.Y, next(in)
		goto dispatch
	case bytecode.MulHigh:
		r[in.A], _ = bits.Mul64(r[in.B], r[in.C])
		in = next(in)
		goto dispatch
	case bytecode.UDiv:
		if r[in.C] == 0 {
			break
		}
		r[in.A], in = r[in.B]/r[in.C], next(in)
		goto dispatch
	case bytecode.URem:
		if r[in.C] == 0 {
			break
		}
		r[in.A], in = r[in.B]%r[in.C], next(in)
		goto dispatch
	case bytecode.SDiv:
		divisor := signed(r[in.C], in.N)
		if uint64(divisor+1) <= 1 { // 0, or -1, which may overflow
			break
		}
		r[in.A], in = uint64(signed(r[in.B], in.N)/divisor)&in.Y, next(in)
		goto dispatch
	case bytecode.SRem:
		divisor := signed(r[in.C], in.N)
		if uint64(divisor+1) <= 1 {
			break
		}
		r[in.A], in = uint64(signed(r[in.B], in.N)%divisor)&in.Y, next(in)
		goto dispatch
	case bytecode.And:
		r[in.A], in = r[in.B]&r[in.C], next(in)
		goto dispatch
	case bytecode.AndImm:
		r[in.A], in = r[in.B]&in.X, next(in)
		goto dispatch
	case bytecode.Or:
		r[in.A], in = r[in.B]|r[in.C], next(in)
		goto dispatch
	case bytecode.OrImm:
		r[in.A], in = r[in.B]|in.X, next(in)
		goto dispatch
	case bytecode.Xor:
		r[in.A], in = r[in.B]^r[in.C], next(in)
		goto dispatch
	case bytecode.XorImm:
		r[in.A], in = r[in.B]^in.X, next(in)
		goto dispatch
	case bytecode.Shl:
		r[in.A], in = r[in.B]<<(r[in.C]&in.X&63)&in.Y, next(in)
		goto dispatch
	case bytecode.ShlImm:
		r[in.A], in = r[in.B]<<(in.X&63)&in.Y, next(in)
		goto dispatch
	case bytecode.LShr:
		r[in.A], in = r[in.B]>>(r[in.C]&in.X&63), next(in)
		goto dispatch
	case bytecode.LShrImm:
		r[in.A], in = r[in.B]>>(in.X&63)&in.Y, next(in)
		goto dispatch
	case bytecode.AShr:
		r[in.A], in = uint64(signed(r[in.B], in.N)>>(r[in.C]&in.X&63))&in.Y, next(in)
		goto dispatch
	case bytecode.AShrImm:
		r[in.A], in = uint64(int64(r[in.B]<<(in.N&63))>>(in.X&63))&in.Y, next(in)
		goto dispatch
	case bytecode.Funnel:
		r[in.A], in = (r[in.B]<<(in.X&63)|r[in.C]>>(in.N&63))&in.Y, next(in)
		goto dispatch
	case bytecode.Insert:
		r[in.A], in = r[in.B]&^in.X|r[in.C]<<(in.N&63)&in.X, next(in)
		goto dispatch

	case bytecode.Min:
		r[in.A], in = min(r[in.B]^in.X, r[in.C]^in.X)^in.X, next(in)
		goto dispatch
	case bytecode.Max:
		r[in.A], in = max(r[in.B]^in.X, r[in.C]^in.X)^in.X, next(in)
		goto dispatch
	case bytecode.Equal:
		r[in.A], in = bit(r[in.B] == r[in.C]), next(in)
		goto dispatch
	case bytecode.NotEqual:
		r[in.A], in = bit(r[in.B] != r[in.C]), next(in)
		goto dispatch
	case bytecode.Less:
		r[in.A], in = bit(r[in.B]^in.X < r[in.C]^in.X), next(in)
		goto dispatch
	case bytecode.LessEqual:
		r[in.A], in = bit(r[in.B]^in.X <= r[in.C]^in.X), next(in)
		goto dispatch
	case bytecode.InRange:
		r[in.A], in = bit(r[in.B]-in.X <= in.Y), next(in)
		goto dispatch

	case bytecode.FAdd32:
		r[in.A], in = bits32(f32(r[in.B])+f32(r[in.C])), next(in)
		goto dispatch
	case bytecode.FSub32:
		r[in.A], in = bits32(f32(r[in.B])-f32(r[in.C])), next(in)
		goto dispatch
	case bytecode.FMul32:
		r[in.A], in = bits32(f32(r[in.B])*f32(r[in.C])), next(in)
		goto dispatch
	case bytecode.FDiv32:
		r[in.A], in = bits32(f32(r[in.B])/f32(r[in.C])), next(in)
		goto dispatch
	case bytecode.FMulAdd32:
		// The conversion stops Go from fusing the two operations.
		r[in.A], in = bits32(float32(f32(r[in.B])*f32(r[in.C]))+f32(r[in.D])), next(in)
		goto dispatch
	case bytecode.FSqrt32:
		r[in.A], in = bits32(float32(math.Sqrt(float64(f32(r[in.B]))))), next(in)
		goto dispatch
	case bytecode.FCompare32:
		r[in.A], in = bit(compares(float64(f32(r[in.B])), float64(f32(r[in.C])), in.N)), next(in)
		goto dispatch
	case bytecode.FAdd64:
		r[in.A], in = bits64(f64(r[in.B])+f64(r[in.C])), next(in)
		goto dispatch
	case bytecode.FSub64:
		r[in.A], in = bits64(f64(r[in.B])-f64(r[in.C])), next(in)
		goto dispatch
	case bytecode.FMul64:
		r[in.A], in = bits64(f64(r[in.B])*f64(r[in.C])), next(in)
		goto dispatch
	case bytecode.FDiv64:
		r[in.A], in = bits64(f64(r[in.B])/f64(r[in.C])), next(in)
		goto dispatch
	case bytecode.FMulAdd64:
		r[in.A], in = bits64(float64(f64(r[in.B])*f64(r[in.C]))+f64(r[in.D])), next(in)
		goto dispatch
	case bytecode.FSqrt64:
		r[in.A], in = bits64(math.Sqrt(f64(r[in.B]))), next(in)
		goto dispatch
	case bytecode.FCompare64:
		r[in.A], in = bit(compares(f64(r[in.B]), f64(r[in.C]), in.N)), next(in)
		goto dispatch
	case bytecode.FExtend:
		r[in.A], in = bits64(float64(f32(r[in.B]))), next(in)
		goto dispatch
	case bytecode.FNarrow:
		r[in.A], in = bits32(float32(f64(r[in.B]))), next(in)
		goto dispatch
	case bytecode.IntToF32:
		r[in.A], in = bits32(float32(signed(r[in.B], in.N))), next(in)
		goto dispatch
	case bytecode.IntToF64:
		r[in.A], in = bits64(float64(signed(r[in.B], in.N))), next(in)
		goto dispatch
	case bytecode.F64ToInt:
		r[in.A], in = truncate(f64(r[in.B]), f64(in.X))&in.Y, next(in)
		goto dispatch

	case bytecode.Load8:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanRead(p, 1) {
			break
		}
		r[in.A], in = uint64(*(*uint8)(m.Memory.At(p))), next(in)
		goto dispatch
	case bytecode.Load16:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanRead(p, 2) {
			break
		}
		r[in.A], in = uint64(*(*uint16)(m.Memory.At(p))), next(in)
		goto dispatch
	case bytecode.Load32:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanRead(p, 4) {
			break
		}
		r[in.A], in = uint64(*(*uint32)(m.Memory.At(p))), next(in)
		goto dispatch
	case bytecode.Load64:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanRead(p, 8) {
			break
		}
		r[in.A], in = *(*uint64)(m.Memory.At(p)), next(in)
		goto dispatch
	case bytecode.Store8:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanWrite(p, 1) {
			break
		}
		*(*uint8)(m.Memory.At(p)), in = uint8(r[in.A]), next(in)
		goto dispatch
	case bytecode.Store16:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanWrite(p, 2) {
			break
		}
		*(*uint16)(m.Memory.At(p)), in = uint16(r[in.A]), next(in)
		goto dispatch
	case bytecode.Store32:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanWrite(p, 4) {
			break
		}
		*(*uint32)(m.Memory.At(p)), in = uint32(r[in.A]), next(in)
		goto dispatch
	case bytecode.Store64:
		p := pointer(r[in.B] + in.Y)
		if !m.Memory.CanWrite(p, 8) {
			break
		}
		*(*uint64)(m.Memory.At(p)), in = r[in.A], next(in)
		goto dispatch
	case bytecode.LoadIndexed8:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanRead(p, 1) {
			break
		}
		r[in.A], in = uint64(*(*uint8)(m.Memory.At(p))), next(in)
		goto dispatch
	case bytecode.LoadIndexed16:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanRead(p, 2) {
			break
		}
		r[in.A], in = uint64(*(*uint16)(m.Memory.At(p))), next(in)
		goto dispatch
	case bytecode.LoadIndexed32:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanRead(p, 4) {
			break
		}
		r[in.A], in = uint64(*(*uint32)(m.Memory.At(p))), next(in)
		goto dispatch
	case bytecode.LoadIndexed64:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanRead(p, 8) {
			break
		}
		r[in.A], in = *(*uint64)(m.Memory.At(p)), next(in)
		goto dispatch
	case bytecode.StoreIndexed8:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanWrite(p, 1) {
			break
		}
		*(*uint8)(m.Memory.At(p)), in = uint8(r[in.A]), next(in)
		goto dispatch
	case bytecode.StoreIndexed16:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanWrite(p, 2) {
			break
		}
		*(*uint16)(m.Memory.At(p)), in = uint16(r[in.A]), next(in)
		goto dispatch
	case bytecode.StoreIndexed32:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanWrite(p, 4) {
			break
		}
		*(*uint32)(m.Memory.At(p)), in = uint32(r[in.A]), next(in)
		goto dispatch
	case bytecode.StoreIndexed64:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanWrite(p, 8) {
			break
		}
		*(*uint64)(m.Memory.At(p)), in = r[in.A], next(in)
		goto dispatch
	case bytecode.Load128:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanRead(p, 16) {
			break
		}
		r[in.A], r[in.A+1] = (*pair)(m.Memory.At(p))[0], (*pair)(m.Memory.At(p))[1]
		in = next(in)
		goto dispatch
	case bytecode.Store128:
		p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
		if !m.Memory.CanWrite(p, 16) {
			break
		}
		(*pair)(m.Memory.At(p))[0], (*pair)(m.Memory.At(p))[1] = r[in.A], r[in.A+1]
		in = next(in)
		goto dispatch

	case bytecode.Jump:
		goto jump
	case bytecode.JumpEqual:
		if r[in.B] == r[in.C] {
			goto jump
		}
		in = next(in)
		goto dispatch
	case addImmAndJumpNotEqual:
		r[in.A], in = (r[in.B]+in.X)&in.Y, next(in)
		fallthrough
	case bytecode.JumpNotEqual:
		if r[in.B] != r[in.C] {
			goto jump
		}
		in = next(in)
		goto dispatch
	case addAndJumpLess:
		r[in.A], in = (r[in.B]+r[in.C])&in.Y, next(in)
		fallthrough
	case bytecode.JumpLess:
		if r[in.B]^in.X < r[in.C]^in.X {
			goto jump
		}
		in = next(in)
		goto dispatch
	case bytecode.JumpLessEqual:
		if r[in.B]^in.X <= r[in.C]^in.X {
			goto jump
		}
		in = next(in)
		goto dispatch
	case addImmAndJumpInRange:
		r[in.A], in = (r[in.B]+in.X)&in.Y, next(in)
		fallthrough
	case bytecode.JumpInRange:
		if r[in.B]-in.X <= in.Y {
			goto jump
		}
		in = next(in)
		goto dispatch
	case bytecode.JumpF32:
		if compares(float64(f32(r[in.B])), float64(f32(r[in.C])), in.N) {
			goto jump
		}
		in = next(in)
		goto dispatch
	case bytecode.JumpF64:
		if compares(f64(r[in.B]), f64(r[in.C]), in.N) {
			goto jump
		}
		in = next(in)
		goto dispatch
	case bytecode.Table:
		distance = int(min(r[in.B]-in.X, in.Y)+1) * bytecode.InstrSize
		distance += advance(in, distance).Distance()
		goto transfer

	case bytecode.Mark:
		if m.Stepping.Clock+1 >= m.Stepping.Alarm || in.N != 0 || m.Stepping.Clock%ticksPerOffer == ticksPerOffer-1 {
			break
		}
		m.Stepping.tick(in, r)
		in = next(in)
		goto dispatch

	case bytecode.Call:
		callee = m.entryOf(in.X)
		goto call
	case bytecode.CallPointer:
		symbol, ok := m.Memory.FunctionAt(pointer(r[in.E]))
		if !ok || int(symbol) >= len(m.entries) || m.entryOf(uint64(symbol)).signature != in.K {
			break
		}
		callee = m.entryOf(uint64(symbol))
		goto call
	case bytecode.Return:
		site, result := advance(m.code, int(uint32(r[bytecode.Link]))), r[in.B]+in.X
		r = r.below(site.Y)
		r[site.A] = result & (^uint64(0) >> (site.N & 63))
		distance = addressOf(next(site)) - addressOf(in)
		goto transfer
	}
	return in, r, horizon

call:
	if window := r.above(in.Y); window.address()+callee.frameBytes <= m.thread.fastLimit {
		window[bytecode.Zero], window[bytecode.Link] = 0, uint64(addressOf(in)-addressOf(m.code))
		window[2], window[3], window[4] = r[in.B], r[in.C], r[in.D]
		if in.Op == bytecode.Call {
			window[5] = r[in.E]
		}
		r, distance = window, addressOf(callee.start)-addressOf(in)
		goto transfer
	}
	return in, r, horizon
jump:
	distance = in.Distance()
transfer:
	in, horizon = advance(in, distance), horizon+distance-bytecode.InstrSize
	if addressOf(in) <= horizon {
		goto dispatch
	}
	return in, r, horizon
}
