package ir_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/ir"
)

// recent dates a text, since bodies that may be in old syntax are never dropped.
const recent = `source_filename = "input" `

// observe returns all that a user can learn from reading a text.
func observe(m *ir.Module, err error) string {
	if err == nil {
		err = ir.Verify(m)
	}
	var seen strings.Builder
	list, _ := errors.AsType[ir.ErrorList](err)
	for _, mistake := range list {
		fmt.Fprintln(&seen, mistake, mistake.Notes)
	}
	if err != nil {
		return seen.String()
	}
	for _, global := range slices.Backward(m.Globals()) {
		fmt.Fprintln(&seen, global.Name(), global.IsDeclaration(), global.IsUsed(), describeUses(global.Uses()))
		if f, ok := global.(*ir.Function); ok {
			for in := range f.Instructions() {
				fmt.Fprintln(&seen, in.Pos(), in.Name(), describeUses(in.Uses()))
			}
		}
	}
	return seen.String() + m.String()
}

func describeUses(uses []ir.Use) (described []string) {
	for _, use := range uses {
		described = append(described, fmt.Sprint(use.User.Pos(), use.Index))
	}
	slices.Sort(described)
	return described
}

func checkLazinessIsInvisible(t *testing.T, text string) {
	t.Helper()
	eager, lazy := observe(ir.ParseString("input", text)), observe(ir.ParseLazily("input", text))
	if eager != lazy {
		t.Errorf("(-eager +lazy):\n%s", cmp.Diff(eager, lazy))
	}
}

func lazyModule(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := ir.ParseLazily("input", recent+text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func checkLazy(t *testing.T, m *ir.Module, want ...string) {
	t.Helper()
	if got := ir.LazyFunctions(m); !slices.Equal(got, want) {
		t.Errorf("the lazy bodies are those of %v, want %v", got, want)
	}
}

func TestLaterTextBearsOnLazyBodies(t *testing.T) {
	const f = "define void @f() {\n%s\nnext:\n ret void\n}\n"
	for _, c := range []struct{ name, statement, later string }{
		{"undefined global", "call void @missing()", ""},
		{"address space", "store i8 0, ptr @g", "@g = addrspace(1) global i8 0"},
		{"address of a block", "", "@g = global ptr blockaddress(@f, %next)"},
		{"address of a missing block", "", "@g = global ptr blockaddress(@f, %lost)"},
		{"address of the entry", "start: store ptr blockaddress(@f, %start), ptr null", ""},
		{"address of an intrinsic", "store ptr @llvm.trap, ptr null", "declare void @llvm.trap()"},
		{"undeclared intrinsic", "call i8 @llvm.ctpop(i8 1)\n call i32 @llvm.ctpop(i32 1)", ""},
		{"variable for an intrinsic", "call void @llvm.x(metadata !{})", "@llvm.x = global i8 0"},
		{"too many attributes", "call void @f() #0", "attributes #0 = {" + strings.Repeat(" cold", 300) + "}"},
		{"undefined nodes", "call void @f(), !a !0, !b !1, !dbg !2", "!1 = !{}"},
		{"late type", "alloca %T", "%T = type { i8 }"},
		{"late opaque type", "alloca %T", "%T = type opaque"},
		{"late layout", "alloca i8", `target datalayout = "p:32:32"`},
		{"unwind", "call void @f()", "define void @g() {\n unwind\n}"},
		{"type of the callee", "call i8 (i8)* @g(i8 1)", "declare i8 @g(i8)"},
		{"old intrinsic", "call void @llvm.memset.i32(ptr null, i8 0, i32 1, i32 4)",
			"declare void @llvm.memset.i32(ptr, i8, i32, i32)"},
		{"debug intrinsic", "call void @llvm.dbg.value(metadata i8 0, metadata !0, metadata !0)",
			"declare void @llvm.dbg.value(metadata, metadata, metadata)\n!0 = !{}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			function := fmt.Sprintf(f, c.statement+"\n br label %next")
			checkLazinessIsInvisible(t, recent+function+c.later)
			checkLazinessIsInvisible(t, recent+c.later+"\n"+function)
		})
	}
}

const callers = `
@counter = global i32 0
define i32 @first(i32 %n) {
  %sum = add i32 %n, %n
  store i32 %sum, ptr @counter
  call void @last()
  ret i32 %sum
}
define void @second() {
  call void @last()
  ret void
}
define void @last() {
  store i32 1, ptr @counter
  ret void
}`

func TestBodiesAreReadOnlyWhenNeeded(t *testing.T) {
	m := lazyModule(t, callers)
	if err := ir.Verify(m); err != nil || !m.Global("last").IsUsed() || m.Global("first").IsUsed() {
		t.Errorf("Verify gives %v, or IsUsed is wrong", err)
	}
	checkLazy(t, m, "first", "second", "last")
	m.Global("last").(*ir.Function).Blocks()
	checkLazy(t, m, "first", "second")
	uses := m.Global("counter").Uses()
	checkLazy(t, m, "second")
	if len(uses) != 2 || uses[0].User.Pos().Line != 5 || uses[1].User.Pos().Line != 14 {
		t.Errorf("got the uses %v, want those of lines 5 and 14 in order", describeUses(uses))
	}
}

func TestEditsOfLazyBodies(t *testing.T) {
	function := func(m *ir.Module, name string) *ir.Function { return m.Global(name).(*ir.Function) }
	start := func(m *ir.Module, name string) *ir.Instruction {
		return function(m, name).Blocks()[0].Instructions()[0]
	}
	for name, edit := range map[string]func(m *ir.Module) error{
		"replace":     func(m *ir.Module) error { return ir.ReplaceAllUses(m.Global("last"), m.Global("second")) },
		"delete":      func(m *ir.Module) error { return function(m, "first").DeleteBody() },
		"erase":       func(m *ir.Module) error { return start(m, "second").Erase() },
		"remove":      func(m *ir.Module) error { return start(m, "last").Remove() },
		"add a block": func(m *ir.Module) error { function(m, "last").NewBlock("empty"); return nil },
		"move": func(m *ir.Module) error {
			call := start(m, "second")
			return errors.Join(call.Remove(), call.InsertBefore(start(m, "first")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			eager, lazy := soundModule(t, "input", recent+callers), lazyModule(t, callers)
			if diff := cmp.Diff(observe(eager, edit(eager)), observe(lazy, edit(lazy))); diff != "" {
				t.Errorf("(-eager +lazy):\n%s", diff)
			}
		})
	}
}

func TestLinkOfLazyBodies(t *testing.T) {
	const other = `
@counter = internal global i32 5
declare void @second()
define weak void @last() {
  ret void
}
define void @other() {
  store i32 2, ptr @counter
  call void @second()
  call void @last()
  ret void
}`
	eager := observe(ir.Link(soundModule(t, "input", recent+callers), soundModule(t, "input", recent+other)))
	if diff := cmp.Diff(eager, observe(ir.Link(lazyModule(t, callers), lazyModule(t, other)))); diff != "" {
		t.Errorf("(-eager +lazy):\n%s", diff)
	}
}

func TestManyMayReadLazyBodies(t *testing.T) {
	text := largeModule(50)
	want, m := observe(ir.ParseString("input", recent+text)), lazyModule(t, text)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if got := observe(m, nil); got != want {
				t.Errorf("(-eager +lazy):\n%s", cmp.Diff(want, got))
			}
		})
	}
	readers.Wait()
}
