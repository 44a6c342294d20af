package native

import (
	"math"
	"math/big"
	"math/bits"
	"runtime"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A model is package isa's comments, in Go.
type model struct {
	regs  [isa.NumRegs]uint64
	bytes map[address]byte
	frame uint64
	// holds is what the flags say, or nil if they are lost.
	holds func(isa.Cond) bool
}

type address struct {
	area   isa.Area
	offset int64
}

func (m *model) addressOf(o isa.Operand, index int) address {
	return address{o.Area, o.Value + int64(m.regs[o.Reg])*int64(o.Scale) + int64(index)}
}

func (m *model) read(o isa.Operand) (value uint64) {
	switch o.Kind {
	case isa.IsRegister:
		return m.regs[o.Reg]
	case isa.IsMemory:
		for i := range int(o.Size) {
			value |= uint64(m.bytes[m.addressOf(o, i)]) << (8 * i)
		}
		return value
	}
	return uint64(o.Value)
}

func (m *model) write(o isa.Operand, value uint64) {
	if o.Kind == isa.IsRegister {
		m.regs[o.Reg] = value
	}
	for i := range int(o.Size) {
		m.bytes[m.addressOf(o, i)] = byte(value >> (8 * i))
	}
}

func cut(value uint64, size uint8) uint64 { return value & (1<<(8*size) - 1) }

func extend(value uint64, size uint8) int64 { return int64(value<<(64-8*size)) >> (64 - 8*size) }

func toFloat(value uint64, size uint8) float64 {
	if size == 4 {
		return float64(math.Float32frombits(uint32(value)))
	}
	return math.Float64frombits(value)
}

// fromFloat rounds a second time for a size of 4. That is known to do no harm after one basic operation on floats.
func fromFloat(value float64, size uint8) uint64 {
	if size == 4 {
		return uint64(math.Float32bits(float32(value)))
	}
	return math.Float64bits(value)
}

// isDefined reports whether the flags and the operands' values are what an instruction requires.
func (m *model) isDefined(in *isa.Instr) bool {
	a, b := m.read(in.A), m.read(in.B)
	switch in.Op {
	case isa.Div, isa.Rem:
		return cut(b, in.Size) != 0
	case isa.DivSigned, isa.RemSigned:
		return extend(b, in.Size) != 0 && extend(b, in.Size) != -1
	case isa.FAdd, isa.FSub, isa.FMul, isa.FDiv, isa.FSqrt, isa.FCompare:
		return cut(a|b, in.Size) == a|b
	case isa.FConvert:
		return cut(a, 4+8-in.Size) == a
	case isa.ToInt:
		return math.Abs(toFloat(a, 8)) < 1<<63
	}
	return true
}

// execute returns whether the instruction goes to its label.
func (m *model) execute(in *isa.Instr) (branches bool) {
	a, b, holds := m.read(in.A), m.read(in.B), m.holds
	m.holds = nil
	switch in.Op {
	case isa.Note, isa.Move, isa.Extend, isa.Sum, isa.Set, isa.MoveIf:
		m.holds = holds
	}
	switch in.Op {
	case isa.Place, isa.Note, isa.Align:
	case isa.Jump:
		return true
	case isa.Branch:
		return holds(in.Cond)
	case isa.Compare:
		m.holds = afterOperation(isa.Sub, a, b, in.ComparedSize())
	case isa.Test:
		m.holds = afterOperation(isa.Sub, a&b, 0, in.Size)
	case isa.FCompare:
		m.holds = afterFCompare(toFloat(a, in.Size), toFloat(b, in.Size))
	case isa.Set:
		m.write(in.To, map[bool]uint64{true: 1}[holds(in.Cond)])
	case isa.MoveIf:
		if holds(in.Cond) {
			m.write(in.To, a)
		}
	case isa.Locate:
		m.write(in.To, m.frame)
	case isa.Extend:
		m.write(in.To, uint64(extend(a, in.Size)))
	case isa.FAdd, isa.FSub, isa.FMul, isa.FDiv, isa.FSqrt, isa.FConvert, isa.FromInt, isa.ToInt:
		m.write(in.To, floatResult(in.Op, a, b, in.Size))
	default:
		m.write(in.To, cut(integerResult(in, cut(a, in.Size), cut(b, in.Size)), in.Size))
		return in.Cond != isa.Never && afterOperation(in.Op, a, b, in.Size)(in.Cond)
	}
	return false
}

// exactly works on signed numbers, and never overflows.
func exactly(op isa.Op, a, b uint64, size uint8) *big.Int {
	x, y := big.NewInt(extend(a, size)), big.NewInt(extend(b, size))
	return map[isa.Op]func(x, y *big.Int) *big.Int{isa.Add: x.Add, isa.Sub: x.Sub, isa.Mul: x.Mul}[op](x, y)
}

func afterOperation(op isa.Op, a, b uint64, size uint8) func(isa.Cond) bool {
	exact := exactly(op, a, b, size)
	wrapped := extend(uint64(exact.Int64()), size)
	return conditions(map[isa.Cond]bool{
		isa.Equal: wrapped == 0, isa.Below: cut(a, size) < cut(b, size), isa.Above: cut(a, size) > cut(b, size),
		isa.Less: exact.Sign() < 0, isa.Greater: exact.Sign() > 0,
		isa.Overflow: exact.Cmp(big.NewInt(wrapped)) != 0, isa.Negative: wrapped < 0,
	})
}

func afterFCompare(a, b float64) func(isa.Cond) bool {
	return conditions(map[isa.Cond]bool{
		isa.FGreater: a > b, isa.FGreaterEqual: a >= b, isa.FEqual: a == b, isa.FDifferent: a < b || a > b,
		isa.Ordered: !math.IsNaN(a) && !math.IsNaN(b),
	})
}

// conditions takes the first of each pair.
func conditions(holds map[isa.Cond]bool) func(isa.Cond) bool {
	return func(cond isa.Cond) bool { return holds[cond&^1] != (cond&1 == 1) }
}

func integerResult(in *isa.Instr, a, b uint64) uint64 {
	width := 8 * uint64(in.Size)
	x, y, count := extend(a, in.Size), extend(b, in.Size), b%width
	switch in.Op {
	case isa.Move:
		return a
	case isa.Sum:
		return a + b*uint64(in.Scale) + uint64(in.Number)
	case isa.Add:
		return a + b
	case isa.Sub:
		return a - b
	case isa.Mul:
		return a * b
	case isa.And:
		return a & b
	case isa.Or:
		return a | b
	case isa.Xor:
		return a ^ b
	case isa.RotateLeft:
		return a<<count | a>>(width-count)
	case isa.SwapBytes:
		return bits.ReverseBytes64(a) >> (64 - width)
	case isa.CountOnes:
		return uint64(bits.OnesCount64(a))
	case isa.LeadingZeros:
		return width - uint64(bits.Len64(a))
	case isa.TrailingZeros:
		return min(uint64(bits.TrailingZeros64(a)), width)
	case isa.ShiftLeft:
		return a << count
	case isa.ShiftRight:
		return a >> count
	case isa.ShiftSigned:
		return uint64(x >> count)
	case isa.MulHigh:
		high, _ := bits.Mul64(a, b)
		return high
	case isa.MulHighSigned:
		return uint64(new(big.Int).Rsh(exactly(isa.Mul, a, b, 8), 64).Int64())
	case isa.Div:
		return a / b
	case isa.Rem:
		return a % b
	case isa.DivSigned:
		return uint64(x / y)
	case isa.RemSigned:
		return uint64(x % y)
	}
	panic("the model lacks an operation")
}

func floatResult(op isa.Op, a, b uint64, size uint8) uint64 {
	x, y := toFloat(a, size), toFloat(b, size)
	switch {
	case op == isa.FromInt && size == 4:
		return uint64(math.Float32bits(float32(int64(a))))
	case op == isa.FromInt:
		return math.Float64bits(float64(int64(a)))
	case op == isa.ToInt:
		return uint64(int64(x))
	case op == isa.FConvert:
		return fromFloat(toFloat(a, 4+8-size), size)
	case op == isa.FSqrt:
		return fromFloat(math.Sqrt(x), size)
	case math.IsNaN(x) && math.IsNaN(y): // Go may swap the operands
		return chooseNaN(a, b, size)
	}
	return fromFloat(map[isa.Op]float64{isa.FAdd: x + y, isa.FSub: x - y, isa.FMul: x * y, isa.FDiv: x / y}[op], size)
}

// chooseNaN returns the first, made quiet. AArch64 prefers one that signals.
func chooseNaN(a, b uint64, size uint8) uint64 {
	quiet := [...]uint64{4: 1 << 22, 8: 1 << 51}[size]
	if runtime.GOARCH == "arm64" && a&quiet != 0 && b&quiet == 0 {
		return b | quiet
	}
	return a | quiet
}
