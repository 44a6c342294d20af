package vm_test

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/irrun/irrun/vm"
)

const unwrittenProgram = `
declare ptr @malloc(i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; "hi", two bytes copied from a local that has come into scope again, and an overflowed sum.
define ptr @record() {
  %block = call ptr @malloc(i64 8)
  %local = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %local)
  store volatile i32 -1, ptr %local
  call void @llvm.lifetime.end.p0(i64 4, ptr %local)
  call void @llvm.lifetime.start.p0(i64 4, ptr %local)
  call void @llvm.memcpy.p0.p0.i64(ptr %block, ptr %local, i64 4, i1 true)
  store i16 26984, ptr %block
  %sum = add nsw i32 2147483647, 2
  %last = getelementptr i8, ptr %block, i64 4
  store i32 %sum, ptr %last
  ret ptr %block
}
define i32 @number() {
  %block = call ptr @malloc(i64 4)
  %number = load i32, ptr %block
  ret i32 %number
}
define { i8, i32 } @padded() {
  %slot = alloca { i8, i32 }
  store i8 1, ptr %slot
  %second = getelementptr i8, ptr %slot, i64 4
  store i32 2, ptr %second
  %pair = load { i8, i32 }, ptr %slot
  ret { i8, i32 } %pair
}
define i32 @pass() {
  %number = call i32 @number()
  %result = call i32 @outer(i32 %number)
  ret i32 %result
}
`

func wantUninitialized(t *testing.T, what string, err error) {
	t.Helper()
	if fault, ok := errors.AsType[*vm.Fault](err); !ok || fault.Kind != "uninitialized" {
		t.Errorf("%s gives the error %v", what, err)
	}
}

func TestUnwrittenMemoryComesToGo(t *testing.T) {
	calls := 0
	m := hosted(t, unwrittenProgram, func(context.Context, *vm.Machine, []any) (any, error) {
		calls++
		return 0, nil
	})
	block := must(call(t.Context(), m, "record")).(vm.Pointer)
	if got, err := m.Read(block, 8); err != nil || !bytes.Equal(got, []byte("hi\x00\x00\x01\x00\x00\x80")) {
		t.Errorf("Read gives %q and %v", got, err)
	}
	_, err := m.ReadString(block)
	wantUninitialized(t, "ReadString, even after Read,", err)
	if err := m.Write(block+2, []byte{0}); err != nil {
		t.Fatal(err)
	}
	if got, err := m.ReadString(block); got != "hi" || err != nil {
		t.Errorf("ReadString gives %q and %v once the string has an end", got, err)
	}

	_, err = call(t.Context(), m, "number")
	wantUninitialized(t, "a result", err)
	_, err = call(t.Context(), m, "pass")
	wantUninitialized(t, "an external's argument", err)
	if calls != 0 {
		t.Error("the external was called with it")
	}
	wantResult(t, []byte{1, 0, 0, 0, 2, 0, 0, 0}, m, "padded")
	wantResult(t, int32(7), m, "outer", 7)
}

// branchingProgram branches three times on an unwritten number, and exits with 7 if that is zero.
const branchingProgram = `
define i32 @main() {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %round = phi i32 [1, %entry], [%next, %again]
  %number = load i32, ptr %slot
  %isZero = icmp eq i32 %number, 0
  br i1 %isZero, label %again, label %other
again:
  %next = add i32 %round, 1
  %isDone = icmp eq i32 %round, 3
  br i1 %isDone, label %done, label %loop
done:
  ret i32 7
other:
  ret i32 1
}`

func TestLevelsOfUninitialized(t *testing.T) {
	program := mustCompile(branchingProgram)
	_, err := program.Run(t.Context(), vm.Options{})
	wantUninitialized(t, "the default", err)

	for level, warnings := range map[vm.Level]int{vm.Allow: 0, vm.Warn: 1} {
		told := 0
		options := vm.Options{
			Checks:    map[string]vm.Level{"uninitialized": level},
			OnWarning: func(vm.Warning) { told++ },
		}
		result, err := program.Run(t.Context(), options)
		if err != nil || result.ExitStatus != 7 || len(result.Warnings) != warnings || told != warnings {
			t.Fatalf("level %d gives %+v and %v, and tells of %d warnings", level, result, err, told)
		}
		for _, warning := range result.Warnings {
			if warning.Kind != "uninitialized" || warning.Count != 3 {
				t.Errorf("the warning is %+v", warning)
			}
		}

		told = 0
		m := open(t, program, options)
		wantResult(t, int32(7), m, "main")
		wantResult(t, int32(7), m, "main")
		if told != warnings {
			t.Errorf("at level %d, a machine tells of %d warnings", level, told)
		}
	}
}
