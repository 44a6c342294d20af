package vm_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/irrun/irrun/vm"
)

// open gives a machine that compiles at once, since no test's function gets hot. The examples are interpreted.
func open(t *testing.T, program *vm.Program, options vm.Options) *vm.Machine {
	t.Helper()
	options.Engine = eager
	m := must(program.NewMachine(options))
	t.Cleanup(func() { mustClose(m) })
	return m
}

func call(ctx context.Context, m *vm.Machine, name string, args ...any) (any, error) {
	f, err := m.Function(name)
	if err != nil {
		return nil, err
	}
	defer f.Release()
	return f.Call(ctx, args...)
}

func wantResult(t *testing.T, want any, m *vm.Machine, name string, args ...any) {
	t.Helper()
	if got, err := call(t.Context(), m, name, args...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s%v gives %#v and %v, not %#v", name, args, got, err, want)
	}
}

func wantError(t *testing.T, want string, m *vm.Machine, name string, args ...any) {
	t.Helper()
	if _, err := call(t.Context(), m, name, args...); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s%v gives the error %v, not %q", name, args, err, want)
	}
}

func identity(t *testing.T, irType string) *vm.Machine {
	return open(t, mustCompile(fmt.Sprintf("define %[1]s @same(%[1]s %%x) {\n ret %[1]s %%x\n}", irType)), vm.Options{})
}

func TestValuesCross(t *testing.T) {
	wide := new(big.Int).Lsh(big.NewInt(-3), 150)
	for _, test := range []struct {
		irType      string
		given, want any
	}{
		{"i1", true, true}, {"i1", 0, false}, {"i8", -128, int8(-128)}, {"i8", uint8(255), int8(-1)},
		{"i16", int8(-2), int16(-2)}, {"i24", -5, int64(-5)}, {"i32", uint16(9), int32(9)},
		{"i64", uint64(math.MaxUint64), int64(-1)}, {"i128", -1, big.NewInt(-1)}, {"i200", wide, wide},
		{"float", 0.1, float32(0.1)}, {"double", float32(1.5), 1.5},
		{"half", 0.5, 0.5}, {"x86_fp80", 0.1, 0.1}, {"fp128", -2.0, -2.0},
		{"ptr", vm.Pointer(8), vm.Pointer(8)}, {"ptr", nil, vm.Pointer(0)},
		{"{i64, i64}", []byte("sixteen bytes..."), []byte("sixteen bytes...")},
		{"<3 x i8>", []byte("abc"), []byte("abc")},
	} {
		wantResult(t, test.want, identity(t, test.irType), "same", test.given)
	}
}

func TestWrongCallsSayWhy(t *testing.T) {
	m := identity(t, "i8")
	wantError(t, "@same takes 1 argument, but is given 2", m, "same", 1, 2)
	wantError(t, "256 does not fit", m, "same", 256)
	wantError(t, "-129 does not fit", m, "same", -129)
	wantError(t, "a Go bool cannot", m, "same", true)
	wantError(t, "a Go *big.Int cannot", m, "same", (*big.Int)(nil))
	wantError(t, "no function @sane; did you mean @same?", m, "sane")
	wantError(t, "a Go string cannot", identity(t, "ptr"), "same", "text")
	wantError(t, "takes 8 bytes, not 1", identity(t, "[2 x i32]"), "same", []byte{1})
	wantError(t, "scalable vectors", identity(t, "<vscale x 2 x i32>"), "same", nil)
}

const mishaps = counter + `
declare void @exit(i32)
declare void @abort()
declare void @absent()
define void @quit() {
  call void @exit(i32 3)
  unreachable
}
define void @die() {
  call void @abort()
  unreachable
}
define void @lack() {
  call void @absent()
  ret void
}
define void @overrun() {
  %slot = alloca [4096 x i8]
  %past = getelementptr i8, ptr %slot, i64 4096
  store i8 0, ptr %past
  ret void
}
define void @recurse() {
  call void @recurse()
  ret void
}
` + endless

func TestMachineSurvivesEveryEnd(t *testing.T) {
	m := open(t, mustCompile(mishaps), vm.Options{MaxStack: 1 << 16, MaxSteps: 100_000})
	var total int32
	for range 30 { // enough to fill the stack, if a fault left its frames there
		for name, want := range map[string]string{
			"quit": "exited with status 3", "die": "abort", "lack": "@absent is not defined",
			"overrun": "out-of-bounds", "recurse": "stack-overflow", "main": "limit of 100000 steps",
		} {
			wantError(t, want, m, name)
			total++
			wantResult(t, total, m, "add", 1)
		}
	}
}

func TestDoneContextRunsNothing(t *testing.T) {
	m := open(t, mustCompile(counter), vm.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := call(ctx, m, "add", 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantResult(t, int32(0), m, "add", 0)
}

func constructing(body string) *vm.Program {
	return mustCompile(counter + `
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @start, ptr null}]
define void @start() {` + body + "\n ret void\n}")
}

func TestConstructorsRunOnce(t *testing.T) {
	m := open(t, constructing("call i32 @add(i32 100)"), vm.Options{})
	wantResult(t, int32(101), m, "add", 1)
	wantResult(t, int32(102), m, "add", 1)

	m = open(t, constructing("store i8 0, ptr null"), vm.Options{})
	wantError(t, "null pointer", m, "add", 1)
	wantError(t, "constructors failed", m, "add", 1)
}

func TestNothingOfTheHostByDefault(t *testing.T) {
	t.Setenv("SECRET", "1")
	program := mustCompile(`
@name = constant [7 x i8] c"SECRET\00"
@path = constant [6 x i8] c"vm.go\00"
declare ptr @getenv(ptr)
declare i32 @access(ptr, i32)
define ptr @variable() {
  %value = call ptr @getenv(ptr @name)
  ret ptr %value
}
define i32 @file() {
  %status = call i32 @access(ptr @path, i32 0)
  ret i32 %status
}`)
	m := open(t, program, vm.Options{})
	wantResult(t, vm.Pointer(0), m, "variable")
	wantResult(t, int32(-1), m, "file")
	wantResult(t, int32(0), open(t, program, vm.Options{HostAccess: true}), "file")
}

func TestHeapFromGo(t *testing.T) {
	m := open(t, mustCompile(leaky), vm.Options{Collect: true, CollectAlways: true, MaxHeap: 1 << 20})
	block := must(m.Allocate(8))
	wantResult(t, int32(0), m, "main")
	wantResult(t, int32(1), m, "main")
	if stats := must(m.Heap()); stats.CollectedBlocks != 2 { // those of the first call
		t.Errorf("got %+v", stats)
	}
	if _, err := m.Allocate(2 << 20); err == nil {
		t.Error("a block is larger than the heap")
	}
	if err := m.Free(block); err != nil {
		t.Error(err)
	}
	for kind, err := range map[string]error{
		"double-free":       m.Free(block),
		"write-to-constant": m.Write(must(m.Global("greeting")), []byte{0}),
	} {
		if fault, ok := errors.AsType[*vm.Fault](err); !ok || fault.Kind != kind {
			t.Errorf("got %v, not %s", err, kind)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestClosedMachineRefusesEverything(t *testing.T) {
	m := open(t, mustCompile(counter), vm.Options{})
	add, total := must(m.Function("add")), must(m.Global("total"))
	mustClose(m)
	for i, err := range []error{
		errorOf(add.Call(t.Context(), 1)), errorOf(m.Function("add")),
		errorOf(m.FunctionAt(total)), errorOf(m.Global("total")),
		errorOf(m.Read(total, 1)), errorOf(m.ReadString(total)), m.Write(total, nil),
		errorOf(m.Allocate(1)), m.Free(0), errorOf(m.Leaks()), errorOf(m.Heap()),
	} {
		if !errors.Is(err, vm.ErrClosed) {
			t.Errorf("use %d gives %v", i, err)
		}
	}
}

func TestMachinesShareNothing(t *testing.T) {
	program := mustCompile(mishaps)
	var group sync.WaitGroup
	for range 8 {
		m := open(t, program, vm.Options{})
		group.Go(func() {
			for i := range int32(50) {
				wantError(t, "out-of-bounds", m, "overrun")
				wantResult(t, i+1, m, "add", 1)
			}
		})
	}
	group.Wait()
}

// A footprint is what the process holds. Its pages are counted only on Linux.
type footprint struct{ goHeap, goroutines, mappedPages, residentPages int64 }

func measure() (f footprint) {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	f.goHeap, f.goroutines = int64(stats.HeapAlloc), int64(runtime.NumGoroutine())
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		must(fmt.Sscan(string(text), &f.mappedPages, &f.residentPages))
	}
	return f
}

func TestCloseReturnsAllMemory(t *testing.T) {
	program := mustCompile(leaky)
	cycle := func(machines int) footprint {
		for range machines {
			// The race detector keeps a growing record of each goroutine until it ends.
			var alone sync.WaitGroup
			alone.Go(func() {
				m := must(program.NewMachine(vm.Options{Stdout: new(strings.Builder)}))
				must(call(t.Context(), m, "main"))
				mustClose(m)
			})
			alone.Wait()
		}
		return measure()
	}
	const machines = 10_000
	before, after := cycle(machines), cycle(machines) // the first lets the race detector's own tables reach their size
	t.Logf("from %+v to %+v", before, after)
	// Go maps 64 MiB at a time. One machine maps over 2 GiB.
	if after.goHeap-before.goHeap > 16*machines || after.goroutines > before.goroutines+1 ||
		(after.mappedPages-before.mappedPages)*int64(
			os.Getpagesize(),
		) > 512<<20 || after.residentPages-before.residentPages > machines/2 {
		t.Error("the process has grown")
	}
}
