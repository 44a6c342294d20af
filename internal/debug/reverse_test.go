package debug

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/irrun/irrun/vm"
)

// longCall runs for longer than the machine remembers, and than the first stretch that a search replays.
const longCall = `
@n = global i8 0
define void @count() {
entry: br label %loop  loop: %i = phi i32 [0, %entry], [%next, %loop]  %next = add i32 %i, 1  ` +
	`%more = icmp ult i32 %next, 3000  br i1 %more, label %loop, label %done
done: ret void
}
define i32 @main() {
  store i8 1, ptr @n
  call void @count()  store i8 2, ptr @n
  store i8 3, ptr @n
  ret i32 0
}`

func TestGoingBackVisitsWhatSteppingDid(t *testing.T) {
	for _, test := range []struct {
		name, program string
		forwards      func(*Debugger, int) (Stop, error)
		backwards     func(*Debugger, int, int) (Stop, error)
	}{
		{"instructions", twoCalls, (*Debugger).StepInstruction, (*Debugger).BackInstructions},
		{"lines", twoCalls, (*Debugger).Step, (*Debugger).Back},
		{"lines around a long call", longCall, (*Debugger).Step, (*Debugger).Back},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := start(t, test.program, vm.Options{})
			state := func() string { return fmt.Sprint(b.place(), " at time ", b.Time()) }
			var states []string
			for stop := (Stop{}); stop.Reason != Ended; stop = b.must(test.forwards(b.Debugger, 0)) {
				states = append(states, state())
			}
			goBack := func(count int, want string) {
				b.must(test.backwards(b.Debugger, 0, count))
				if state() != want {
					t.Fatalf("%d back is %s, want %s", count, state(), want)
				}
			}
			for _, want := range slices.Backward(states) {
				goBack(1, want)
			}
			if stop := b.must(test.backwards(b.Debugger, 0, 1)); stop.Reason != AtStart {
				t.Errorf("going back from the first line gives %+v", stop)
			}
			for count := 2; count <= len(states); count++ {
				b.must(b.Continue())
				goBack(count, states[len(states)-count])
			}
		})
	}
}

func TestThereIsNoGoingBackBeforeARun(t *testing.T) {
	b := load(t, twoCalls, vm.Options{})
	_, backErr := b.Back(0, 1)
	_, continueErr := b.ReverseContinue()
	if !errors.Is(backErr, errNothingHasRun) || !errors.Is(continueErr, errNothingHasRun) {
		t.Errorf("got %v and %v", backErr, continueErr)
	}
}

func TestReverseContinueVisitsEachHitOfABreakpoint(t *testing.T) {
	b := start(t, twoCalls, vm.Options{})
	b.wantExit(b.must(b.Continue()), 6)
	b.points.Break("", InFunction("double"))
	for _, want := range []uint64{2, 1} {
		b.wantStop(b.must(b.ReverseContinue()), AtPoint, "double:2")
		call := b.innermost().Call
		if x, _ := b.ValueOf(call, call.Instruction.Operand(0)); x.Words.Bits[0] != want {
			t.Errorf("%%x is %d, want %d", x.Words.Bits[0], want)
		}
	}
	b.wantStop(b.must(b.ReverseContinue()), AtStart, "main:6")
}

func TestAReplayGetsTheSameInputAndRepeatsNoOutput(t *testing.T) {
	const echo = `
@n = global i8 0
define i32 @main() {
  call i64 @read(i32 0, ptr @n, i64 1)
  call i64 @write(i32 1, ptr @n, i64 1)
  call i64 @read(i32 0, ptr @n, i64 1)
  call i64 @write(i32 1, ptr @n, i64 1)
  ret i32 0
}
declare i64 @read(i32, ptr, i64)
declare i64 @write(i32, ptr, i64)`
	b := start(t, echo, vm.Options{Stdin: iotest.OneByteReader(strings.NewReader("abc"))})
	want := func(held byte, written string) {
		t.Helper()
		if b.byteOf("n") != held || b.out.String() != written {
			t.Fatalf("@n is %q and the output %q, want %q and %q", b.byteOf("n"), &b.out, held, written)
		}
	}
	b.must(b.Step(0))
	b.must(b.Step(0))
	want('a', "a")
	b.must(b.Back(0, 2))
	want(0, "a")
	b.must(b.Step(0))
	want('a', "a")
	b.wantExit(b.must(b.Continue()), 0)
	want('b', "ab")
	b.must(b.ReverseContinue())
	b.wantExit(b.must(b.Continue()), 0)
	want('b', "ab")
}

func TestAFaultLeadsBackToTheDeathOfItsObject(t *testing.T) {
	b := start(t, useAfterFree, vm.Options{})
	first := b.must(b.Continue())
	b.wantStop(first, Ended, "main:6")
	if fault, ok := errors.AsType[*vm.Fault](first.Err); !ok || fault.Kind != "use-after-free" {
		t.Fatalf("it ends with %v", first.Err)
	}
	if _, err := b.Step(0); !errors.Is(err, errHasFailed) {
		t.Errorf("stepping past a fault gives %v", err)
	}

	stop := b.must(b.ReverseContinue())
	b.wantStop(stop, AtPoint, "main:4")
	if stop.Point != nil || stop.Event.Object.Number != 2 {
		t.Errorf("the stop is at the point %v, for %+v", stop.Point, stop.Event)
	}
	if again := b.must(b.Continue()); fmt.Sprint(again.Err) != first.Err.Error() {
		t.Errorf("the second time it ends with %v, want %v", again.Err, first.Err)
	}
}
