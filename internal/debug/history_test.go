package debug

import (
	"errors"
	"testing"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/vm"
)

const exitWithN = `
@n = global i8 0
define i8 @get() {
  %n = load i8, ptr @n
  ret i8 %n
}
define i32 @main() {
  store i8 1, ptr @n
  %n = call i8 @get()
  %status = zext i8 %n to i32
  ret i32 %status
}`

func TestTypedLinesCanBeUndoneAndRedone(t *testing.T) {
	b := load(t, exitWithN, vm.Options{})
	b.must(b.Evaluate(0, typedLine("store i8 5, ptr @n"), nil))
	b.must(b.Evaluate(0, typedLine("store i8 6, ptr @n"), nil))
	for _, want := range []byte{5, 0} {
		b.must(b.Back(0, 1))
		if got := b.byteOf("n"); got != want {
			t.Errorf("going back makes @n %d, want %d", got, want)
		}
	}
	if _, err := b.Evaluate(0, typedLine("store i8 7, ptr @n"), nil); !errors.Is(err, errInThePast) {
		t.Errorf("typing in the past gives %v", err)
	}
	b.must(b.Continue())
	if stop := b.must(b.Evaluate(0, typedLine("load i8, ptr @n"), nil)); stop.Value.Words.Bits[0] != 6 {
		t.Errorf("back in the present @n is %v, want 6", stop.Value)
	}
}

func TestALineOnTopOfMainIsReplayedAtItsTime(t *testing.T) {
	b := start(t, exitWithN, vm.Options{})
	b.must(b.Step(0))
	before := b.Time()
	b.wantStop(b.must(b.Evaluate(0, typedLine("store i8 42, ptr @n"), nil)), Ended, "main:8")
	if b.Time() != before {
		t.Errorf("the line has moved the time from %d to %d", before, b.Time())
	}
	b.wantExit(b.must(b.Continue()), 42)
	b.wantStop(b.must(b.ReverseContinue()), AtStart, "main:7")
	if got := b.byteOf("n"); got != 0 {
		t.Errorf("at the start @n is %d", got)
	}
	b.wantExit(b.must(b.Continue()), 42)
}

func TestAFaultInALineLeavesMainAsItWas(t *testing.T) {
	b := start(t, exitWithN, vm.Options{})
	stop := b.must(b.Evaluate(0, typedLine("store i64 0, ptr @n"), nil))
	b.wantStop(stop, Ended, "main:7")
	if stop.Err == nil || !stop.Culprit.Equal(b.global("n").First) {
		t.Errorf("got %+v, want a fault about @n", stop)
	}
	b.wantExit(b.must(b.Continue()), 1)
}

func TestARedefinitionIsReplayed(t *testing.T) {
	const get = "define i8 @get() { ret i8 9 }"
	b := start(t, exitWithN, vm.Options{})
	b.must(b.Step(0))
	b.check(b.Define(inspector.Unit{Typed: get, Text: "\n" + get}))
	b.wantExit(b.must(b.Continue()), 9)
	b.must(b.ReverseContinue())
	b.wantExit(b.must(b.Continue()), 9)
}

func TestALongHistoryIsForgotten(t *testing.T) {
	b := start(t, exitWithN, vm.Options{})
	b.must(b.Step(0))
	for range maxActions {
		b.Hold("%p", inspector.Value{})
	}
	if _, err := b.Back(0, 1); !errors.Is(err, errNoPast) || len(b.history.actions) > 0 {
		t.Errorf("going back gives %v, and %d actions are kept", err, len(b.history.actions))
	}
	b.wantExit(b.must(b.Continue()), 1)
}
