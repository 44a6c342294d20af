package arith

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/support/softfloat"
)

func intType(bits int) Type { return Type{Bits: bits} }

func floatType(format softfloat.Format) Type { return Type{Bits: format.Bits(), Format: format} }

func TestInstructions(t *testing.T) {
	const ones = math.MaxUint64
	i8, i32, i65 := intType(8), intType(32), intType(65)
	f32, f64, f80 := floatType(softfloat.Single), floatType(softfloat.Double), floatType(softfloat.X87)
	words := func(words ...uint64) []uint64 { return words }
	tests := []struct {
		opcode     string
		from, to   Type
		a, b, want []uint64
	}{
		{"add", i8, i8, words(200), words(100), words(44)},
		{"add", i65, i65, words(ones, 0), words(1, 0), words(0, 1)},
		{"sub", i8, i8, words(1), words(2), words(0xff)},
		{"mul", i8, i8, words(16), words(17), words(16)},
		{"udiv", i8, i8, words(0xf9), words(2), words(124)},
		{"sdiv", i8, i8, words(0xf9), words(2), words(0xfd)},
		{"urem", i8, i8, words(0xf9), words(2), words(1)},
		{"srem", i8, i8, words(0xf9), words(2), words(0xff)},
		{"shl", i8, i8, words(0x81), words(1), words(2)},
		{"shl", i8, i8, words(1), words(9), words(2)}, // poison: the count wraps
		{"lshr", i8, i8, words(0x80), words(3), words(0x10)},
		{"ashr", i8, i8, words(0x80), words(3), words(0xf0)},
		{"and", i8, i8, words(0b1100), words(0b1010), words(0b1000)},
		{"or", i8, i8, words(0b1100), words(0b1010), words(0b1110)},
		{"xor", i8, i8, words(0b1100), words(0b1010), words(0b0110)},

		{"fadd", f64, f64, double(7), double(2), double(9)},
		{"fsub", f64, f64, double(7), double(2), double(5)},
		{"fmul", f64, f64, double(7), double(2), double(14)},
		{"fdiv", f64, f64, double(7), double(2), double(3.5)},
		{"frem", f64, f64, double(7), double(2), double(1)},
		{"fneg", f64, f64, double(0), nil, words(1 << 63)},
		{"fneg", f80, f80, words(1<<63, 0x3fff), nil, words(1<<63, 0xbfff)},

		{"trunc", i65, i8, words(0x1234, 1), nil, words(0x34)},
		{"zext", i8, i65, words(0x80), nil, words(0x80, 0)},
		{"sext", i8, i65, words(0xff), nil, words(ones, 1)},
		{"ptrtoint", i32, i8, words(0x1234), nil, words(0x34)},
		{"ptrtoaddr", i32, i8, words(0x1234), nil, words(0x34)},
		{"inttoptr", i8, i32, words(0x80), nil, words(0x80)},
		{"addrspacecast", i32, i8, words(0x1234), nil, words(0x34)},
		{"fptrunc", f64, f32, double(0.1), nil, words(uint64(math.Float32bits(0.1)))},
		{"fpext", f64, f80, double(1), nil, words(1<<63, 0x3fff)},
		{"fptosi", f64, i8, double(-2.9), nil, words(0xfe)},
		{"fptosi", f64, i8, double(300), nil, words(127)}, // poison: it saturates
		{"fptoui", f64, i8, double(200.9), nil, words(200)},
		{"sitofp", i8, f64, words(0xff), nil, double(-1)},
		{"uitofp", i8, f64, words(0xff), nil, double(255)},
	}
	for _, test := range tests {
		in := Instruction{Opcode: test.opcode, From: test.from, To: test.to}
		got := make([]uint64, Words(test.to.Bits))
		if err := in.Evaluate(got, test.a, test.b); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s of %#x and %#x: got %#x and %v, want %#x", test.opcode, test.a, test.b, got, err, test.want)
		}
	}
}

func TestIntegerPredicates(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, width := range widths {
		for range 50 {
			a, b := randomInteger(random, width), randomInteger(random, width)
			unsigned, signed := a.Cmp(b), signedOf(a, width).Cmp(signedOf(b, width))
			for predicate, want := range map[string]bool{
				"eq": unsigned == 0, "ne": unsigned != 0,
				"ult": unsigned < 0, "ule": unsigned <= 0, "ugt": unsigned > 0, "uge": unsigned >= 0,
				"slt": signed < 0, "sle": signed <= 0, "sgt": signed > 0, "sge": signed >= 0,
			} {
				in := Instruction{Opcode: "icmp", Predicate: predicate, From: intType(width), To: intType(1)}
				got := []uint64{2}
				err := in.Evaluate(got, wordsOf(a, width), wordsOf(b, width))
				if err != nil || got[0] != truthOf(want).Uint64() {
					t.Fatalf("icmp %s i%d %#x, %#x: got %d and %v, want %v", predicate, width, a, b, got[0], err, want)
				}
			}
		}
	}
}

// The sixteen predicates of fcmp are the sets of its four outcomes: equal (1), greater (2), less (4), unordered (8).
func TestFloatPredicates(t *testing.T) {
	for outcome, x := range map[softfloat.Ordering]float64{1: 0, 2: 1, 4: -1, 8: math.NaN()} {
		for outcomes := range softfloat.Ordering(16) {
			in := Instruction{Opcode: "fcmp", Outcomes: outcomes, From: floatType(softfloat.Double), To: intType(1)}
			got, want := []uint64{2}, outcomes&outcome != 0
			if err := in.Evaluate(got, double(x), double(0)); err != nil || got[0] != truthOf(want).Uint64() {
				t.Errorf("fcmp %04b of %v and 0: got %d and %v, want %v", outcomes, x, got[0], err, want)
			}
		}
	}
}

func TestInstructionsWithoutResult(t *testing.T) {
	evaluate := func(opcode string, a, b uint64) error {
		in := Instruction{Opcode: opcode, From: intType(8), To: intType(8)}
		return in.Evaluate([]uint64{0}, []uint64{a}, []uint64{b})
	}
	if err := evaluate("urem", 1, 0); !errors.Is(err, ErrDivisionByZero) {
		t.Errorf("1 %% 0: got %v", err)
	}
	if err := evaluate("sdiv", 0x80, 0xff); !errors.Is(err, ErrDivisionOverflow) {
		t.Errorf("-128 / -1: got %v", err)
	}
	if evaluate("load", 0, 0) == nil {
		t.Error("a load was evaluated")
	}
}
