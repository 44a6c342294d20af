package vm_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// leakyList pushes a node from each of some places, and then more from a loop.
// The oldest end up farthest from the root.
func leakyList(t testing.TB, places, more int) *vm.Program {
	module, err := ir.Parse("list.ll", fmt.Appendf(nil, `
		@head = global ptr null, !dbg !0
		declare ptr @malloc(i64)
		define void @push(i32, i32) {
		  %%node = call ptr @malloc(i64 8)
		  %%next = load ptr, ptr @head
		  store ptr %%next, ptr %%node
		  store ptr %%node, ptr @head
		  ret void
		}
		define void @main() {
		entry:
		  %s
		  br label %%loop
		loop:
		  %%i = phi i32 [ 1, %%entry ], [ %%j, %%loop ]
		  call void @push(i32 0, i32 0)
		  %%j = add i32 %%i, 1
		  %%again = icmp ult i32 %%i, %d
		  br i1 %%again, label %%loop, label %%done
		done:
		  ret void
		}
		!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
		!1 = distinct !DIGlobalVariable(name: "head", type: !2, isDefinition: true)
		!2 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64)
		!3 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 64, elements: !{!4})
		!4 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !2, size: 64)`,
		repeat(places, "call void @push(i32 %d, i32 %d)\n"), more))
	if err != nil {
		t.Fatal(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func leaksOf(t testing.TB, program *vm.Program, withPaths bool) []vm.Leak {
	result, err := program.Run(t.Context(), vm.Options{FindLeaks: true, FindPaths: withPaths})
	if err != nil {
		t.Fatal(err)
	}
	return result.Leaks
}

func TestALongPathLosesItsMiddle(t *testing.T) {
	const start = "global head -> #9.next -> #8.next -> #7"
	want := []string{
		start + ".next -> (3 more) -> #3.next -> #2.next -> #1",
		start + ".next -> (2 more) -> #4.next -> #3.next -> #2",
		start + ".next -> #6.next -> #5.next -> #4.next -> #3",
		start + ".next -> #6.next -> #5.next -> #4",
		start + ".next -> #6.next -> #5",
		start + ".next -> #6",
		start,
		"global head -> #9.next -> #8",
		"global head -> #9",
	}
	if got := leaksOf(t, leakyList(t, 0, 9), true)[0].Paths; !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestPathsDoNotAllocateForEachNodeOfAList(t *testing.T) {
	allocations := func(nodes int) uint64 {
		program := leakyList(t, 20, nodes)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		leaksOf(t, program, true)
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}
	if short, long := allocations(1_000), allocations(10_000); long > 2*short {
		t.Errorf("a list of 1,000 takes %d allocations, and one of 10,000 takes %d", short, long)
	}
}

func BenchmarkLeakPaths(b *testing.B) {
	for _, nodes := range []int{100_000, 1_000_000} {
		for _, withPaths := range []bool{false, true} {
			b.Run(fmt.Sprintf("nodes=%d/paths=%v", nodes, withPaths), func(b *testing.B) {
				program := leakyList(b, nodes/1000, nodes)
				b.ReportAllocs()
				for b.Loop() {
					leaksOf(b, program, withPaths)
				}
			})
		}
	}
}
