package arith

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var widths = []int{1, 7, 8, 16, 32, 33, 63, 64, 65, 127, 128, 129, 200, 256, 320}

// randomInteger favours the values at which carries and signs change.
func randomInteger(random *rand.Rand, width int) *big.Int {
	value := new(big.Int)
	switch random.IntN(4) {
	case 0:
		value.SetInt64(random.Int64N(5) - 2)
	case 1:
		value.Add(powerOfTwo(width-1), big.NewInt(random.Int64N(3)-1))
	default:
		for bit := range 1 + random.IntN(width) {
			value.SetBit(value, bit, random.UintN(2))
		}
		if random.IntN(2) == 0 {
			value.Not(value)
		}
	}
	return value.Mod(value, powerOfTwo(width))
}

func wordsOf(value *big.Int, width int) []uint64 {
	rest, words := new(big.Int).Mod(value, powerOfTwo(width)), make([]uint64, Words(width))
	for i := range words {
		words[i] = new(big.Int).Mod(rest, powerOfTwo(64)).Uint64()
		rest.Rsh(rest, 64)
	}
	return words
}

func signedOf(value *big.Int, width int) *big.Int {
	if value.Bit(width-1) == 0 {
		return value
	}
	return new(big.Int).Sub(value, powerOfTwo(width))
}

func truthOf(holds bool) *big.Int {
	if holds {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// reversed returns binary digits with their groups of a size in the opposite order.
func reversed(digits string, size int) *big.Int {
	groups := slices.Collect(slices.Chunk([]byte(digits), size))
	slices.Reverse(groups)
	value, _ := new(big.Int).SetString(string(slices.Concat(groups...)), 2)
	return value
}

// expected returns the result of each operation that is defined for two operands, not yet wrapped.
func expected(a, b *big.Int, width int) map[IntOp]*big.Int {
	z := func() *big.Int { return new(big.Int) }
	signedA, signedB, digits := signedOf(a, width), signedOf(b, width), fmt.Sprintf("%0*b", width, a)
	results := map[IntOp]*big.Int{
		Add: z().Add(a, b), Sub: z().Sub(a, b), Mul: z().Mul(a, b),
		And: z().And(a, b), Or: z().Or(a, b), Xor: z().Xor(a, b),
		Equal: truthOf(a.Cmp(b) == 0), Less: truthOf(a.Cmp(b) < 0), SignedLess: truthOf(signedA.Cmp(signedB) < 0),
		SignExtend: signedA, ReverseBits: reversed(digits, 1),
		CountOnes:     big.NewInt(int64(strings.Count(digits, "1"))),
		LeadingZeros:  big.NewInt(int64(width - len(strings.TrimLeft(digits, "0")))),
		TrailingZeros: big.NewInt(int64(width - len(strings.TrimRight(digits, "0")))),
	}
	if width%8 == 0 {
		results[ReverseBytes] = reversed(digits, 8)
	}
	if b.Cmp(big.NewInt(int64(width))) < 0 {
		count := uint(b.Uint64())
		results[Shl], results[LShr], results[AShr] = z().Lsh(a, count), z().Rsh(a, count), z().Rsh(signedA, count)
	}
	if b.Sign() != 0 {
		results[UDiv], results[URem] = z().QuoRem(a, b, z())
		if quotient, remainder := z().QuoRem(signedA, signedB, z()); quotient.Cmp(powerOfTwo(width-1)) != 0 {
			results[SDiv], results[SRem] = quotient, remainder
		}
	}
	return results
}

func TestIntegersAgreeWithBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range widths {
		for round := range 300 {
			a, b := randomInteger(random, width), randomInteger(random, width)
			if round%3 == 0 {
				b.SetInt64(random.Int64N(int64(width))) // a shift count
			}
			for op, want := range expected(a, b, width) {
				extended := uint64(width + 1 + round%130)
				bits, first := op.ResultBits(width, extended), wordsOf(a, width)
				// The result goes over junk, or over the first operand.
				got := slices.Repeat([]uint64{^uint64(0)}, Words(bits))
				if round%2 == 0 && bits == width {
					got = first
				}
				err := op.Apply(got, first, wordsOf(b, width), width, extended)
				if err != nil || !slices.Equal(got, wordsOf(want, bits)) {
					t.Fatalf("operation %d on the i%d %#x and %#x: got %#x and %v, want %#x",
						op, width, a, b, got, err, wordsOf(want, bits))
				}
			}
		}
	}
}

func TestDivisionsThatFail(t *testing.T) {
	for _, width := range widths {
		lowest := wordsOf(powerOfTwo(width-1), width)
		minusOne := wordsOf(big.NewInt(-1), width)
		zero := make([]uint64, Words(width))
		overflows := map[IntOp]error{UDiv: nil, URem: nil, SDiv: ErrDivisionOverflow, SRem: ErrDivisionOverflow}
		for op, overflow := range overflows {
			if err := op.Apply(slices.Clone(zero), lowest, zero, width, 0); !errors.Is(err, ErrDivisionByZero) {
				t.Errorf("operation %d on i%d by zero: got %v", op, width, err)
			}
			if err := op.Apply(slices.Clone(zero), lowest, minusOne, width, 0); !errors.Is(err, overflow) {
				t.Errorf("operation %d on the lowest i%d and -1: got %v, want %v", op, width, err, overflow)
			}
		}
	}
}

func TestLanesLieEndToEnd(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, width := range widths {
		for count := 1; count <= 9; count++ {
			var lanes []uint64
			whole := new(big.Int)
			for lane := range count {
				value := randomInteger(random, width)
				lanes = append(lanes, wordsOf(value, width)...)
				whole.Or(whole, value.Lsh(value, uint(lane*width)))
			}
			packed, unpacked := slices.Repeat([]uint64{1}, Words(count*width)), slices.Repeat([]uint64{1}, len(lanes))
			Pack(packed, lanes, width)
			Unpack(unpacked, packed, width)
			want := [][]uint64{wordsOf(whole, count*width), lanes}
			if diff := cmp.Diff(want, [][]uint64{packed, unpacked}); diff != "" {
				t.Errorf("<%d x i%d>, packed and unpacked (-want +got):\n%s", count, width, diff)
			}
		}
	}
}
