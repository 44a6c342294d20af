package ir_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/ir"
)

// The same edits are made one at a time in one copy of a function, and as a batch in another.
func TestABatchDoesWhatItsEditsDoAlone(t *testing.T) {
	text := "declare i32 @helper(i32)\ndefine i32 @f(i32 %n) {\n %v = call i32 @helper(i32 %n)\n"
	for last := "%v"; len(last) < 30; last += "v" {
		text += " #dbg_value(i32 " + last + ", !0, !DIExpression(), !0)\n"
		text += last + "v = call i32 @helper(i32 " + last + ")\n"
	}
	text += " ret i32 0\n}\n!0 = !{}"
	for seed := range uint64(40) {
		alone, together := soundModule(t, "a.ll", text), soundModule(t, "a.ll", text)
		f, g := functionNamed(t, alone, "f"), functionNamed(t, together, "f")
		ofF, ofG := f.Blocks()[0].Instructions(), g.Blocks()[0].Instructions()
		random := rand.New(rand.NewPCG(seed, 0))
		var batch ir.Batch
		for _, i := range random.Perm(len(ofF) - 1) {
			switch random.IntN(3) {
			case 0:
				succeed(t, ir.ReplaceAllUses(ofF[i], ofF[i].Args()[0]), ofF[i].Erase())
				batch.ReplaceAllUses(ofG[i], ofG[i].Args()[0])
				batch.Erase(ofG[i])
			case 1:
				ofF[i].SetOperand(1, ir.Before(ofF[i]).Binary(ir.Add, ofF[i].Args()[0], f.Params()[0]))
				batch.SetOperand(ofG[i], 1, batch.Before(ofG[i]).Binary(ir.Add, ofG[i].Args()[0], g.Params()[0]))
			}
		}
		succeed(t, batch.Apply(), ir.Verify(together))
		if diff := cmp.Diff(alone.String(), together.String()); diff != "" {
			t.Fatalf("seed %d (-alone +in a batch):\n%s", seed, diff)
		}
		randomEditor{function: g, helper: functionNamed(t, together, "helper")}.checkUseLists(t)
	}
}

func TestBlocksSplitInABatchStandInOrder(t *testing.T) {
	m := soundModule(t, "split.ll", `define i32 @f(i32 %n) {
entry:
  %a = add i32 %n, 1
  %b = add i32 %a, 2
  br label %last
last:
  %c = phi i32 [ %b, %entry ]
  ret i32 %c
}`)
	f := functionNamed(t, m, "f")
	entry, body := f.Blocks()[0], f.Blocks()[0].Instructions()
	var batch ir.Batch
	built := batch.Before(body[2]).Binary(ir.Mul, body[1], body[1])
	third, thirdErr := batch.SplitBlock(body[2], "third")
	second, secondErr := batch.SplitBlock(body[1], "second")
	succeed(t, thirdErr, secondErr)
	ir.AtEnd(entry).Br(second)
	ir.AtEnd(second).Br(third)
	succeed(t, batch.Apply(), ir.Verify(m))
	if !slices.Equal(f.Blocks()[:3], []*ir.Block{entry, second, third}) || built.Block() != third {
		t.Errorf("got:\n%s", m)
	}
	if !strings.Contains(m.String(), "[ %b, %third ]") {
		t.Errorf("the phi has not followed:\n%s", m)
	}
}

func TestApplyReturnsAMisuseOfTheBatch(t *testing.T) {
	for want, misuse := range map[string]func(batch *ir.Batch, live, gone *ir.Instruction){
		"cannot erase: %spare has been erased": func(batch *ir.Batch, _, gone *ir.Instruction) { batch.Erase(gone) },
		"cannot replace %sum: %spare has been erased": func(batch *ir.Batch, live, gone *ir.Instruction) {
			batch.ReplaceAllUses(live, gone)
		},
		"cannot insert: %spare has been erased": func(batch *ir.Batch, _, gone *ir.Instruction) {
			batch.Before(gone).Unreachable()
		},
	} {
		m, _, body := editableFunction(t)
		succeed(t, body[2].Erase())
		before := m.String()
		var batch ir.Batch
		misuse(&batch, body[0], body[2])
		wantError(t, batch.Apply(), ir.ErrErased, want)
		succeed(t, batch.Apply(), ir.Verify(m)) // the batch is empty again
		if diff := cmp.Diff(before, m.String()); diff != "" {
			t.Errorf("%s, but the module changed:\n%s", want, diff)
		}
	}
}

func TestABatchErasesNothingIfOneIsStillUsed(t *testing.T) {
	m, _, body := editableFunction(t)
	before := m.String()
	var batch ir.Batch
	batch.Erase(body[2], body[0])
	if err := batch.Apply(); !errors.Is(err, ir.ErrInUse) {
		t.Errorf("Apply = %v", err)
	}
	if diff := cmp.Diff(before, m.String()); diff != "" {
		t.Errorf("the module changed:\n%s", diff)
	}
}
