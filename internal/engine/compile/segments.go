package compile

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// On x86, a pointer of address space 256 or 257 is an offset in the segment gs or fs, where the C library
// keeps its record of the thread. Of that, irrun has only the word that guards the stack.

var segmentNames = map[*ir.Type]string{ir.PointerType(256): "gs", ir.PointerType(257): "fs"}

var stackGuards = map[abi.Arch]struct {
	segment string
	offset  uint64
}{abi.X8664: {"fs", 40}, abi.I386: {"gs", 20}}

// isStackGuard refuses any other access in a segment.
func (c *codegen) isStackGuard(access *ir.Instruction) bool {
	address := addressIn(access)
	guard, isX86 := stackGuards[c.Target.Arch]
	segment, isInSegment := segmentNames[address.Type()]
	if !isX86 || !isInSegment {
		return false
	}
	offset, isKnown := address.(ir.Constant)
	if access.Op() != ir.Load || segment != guard.segment || !isKnown || c.Evaluate(offset)[0] != guard.offset {
		link.Refuse("irrun has nothing in the segment %s but the guard of the stack", segment)
	}
	return true
}
