package vm_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

type goFunc = func(context.Context, *vm.Machine, []any) (any, error)

var intToInt = ir.FunctionType(ir.I32, []*ir.Type{ir.I32}, false)

func compileWith(text, name string, t *ir.Type, f goFunc) (*vm.Program, error) {
	return vm.Compile(
		must(ir.Parse("example.ll", []byte(text))),
		vm.CompileOptions{Externals: map[string]vm.External{name: {Type: t, Func: f}}},
	)
}

// hosted has Go stand for abs, which the library has too.
func hosted(t *testing.T, text string, f goFunc) *vm.Machine {
	return open(t, must(compileWith(text+`
declare i32 @abs(i32)
define i32 @outer(i32 %n) {
  %result = call i32 @abs(i32 %n)
  %sum = add i32 %result, %n
  ret i32 %sum
}`, "abs", intToInt, f)), vm.Options{})
}

func TestExternalCallsBack(t *testing.T) {
	m := hosted(t, "", func(ctx context.Context, m *vm.Machine, args []any) (any, error) {
		if n := args[0].(int32); n != 0 {
			return must(m.FunctionAt(must(m.Global("outer")))).Call(ctx, n-1)
		}
		return 0, nil
	})
	wantResult(t, int32(5050), m, "outer", 100)
	wantError(t, "stack-overflow", m, "outer", -1)
	wantResult(t, int32(6), m, "outer", 3)
}

func TestExternalFails(t *testing.T) {
	refusal := errors.New("refused")
	m := hosted(t, "", func(_ context.Context, m *vm.Machine, args []any) (any, error) {
		switch args[0].(int32) {
		case 0:
			return nil, refusal
		case 1:
			return "text", nil
		case 2:
			panic("oops")
		case 3:
			return nil, m.Close()
		}
		return 1, nil
	})
	_, err := call(t.Context(), m, "outer", 0)
	failure, ok := errors.AsType[*vm.ExternalError](err)
	if !ok || !errors.Is(err, refusal) || failure.Stack[0].Function != "abs" || failure.Stack[1].Function != "outer" {
		t.Errorf("got %v", err)
	}
	wantError(t, "its result is i32, and a Go string cannot", m, "outer", 1)
	wantError(t, "panicked: oops", m, "outer", 2)
	wantError(t, "cannot be closed during a call", m, "outer", 3)
	wantResult(t, int32(5), m, "outer", 4)
}

const escapes = mishaps + `
@buffer = global [64 x i64] zeroinitializer
@_ZTIi = external constant ptr
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)
define void @jump() {
  call void @longjmp(ptr @buffer, i32 1)
  unreachable
}
define void @throw() {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}
define i32 @guarded() personality ptr @__gxx_personality_v0 {
  %again = call i32 @setjmp(ptr @buffer)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %try, label %landed
try:
  %result = invoke i32 @outer(i32 1) to label %done unwind label %catch
done:
  ret i32 %result
catch:
  landingpad {ptr, i32} catch ptr null
  br label %landed
landed:
  ret i32 -1
}`

func TestNothingJumpsOverAnExternal(t *testing.T) {
	for name, want := range map[string]string{
		"jump": "longjmp cannot", "throw": "exception", "overrun": "out-of-bounds", "quit": "exited",
	} {
		m := hosted(t, escapes, func(_ context.Context, m *vm.Machine, _ []any) (any, error) {
			wantError(t, want, m, name)
			return 41, nil
		})
		wantResult(t, int32(42), m, "guarded")
	}
}

func TestCallbackEndsWithItsCaller(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := hosted(t, endless, func(_ context.Context, m *vm.Machine, _ []any) (any, error) {
		cancel()
		wantError(t, "canceled", m, "main")
		return 0, nil
	})
	if _, err := call(ctx, m, "outer", 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExternalIsChecked(t *testing.T) {
	one := func(context.Context, *vm.Machine, []any) (any, error) { return 1, nil }
	_, err := compileWith("declare i64 @f(i32)", "f", intToInt, one)
	if err == nil || !strings.Contains(err.Error(), "@f is declared as i64 (i32), but the external is i32 (i32)") {
		t.Errorf("got %v", err)
	}
	if _, err := compileWith("", "f", ir.I32, one); err == nil {
		t.Error("an external has no function type")
	}
	for text, want := range map[string]string{
		"i32 @abs()": "the call passes 0", "i32 @abs(double 1.0)": "should be i32", "double @abs(i32 1)": "returns i32",
	} {
		wantError(t, want, hosted(t, "define void @wrong() {\n call "+text+"\n ret void\n}", one), "wrong")
	}
}

func TestWeakVariadicExternalEndsARun(t *testing.T) {
	var seen string
	program := must(compileWith(`
declare extern_weak void @note(i8, ...)
define i32 @main() {
  call void (i8, ...) @note(i8 -1, double 2.5, i64 3)
  ret i32 0
}`, "note", ir.FunctionType(ir.Void, []*ir.Type{ir.I8}, true),
		func(_ context.Context, _ *vm.Machine, args []any) (any, error) {
			seen = fmt.Sprint(args)
			return nil, &vm.ExitError{Status: 9}
		}))
	result, err := program.Run(t.Context(), vm.Options{})
	if err != nil || result.ExitStatus != 9 || seen != "[-1 2.5 3]" {
		t.Errorf("got %+v, %v and %s", result, err, seen)
	}
}
