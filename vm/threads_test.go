package vm_test

import (
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A worker doubles what it is given, and faults if that is 0.
const doubler = `
@given = global [32 x i8] zeroinitializer
@done = global [32 x i8] zeroinitializer
@number = global i32 0
@thread = global i64 0
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @sem_wait(ptr)
declare i32 @sem_post(ptr)

define ptr @work(ptr %unused) {
	br label %again
again:
	call i32 @sem_wait(ptr @given)
	%n = load i32, ptr @number
	%one = udiv i32 %n, %n
	%shifted = shl i32 %n, %one
	store i32 %shifted, ptr @number
	call i32 @sem_post(ptr @done)
	br label %again
}
define i32 @start() {
	%error = call i32 @pthread_create(ptr @thread, ptr null, ptr @work, ptr null)
	ret i32 %error
}
define i32 @double(i32 %n) {
	store i32 %n, ptr @number
	call i32 @sem_post(ptr @given)
	%result = call i32 @result()
	ret i32 %result
}
define i32 @result() {
	call i32 @sem_wait(ptr @done)
	%result = load i32, ptr @number
	ret i32 %result
}`

func TestAThreadLastsFromCallToCall(t *testing.T) {
	m := open(t, mustCompile(doubler), vm.Options{})
	wantResult(t, int32(0), m, "start")
	wantResult(t, int32(6), m, "double", 3)
	wantResult(t, int32(10), m, "double", 5)
}

func TestAFaultInAThreadEndsTheThreadsAndNotTheMachine(t *testing.T) {
	m := open(t, mustCompile(doubler), vm.Options{})
	wantResult(t, int32(0), m, "start")
	wantError(t, "division", m, "double", 0)
	wantError(t, "deadlock", m, "result")
	wantResult(t, int32(0), m, "start")
	wantResult(t, int32(8), m, "double", 4)
}

func TestAMachineWithThreadsMovesBetweenLockedGoroutines(t *testing.T) {
	m := must(mustCompile(doubler).NewMachine(vm.Options{}))
	for _, step := range []func(){
		func() { wantResult(t, int32(0), m, "start") },
		func() { wantResult(t, int32(2), m, "double", 1) },
		func() { mustClose(m) },
	} {
		var alone sync.WaitGroup
		alone.Go(func() {
			runtime.LockOSThread()
			step()
		})
		alone.Wait()
	}
}

func TestCloseEndsEveryThread(t *testing.T) {
	const threads = 500
	before := measure()
	m := must(mustCompile(doubler).NewMachine(vm.Options{}))
	for range threads {
		wantResult(t, int32(0), m, "start")
	}
	wantResult(t, int32(2), m, "double", 1)
	mustClose(m)
	if after := measure(); after.goroutines > before.goroutines+1 {
		t.Errorf("%d goroutines have become %d", before.goroutines, after.goroutines)
	}
}

// Two threads count to 300 with no lock, and main returns a third of the sum.
const unlockedCounter = `
@count = global i32 0
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)

define ptr @add(ptr %unused) {
entry:
	%slot = alloca i32
	store i32 0, ptr %slot
	br label %again
again:
	%old = load i32, ptr @count
	%new = add i32 %old, 1
	store i32 %new, ptr @count
	%i = load i32, ptr %slot
	%next = add i32 %i, 1
	store i32 %next, ptr %slot
	%more = icmp ult i32 %next, 300
	br i1 %more, label %again, label %end
end:
	ret ptr null
}
define i32 @main() {
	%thread = alloca i64
	call i32 @pthread_create(ptr %thread, ptr null, ptr @add, ptr null)
	call ptr @add(ptr null)
	%handle = load i64, ptr %thread
	call i32 @pthread_join(i64 %handle, ptr null)
	%sum = load i32, ptr @count
	%status = udiv i32 %sum, 3
	ret i32 %status
}`

func TestASeedGivesOneRunHoweverItIsCompiled(t *testing.T) {
	module := must(ir.Parse("counter.ll", []byte(unlockedCounter)))
	optimized := must(vm.Compile(module, vm.CompileOptions{}))
	unoptimized := must(vm.Compile(module, vm.CompileOptions{Unoptimized: true}))
	seen := map[int]bool{}
	for seed := range uint64(50) {
		first, firstErr := runOnBothEngines(t, optimized, vm.Options{Seed: seed})
		second, secondErr := unoptimized.Run(t.Context(), vm.Options{Seed: seed})
		if err := errors.Join(firstErr, secondErr); err != nil {
			t.Fatal(err)
		}
		if first.ExitStatus != second.ExitStatus {
			t.Errorf("seed %d gives %d, and %d without optimisations", seed, first.ExitStatus, second.ExitStatus)
		}
		seen[first.ExitStatus] = true
	}
	if len(seen) < 10 {
		t.Errorf("50 seeds give only these results: %v", seen)
	}
}
