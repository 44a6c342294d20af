package debug

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// counters has three threads that lose updates, and print their letters as they go.
const counters = `
@n = global i8 0
define ptr @work(ptr %letter) {
entry:
  %c = ptrtoint ptr %letter to i32
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %old = load i8, ptr @n
  call i32 @putchar(i32 %c)
  %new = add i8 %old, 1
  store i8 %new, ptr @n
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, 12
  br i1 %more, label %loop, label %done
done:
  ret ptr null
}
define i32 @main() {
  %a = alloca i64
  %b = alloca i64
  call i32 @pthread_create(ptr %a, ptr null, ptr @work, ptr inttoptr (i64 97 to ptr))
  call i32 @pthread_create(ptr %b, ptr null, ptr @work, ptr inttoptr (i64 98 to ptr))
  call ptr @work(ptr inttoptr (i64 99 to ptr))
  %first = load i64, ptr %a
  call i32 @pthread_join(i64 %first, ptr null)
  %second = load i64, ptr %b
  call i32 @pthread_join(i64 %second, ptr null)
  %n = load i8, ptr @n
  %status = zext i8 %n to i32
  ret i32 %status
}
declare i32 @putchar(i32)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)`

func plainRun(t *testing.T, text string, seed uint64) (output string, status int) {
	t.Helper()
	module, err := ir.Parse("test.ll", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	result, err := program.Run(t.Context(), vm.Options{Seed: seed, Stdout: &out})
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), result.ExitStatus
}

// wander goes to the end by every kind of move, forwards and backwards, in one thread after another.
func (b *bench) wander() (stop Stop) {
	b.points.Watch("n", b.global("n"), b.global("n").First, 1)
	for i := 0; stop.Reason != Ended; i++ {
		thread := b.Threads()[i%len(b.Threads())].Number
		if now := b.Time(); i%5 == 4 {
			b.must(b.Back(thread, 2))
			for b.Time() < now {
				b.must(b.StepInstruction(b.RunningThread().Number))
			}
		}
		stop = b.must([]func(int) (Stop, error){b.Step, b.Next, b.StepInstruction}[i%3](thread))
	}
	return stop
}

func TestASeedGivesTheSameRunAsWithoutTheDebugger(t *testing.T) {
	const seeds = 8
	outputs := map[string]bool{}
	for seed := range uint64(seeds) {
		output, status := plainRun(t, counters, seed)
		outputs[output] = true
		for name, run := range map[string]func(*bench) Stop{
			"running":  func(b *bench) Stop { return b.must(b.Continue()) },
			"stepping": (*bench).wander,
		} {
			t.Run(fmt.Sprint(name, " with seed ", seed), func(t *testing.T) {
				b := start(t, counters, vm.Options{Seed: seed})
				b.wantExit(run(b), status)
				if b.out.String() != output {
					t.Errorf("it printed %s, and a plain run %s", b.out.String(), output)
				}
			})
		}
	}
	if len(outputs) < seeds/2 {
		t.Errorf("%d seeds have given only %d schedules", seeds, len(outputs))
	}
}

func TestGoingBackInAThreadThatHasEnded(t *testing.T) {
	b := start(t, counters, vm.Options{})
	for b.ThreadsStarted() == 1 {
		b.must(b.Step(0))
	}
	var times []uint64
	for b.must(b.Step(1)).Reason != ThreadEnded {
		if b.RunningThread().Number != 1 {
			t.Fatalf("a step of thread 1 has stopped in %v", b.RunningThread())
		}
		times = append(times, b.Time())
	}
	if len(times) < 12 {
		t.Fatalf("thread 1 has taken only %d steps", len(times))
	}
	b.must(b.Continue())
	for _, want := range slices.Backward(times) {
		if b.must(b.Back(1, 1)); b.Time() != want {
			t.Fatalf("going back gives the time %d, want %d", b.Time(), want)
		}
	}
}

// spinners is interrupted while one thread spins and the others wait.
const spinners = `
@n = global i8 0
define ptr @spin(ptr %unused) {
  call i64 @write(i32 1, ptr @n, i64 1)
  br label %spin
spin:
  br label %spin
}
define i32 @main() {
  %a = alloca i64
  call i32 @pthread_create(ptr %a, ptr null, ptr @pause, ptr null)
  call i32 @pthread_create(ptr %a, ptr null, ptr @spin, ptr null)
  %spinner = load i64, ptr %a
  call i32 @pthread_join(i64 %spinner, ptr null)
  ret i32 0
}
declare i32 @pause()
declare i64 @write(i32, ptr, i64)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)`

func TestThreadsLeaveNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	synctest.Test(t, func(t *testing.T) {
		keys := &interrupter{}
		b := start(t, spinners, vm.Options{Stdout: keys})
		keys.debugger = b.Debugger
		if stop := b.must(b.Continue()); stop.Reason != Interrupted || len(b.Threads()) != 3 {
			t.Fatalf("the stop is %+v, with %d threads", stop, len(b.Threads()))
		}
		b.must(b.Back(2, 1))
		b.must(b.StepInstruction(2))
	})
	if after := runtime.NumGoroutine(); after > before {
		t.Errorf("there were %d goroutines, and are %d", before, after)
	}
}
