package compile

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/ir"
)

// Inlining changes nothing that a report shows. Each bytecode instruction remembers the calls
// that it was inlined through, and the callee's allocas begin and end as they would have.

// An inlining is one copy of a function in the place of a call.
type inlining struct {
	locals []reg       // its allocas that are in memory
	exit   *flow.Block // the block that its ret ends up in; nil until that is translated
	result reg
}

// maxGrowth is the number of bytecode instructions past which a function inlines no more.
const maxGrowth = 1 << 14

// inlineeOf returns the callee that is to be inlined at a call, or nil.
func (c *codegen) inlineeOf(call *ir.Instruction) *summary {
	if c.inlining != nil {
		// An inlined copy follows the plan in its summary, which its size and callsOut were worked out from.
		if callee := c.inlinees[call]; callee != nil && !c.HasLostBody(callee.function) {
			return callee
		}
		return nil
	}
	if c.emitted > maxGrowth {
		return nil
	}
	return c.chooseInlinee(c.summary, call)
}

// inline translates a copy of the callee in place of a call, and returns its result.
func (c *codegen) inline(call *ir.Instruction, callee *summary) reg {
	signature := c.signatureAt(call)
	copied := newBody(callee)
	copied.inlining = &inlining{}
	for i, param := range callee.function.Params() {
		copied.values[param] = c.value(call.Args()[i])
	}
	unreached := c.newBlock() // where the caller goes on if the ret is unreachable or refused

	caller, site := c.body, c.here()
	c.body = copied
	c.graph.Scope = &site
	defer func() {
		c.body = caller
		c.graph.Scope = site.Caller
		c.current = call
	}()

	c.createBlocks()
	c.setUpLocals(signature)
	c.translateBlocks()
	if copied.inlining.exit == nil {
		c.enter(unreached)
		return c.zero(call.Type())
	}
	c.block = copied.inlining.exit
	return copied.inlining.result
}

// leaveInlined translates the one ret of an inlined function. The caller goes on in the same block.
func (c *codegen) leaveInlined(operands []ir.Value) {
	if len(operands) > 0 {
		c.inlining.result = c.value(operands[0])
	}
	for _, local := range slices.Backward(c.inlining.locals) {
		c.emit(instr{Op: bytecode.Release, B: local})
	}
	c.inlining.exit = c.block
}
