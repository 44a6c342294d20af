package vm_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/vm"
)

// oftenDone does ROUND many times. The first byte of %padded and its second word are written, and the rest is not.
const oftenDone = `
target triple = "x86_64-pc-linux-gnu"
@text = constant [12 x i8] c"hello world\00"
@short = global ptr @identity
@kept = global ptr null
@one = global i64 1
declare ptr @malloc(i64)
declare ptr @__errno_location()
declare i64 @strlen(ptr)
declare i32 @strcmp(ptr, ptr)
declare ptr @strcpy(ptr, ptr)
declare i32 @toupper(i32)
define ptr @identity(ptr %p) noinline {
  ret ptr %p
}
define void @withLocal() noinline {
  %local = alloca i64
  store ptr %local, ptr @kept
  ret void
}
define i32 @main() {
start:
  %padded = call ptr @malloc(i64 64)
  %second = getelementptr i8, ptr %padded, i64 8
  %rest = getelementptr i8, ptr %padded, i64 16
  store i8 1, ptr %padded
  store i64 1, ptr %second
  %one = load volatile i64, ptr @one
  %address = ptrtoint ptr %second to i64
  %quotient = udiv i64 %address, %one
  %untagged = inttoptr i64 %quotient to ptr
  store i64 2, ptr %untagged
  br label %round
round:
  %count = phi i32 [0, %start], [%next, %round]
  ROUND
  %next = add i32 %count, 1
  %more = icmp ult i32 %next, 2000000
  br i1 %more, label %round, label %done
done:
  ret i32 0
}`

func TestUsualWorkStaysInMachineCode(t *testing.T) {
	needNativeTier(t)
	for name, round := range map[string]string{
		"fields on either side of padding":  "load volatile i8, ptr %padded\nload volatile i64, ptr %second",
		"a callee that has no jump":         "%callee = load volatile ptr, ptr @short\ncall ptr %callee(ptr null)",
		"a local, after an untagged access": "call void @withLocal()",
		"errno":                             "%errno = call ptr @__errno_location()\nstore i32 0, ptr %errno",
		"a character":                       "%char = and i32 %count, 127\ncall i32 @toupper(i32 %char)",
		"short strings": `call ptr @strcpy(ptr %rest, ptr @text)
			call i64 @strlen(ptr %rest)
			call i32 @strcmp(ptr %rest, ptr @text)`,
		"a copy of some length": `%length = load volatile i64, ptr @one
			call void @llvm.memcpy.p0.p0.i64(ptr %rest, ptr @text, i64 %length, i1 false)`,
	} {
		t.Run(name, func(t *testing.T) {
			result, err := compileText(t, strings.Replace(oftenDone, "ROUND", round, 1)).Run(t.Context(), vm.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if result.NativeSteps < result.Steps/100*95 {
				t.Errorf("%d of %d steps are in machine code", result.NativeSteps, result.Steps)
			}
		})
	}
}
