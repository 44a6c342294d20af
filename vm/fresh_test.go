package vm_test

import (
	"testing"

	"github.com/irrun/irrun/vm"
)

func TestCallbacksLeaveNoGarbageGuarded(t *testing.T) {
	const text = `
		@numbers = global [2000 x i8] zeroinitializer
		declare ptr @malloc(i64)
		declare void @qsort(ptr, i64, i64, ptr)
		define i32 @compare(ptr %a, ptr %b) {
			%garbage = call ptr @malloc(i64 4096)
			store i8 0, ptr %garbage
			ret i32 0
		}
		define i32 @main() {
			call void @qsort(ptr @numbers, i64 2000, i64 1, ptr @compare)
			ret i32 0
		}`
	result, err := runOnBothEngines(t, compileText(t, text), vm.Options{Collect: true, MaxHeap: 4 << 20})
	if err != nil || result.Heap.Collections == 0 {
		t.Errorf("%d collections, %v", result.Heap.Collections, err)
	}
}
