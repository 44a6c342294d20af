package vm_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A bump is the simplest of allocators: it never takes a block back.
type bump struct{ next, end uint64 }

func (*bump) Name() string           { return "bump" }
func (b *bump) Reset(span heap.Span) { b.next, b.end = span.Start, span.End }
func (*bump) Free(_, _ uint64)       {}

func (b *bump) Allocate(size, align uint64) (uint64, bool) {
	address := (b.next + align - 1) / align * align
	if address+size > b.end {
		return 0, false
	}
	b.next = address + size
	return address, true
}

// buildLeak builds a function that keeps its argument in a block, reads it back, and forgets to free it.
func buildLeak() (*ir.Module, error) {
	module := ir.NewModule("built")
	malloc, err := module.NewFunction("malloc", ir.FunctionType(ir.Ptr, []*ir.Type{ir.I64}, false))
	if err != nil {
		return nil, err
	}
	twice, err := module.NewFunction("twice", ir.FunctionType(ir.I32, []*ir.Type{ir.I32}, false))
	if err != nil {
		return nil, err
	}
	b, n := ir.AtEnd(twice.NewBlock("entry")), twice.Params()[0]
	box := b.Call(malloc, ir.NewInt(ir.I64, 4))
	b.Store(n, box)
	b.Ret(b.Binary(ir.Add, n, b.Load(ir.I32, box)))
	return module, b.Err()
}

// A function from the builder runs on an allocator of one's own, and its leak is reported.
func Example_built() {
	module, err := buildLeak()
	if err != nil {
		log.Fatal(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		log.Fatal(err)
	}
	machine, err := program.NewMachine(vm.Options{Allocator: new(bump)})
	if err != nil {
		log.Fatal(err)
	}
	twice, err := machine.Function("twice")
	if err != nil {
		log.Fatal(err)
	}
	result, callErr := twice.Call(context.Background(), 21)
	leaks, leakErr := machine.Leaks()
	if err := errors.Join(callErr, leakErr, machine.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(result)
	for _, leak := range leaks {
		fmt.Println(leak.Kind, leak.Bytes, "bytes, from", leak.Stack[1].Function)
	}
	// Output:
	// 42
	// lost 4 bytes, from twice
}

func TestFaultInBuiltCodeHasNoPosition(t *testing.T) {
	module := ir.NewModule("built")
	main, err := module.NewFunction("main", ir.FunctionType(ir.I32, nil, false))
	if err != nil {
		t.Fatal(err)
	}
	b := ir.AtEnd(main.NewBlock(""))
	b.Ret(b.Load(ir.I32, b.Alloca(ir.I8, 0).Named("small")))
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err == nil {
		_, err = program.Run(t.Context(), vm.Options{})
	}
	if err == nil || !strings.HasPrefix(err.Error(), "out-of-bounds: ") || !strings.Contains(err.Error(), "%small") {
		t.Errorf("got %v", err)
	}
}
