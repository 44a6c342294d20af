package ir_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/irrun/irrun/ir"
)

func ExampleBuilder() {
	module := ir.NewModule("factorial")
	f, err := module.NewFunction("factorial", ir.FunctionType(ir.I64, []*ir.Type{ir.I64}, false))
	if err != nil {
		log.Fatal(err)
	}
	n, one := f.Params()[0], ir.NewInt(ir.I64, 1)
	entry, recur, done := f.NewBlock("entry"), f.NewBlock("recur"), f.NewBlock("done")

	test := ir.AtEnd(entry)
	test.CondBr(test.Compare(ir.IntSGT, n, one).Named("more"), recur, done)

	recursion := ir.AtEnd(recur)
	rest := recursion.Call(f, recursion.Binary(ir.Sub, n, one)).Named("rest")
	product := recursion.Binary(ir.Mul, n, rest).Named("product")
	recursion.Br(done)

	end := ir.AtEnd(done)
	result := end.Phi(ir.I64).Named("result")
	end.Incoming(result, one, entry)
	end.Incoming(result, product, recur)
	end.Ret(result)

	if err := errors.Join(test.Err(), recursion.Err(), end.Err(), ir.Verify(module)); err != nil {
		log.Fatal(err)
	}
	fmt.Print(module)
	// Output:
	// source_filename = "factorial"
	//
	// define i64 @factorial(i64 %0) {
	// entry:
	//   %more = icmp sgt i64 %0, 1
	//   br i1 %more, label %recur, label %done
	//
	// recur:
	//   %1 = sub i64 %0, 1
	//   %rest = call i64 @factorial(i64 %1)
	//   %product = mul i64 %0, %rest
	//   br label %done
	//
	// done:
	//   %result = phi i64 [ 1, %entry ], [ %product, %recur ]
	//   ret i64 %result
	// }
}
