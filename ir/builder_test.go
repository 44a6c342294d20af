package ir_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/ir"
)

const workbenchText = `
declare fastcc i32 @fast(i32)
declare i32 @personality(...)
define void @f(i1 %c, i32 %n, double %x, ptr %p, <2 x i32> %v) personality ptr @personality {
entry:
  ret void
}`

// A workbench is a function with a parameter of each type that the tests need, and a builder before its ret.
type workbench struct {
	*ir.Builder
	module        *ir.Module
	function      *ir.Function
	ret           *ir.Instruction
	c, n, x, p, v ir.Value
}

func newWorkbench(t *testing.T) workbench {
	t.Helper()
	m := soundModule(t, "bench.ll", workbenchText)
	f := functionNamed(t, m, "f")
	ret, params := f.Blocks()[0].Terminator(), f.Params()
	return workbench{
		Builder: ir.Before(ret), module: m, function: f, ret: ret,
		c: params[0], n: params[1], x: params[2], p: params[3], v: params[4],
	}
}

func i32(value int64) ir.ConstInt { return ir.NewInt(ir.I32, value) }

// wantPrinted checks that a module is sound, that its text has these lines in a row, and that the text reads back.
func wantPrinted(t *testing.T, m *ir.Module, lines ...string) {
	t.Helper()
	succeed(t, ir.Verify(m))
	text := m.String()
	if want := strings.Join(lines, "\n") + "\n"; !strings.Contains(text, want) {
		t.Errorf("got:\n%swant it to have:\n%s", text, want)
	}
	checkReadsBack(t, text)
}

// wantError checks an error's text, and that it wraps kind unless that is nil.
func wantError(t *testing.T, err, kind error, want string) {
	t.Helper()
	if err == nil || err.Error() != want || kind != nil && !errors.Is(err, kind) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestBuilderMakesEachInstruction(t *testing.T) {
	pair := ir.StructType(false, ir.I8, ir.I64)
	half := ir.NewFloatBits(ir.Double, math.Float64bits(0.5), 0)
	variadic := ir.FunctionType(ir.I32, []*ir.Type{ir.Ptr}, true)
	for want, build := range map[string]func(w workbench) *ir.Instruction{
		"%r = fmul double %x, 5.000000e-01": func(w workbench) *ir.Instruction { return w.Binary(ir.FMul, w.x, half) },
		"%r = sext i32 %n to i64":           func(w workbench) *ir.Instruction { return w.Cast(ir.SExt, w.n, ir.I64) },
		"%r = fcmp olt double %x, %x": func(w workbench) *ir.Instruction {
			return w.Compare(ir.FloatOLT, w.x, w.x)
		},
		"%r = icmp eq <2 x i32> %v, %v":     func(w workbench) *ir.Instruction { return w.Compare(ir.IntEQ, w.v, w.v) },
		"%r = select i1 %c, i32 %n, i32 -1": func(w workbench) *ir.Instruction { return w.Select(w.c, w.n, i32(-1)) },
		"%r = alloca { i8, i64 }":           func(w workbench) *ir.Instruction { return w.Alloca(pair, 0) },
		"%r = alloca i8, align 32":          func(w workbench) *ir.Instruction { return w.Alloca(ir.I8, 32) },
		"%r = load double, ptr %p":          func(w workbench) *ir.Instruction { return w.Load(ir.Double, w.p) },
		"store i32 %n, ptr %p":              func(w workbench) *ir.Instruction { return w.Store(w.n, w.p) },
		"%r = getelementptr { i8, i64 }, ptr %p, i32 %n, i32 1": func(w workbench) *ir.Instruction {
			return w.GetElementPtr(pair, w.p, w.n, i32(1))
		},
		"%r = getelementptr i8, ptr %p, <2 x i32> %v": func(w workbench) *ir.Instruction {
			return w.GetElementPtr(ir.I8, w.p, w.v)
		},
		"%r = call fastcc i32 @fast(i32 %n)": func(w workbench) *ir.Instruction {
			return w.Call(w.module.Global("fast").(*ir.Function), w.n)
		},
		"%r = call i32 (ptr, ...) %p(ptr null, double %x)": func(w workbench) *ir.Instruction {
			return w.CallPointer(variadic, w.p, ir.NewZero(ir.Ptr), w.x)
		},
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorkbench(t)
			build(w).Named("r")
			succeed(t, w.Err())
			wantPrinted(t, w.module, "entry:", "  "+want, "  ret void")
		})
	}
}

func TestBuilderMakesTerminators(t *testing.T) {
	w := newWorkbench(t)
	f := w.function
	entry, call, caught := f.Blocks()[0], f.NewBlock("call"), f.NewBlock("caught")
	done, never := f.NewBlock("done"), f.NewBlock("never")
	succeed(t, w.ret.Erase())
	ir.AtEnd(entry).Switch(w.n, never, ir.Case{Value: i32(1), Target: call}, ir.Case{Value: i32(-2), Target: done})
	ir.AtEnd(call).Invoke(functionNamed(t, w.module, "fast"), done, caught, w.n).Named("r")
	handler := ir.AtEnd(caught)
	handler.Resume(handler.LandingPad(ir.StructType(false, ir.Ptr, ir.I32), ir.NewZero(ir.Ptr)).Named("pad"))
	ir.AtEnd(done).RetVoid()
	ir.AtEnd(never).Unreachable()
	wantPrinted(t, w.module, `entry:
  switch i32 %n, label %never [
    i32 1, label %call
    i32 -2, label %done
  ]

call:
  %r = invoke fastcc i32 @fast(i32 %n) to label %done unwind label %caught

caught:
  %pad = landingpad { ptr, i32 } catch ptr null
  resume { ptr, i32 } %pad

done:
  ret void

never:
  unreachable`)
	if !slices.Equal(entry.Successors(), []*ir.Block{never, call, done}) {
		t.Errorf("the switch has the successors %v", entry.Successors())
	}
}

func TestMisusedBuilderSaysSoAndInsertsNothing(t *testing.T) {
	for want, misuse := range map[string]func(w workbench){
		"cannot build sext as a binary operation": func(w workbench) { w.Binary(ir.SExt, w.n, w.n) },
		"cannot build add as a cast":              func(w workbench) { w.Cast(ir.Add, w.n, ir.I64) },
		"cannot build alloca as aligned to 3, which is no power of two": func(w workbench) {
			w.Alloca(ir.I8, 3)
		},
		"cannot build call: i32 is not a function type": func(w workbench) { w.CallPointer(ir.I32, w.p) },
		"cannot add an edge: the ret is not a phi": func(w workbench) {
			w.Incoming(w.ret, w.n, w.ret.Block())
		},
		// What is built on a failure fails too, and the first failure is the one kept.
		"cannot build load as a cast": func(w workbench) { w.Store(w.Cast(ir.Load, w.n, ir.I64), w.p) },
	} {
		w := newWorkbench(t)
		before := w.module.String()
		misuse(w)
		wantError(t, w.Err(), nil, want)
		succeed(t, ir.Verify(w.module))
		if diff := cmp.Diff(before, w.module.String()); diff != "" {
			t.Errorf("%s, but the module changed:\n%s", want, diff)
		}
	}
}

func TestIncomingRefusesAnErasedValue(t *testing.T) {
	w := newWorkbench(t)
	phi, gone := w.Phi(ir.I32), w.Load(ir.I32, w.p).Named("gone")
	succeed(t, gone.Erase())
	w.Incoming(phi, gone, w.ret.Block())
	wantError(t, w.Err(), ir.ErrErased, "cannot add an edge: %gone has been erased")
	if len(phi.Operands()) != 0 {
		t.Errorf("the phi became %v", phi)
	}
}

func TestBuilderLeavesTypesToVerify(t *testing.T) {
	w := newWorkbench(t)
	w.Load(ir.I32, w.x)
	succeed(t, w.Err())
	wantError(t, ir.Verify(w.module), nil, "<built>: load needs a pointer, but %x is double")
}

func TestBuiltInstructionTakesTheLocationOfTheNext(t *testing.T) {
	m := soundModule(t, "located.ll", "define void @f() {\n ret void, !dbg !0\n}\n!0 = !DILocation(line: 7)")
	built := ir.Before(functionNamed(t, m, "f").Blocks()[0].Terminator()).Alloca(ir.I8, 0)
	if line := built.Location().Field("line"); line != ir.MetadataWord("7") {
		t.Errorf("the line is %v, want 7", line)
	}
}

func TestNewGlobals(t *testing.T) {
	m := ir.NewModule("new")
	text, err := m.NewVariable("text", ir.NewString("hi\n"))
	succeed(t, err)
	pair := ir.StructType(false, ir.Ptr, ir.IntType(128))
	table, err := m.NewVariable("a table", ir.NewAggregate(pair, text, ir.NewInt(ir.IntType(128), -2)))
	succeed(t, err)
	if want := []ir.Use{{User: table}}; !slices.Equal(text.Uses(), want) {
		t.Errorf("@text has the uses %v, want %v", text.Uses(), want)
	}

	_, err = m.NewVariable("text", i32(0))
	wantError(t, err, nil, "cannot add @text: the module has a global of that name")
	_, err = m.NewFunction("text", ir.FunctionType(ir.Void, nil, false))
	wantError(t, err, nil, "cannot add @text: the module has a global of that name")
	_, err = m.NewFunction("f", ir.I32)
	wantError(t, err, nil, "cannot add @f: i32 is not a function type")

	wantPrinted(t, m, `@text = global [3 x i8] c"hi\0A"`, `@"a table" = global { ptr, i128 } { ptr @text, i128 -2 }`)
	if len(m.Globals()) != 2 {
		t.Errorf("a refused global was added:\n%s", m)
	}
}
