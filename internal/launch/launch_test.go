package launch

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/ir"
)

const greeter = `
@text = constant [3 x i8] c"hi\00"
declare i32 @printf(ptr, ...)
declare void @absent()
define void @greet() {
  call i32 (ptr, ...) @printf(ptr @text)
  ret void
}`

func newRun(t *testing.T, options Options) *Run {
	t.Helper()
	module, err := ir.Parse("greeter.ll", []byte(greeter))
	if err != nil {
		t.Fatal(err)
	}
	image, err := link.New(module, lib.Catalog{})
	if err != nil {
		t.Fatal(err)
	}
	settings := options.Settle()
	run, err := New(machine.NewProgram(image, compile.Optimized), settings, settings.NewHost())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := run.Machine.Close(); err != nil {
			t.Error(err)
		}
	})
	return run
}

func TestEachEndingHasItsError(t *testing.T) {
	run := newRun(t, Options{})
	absent := run.Machine.Program.Module.Global("absent").(*ir.Function)
	cause := errors.New("the cause")
	for _, each := range []struct {
		thrown any
		want   error
	}{
		{ending.Abandoned{}, nil},
		{ending.Exit{Status: 3}, new(diagnose.ExitError)},
		{ending.Killed{Signal: 6}, new(diagnose.SignalError)},
		{ending.BadAccess{Violation: run.Machine.Memory.Explain(memory.Reading, memory.Null, 4)}, new(diagnose.Fault)},
		{ending.Fault{Kind: fault.DivisionByZero}, new(diagnose.Fault)},
		{ending.Unsupported{Message: "asm"}, new(diagnose.UnsupportedError)},
		{ending.Missing{Global: absent}, new(diagnose.UnsupportedError)},
		{ending.OutOfSteps{Limit: 10}, new(diagnose.LimitError)},
		{ending.OutOfOutput{Limit: 10}, new(diagnose.LimitError)},
		{ending.Cancelled{Cause: cause}, new(diagnose.LimitError)},
		{ending.BadAllocator{Name: "buddy"}, new(diagnose.AllocatorError)},
		{ending.FailedExternal{Declaration: absent, Cause: cause}, new(diagnose.ExternalError)},
		{"a stray string", new(diagnose.InternalError)},
		{cause, new(diagnose.InternalError)},
		{42, new(diagnose.InternalError)},
	} {
		got := run.Describer.Explain(run.Attempt(func() { panic(each.thrown) }))
		if reflect.TypeOf(got) != reflect.TypeOf(each.want) {
			t.Errorf("a panic with %#v gives a %T, want a %T", each.thrown, got, each.want)
		}
	}
}

func TestABugAsksForAReport(t *testing.T) {
	run := newRun(t, Options{})
	message := run.Describer.Explain(run.Attempt(func() { panic("oops") })).Error()
	for _, want := range []string{"a bug in irrun, not in the program: oops", "TestABugAsksForAReport", "report it"} {
		if !strings.Contains(message, want) {
			t.Errorf("the message %q lacks %q", message, want)
		}
	}
}

func TestOutputIsFlushedUnlessTheExitIsAbrupt(t *testing.T) {
	for _, test := range []struct {
		end  ending.Ending
		want string
	}{
		{ending.Exit{}, "hi"},
		{ending.Fault{Kind: fault.Unreachable}, "hi"},
		{ending.Bug{}, "hi"},
		{ending.Exit{IsAbrupt: true}, ""},
	} {
		end, want := test.end, test.want
		var output strings.Builder
		run := newRun(t, Options{Stdout: &output})
		run.Attempt(func() {
			run.Start()
			run.Machine.Call(run.Machine.Defined("greet"))
			panic(end)
		})
		if output.String() != want {
			t.Errorf("after %#v the output is %q, want %q", end, output.String(), want)
		}
	}
}
