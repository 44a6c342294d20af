package bytecode

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

func TestEveryOpHasItsOwnRow(t *testing.T) {
	named := map[string]Op{}
	for op := range NumOps {
		if other, isTaken := named[op.String()]; isTaken || op.String() == "" {
			t.Errorf("operation %d has the name %q, which is empty or that of operation %d", op, op, other)
		}
		named[op.String()] = op
	}
}

func TestRowsHaveNoGaps(t *testing.T) {
	writes := func(o operand) bool { return o.role == Def || o.role == Update }
	isWidthOfNothing := func(o operand) bool { return o.role == Unused && o.width != nil }
	for op := range NumOps {
		row := ops[op]
		uses := func(field int) bool { return row.regs[field].role != Unused }
		namesCallee := op.has(namesSymbol|namesLibraryFunction) && op != ThreadLocal
		for complaint, applies := range map[string]bool{
			"must either be pure or state its effects": op.IsPure() == op.has(effects),
			"is pure, but has no result":               op.IsPure() && !writes(row.regs[fieldA]),
			"writes a field other than A":              slices.ContainsFunc(row.regs[fieldA+1:], writes),
			"gives a width to an unused field":         slices.ContainsFunc(row.regs[:], isWidthOfNothing),
			"has both a register and a distance in E":  op.Jumps() && uses(fieldE),
			"has both a register and a number in D":    strings.Contains(row.listed, "D") && uses(fieldD),
			"lists an unknown field":                   strings.Trim(row.listed, "NKDXY") != "",
			"is an assignment, but is not pure":        op.has(copies|setsConstant) && !op.IsPure(),
			"names a callee, but is no call":           namesCallee && !op.Calls(),
			"has an index or a size, but no access":    (op.has(indexed) || row.bytes > 0) && !op.has(loads|stores),
			"has both an index and its size in X":      op.has(indexed) && row.bytes == 0,
			"loads, but has no result":                 op.has(loads) && op.Result() != Def,
			"stores, but has no value":                 op.has(stores) && op.Result() != Use,
		} {
			if applies {
				t.Errorf("%v %s", op, complaint)
			}
		}
	}
}

func TestAnAccessCoversTheRegistersOfItsBytes(t *testing.T) {
	for op := range NumOps {
		in := Instr{Op: op, X: 20}
		if access, ok := in.Access(); ok && uint64(in.ResultWords()) != wordsOfBytes(access.Size) {
			t.Errorf("%v moves %d bytes in %d registers", op, access.Size, in.ResultWords())
		}
	}
}

func TestLoadAndStoreHaveTheSizeAskedFor(t *testing.T) {
	for size := uint64(1); size <= 40; size++ {
		for isStore, in := range map[bool]Instr{false: Load(2, size), true: Store(2, 3, size)} {
			if access, ok := in.Access(); !ok || access.Size != size || access.IsStore != isStore {
				t.Errorf("for %d bytes, %v is the access %+v", size, in.Op, access)
			}
		}
	}
}

func TestWidths(t *testing.T) {
	tests := []struct {
		in   Instr
		want []uint64 // from A on
	}{
		{Instr{Op: Select}, []uint64{1, 1, 1, 1}},
		{Instr{Op: Copy, Y: 5}, []uint64{5, 5}},
		{Instr{Op: Fill, Y: 5}, []uint64{5}},
		{Instr{Op: Undefine, Y: 5}, []uint64{5}},
		{Instr{Op: ReturnWords, Y: 3}, []uint64{3}},
		{Instr{Op: Load128}, []uint64{2, 1, 1}},
		{Instr{Op: Store128}, []uint64{2, 1, 1}},
		{Instr{Op: Catch}, []uint64{2}},
		{Instr{Op: VaStart}, []uint64{1, VariadicWords}},
		{Instr{Op: LoadBytes, X: 17}, []uint64{3, 1}},
		{Instr{Op: StoreBytes, X: 3}, []uint64{1, 1}},
		{Instr{Op: Splice, D: 4, X: 14, Y: 5}, []uint64{3, 2}},
		{Instr{Op: Pack, X: 16, Y: 5}, []uint64{2, 5}},
		{Instr{Op: Unpack, X: 16, Y: 5}, []uint64{5, 2}},
		{Instr{Op: GetLane, X: 80, Y: 3}, []uint64{2, 6, 1}},
		{Instr{Op: SetLane, X: 80, Y: 3}, []uint64{6, 2, 1}},
		{Instr{Op: Integer, K: uint16(arith.UDiv), X: 129}, []uint64{3, 3, 3}},
		{Instr{Op: Integer, K: uint16(arith.SignExtend), X: 129, Y: 200}, []uint64{4, 3, 1}},
		{Instr{Op: Float, K: uint16(arith.FAdd), N: uint8(softfloat.Quad)}, []uint64{2, 2, 2, 1}},
	}
	isTested := map[Op]bool{}
	for _, test := range tests {
		isTested[test.in.Op] = true
		var got []uint64
		test.in.Extents(func(_ Reg, words uint64, _ Role) { got = append(got, words) })
		slices.Reverse(got)
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%v (-want +got):\n%s", test.in.Op, diff)
		}
	}
	for op := range NumOps {
		if op.IsWide() && !isTested[op] {
			t.Errorf("%v has a width, but no case here", op)
		}
	}
}
