package machine

import "github.com/irrun/irrun/internal/engine/bytecode"

// A fused opcode runs two instructions in one dispatch. It takes the place of the first's
// own opcode as code is loaded, and both keep their operands and their places. So a jump
// may land on the second, and steps, stacks and roots are as they would have been.
const (
	moveAndMove = bytecode.NumOps + iota
	selectAndSelect
	addAndAdd
	addAndJumpLess
	addImmAndAddImm
	addImmAndJumpInRange
	addImmAndJumpNotEqual
	addImmSignedAndJumpLess
	addImmSignedAndJumpInRange
	mulSignedAndAddSigned

	guarded // see guards.go
)

// fused has the pairs that run most often, over the benchmarks at -O0 and -O2.
// Together they spare those up to 7% of their machine instructions, as cachegrind counts them.
var fused = [bytecode.NumOps]map[bytecode.Op]bytecode.Op{
	bytecode.Move:      {bytecode.Move: moveAndMove},
	bytecode.Select:    {bytecode.Select: selectAndSelect},
	bytecode.Add:       {bytecode.Add: addAndAdd, bytecode.JumpLess: addAndJumpLess},
	bytecode.MulSigned: {bytecode.AddSigned: mulSignedAndAddSigned},
	bytecode.AddImmSigned: {
		bytecode.JumpLess:    addImmSignedAndJumpLess,
		bytecode.JumpInRange: addImmSignedAndJumpInRange,
	},
	bytecode.AddImm: {
		bytecode.AddImm:       addImmAndAddImm,
		bytecode.JumpInRange:  addImmAndJumpInRange,
		bytecode.JumpNotEqual: addImmAndJumpNotEqual,
	},
}

// unfused has the first of each pair, and any other opcode itself.
var unfused = func() (firsts [1 << 8]bytecode.Op) {
	for op := range firsts {
		firsts[op] = bytecode.Op(op)
	}
	for first, pairs := range fused {
		for _, both := range pairs {
			firsts[both] = bytecode.Op(first)
		}
	}
	return firsts
}()

func fuse(loaded, code []instr) {
	for i := 1; i < len(code); i++ {
		if both, ok := fused[code[i-1].Op][code[i].Op]; ok {
			loaded[i-1].Op = both
		}
	}
}
