package machine

import (
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/bytecode"
)

type (
	pointer = memory.Pointer
	pair    = [2]uint64
)

// maxQuickWords bounds the work of one instruction in the inner loop, which does not notice that time is up.
const maxQuickWords = 256

// run executes instructions until it meets one that it leaves to [Machine.step], or it is time to poll.
//
// Every call in it must be inlined: one that is not makes Go spill in and r at each dispatch.
// Go stops inlining into a function of over 5,000 syntax nodes, and a test watches for that.
func (m *Machine) run() {
	in, r := m.in, m.r
	var target *instr
	var callee *entry
	for {
		switch in.Op {
		case bytecode.Move:
			r[in.A] = r[in.B]
		case bytecode.Const:
			r[in.A] = in.X
		case bytecode.Copy:
			if in.Y > maxQuickWords {
				goto leave
			}
			for i := range uint32(in.Y) {
				r[in.A+i] = r[in.B+i]
			}
		case bytecode.Fill:
			if in.Y > maxQuickWords {
				goto leave
			}
			for i := range uint32(in.Y) {
				r[in.A+i] = in.X
			}
		case bytecode.Select:
			r[in.A] = choose(r[in.B] != 0, r[in.C], r[in.D])

		case bytecode.Add:
			r[in.A] = (r[in.B] + r[in.C]) & in.Y
		case bytecode.AddImm:
			r[in.A] = (r[in.B] + in.X) & in.Y
		case bytecode.AddScaled:
			r[in.A] = r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y
		case bytecode.Sub:
			r[in.A] = (r[in.B] - r[in.C]) & in.Y
		case bytecode.Mul:
			r[in.A] = (r[in.B] * r[in.C]) & in.Y
		case bytecode.MulImm:
			r[in.A] = (r[in.B] * in.X) & in.Y
		case bytecode.MulAdd:
			r[in.A] = (r[in.B]*r[in.C] + r[in.D]) & in.Y
		case bytecode.Linear:
			r[in.A] = (r[in.B]*in.X + r[in.C] + uint64(int32(in.D))) & in.Y
		case bytecode.MulHigh:
			r[in.A], _ = bits.Mul64(r[in.B], r[in.C])
		case bytecode.UDiv:
			if r[in.C] == 0 {
				goto leave
			}
			r[in.A] = r[in.B] / r[in.C]
		case bytecode.URem:
			if r[in.C] == 0 {
				goto leave
			}
			r[in.A] = r[in.B] % r[in.C]
		case bytecode.SDiv:
			divisor := signed(r[in.C], in.N)
			if uint64(divisor+1) <= 1 { // 0, or -1, which may overflow
				goto leave
			}
			r[in.A] = uint64(signed(r[in.B], in.N)/divisor) & in.Y
		case bytecode.SRem:
			divisor := signed(r[in.C], in.N)
			if uint64(divisor+1) <= 1 {
				goto leave
			}
			r[in.A] = uint64(signed(r[in.B], in.N)%divisor) & in.Y
		case bytecode.And:
			r[in.A] = r[in.B] & r[in.C]
		case bytecode.AndImm:
			r[in.A] = r[in.B] & in.X
		case bytecode.Or:
			r[in.A] = r[in.B] | r[in.C]
		case bytecode.OrImm:
			r[in.A] = r[in.B] | in.X
		case bytecode.Xor:
			r[in.A] = r[in.B] ^ r[in.C]
		case bytecode.XorImm:
			r[in.A] = r[in.B] ^ in.X
		case bytecode.Shl:
			r[in.A] = r[in.B] << (r[in.C] & in.X & 63) & in.Y
		case bytecode.ShlImm:
			r[in.A] = r[in.B] << (in.X & 63) & in.Y
		case bytecode.LShr:
			r[in.A] = r[in.B] >> (r[in.C] & in.X & 63)
		case bytecode.LShrImm:
			r[in.A] = r[in.B] >> (in.X & 63) & in.Y
		case bytecode.AShr:
			r[in.A] = uint64(signed(r[in.B], in.N)>>(r[in.C]&in.X&63)) & in.Y
		case bytecode.AShrImm:
			r[in.A] = uint64(int64(r[in.B]<<(in.N&63))>>(in.X&63)) & in.Y
		case bytecode.Funnel:
			r[in.A] = (r[in.B]<<(in.X&63) | r[in.C]>>(in.N&63)) & in.Y
		case bytecode.Insert:
			r[in.A] = r[in.B]&^in.X | r[in.C]<<(in.N&63)&in.X

		case bytecode.Min:
			r[in.A] = min(r[in.B]^in.X, r[in.C]^in.X) ^ in.X
		case bytecode.Max:
			r[in.A] = max(r[in.B]^in.X, r[in.C]^in.X) ^ in.X
		case bytecode.Equal:
			r[in.A] = bit(r[in.B] == r[in.C])
		case bytecode.NotEqual:
			r[in.A] = bit(r[in.B] != r[in.C])
		case bytecode.Less:
			r[in.A] = bit(r[in.B]^in.X < r[in.C]^in.X)
		case bytecode.LessEqual:
			r[in.A] = bit(r[in.B]^in.X <= r[in.C]^in.X)
		case bytecode.InRange:
			r[in.A] = bit(r[in.B]-in.X <= in.Y)

		case bytecode.FAdd32:
			r[in.A] = bits32(f32(r[in.B]) + f32(r[in.C]))
		case bytecode.FSub32:
			r[in.A] = bits32(f32(r[in.B]) - f32(r[in.C]))
		case bytecode.FMul32:
			r[in.A] = bits32(f32(r[in.B]) * f32(r[in.C]))
		case bytecode.FDiv32:
			r[in.A] = bits32(f32(r[in.B]) / f32(r[in.C]))
		case bytecode.FMulAdd32:
			r[in.A] = bits32(float32(f32(r[in.B])*f32(r[in.C])) + f32(r[in.D])) // the conversion stops Go from fusing
		case bytecode.FSqrt32:
			r[in.A] = bits32(float32(math.Sqrt(float64(f32(r[in.B])))))
		case bytecode.FCompare32:
			r[in.A] = bit(compares(float64(f32(r[in.B])), float64(f32(r[in.C])), in.N))
		case bytecode.FAdd64:
			r[in.A] = bits64(f64(r[in.B]) + f64(r[in.C]))
		case bytecode.FSub64:
			r[in.A] = bits64(f64(r[in.B]) - f64(r[in.C]))
		case bytecode.FMul64:
			r[in.A] = bits64(f64(r[in.B]) * f64(r[in.C]))
		case bytecode.FDiv64:
			r[in.A] = bits64(f64(r[in.B]) / f64(r[in.C]))
		case bytecode.FMulAdd64:
			r[in.A] = bits64(float64(f64(r[in.B])*f64(r[in.C])) + f64(r[in.D]))
		case bytecode.FSqrt64:
			r[in.A] = bits64(math.Sqrt(f64(r[in.B])))
		case bytecode.FCompare64:
			r[in.A] = bit(compares(f64(r[in.B]), f64(r[in.C]), in.N))
		case bytecode.FExtend:
			r[in.A] = bits64(float64(f32(r[in.B])))
		case bytecode.FNarrow:
			r[in.A] = bits32(float32(f64(r[in.B])))
		case bytecode.IntToF32:
			r[in.A] = bits32(float32(signed(r[in.B], in.N)))
		case bytecode.IntToF64:
			r[in.A] = bits64(float64(signed(r[in.B], in.N)))
		case bytecode.F64ToInt:
			r[in.A] = truncate(f64(r[in.B]), f64(in.X)) & in.Y

		case bytecode.Load8:
			p := pointer(r[in.B] + in.Y)
			if !m.CanRead(p, 1) {
				goto leave
			}
			r[in.A] = uint64(*(*uint8)(m.At(p)))
		case bytecode.Load16:
			p := pointer(r[in.B] + in.Y)
			if !m.CanRead(p, 2) {
				goto leave
			}
			r[in.A] = uint64(*(*uint16)(m.At(p)))
		case bytecode.Load32:
			p := pointer(r[in.B] + in.Y)
			if !m.CanRead(p, 4) {
				goto leave
			}
			r[in.A] = uint64(*(*uint32)(m.At(p)))
		case bytecode.Load64:
			p := pointer(r[in.B] + in.Y)
			if !m.CanRead(p, 8) {
				goto leave
			}
			r[in.A] = *(*uint64)(m.At(p))
		case bytecode.Store8:
			p := pointer(r[in.B] + in.Y)
			if !m.CanWrite(p, 1) {
				goto leave
			}
			*(*uint8)(m.At(p)) = uint8(r[in.A])
		case bytecode.Store16:
			p := pointer(r[in.B] + in.Y)
			if !m.CanWrite(p, 2) {
				goto leave
			}
			*(*uint16)(m.At(p)) = uint16(r[in.A])
		case bytecode.Store32:
			p := pointer(r[in.B] + in.Y)
			if !m.CanWrite(p, 4) {
				goto leave
			}
			*(*uint32)(m.At(p)) = uint32(r[in.A])
		case bytecode.Store64:
			p := pointer(r[in.B] + in.Y)
			if !m.CanWrite(p, 8) {
				goto leave
			}
			*(*uint64)(m.At(p)) = r[in.A]
		case bytecode.LoadIndexed8:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanRead(p, 1) {
				goto leave
			}
			r[in.A] = uint64(*(*uint8)(m.At(p)))
		case bytecode.LoadIndexed16:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanRead(p, 2) {
				goto leave
			}
			r[in.A] = uint64(*(*uint16)(m.At(p)))
		case bytecode.LoadIndexed32:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanRead(p, 4) {
				goto leave
			}
			r[in.A] = uint64(*(*uint32)(m.At(p)))
		case bytecode.LoadIndexed64:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanRead(p, 8) {
				goto leave
			}
			r[in.A] = *(*uint64)(m.At(p))
		case bytecode.StoreIndexed8:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanWrite(p, 1) {
				goto leave
			}
			*(*uint8)(m.At(p)) = uint8(r[in.A])
		case bytecode.StoreIndexed16:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanWrite(p, 2) {
				goto leave
			}
			*(*uint16)(m.At(p)) = uint16(r[in.A])
		case bytecode.StoreIndexed32:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanWrite(p, 4) {
				goto leave
			}
			*(*uint32)(m.At(p)) = uint32(r[in.A])
		case bytecode.StoreIndexed64:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanWrite(p, 8) {
				goto leave
			}
			*(*uint64)(m.At(p)) = r[in.A]
		case bytecode.Load128:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanRead(p, 16) {
				goto leave
			}
			r[in.A], r[in.A+1] = (*pair)(m.At(p))[0], (*pair)(m.At(p))[1]
		case bytecode.Store128:
			p := pointer(r[in.B] + (r[in.C]^uint64(in.D))*in.X + in.Y)
			if !m.CanWrite(p, 16) {
				goto leave
			}
			(*pair)(m.At(p))[0], (*pair)(m.At(p))[1] = r[in.A], r[in.A+1]

		case bytecode.Jump:
			goto jump
		case bytecode.JumpEqual:
			if r[in.B] == r[in.C] {
				goto jump
			}
		case bytecode.JumpNotEqual:
			if r[in.B] != r[in.C] {
				goto jump
			}
		case bytecode.JumpLess:
			if r[in.B]^in.X < r[in.C]^in.X {
				goto jump
			}
		case bytecode.JumpLessEqual:
			if r[in.B]^in.X <= r[in.C]^in.X {
				goto jump
			}
		case bytecode.JumpInRange:
			if r[in.B]-in.X <= in.Y {
				goto jump
			}
		case bytecode.JumpF32:
			if compares(float64(f32(r[in.B])), float64(f32(r[in.C])), in.N) {
				goto jump
			}
		case bytecode.JumpF64:
			if compares(f64(r[in.B]), f64(r[in.C]), in.N) {
				goto jump
			}
		case bytecode.Table:
			row := advance(in, int(min(r[in.B]-in.X, in.Y)+1)*bytecode.InstrSize)
			target = advance(row, row.Distance())
			goto transfer

		case bytecode.Call:
			callee = &m.entries[in.X]
			goto call
		case bytecode.CallPointer:
			symbol, ok := m.FunctionAt(pointer(r[in.E]))
			if !ok || int(symbol) >= len(m.entries) || m.entries[symbol].signature != in.K {
				goto leave
			}
			callee = &m.entries[symbol]
			goto call
		case bytecode.Return:
			site, result := advance(m.code, int(uint32(r[bytecode.Link]))), r[in.B]+in.X
			r = r.below(site.Y)
			r[site.A] = result & (^uint64(0) >> (site.N & 63))
			target = next(site)
			goto transfer

		default:
			goto leave
		}
		in = next(in)
		continue

	call:
		if window := r.above(in.Y); window.address()+callee.frameBytes <= m.fastLimit {
			window[bytecode.Zero], window[bytecode.Link] = 0, uint64(addressOf(in)-addressOf(m.code))
			window[2], window[3], window[4] = r[in.B], r[in.C], r[in.D]
			if in.Op == bytecode.Call {
				window[5] = r[in.E]
			}
			r, target = window, callee.start
			goto transfer
		}
		break
	jump:
		target = advance(in, in.Distance())
	transfer:
		m.horizon += addressOf(target) - addressOf(next(in))
		if in = target; m.horizon < addressOf(in) {
			break
		}
	}
leave:
	m.in, m.r = in, r
}
