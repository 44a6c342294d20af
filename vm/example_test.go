package vm_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"os"
	"sync"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// must keeps the examples short.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mustClose(machine *vm.Machine) {
	if err := machine.Close(); err != nil {
		panic(err)
	}
}

const counter = `
@total = global i32 0
define i32 @add(i32 %n) {
  %before = load i32, ptr @total
  %after = add i32 %before, %n
  store i32 %after, ptr @total
  ret i32 %after
}`

func ExampleProgram_NewMachine() {
	machine := must(mustCompile(counter).NewMachine(vm.Options{}))
	defer mustClose(machine)
	add := must(machine.Function("add"))
	fmt.Println(add.Call(context.Background(), 40))
	fmt.Println(add.Call(context.Background(), 2))
	// Output:
	// 40 <nil>
	// 42 <nil>
}

func ExampleProgram_NewMachine_concurrent() {
	program, totals := mustCompile(counter), make([]any, 3)
	var group sync.WaitGroup
	for i := range totals {
		group.Go(func() {
			machine := must(program.NewMachine(vm.Options{}))
			defer mustClose(machine)
			totals[i] = must(must(machine.Function("add")).Call(context.Background(), i))
		})
	}
	group.Wait()
	fmt.Println(totals)
	// Output: [0 1 2]
}

func ExampleFunction_Call() {
	machine := must(mustCompile(`define i128 @square(i128 %n) {
  %product = mul i128 %n, %n
  ret i128 %product
}`).NewMachine(vm.Options{}))
	defer mustClose(machine)
	square := must(machine.Function("square"))
	fmt.Println(square.Call(context.Background(), big.NewInt(1e18)))
	fmt.Println(square.Call(context.Background(), 1.5))
	// Output:
	// 1000000000000000000000000000000000000 <nil>
	// <nil> argument 1 of @square is i128, and a Go float64 cannot stand for that
}

func ExampleFunction_Call_cancel() {
	machine := must(mustCompile(endless + counter).NewMachine(vm.Options{}))
	defer mustClose(machine)
	ctx, cancel := context.WithCancel(context.Background())
	go cancel()
	_, err := must(machine.Function("main")).Call(ctx)
	fmt.Println(errors.Is(err, context.Canceled))
	fmt.Println(must(machine.Function("add")).Call(context.Background(), 1))
	// Output:
	// true
	// 1 <nil>
}

func ExampleFunction_Release() {
	machine := must(mustCompile(counter).NewMachine(vm.Options{}))
	first, second := must(machine.Function("add")), must(machine.Function("add"))
	first.Release()
	fmt.Println(first.Call(context.Background(), 1))
	fmt.Println(second.Call(context.Background(), 1))
	fmt.Println(machine.Close())
	fmt.Println(second.Call(context.Background(), 1))
	// Output:
	// <nil> the function has been released
	// 1 <nil>
	// <nil>
	// <nil> the machine is closed
}

func ExampleExternal() {
	module := must(ir.Parse("greet.ll", []byte(`
@name = constant [6 x i8] c"world\00"
declare i32 @greet(ptr)
define i32 @main() {
  %length = call i32 @greet(ptr @name)
  ret i32 %length
}`)))
	greet := vm.External{
		Type: ir.FunctionType(ir.I32, []*ir.Type{ir.PointerType(0)}, false),
		Func: func(_ context.Context, m *vm.Machine, args []any) (any, error) {
			name, err := m.ReadString(args[0].(vm.Pointer))
			if err != nil {
				return nil, err
			}
			return fmt.Println("hello,", name)
		},
	}
	program := must(vm.Compile(module, vm.CompileOptions{Externals: map[string]vm.External{"greet": greet}}))
	fmt.Println(must(program.Run(context.Background(), vm.Options{})).ExitStatus)
	// Output:
	// hello, world
	// 13
}

func ExampleMachine_Global() {
	machine := must(mustCompile(counter).NewMachine(vm.Options{}))
	defer mustClose(machine)
	must(must(machine.Function("add")).Call(context.Background(), 7))
	total := must(machine.Global("total"))
	fmt.Println(binary.LittleEndian.Uint32(must(machine.Read(total, 4))))
	// Output: 7
}

func ExampleMachine_Allocate() {
	machine := must(mustCompile(counter).NewMachine(vm.Options{}))
	defer mustClose(machine)
	block := must(machine.Allocate(4))
	fmt.Println(machine.Write(block, []byte("abc")))
	fmt.Println(machine.ReadString(block + 1))
	fmt.Println(machine.Write(block, []byte("abcde")))
	fmt.Println(machine.Free(block))
	fmt.Println(machine.Read(block, 1))
	// Output:
	// <nil>
	// bc <nil>
	// out-of-bounds: write of 5 bytes at offset 0 runs 1 byte past the end of heap block #1 (4 bytes)
	// <nil>
	// [] use-after-free: read of 1 byte at offset 0 of heap block #1 (4 bytes), which was freed
}

func ExampleMachine_Leaks() {
	machine := must(
		mustCompile(leaky).NewMachine(vm.Options{Allocator: new(heap.Arena), MaxHeap: 1 << 20, Stdout: os.Stdout}),
	)
	defer mustClose(machine)
	must(must(machine.Function("main")).Call(context.Background()))
	for _, leak := range must(machine.Leaks()) {
		fmt.Println(leak.Bytes, "bytes", leak.Kind, "at line", leak.Stack[1].Line)
	}
	stats := must(machine.Heap())
	fmt.Println(stats.Allocations, "allocations from the", stats.Allocator)
	// Output:
	// hello
	// 24 bytes lost at line 8
	// 8 bytes lost at line 9
	// 2 allocations from the arena
}
