package vm_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func mustCompile(text string) *vm.Program {
	module, err := ir.Parse("example.ll", []byte(text))
	if err != nil {
		panic(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		panic(err)
	}
	return program
}

const leaky = `
@greeting = constant [6 x i8] c"hello\00"
@runs = global i32 0
declare i32 @puts(ptr)
declare ptr @malloc(i64)
define i32 @main() {
  call i32 @puts(ptr @greeting)
  call ptr @malloc(i64 24)
  call ptr @malloc(i64 8)
  %before = atomicrmw add ptr @runs, i32 1 monotonic
  ret i32 %before
}`

func ExampleProgram_Run() {
	result, err := mustCompile(leaky).Run(context.Background(), vm.Options{Stdout: os.Stdout, FindLeaks: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, leak := range result.Leaks {
		fmt.Println(leak.Bytes, "bytes", leak.Kind, "at line", leak.Stack[1].Line)
	}
	// Output:
	// hello
	// 24 bytes lost at line 8
	// 8 bytes lost at line 9
}

func ExampleFault() {
	program := mustCompile(`define i32 @main() {
  %slot = alloca i16
  %wide = load i32, ptr %slot
  ret i32 %wide
}`)
	_, err := program.Run(context.Background(), vm.Options{})
	if fault, ok := errors.AsType[*vm.Fault](err); ok {
		fmt.Println(fault.Kind, "at line", fault.Stack[0].Line)
		fmt.Println(fault.Message)
	}
	// Output:
	// out-of-bounds at line 3
	// read of 4 bytes at offset 0 runs 2 bytes past the end of `%slot`, a 2-byte local of `main`
}

func TestAFaultSaysWhereAndWhat(t *testing.T) {
	_, err := mustCompile("define void @main() {\n  unreachable\n}").Run(t.Context(), vm.Options{})
	const want = "example.ll:2:3: unreachable: the program reached an unreachable instruction"
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestRunsShareNothing(t *testing.T) {
	program := mustCompile(leaky)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			var out strings.Builder
			result, err := program.Run(t.Context(), vm.Options{Stdout: &out})
			if err != nil || result.ExitStatus != 0 || result.Heap.Allocations != 2 || out.String() != "hello\n" {
				t.Errorf("got %+v, %q, %v", result, out.String(), err)
			}
		})
	}
	group.Wait()
}

const endless = "define void @main() {\n  br label %again\nagain:\n  br label %again\n}"

func TestContextEndsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	_, err := mustCompile(endless).Run(ctx, vm.Options{})
	if !errors.Is(err, context.Canceled) || !errors.As(err, new(*vm.LimitError)) {
		t.Errorf("got %v", err)
	}
}

func TestStepLimit(t *testing.T) {
	const limit = 3_000_000
	result, err := mustCompile(endless).Run(t.Context(), vm.Options{MaxSteps: limit})
	if !errors.As(err, new(*vm.LimitError)) || result.Steps != limit+1 {
		t.Errorf("stopped after %d steps with %v", result.Steps, err)
	}
}

// stuck gives every request the same address.
type stuck struct{ heap.Arena }

func (*stuck) Name() string { return "stuck" }

func (s *stuck) Allocate(size, align uint64) (uint64, bool) {
	address, ok := s.Arena.Allocate(size, align)
	s.Rewind(address)
	return address, ok
}

func TestOverlapIsTheAllocatorsBug(t *testing.T) {
	_, err := mustCompile(leaky).Run(t.Context(), vm.Options{Allocator: new(stuck)})
	if !errors.As(err, new(*vm.AllocatorError)) ||
		!strings.Contains(err.Error(), `example.ll:9:3: the allocator "stuck" has a bug`) {
		t.Errorf("got %v", err)
	}
}
