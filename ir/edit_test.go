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

const editable = `
@table = global [1 x ptr] [ptr getelementptr (i8, ptr @helper, i64 0)]

declare i32 @personality(...)
declare i32 @other(...)
declare i32 @helper(i32)

define internal i32 @f(i32 %n) personality ptr @personality {
  %sum = add i32 %n, 1
  %twice = mul i32 %sum, 2
  %spare = sub i32 %n, 1
  %result = call i32 @helper(i32 %twice)
  ret i32 %result
}
`

func editableFunction(t *testing.T) (*ir.Module, *ir.Function, []*ir.Instruction) {
	t.Helper()
	m := soundModule(t, "edit.ll", editable)
	f := functionNamed(t, m, "f")
	return m, f, f.Blocks()[0].Instructions()
}

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestMisusedEditsSaySoAndChangeNothing(t *testing.T) {
	m, f, body := editableFunction(t)
	sum, twice, spare, entry := body[0], body[1], body[2], f.Blocks()[0]
	succeed(t, spare.Erase())
	before := m.String()
	builder := ir.Before(twice)
	builder.Binary(ir.Add, builder.Binary(ir.Add, spare, sum), sum)
	for _, test := range []struct {
		err, kind error
		want      string
	}{
		{sum.Erase(), ir.ErrInUse, "cannot erase: %sum is still in use, by %twice"},
		{entry.Append(sum), ir.ErrInserted, "cannot insert: %sum is already in a block; remove it first"},
		{sum.InsertBefore(twice), ir.ErrInserted, "cannot insert: %sum is already in a block; remove it first"},
		{entry.Append(spare), ir.ErrErased, "cannot insert: %spare has been erased"},
		{spare.Erase(), ir.ErrErased, "cannot erase: %spare has been erased"},
		{spare.Remove(), ir.ErrErased, "cannot remove: %spare has been erased"},
		{builder.Err(), ir.ErrErased, "cannot build add: %spare has been erased"},
		{ir.ReplaceAllUses(sum, spare), ir.ErrErased, "cannot replace %sum: %spare has been erased"},
		{ir.ReplaceAllUses(sum, f), nil, "cannot replace %sum, which is i32, with @f, which is ptr"},
		{ir.ReplaceAllUses(i32(1), sum), nil, "cannot replace 1: a constant keeps no list of its uses"},
	} {
		wantError(t, test.err, test.kind, test.want)
	}
	if diff := cmp.Diff(before, m.String()); diff != "" {
		t.Errorf("the module changed:\n%s", diff)
	}
}

func TestRemovedInstructionMustBeInsertedOrErased(t *testing.T) {
	m, f, body := editableFunction(t)
	spare := body[2]
	succeed(t, spare.Remove())
	if err := ir.Verify(m); err == nil || !strings.Contains(err.Error(), "%n is used by %spare, which was removed") {
		t.Errorf("Verify = %v", err)
	}
	err := errors.Join(spare.Remove(), f.DeleteBody())
	if !errors.Is(err, ir.ErrNotInserted) || !errors.Is(err, ir.ErrInUse) {
		t.Errorf("removing it again and deleting the body gave %v", err)
	}
	succeed(t, spare.InsertBefore(body[0]), ir.Verify(m))
	if first := f.Blocks()[0].Instructions()[0]; first != spare {
		t.Errorf("the block starts with %s", ir.Describe(first))
	}
}

func TestRemovedBranchMakesNoEdge(t *testing.T) {
	m := soundModule(t, "phi.ll", "define i32 @f() {\na:\n br label %b\nb:\n %p = phi i32 [ 1, %a ]\n ret i32 %p\n}")
	blocks := functionNamed(t, m, "f").Blocks()
	succeed(t, blocks[0].Terminator().Remove())
	if got := blocks[1].Predecessors(); len(got) != 0 {
		t.Errorf("%%b has the predecessors %v", got)
	}
	if err := ir.Verify(m); err == nil || !strings.Contains(err.Error(), "%b is used by the br, which was removed") {
		t.Errorf("Verify = %v", err)
	}
}

func TestRemovedMustTailCallPrints(t *testing.T) {
	m := soundModule(t, "tail.ll", "define void @f() {\n musttail call void @f()\n ret void\n}")
	call := functionNamed(t, m, "f").Blocks()[0].Instructions()[0]
	succeed(t, call.Remove())
	if got := call.String(); got != "musttail call void @f()" {
		t.Errorf("it prints as %q", got)
	}
}

func TestReplaceAllUsesReachesIntoConstants(t *testing.T) {
	m, _, _ := editableFunction(t)
	helper := m.Global("helper")
	replacement, err := m.NewFunction("better", helper.ValueType())
	succeed(t, err, ir.ReplaceAllUses(helper, replacement), ir.Verify(m))
	if len(helper.Uses()) != 0 || len(replacement.Uses()) != 2 || strings.Count(m.String(), "@helper") != 1 {
		t.Errorf("@helper is still used:\n%s", m)
	}
}

func TestOnlyAConstantReplacesAGlobal(t *testing.T) {
	w := newWorkbench(t)
	err := ir.ReplaceAllUses(w.module.Global("personality"), w.p)
	wantError(t, err, nil, "cannot replace the global @personality with %p, which is not a constant")
}

func TestReplaceAllUsesOfAParameter(t *testing.T) {
	m, f, _ := editableFunction(t)
	succeed(t, ir.ReplaceAllUses(f.Params()[0], i32(7)))
	wantPrinted(t, m, "  %sum = add i32 7, 1", "  %twice = mul i32 %sum, 2", "  %spare = sub i32 7, 1")
}

func TestSplitBlock(t *testing.T) {
	m, f, body := editableFunction(t)
	tail, err := body[2].SplitBlock("tail")
	succeed(t, err)
	ir.AtEnd(f.Blocks()[0]).Br(tail)
	wantPrinted(t, m, "  %twice = mul i32 %sum, 2", "  br label %tail", "", "tail:", "  %spare = sub i32 %n, 1")

	succeed(t, body[2].Remove())
	_, err = body[2].SplitBlock("again")
	wantError(t, err, ir.ErrNotInserted, "cannot split the block: %spare is in no block")
}

func TestDebugRecordsFollowEdits(t *testing.T) {
	m := soundModule(t, "records.ll", `define i32 @f(i32 %n) {
  %a = add i32 %n, 1
    #dbg_value(i32 %a, !0, !DIExpression(), !0)
  %b = add i32 %n, 2
    #dbg_value(i32 %b, !0, !DIExpression(), !0)
  ret i32 %a
}
!0 = !{}`)
	f := functionNamed(t, m, "f")
	body := f.Blocks()[0].Instructions()
	succeed(t, ir.ReplaceAllUses(body[0], f.Params()[0]), body[0].Erase(), body[1].Erase())
	var described []string
	for _, record := range body[2].Records() {
		described = append(described, ir.Describe(record.Args[0].(ir.MetadataValue).Value))
	}
	if diff := cmp.Diff([]string{"%n", "poison"}, described); diff != "" {
		t.Error(diff)
	}
}

func TestDeletedBodyCanBeReplaced(t *testing.T) {
	m, f, _ := editableFunction(t)
	oldEntry := f.Blocks()[0]
	succeed(t, f.DeleteBody(), ir.Verify(m))
	leftBehind := len(f.Params()[0].Uses()) + len(m.Global("personality").Uses())
	if !f.IsDeclaration() || leftBehind != 0 || len(m.Global("helper").Uses()) != 1 {
		t.Fatalf("the body left a use behind:\n%s", m)
	}
	if stale := ir.AtEnd(oldEntry); stale.RetVoid().Block() != nil || !errors.Is(stale.Err(), ir.ErrErased) {
		t.Errorf("building in a deleted block gave %v", stale.Err())
	}

	f.SetPersonality(m.Global("other"))
	entry, done, failed := ir.AtEnd(f.NewBlock("entry")), f.NewBlock("done"), f.NewBlock("failed")
	result := entry.Invoke(functionNamed(t, m, "helper"), done, failed, f.Params()[0]).Named("n")
	ir.AtEnd(done).Ret(result)
	cleanup := ir.AtEnd(failed)
	cleanup.Resume(cleanup.LandingPad(ir.StructType(false, ir.Ptr, ir.I32)))
	succeed(t, entry.Err(), cleanup.Err(), ir.Verify(m))
	text := asLLVMReadsIt(t, m.String())
	if !strings.Contains(text, "personality ptr @other") || !strings.Contains(text, "ret i32 %n.1") {
		t.Errorf("got:\n%s", text)
	}
}

func TestBodyWhoseAddressIsTakenStays(t *testing.T) {
	m := soundModule(t, "address.ll", "@to = global [1 x ptr] [ptr blockaddress(@f, %b)]\n"+
		"define void @f() {\n br label %b\nb:\n ret void\n}")
	if err := functionNamed(t, m, "f").DeleteBody(); !errors.Is(err, ir.ErrInUse) {
		t.Errorf("DeleteBody = %v", err)
	}
}

// A randomEditor edits a one-block function in ways that keep it valid whenever they are allowed.
type randomEditor struct {
	*rand.Rand
	function, helper *ir.Function
}

func (e randomEditor) body() []*ir.Instruction { return e.function.Blocks()[0].Instructions() }

func (e randomEditor) valueBefore(at int) ir.Value {
	if pick := e.IntN(at + 2); pick < at {
		return e.body()[pick]
	} else if pick == at {
		return e.function.Params()[0]
	}
	return ir.NewInt(ir.I32, e.Int64N(9))
}

func (e randomEditor) edit(t *testing.T) {
	at := e.IntN(len(e.body()))
	in := e.body()[at]
	switch kind := e.IntN(50); {
	case kind == 0:
		succeed(t, e.function.DeleteBody())
		ir.AtEnd(e.function.NewBlock("")).Ret(e.function.Params()[0])
	case kind < 8:
		ir.Before(in).Call(e.helper, e.valueBefore(at)).Named("twin")
	case kind < 20 || in.Op() == ir.Ret:
		ir.Before(in).Binary(ir.Add, e.valueBefore(at), e.valueBefore(at))
	case kind < 28:
		succeed(t, ir.ReplaceAllUses(in, e.valueBefore(at)))
	case kind < 34:
		in.SetOperand(len(in.Operands())-1, e.valueBefore(at))
	case kind < 42:
		if isUsed, err := len(in.Uses()) > 0, in.Erase(); isUsed != errors.Is(err, ir.ErrInUse) {
			t.Fatalf("Erase = %v, though its being used is %v", err, isUsed)
		}
	case at > 0 && !slices.Contains(in.Operands(), ir.Value(e.body()[at-1])):
		previous := e.body()[at-1]
		succeed(t, in.Remove(), in.InsertBefore(previous))
	}
}

// checkUseLists compares each list with what the operands say that it should be.
func (e randomEditor) checkUseLists(t *testing.T) {
	want := map[ir.Value][]ir.Use{}
	got := map[ir.Value][]ir.Use{e.helper: e.helper.Uses(), e.function.Params()[0]: e.function.Params()[0].Uses()}
	for _, in := range e.body() {
		got[in] = in.Uses()
		for index, operand := range in.Operands() {
			want[operand] = append(want[operand], ir.Use{User: in, Index: index})
		}
	}
	for value, uses := range got {
		isMissing := func(use ir.Use) bool { return !slices.Contains(uses, use) }
		if len(uses) != len(want[value]) || slices.ContainsFunc(want[value], isMissing) {
			t.Fatalf("%s has the uses %v, want %v", ir.Describe(value), uses, want[value])
		}
	}
}

func TestRandomEditsKeepUseListsExact(t *testing.T) {
	for seed := range uint64(40) {
		m := soundModule(t, "random.ll", "declare i32 @helper(i32)\ndefine i32 @f(i32 %n) {\n ret i32 %n\n}")
		editor := randomEditor{rand.New(rand.NewPCG(seed, 0)), functionNamed(t, m, "f"), functionNamed(t, m, "helper")}
		for edit := range 300 {
			editor.edit(t)
			if err := ir.Verify(m); err != nil {
				t.Fatalf("seed %d, edit %d: %v\n%s", seed, edit, err, m)
			}
			editor.checkUseLists(t)
		}
		checkReadsBack(t, m.String())
	}
}
