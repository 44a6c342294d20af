package machine

import (
	"math"
	"math/bits"
)

// These serve the inner loop, and must stay small enough to be inlined.

func f32(word uint64) float32 { return math.Float32frombits(uint32(word)) }
func f64(word uint64) float64 { return math.Float64frombits(word) }
func bits32(x float32) uint64 { return uint64(math.Float32bits(x)) }
func bits64(x float64) uint64 { return math.Float64bits(x) }

// plus is a + b. Of two NaNs the processor keeps one by their order, and Go is free to change that.
// It cannot turn a subtraction round, which chooses by the same rule.
func plus[F float32 | float64](a, b F) F {
	if math.IsNaN(float64(a)) {
		return a - b
	}
	return a + b
}

// times is a * b, with the care that plus takes.
func times[F float32 | float64](a, b F) F {
	if math.IsNaN(float64(a)) {
		return a - b
	}
	return F(a * b) //nolint:unconvert // the conversion stops Go from fusing this with an addition
}

// signed reads a word whose top bits are unused as a signed integer.
func signed(word uint64, unused uint8) int64 { return int64(word<<(unused&63)) >> (unused & 63) }

// sum returns r[B] plus a number, masked.
func sum(r *registers, in *instr, addend uint64) uint64 { return (r.at(in.B) + addend) & in.Y }

func sumOverflows(r *registers, in *instr, addend uint64) bool {
	a := r.at(in.B)
	total := (a + addend) & in.Y
	return (a^total)&(addend^total) > in.Y>>1
}

func differenceOverflows(r *registers, in *instr) bool {
	a, b := r.at(in.B), r.at(in.C)
	return (a^b)&(a^(a-b)&in.Y) > in.Y>>1
}

// productOverflows takes one number shifted up to the top of its word, and the other sign-extended.
func productOverflows(shifted, extended int64) bool {
	high, low := bits.Mul64(uint64(shifted), uint64(extended))
	return int64(high)-shifted>>63&extended-extended>>63&shifted != int64(low)>>63
}

func bit(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

func choose(condition bool, then, otherwise uint32) uint32 {
	if condition {
		return then
	}
	return otherwise
}

// merge returns a word with some of its bits taken from another.
func merge(word, other, bits uint64) uint64 { return word&^bits | other&bits }

// compares reports whether the outcome is in the set: equal is 1, greater 2, less 4 and unordered 8.
func compares(a, b float64, outcomes uint8) bool {
	outcome := 3 - 3*bit(a == b) - 2*bit(a > b) - bit(a < b)
	return outcomes>>(outcome&3)&1 != 0
}

func isWithin(x, limit float64) bool { return -limit < x && x < limit }

// truncate gives -limit for a NaN or a number out of range, as x86 does.
func truncate(x, limit float64) uint64 {
	if !isWithin(x, limit) {
		x = -limit
	}
	return uint64(int64(x))
}
