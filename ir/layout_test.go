package ir

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustParseLayout(t *testing.T, spec string) *Layout {
	t.Helper()
	layout, err := ParseLayout(spec)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func TestLayoutMeasures(t *testing.T) {
	const most = math.MaxUint64
	huge := ArrayType(1<<62, I64)
	ring := newNamedStruct("ring")
	ring.setBody(false, []*Type{I32, ArrayType(2, StructType(false, ring))})
	tests := []struct {
		spec string
		typ  *Type
		want [4]uint64 // bits, store size, size, alignment
	}{
		{"", I1, [4]uint64{1, 1, 1, 1}},
		{"", IntType(24), [4]uint64{24, 3, 4, 4}},
		{"", I64, [4]uint64{64, 8, 8, 8}},
		{"e", I64, [4]uint64{64, 8, 8, 4}},
		{"", IntType(129), [4]uint64{129, 17, 32, 16}},
		{"e-i64:64", IntType(128), [4]uint64{128, 16, 16, 8}},
		{"", X86FP80, [4]uint64{80, 10, 16, 16}},
		{"e-f80:32", X86FP80, [4]uint64{80, 10, 12, 4}},
		{"", PointerType(270), [4]uint64{32, 4, 4, 4}},
		{"p:16:8", PointerType(3), [4]uint64{16, 2, 2, 1}},
		{"pu1(global):32:16:32:32-pe2:128:128:128:64", PointerType(1), [4]uint64{32, 4, 4, 2}},
		{"", VectorType(3, I32), [4]uint64{96, 12, 16, 16}},
		{"", VectorType(9, I1), [4]uint64{9, 2, 2, 2}},
		{"p:32:32", VectorType(2, Ptr), [4]uint64{64, 8, 8, 8}},
		{"v128:64:128", VectorType(4, Float), [4]uint64{128, 16, 16, 8}},
		{"e-ve", VectorType(3, I32), [4]uint64{96, 12, 12, 4}},
		{"", StructType(false), [4]uint64{0, 0, 0, 1}},
		{"", StructType(false, I64, I8), [4]uint64{0, 16, 16, 8}},
		{"", StructType(true, I8, IntType(24)), [4]uint64{0, 5, 5, 1}},
		{"a0:32:64-s0:64:64", StructType(false, I8), [4]uint64{0, 1, 4, 4}},
		{"", ArrayType(3, X86FP80), [4]uint64{0, 48, 48, 16}},
		{"", huge, [4]uint64{0, most, most, 8}},
		{"", StructType(false, I8, huge, I32), [4]uint64{0, most, most, 8}},
		{"", ArrayType(0, huge), [4]uint64{0, 0, 0, 8}},
		{"", Void, [4]uint64{}},
		{"", FunctionType(I32, nil, false), [4]uint64{}},
		{"", ArrayType(4, newNamedStruct("opaque")), [4]uint64{}},
		{"", ring, [4]uint64{}},
	}
	for i, test := range tests {
		l := mustParseLayout(t, test.spec)
		got := [4]uint64{l.BitsOf(test.typ), l.StoreSize(test.typ), l.SizeOf(test.typ), l.AlignOf(test.typ)}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("row %d, layout %q (-want +got):\n%s", i, test.spec, diff)
		}
	}
}

func TestLayoutOfDeepTypes(t *testing.T) {
	doubled, chain := I8, I16
	for i := range 100_000 {
		if i < 60 {
			doubled = StructType(false, doubled, doubled)
		}
		link := newNamedStruct("link")
		link.setBody(false, []*Type{I8, chain})
		chain = link
	}
	l := mustParseLayout(t, "")
	got := []uint64{l.SizeOf(doubled), l.OffsetOf(doubled, 1), l.SizeOf(chain), l.OffsetOf(ArrayType(99, doubled), 16)}
	if diff := cmp.Diff([]uint64{1 << 60, 1 << 59, 200_002, math.MaxUint64}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestLayoutTarget(t *testing.T) {
	const spec = "E-m:a-p:32:32-Fi32-i64:64-n32-S128-A5-G1-P1-ni:7:8"
	if l := mustParseLayout(t, spec); !l.IsBigEndian() || l.PointerBits() != 32 || l.String() != spec {
		t.Errorf("got big-endian %v, %d-bit pointers, %q", l.IsBigEndian(), l.PointerBits(), l)
	}
	if l := mustParseLayout(t, ""); l.IsBigEndian() || l.PointerBits() != 64 || l.String() != "" {
		t.Errorf("got big-endian %v, %d-bit pointers, %q", l.IsBigEndian(), l.PointerBits(), l)
	}
}

func TestLayoutErrors(t *testing.T) {
	for spec, want := range map[string]string{
		"x86_64":       `"x" is not a known specifier`,
		"e-p":          "width is missing",
		"e-p:64":       "alignment is missing",
		"a":            "alignment is missing",
		"p:0:8":        "cannot be 0",
		"i32:24":       "24 bits is not a power of two",
		"i32:4":        "4 bits is not a power of two",
		"i:32":         `expected a number below 2^24, found ""`,
		"f99999999:32": `found "99999999"`,
	} {
		if _, err := ParseLayout(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseLayout(%q) = %v; want an error with %q", spec, err, want)
		}
	}
}
