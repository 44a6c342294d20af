package expression

import (
	"fmt"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// program is paused at its ret. In C, main is:
//
//	struct node *head = malloc(sizeof *head);   // which stays zero, but for a value of 7
//	int gone;                                   // optimised out
//	{ int count = 5; return 0; }                // hides the global
const program = `
@count = global i32 3, !dbg !0
@table = global [3 x i16] [i16 10, i16 20, i16 30]
@"odd name" = global i8 1
define i32 @main() !dbg !3 {
  %head.addr = alloca ptr
    #dbg_declare(ptr %head.addr, !4, !DIExpression(), !9)
    #dbg_value(i32 poison, !5, !DIExpression(), !9)
  %node = call ptr @calloc(i64 1, i64 16), !dbg !9
  store ptr %node, ptr %head.addr, !dbg !9
  store i32 7, ptr %node, !dbg !9
  %freed = call ptr @malloc(i64 4), !dbg !9
  call void @free(ptr %freed), !dbg !9
  %pair = insertvalue { i8, i32 } zeroinitializer, i32 2, 1, !dbg !9
    #dbg_value(i32 5, !6, !DIExpression(), !9)
  ret i32 0, !dbg !9
unreached:
  %later = add i32 1, 1
  unreachable
}
declare ptr @calloc(i64, i64)
declare ptr @malloc(i64)
declare void @free(ptr)
!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "count", type: !2)
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = distinct !DISubprogram(name: "main", file: !DIFile(filename: "test.c", directory: ""))
!4 = !DILocalVariable(name: "head", scope: !3, line: 1, type: !7)
!5 = !DILocalVariable(name: "gone", scope: !3, line: 2, type: !2)
!6 = !DILocalVariable(name: "count", scope: !3, line: 3, type: !2)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!8 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 128, elements: !{
  !DIDerivedType(tag: DW_TAG_member, name: "value", baseType: !2, offset: 0),
  !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !7, offset: 64)})
!9 = !DILocation(line: 4, scope: !3)`

func pausedAtReturn(t *testing.T) *Evaluator {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	module, err := ir.Parse("test.ll", []byte(program))
	check(err)
	var points debug.Points
	d, err := debug.New(inspector.Subject{Module: module}, vm.Options{}, &points)
	check(err)
	t.Cleanup(func() { check(d.Close()) })
	points.Break("", debug.AtIRLine("test.ll", 16))
	check(d.Start([]string{"test"}))
	_, err = d.Continue()
	check(err)

	one := inspector.Value{Type: ir.I32, Snapshot: machine.Snapshot{Words: memory.Numbers(1)}}
	scope := Scope{
		Bindings: map[string]inspector.Value{"%typed": one, "%node": one},
		DeathOf:  func(memory.Object) string { return "has died" },
	}
	for _, frame := range debug.Backtrace(d.View) {
		scope.Frame = frame
	}
	return New(d.View, scope)
}

// shown returns an expression's type and value, or its error.
func shown(e *Evaluator, text string) string {
	o, err := e.Evaluate(text)
	if err != nil {
		return err.Error()
	}
	value, err := e.Format(o, 0)
	if err != nil {
		return err.Error()
	}
	return "(" + o.Shape.Name + ") " + value
}

func TestEvaluate(t *testing.T) {
	e := pausedAtReturn(t)
	for _, test := range []struct{ text, want string }{
		{"count", "(int) 5"},
		{"::count", "(int) 3"},
		{"@count", "(int) 3"},
		{`@"odd name"`, "(i8) 1"},
		{"%typed", "(i32) 1"},
		{"%node", "(ptr) → heap #1+0 (16 bytes)"}, // the frame's own, which hides the binding
		{"%pair.1", "(i32) 2"},
		{"head->value", "(int) 7"},
		{"head.value", "(int) 7"},
		{"*head", "(struct node) {value = 7, next = null}"},
		{"#1.value", "(int) 7"},
		{"%node->value", "(int) 7"},
		{"(*%head.addr)->value", "(int) 7"},
		{"&head->next", "(struct node **) → heap #1+8 (16 bytes)"},
		{"*@table", "(i16) 10"},
		{"@table[%pair.1]", "(i16) 30"},
		{"(&@table[2])[-1]", "(i16) 20"},
		{"*(unsigned char *)head", "(unsigned char) 7"},
		{"((short *)@table)[1]", "(short) 20"},
		{"*(struct node *)%node", "(struct node) {value = 7, next = null}"},
		{"(void **)%freed", "(void **) → heap #2+0 (4 bytes, freed)"},

		{"haed", "there is no variable haed here; did you mean head?"},
		{"table", "there is no variable table here; did you mean @table?"},
		{"gone", "cannot read gone: optimised out"},
		{"%later", "%later has no value here, since not every path to this point passes its definition"},
		{"@none", "there is no global @none"},
		{"#3", "heap #3 has not been allocated yet"},
		{"*%freed", "heap #2 has died"},
		{"head->next->value", "head->next is null, so it points at nothing"},
		{"head->size", "head has no field size; it has value, next"},
		{"head[1]", "that is 16 bytes at offset 16 of heap #1, which has only 16 bytes"},
		{"head[0x20000000]", "index 536870912 is far outside any object"},
		{"@table[3]", "@table has the indices 0 to 2, and this is 3"},
		{"@table[head]", "head is not an integer; its type is struct node *"},
		{"*count", "count is not a pointer; its type is int"},
		{"*(int *)16", "0x10 is not in any object, or is in one that died long ago"},
		{"(int *)count", "count cannot hold an address; its type is int"},
		{"(struct leaf *)head", "struct leaf is not a basic type, nor one that a variable here leads to"},
		{"&count", "count has no address"},
	} {
		if got := shown(e, test.text); got != test.want {
			t.Errorf("%s: got %s, want %s", test.text, got, test.want)
		}
	}
}

func TestTargetFollowsOnlyPointers(t *testing.T) {
	e := pausedAtReturn(t)
	for text, want := range map[string]string{
		"head":       "→ heap #1+0 (16 bytes)",
		"#1":         "→ heap #1+0 (16 bytes)",
		"@table[1]":  "→ global @table+2 (6 bytes)",
		"head->next": "head->next is null, so it points at nothing",
		"%typed":     "%typed is not a pointer, and is not in memory",
	} {
		o, err := e.Evaluate(text)
		if err != nil {
			t.Fatal(err)
		}
		p, _, err := e.Target(text, o)
		got := debug.DescribePointer(e.view, p)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestLocals(t *testing.T) {
	var got []string
	for _, local := range pausedAtReturn(t).Locals() {
		got = append(got, fmt.Sprintf("%s (%s) %v", local.Name, local.Operand.Shape.Name, local.Err))
	}
	want := []string{"head (struct node *) <nil>", "gone (int) optimised out", "count (int) <nil>"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
