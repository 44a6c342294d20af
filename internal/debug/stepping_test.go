package debug

import (
	"errors"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

const twoCalls = `
define i32 @double(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}
define i32 @main() {
  %two = call i32 @double(i32 1)
  %four = call i32 @double(i32 %two)
  %five = add i32 %four, 1  %six = add i32 %five, 1
  ret i32 %six
}`

const withDebugInfo = `
define i32 @main() !dbg !1 {
  %slot = alloca i32
  store i32 1, ptr %slot, !dbg !DILocation(line: 20, scope: !1)
  call void @llvm.lifetime.start.p0(ptr %slot), !dbg !DILocation(line: 21, scope: !1)
  store i32 2, ptr %slot, !dbg !DILocation(line: 20, column: 9, scope: !1)
  %n = load i32, ptr %slot, !dbg !DILocation(line: 23, scope: !1)
  ret i32 %n, !dbg !DILocation(line: 23, scope: !1)
}
!0 = !DIFile(filename: "src/test.c", directory: "")
!1 = distinct !DISubprogram(name: "main", file: !0, line: 19)`

func TestWaysToStep(t *testing.T) {
	for _, test := range []struct {
		name, program string
		move          func(*Debugger, int) (Stop, error)
		want          string
	}{
		{"by instruction", twoCalls, (*Debugger).StepInstruction,
			"main:6 double:2 double:3 main:7 double:2 double:3 main:8 main:8 main:9"},
		{"by line", twoCalls, (*Debugger).Step, "main:6 double:2 double:3 main:7 double:2 double:3 main:8 main:9"},
		{"over calls", twoCalls, (*Debugger).Next, "main:6 main:7 main:8 main:9"},
		{"by line of the source", withDebugInfo, (*Debugger).Step, "main:20 main:23"},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := start(t, test.program, vm.Options{})
			if got := b.walk(func() (Stop, error) { return test.move(b.Debugger, 0) }); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
			if _, err := b.Step(0); !errors.Is(err, errNotRunning) {
				t.Errorf("stepping past the end gives %v", err)
			}
		})
	}
}

func TestNextPassesOverCallsAfterAReturn(t *testing.T) {
	b := start(t, twoCalls, vm.Options{})
	b.must(b.Step(0))
	next := func() (Stop, error) { return b.Next(0) }
	if got, want := b.walk(next), "double:2 double:3 main:7 main:8 main:9"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFinishGivesTheResult(t *testing.T) {
	b := start(t, twoCalls, vm.Options{})
	b.must(b.Step(0))
	stop := b.must(b.Finish(0, b.innermost().Call))
	b.wantStop(stop, Stepped, "main:7")
	if stop.Value.Type != ir.I32 || stop.Value.Words.Bits[0] != 2 {
		t.Errorf("it returned %v, want i32 2", stop.Value)
	}
}

const spinner = `
@n = global i8 0
define i32 @main() {
  call i64 @write(i32 1, ptr @n, i64 1)
  br label %spin
spin:
  br label %spin
}
declare i64 @write(i32, ptr, i64)`

// An interrupter presses Ctrl-C when the program writes to it, or waits to read from it.
type interrupter struct{ debugger *Debugger }

func (i *interrupter) Write(text []byte) (int, error) {
	i.debugger.Interrupt()
	return len(text), nil
}

func (i *interrupter) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

func (i *interrupter) ReadUntil(done <-chan struct{}, _ []byte) (int, error) {
	i.debugger.Interrupt()
	<-done
	return 0, syscall.EINTR
}

// These tests run on synctest's clock, which stands still until the program waits.

func TestAnInterruptPausesALoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys := &interrupter{}
		b := start(t, spinner, vm.Options{Stdout: keys})
		keys.debugger = b.Debugger
		if stop := b.must(b.Continue()); stop.Reason != Interrupted {
			t.Fatalf("got %+v", stop)
		}
		time.Sleep(time.Minute) // the interrupt must not go on to cancel a later run
		b.wantStop(b.must(b.StepInstruction(0)), Stepped, "main:6")
		b.wantStop(b.must(b.ReverseContinue()), AtStart, "main:3")
	})
}

func TestAnInterruptEndsAWaitForInput(t *testing.T) {
	const reader = `
define i32 @main() {
  %c = call i32 @getchar()
  ret i32 %c
}
declare i32 @getchar()`
	synctest.Test(t, func(t *testing.T) {
		keys := &interrupter{}
		b := start(t, reader, vm.Options{Stdin: keys})
		keys.debugger = b.Debugger
		if stop := b.must(b.Continue()); stop.Reason != Ended || !errors.Is(stop.Err, ErrInterrupted) {
			t.Fatalf("got %+v", stop)
		}
		if _, err := b.ReverseContinue(); !errors.Is(err, errNoPast) {
			t.Errorf("going back over a call that was cut short gives %v", err)
		}
	})
}
