package vm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// busyLocals reuses the stack, and the slots of the object table, many times over. Each call of @work leaves pointers,
// written bits and perhaps copied padding behind. Only the last does what a test asks for.
const busyLocals = `
@kept = global ptr null
@sum = global i64 0
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare ptr @malloc(i64)

define void @note(ptr %p) noinline {
  store ptr %p, ptr @kept
  %address = ptrtoint ptr %p to i64
  %old = load i64, ptr @sum
  %mixed = mul i64 %old, 31
  %new = add i64 %mixed, %address
  store i64 %new, ptr @sum
  ret void
}

define void @work(i32 %round, i32 %depth) noinline {
  %odd = alloca [3 x i8], align 1
  %scoped = alloca [SIZE x i8], align 8
  %plain = alloca [SIZE x i8], align 32
  call void @note(ptr %odd)
  call void @note(ptr %plain)
  %field = getelementptr i8, ptr %plain, i64 16
  %scopedField = getelementptr i8, ptr %scoped, i64 16
  %isLast = icmp eq i32 %round, 2999
  call void @llvm.lifetime.start.p0(i64 SIZE, ptr %scoped)
  call void @note(ptr %scoped)
  store ptr %odd, ptr %scopedField
  call void @llvm.lifetime.end.p0(i64 SIZE, ptr %scoped)
  br i1 %isLast, label %last, label %usual
usual:
  store ptr %odd, ptr %field
  call void @llvm.lifetime.start.p0(i64 SIZE, ptr %scoped)
  store ptr %odd, ptr %scopedField
  %copies = icmp eq i32 %round, 2990
  br i1 %copies, label %copy, label %descend
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %plain, ptr %scoped, i64 SIZE, i1 false)
  br label %descend
descend:
  %isDeep = icmp eq i32 %depth, 0
  br i1 %isDeep, label %done, label %deeper
deeper:
  %next = sub i32 %depth, 1
  call void @work(i32 %round, i32 %next)
  br label %done
last:
  IN_WORK
  br label %done
done:
  ret void
}

define i32 @main() {
entry:
  br label %loop
loop:
  %round = phi i32 [0, %entry], [%next, %loop]
  %block = call ptr @malloc(i64 1)
  %depth = urem i32 %round, 5
  call void @work(i32 %round, i32 %depth)
  %next = add i32 %round, 1
  %goesOn = icmp ult i32 %next, 3000
  br i1 %goesOn, label %loop, label %end
end:
  IN_MAIN
  %sum = load i64, ptr @sum
  %status = urem i64 %sum, 101
  %narrow = trunc i64 %status to i32
  ret i32 %narrow
}
`

func TestEnginesAgreeOnLocals(t *testing.T) {
	t.Parallel()
	const through = "%%stale = load ptr, ptr %s\nstore i8 0, ptr %%stale"
	const toEnd = "%end = getelementptr i8, ptr %plain, i64 SIZE\n"
	const startsScope = "call void @llvm.lifetime.start.p0(i64 SIZE, ptr %scoped)\n"
	for _, c := range []struct{ name, inWork, inMain, want string }{
		{name: "no mistake"},
		{name: "after return", inMain: fmt.Sprintf(through, "@kept"), want: "use-after-return"},
		{name: "after scope", inWork: "store i8 0, ptr %scoped", want: "use-after-scope"},
		{name: "old call", inWork: fmt.Sprintf(through, "%field"), want: "uninitialized"},
		{name: "old scope", inWork: startsScope + fmt.Sprintf(through, "%scopedField"), want: "uninitialized"},
		{name: "overrun", inWork: toEnd + "store i8 0, ptr %end", want: "out-of-bounds"},
	} {
		for _, size := range []string{"24", "100", "256", "300"} {
			t.Run(c.name+"/"+size, func(t *testing.T) {
				text := strings.NewReplacer("IN_WORK", c.inWork, "IN_MAIN", c.inMain).Replace(busyLocals)
				module := must(ir.Parse("locals.ll", []byte(strings.ReplaceAll(text, "SIZE", size))))
				program := must(vm.Compile(module, vm.CompileOptions{}))
				_, err := runOnBothEngines(t, program, vm.Options{})
				got := ""
				if fault := new(vm.Fault); errors.As(err, &fault) {
					got = fmt.Sprint(fault.Kind)
				} else if err != nil {
					t.Fatal(err)
				}
				if got != c.want {
					t.Errorf("got %q, want %q: %v", got, c.want, err)
				}
				_, _ = runOnBothEngines(t, program, vm.Options{Checks: map[string]vm.Level{"uninitialized": vm.Allow}})
			})
		}
	}
}
