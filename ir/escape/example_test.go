package escape_test

import (
	"fmt"
	"log"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/ir/escape"
)

func Example() {
	module, err := ir.Parse("boxes.ll", []byte(`@latest = global ptr null
declare ptr @malloc(i64)
declare void @free(ptr)

define void @remember(ptr %box) {
  store ptr %box, ptr @latest
  ret void
}

define ptr @make() {
  %kept = call ptr @malloc(i64 8)
  %brief = call ptr @malloc(i64 8)
  call void @remember(ptr %kept)
  call void @free(ptr %brief)
  ret ptr %kept
}`))
	if err != nil {
		log.Fatal(err)
	}
	analysis := escape.Analyze(module)
	for in := range module.Global("make").(*ir.Function).Instructions() {
		switch flow := analysis.Of(in); {
		case analysis.MayFree(in):
			fmt.Println(in.Pos(), "frees")
		case !analysis.MayAllocate(in):
		case flow.Captured != nil:
			fmt.Println(in.Name(), "is captured at", flow.Captured[1].Pos(), "and returned at", flow.Returned[0].Pos())
		default:
			fmt.Println(in.Name(), "is only freed, at", flow.Freed[0][0].Pos())
		}
	}
	// Output:
	// kept is captured at boxes.ll:6:3 and returned at boxes.ll:15:3
	// brief is only freed, at boxes.ll:14:3
	// boxes.ll:14:3 frees
}
