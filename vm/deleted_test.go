package vm_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func deleteBodies(module *ir.Module, names ...string) {
	for _, name := range names {
		if err := module.Global(name).(*ir.Function).DeleteBody(); err != nil {
			panic(err)
		}
	}
}

func ExampleMachine_Function_deletedBody() {
	module := must(ir.Parse("divide.ll", []byte(`define i32 @divide(i32 %a, i32 %b) {
  %quotient = sdiv i32 %a, %b
  ret i32 %quotient
}`)))
	machine := must(must(vm.Compile(module, vm.CompileOptions{})).NewMachine(vm.Options{}))
	defer mustClose(machine)
	divide := must(machine.Function("divide"))
	fmt.Println(module.Global("divide").(*ir.Function).DeleteBody())

	fmt.Println(divide.Call(context.Background(), 84, 2))
	_, err := divide.Call(context.Background(), 1, 0)
	if fault, ok := errors.AsType[*vm.Fault](err); ok {
		fmt.Println(fault.Kind, "in", fault.Stack[0].Function, "at line", fault.Stack[0].Line)
	}
	// Output:
	// <nil>
	// 42 <nil>
	// division-by-zero in divide at line 2
}

const layers = `
define i32 @leaf(i32 %n) {
  %next = add i32 %n, 1
  ret i32 %next
}
define i32 @middle(i32 %n) {
  %result = call i32 @leaf(i32 %n)
  ret i32 %result
}
define i32 @early(i32 %n) {
  %result = call i32 @middle(i32 %n)
  ret i32 %result
}
define i32 @late(i32 %n) {
  %result = call i32 @middle(i32 %n)
  ret i32 %result
}`

func TestBodyDeletedTooSoon(t *testing.T) {
	module := must(ir.Parse("example.ll", []byte(layers)))
	program := must(vm.Compile(module, vm.CompileOptions{}))
	m := open(t, program, vm.Options{})
	wantResult(t, int32(2), m, "early", 1)
	deleteBodies(module, "leaf")

	const want = "the body of @leaf was deleted before it was compiled"
	wantError(t, want, m, "leaf", 1)
	wantError(t, want, m, "late", 1)
	wantResult(t, int32(2), m, "early", 1)
	var listing strings.Builder
	if err := program.Dump(&listing); err != nil || !strings.Contains(listing.String(), want) {
		t.Errorf("got %v and %s", err, &listing)
	}
}

const faulty = escapes + `
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @outer(i32 %n) {
  call void @throw()
  ret i32 %n
}
define ptr @local() {
  %1 = alloca i32
  ret ptr %1
}
define i32 @dangle() {
  %1 = call ptr @local()
  %2 = load i32, ptr %1
  ret i32 %2
}
define void @twice() {
  %block = call ptr @malloc(i64 1)
  call void @free(ptr %block)
  call void @free(ptr %block)
  ret void
}
define void @short() {
  %callee = freeze ptr @add
  call i32 %callee()
  ret void
}
define void @grow() {
  br label %again
again:
  %slot = alloca [4096 x i8]
  call void @free(ptr null)
  store volatile ptr %slot, ptr @buffer
  br label %again
}`

func TestDeletedBodiesChangeNoReport(t *testing.T) {
	names := []string{
		"guarded",
		"outer",
		"throw",
		"overrun",
		"local",
		"dangle",
		"twice",
		"add",
		"short",
		"grow",
		"recurse",
	}
	module := must(ir.Parse("example.ll", []byte(faulty)))
	program := must(vm.Compile(module, vm.CompileOptions{}))
	outcomes := func() (all []string) {
		m := open(t, program, vm.Options{MaxStack: 1 << 16})
		for _, name := range names {
			result, err := call(t.Context(), m, name)
			if fault, ok := errors.AsType[*vm.Fault](err); ok {
				all = append(all, fmt.Sprintf("%v %s %+v %+v", fault, fault.Hint, fault.Stack, fault.Object))
			} else {
				all = append(all, fmt.Sprintf("%T %v", result, err))
			}
		}
		return all
	}
	before := outcomes()
	deleteBodies(module, names...)
	for i, after := range outcomes() {
		if after != before[i] {
			t.Errorf("%s gave\n%s\nand now gives\n%s", names[i], before[i], after)
		}
	}
}
