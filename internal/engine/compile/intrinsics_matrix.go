package compile

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// matrixIntrinsics work on vectors that hold one column after another.
func matrixIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"matrix.transpose": takes(asResult, integer, integer).
			gives(vector, transpose),
		"matrix.multiply": takes(vectorOfResultLanes, vectorOfResultLanes, integer, integer, integer).
			gives(numbers, multiplyMatrices),
		"matrix.column.major.load": takes(pointer, integer, integer, integer, integer).
			gives(vector, loadMatrix),
		"matrix.column.major.store": takes(vector, pointer, integer, integer, integer, integer).
			gives(nothing, storeMatrix),
	}
}

// The arguments of llvm.matrix.multiply that give the sizes. The left matrix is rows by inner,
// and the right one inner by columns.
const (
	rowsArg    = 2
	innerArg   = 3
	columnsArg = 4
)

// dimensionsOf returns the size of a matrix, given the indices of the two arguments that state it.
func dimensionsOf(t *ir.Type, call *ir.Instruction, rowsAt, columnsAt int) (rows, columns int) {
	rows, columns = immediate(call, rowsAt, link.Lanes(t)), immediate(call, columnsAt, link.Lanes(t))
	if rows*columns != link.Lanes(t) {
		link.Refuse("%v is not a matrix of %d by %d", t, rows, columns)
	}
	return rows, columns
}

func transpose(c *codegen, call *ir.Instruction) reg {
	t, from := call.Type(), c.value(call.Args()[0])
	rows, columns := dimensionsOf(t, call, 1, 2)
	return c.buildVector(t, func(lane int) reg { return c.laneOf(from, t, lane%columns*rows+lane/columns) })
}

func multiplyMatrices(c *codegen, call *ir.Instruction) reg {
	t, left, right := call.Type(), call.Args()[0], call.Args()[1]
	rows, _ := dimensionsOf(t, call, rowsArg, columnsArg)
	_, inner := dimensionsOf(left.Type(), call, rowsArg, innerArg)
	dimensionsOf(right.Type(), call, innerArg, columnsArg) // only to check them
	a, b := c.value(left), c.value(right)
	return c.buildVector(t, func(lane int) reg {
		row, column := lane%rows, lane/rows
		term := func(i int) reg {
			x, y := c.laneOf(a, t, i*rows+row), c.laneOf(b, t, column*inner+i)
			return c.arithmeticOn(t.Elem(), arith.Mul, arith.FMul, x, y)
		}
		sum := term(0)
		for i := 1; i < inner; i++ {
			sum = c.arithmeticOn(t.Elem(), arith.Add, arith.FAdd, sum, term(i))
		}
		return sum
	})
}

func loadMatrix(c *codegen, call *ir.Instruction) reg {
	t := call.Type()
	addressOf := c.matrixInMemory(t, call, 0)
	return c.buildVector(t, func(lane int) reg { return c.load(addressOf(lane), t.Elem()) })
}

func storeMatrix(c *codegen, call *ir.Instruction) reg {
	t, values := call.Args()[0].Type(), c.value(call.Args()[0])
	addressOf := c.matrixInMemory(t, call, 1)
	for lane := range link.Lanes(t) {
		c.store(addressOf(lane), c.laneOf(values, t, lane), t.Elem())
	}
	return bytecode.Zero
}

// matrixInMemory says where each lane lies. The arguments from first on are
// the address, the stride between columns, a volatile flag, the rows and the columns.
func (c *codegen) matrixInMemory(t *ir.Type, call *ir.Instruction, first int) func(lane int) reg {
	rows, _ := dimensionsOf(t, call, first+3, first+4)
	base := c.value(call.Args()[first])
	stride := c.lowWord(call.Args()[first+1])
	size := c.Layout.SizeOf(t.Elem())
	return func(lane int) reg {
		row, column := uint64(lane%rows), uint64(lane/rows)
		columnStart := c.integer(arith.Mul, 64, stride, c.constant(column))
		index := c.integer(arith.Add, 64, columnStart, c.constant(row))
		return c.compute(instr{Op: bytecode.AddScaled, B: base, C: index, X: size})
	}
}
