package vm_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// mappings returns the lines of the process's map, which only Linux gives.
func mappings() []byte {
	text, _ := os.ReadFile("/proc/self/maps")
	return text
}

var (
	// anonymousCode matches a mapping that is executable, and is of no file.
	anonymousCode         = regexp.MustCompile(`(?m)^(\w+)-(\w+) r-xp 0+ 00:00 0 *$`)
	writableAndExecutable = regexp.MustCompile(`(?m)^\S+ .wx.*`)
)

func executableBytes() (total uint64, count int) {
	for _, found := range anonymousCode.FindAllSubmatch(mappings(), -1) {
		var start, end uint64
		must(fmt.Sscanf(fmt.Sprintf("%s %s", found[1], found[2]), "%x %x", &start, &end))
		total, count = total+end-start, count+1
	}
	return total, count
}

func wantFlatCode(t *testing.T, functions int, end func(*vm.Function, *ir.Function)) {
	needNativeTier(t)
	var text strings.Builder
	for i := range functions {
		fmt.Fprintf(&text, "define i32 @f%d(i32 %%n) {\n%%sum = add i32 %%n, %[1]d\nret i32 %%sum\n}\n", i)
	}
	module := must(ir.Parse("many.ll", []byte(text.String())))
	m := must(must(vm.Compile(module, vm.CompileOptions{})).NewMachine(vm.Options{Engine: vm.Native}))
	mappedBefore, countBefore := executableBytes()
	var most uint64
	for i := range functions {
		name := fmt.Sprint("f", i)
		f := must(m.Function(name))
		if got := must(f.Call(t.Context(), 1)); got != int32(i+1) || m.CodeBytes() == 0 {
			t.Fatalf("%s gives %v, with %d bytes of code", name, got, m.CodeBytes())
		}
		most = max(most, m.CodeBytes())
		end(f, module.Global(name).(*ir.Function))
	}
	const little = 16 << 10
	if mapped, count := executableBytes(); most > little || mapped > mappedBefore+little || count > countBefore {
		t.Errorf("there were up to %d bytes of code; %d bytes in %d mappings have become %d in %d",
			most, mappedBefore, countBefore, mapped, count)
	}
	mustClose(m)
	if _, count := executableBytes(); runtime.GOOS == "linux" && count >= countBefore {
		t.Errorf("closing leaves %d of %d mappings of code", count, countBefore)
	}
}

func TestReleaseFreesMachineCode(t *testing.T) {
	wantFlatCode(t, 100_000, func(f *vm.Function, _ *ir.Function) { f.Release() })
}

func TestDeletingABodyFreesMachineCode(t *testing.T) {
	wantFlatCode(t, 2000, func(_ *vm.Function, function *ir.Function) { must(0, function.DeleteBody()) })
}

const spinner = `
declare void @host()
define i64 @spin(i64 %rounds) {
start:
  call void @host()
  br label %again
again:
  %count = phi i64 [0, %start], [%next, %again]
  %next = add i64 %count, 1
  %more = icmp ne i64 %next, %rounds
  br i1 %more, label %again, label %done
done:
  ret i64 %next
}`

func spinnerCalling(t *testing.T, host func()) *vm.Program {
	t.Helper()
	needNativeTier(t)
	external := func(context.Context, *vm.Machine, []any) (any, error) {
		host()
		return nil, nil
	}
	return must(compileWith(spinner, "host", ir.FunctionType(ir.Void, nil, false), external))
}

func spinning(t *testing.T, host func()) *vm.Machine {
	t.Helper()
	return open(t, spinnerCalling(t, host), vm.Options{})
}

func TestMachineCodeLastsUntilItsLastHandleIsReleased(t *testing.T) {
	m := spinning(t, func() {})
	first, second := must(m.Function("spin")), must(m.Function("spin"))
	must(first.Call(t.Context(), 10))
	first.Release()
	first.Release()
	if m.CodeBytes() == 0 {
		t.Error("the code has gone while it has a handle")
	}
	if second.Release(); m.CodeBytes() != 0 {
		t.Errorf("%d bytes of code are left", m.CodeBytes())
	}
	wantResult(t, int64(1000), m, "spin", 1000)
}

func TestCallOutlivesItsMachineCode(t *testing.T) {
	var f *vm.Function
	var m *vm.Machine
	left := ^uint64(0)
	m = spinning(t, func() {
		f.Release()
		left = m.CodeBytes()
	})
	f = must(m.Function("spin"))
	if got, err := f.Call(t.Context(), 5000); got != int64(5000) || err != nil || left != 0 {
		t.Errorf("got %v and %v, and the release left %d bytes of code", got, err, left)
	}
}

// Go cannot preempt machine code. If that did not come back by itself, this test would hang.
func TestEndlessMachineCodeStallsNothing(t *testing.T) {
	started := make(chan struct{})
	m := spinning(t, func() { close(started) })
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- errorOf(call(ctx, m, "spin", 0)) }()
	<-started

	var profile bytes.Buffer
	isProfiled := pprof.StartCPUProfile(&profile) == nil // unless go test is taking one
	for range 20 {
		runtime.GC()
		must(0, pprof.Lookup("goroutine").WriteTo(io.Discard, 2))
		if found := writableAndExecutable.Find(mappings()); found != nil {
			t.Errorf("a mapping is both writable and executable: %s", found)
		}
	}
	if isProfiled {
		if pprof.StopCPUProfile(); profile.Len() == 0 {
			t.Error("the profile is empty")
		}
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the call ends with %v", err)
	}
}

// Promptness is counted in steps, of which native code takes a million in about a millisecond.
func TestMachineCodeStopsSoonAfterCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	program := spinnerCalling(t, cancel)
	result, err := program.Run(ctx, vm.Options{Engine: vm.Native, Entry: "spin", Args: []string{"", "0"}})
	if !errors.Is(err, context.Canceled) || result.Steps > 1<<21 {
		t.Errorf("got %v after %d steps", err, result.Steps)
	}
}
