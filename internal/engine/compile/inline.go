package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// Inlining changes nothing that a report shows. Each step remembers the calls that
// it was inlined through, and the callee's allocas are born and die as they would have.

// An inlining is one copy of a function in the place of a call.
type inlining struct {
	locals []reg // its allocas that are in memory
	exit   *flow.Block
	result reg
}

// maxGrowth is the size past which a function inlines no more.
const maxGrowth = 1 << 14

func (c *compiler) inlineeOf(call *ir.Instruction) *outline {
	switch {
	case c.inlining != nil:
		if callee := c.inlinees[call]; callee != nil && !c.HasLostBody(callee.function) {
			return callee
		}
		return nil
	case c.steps > maxGrowth:
		return nil
	}
	return c.chooseInlinee(c.outline, call)
}

func (c *compiler) inline(call *ir.Instruction, callee *outline) reg {
	copied, signature := newBody(callee), c.signatureAt(call)
	for i, param := range callee.function.Params() {
		copied.values[param] = c.value(call.Args()[i])
	}
	copied.inlining = &inlining{exit: c.newBlock()}
	unreached, outer, scope := copied.inlining.exit, c.body, c.here()
	c.body, c.graph.Scope = copied, &scope
	defer func() { c.body, c.graph.Scope, c.source = outer, scope.Caller, call }()

	c.createBlocks()
	c.beginBody(signature)
	c.translateBlocks()
	if c.block = copied.inlining.exit; c.block == unreached {
		c.enter(unreached)
		return c.constant(make([]uint64, c.Words(call.Type()))...)
	}
	return copied.inlining.result
}

// leaveInlined translates the one ret of an inlined function. The caller goes on in the same block.
func (c *compiler) leaveInlined(operands []ir.Value) {
	if len(operands) > 0 {
		c.inlining.result = c.value(operands[0])
	}
	for _, local := range slices.Backward(c.inlining.locals) {
		c.emit(instr{Op: bytecode.Release, B: local})
	}
	c.inlining.exit = c.block
}
