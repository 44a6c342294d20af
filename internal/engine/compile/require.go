package compile

import "github.com/irrun/irrun/internal/engine/bytecode"

// require emits a check that first <= value <= last, unsigned and wrapping. If that fails, the
// requirement explains the mistake from the value and from one more register, which may be the zero one.
func (c *codegen) require(value reg, first, last uint64, other reg, requirement bytecode.Requirement) {
	number := uint32(len(c.output.Requirements))
	c.output.Requirements = append(c.output.Requirements, requirement)
	c.emit(instr{Op: bytecode.Require, B: value, C: other, D: number, X: first, Y: last - first})
}
