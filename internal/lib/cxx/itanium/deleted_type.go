package itanium

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
)

const baseHint = "an object may be deleted through a pointer to its base class only if the base has a virtual " +
	"destructor; without one, the derived class's destructor never runs"

// checkDeletedType faults if a sized delete is for another type than the block was made for. A delete through a base
// with no virtual destructor gives the size of the base, and its address, which for a second base is inside the block.
// Any other mistake is left for the heap to find.
func checkDeletedType(p *guest.Process, at guest.Pointer, size uint64, family memory.Family) {
	if p.IsBlock(at, size) {
		return
	}
	block, ok := p.Find(at)
	if !ok || block.Region != memory.Heap || block.State != memory.Live || block.Family != family {
		return
	}
	mistake := ending.Fault{Kind: fault.MismatchedFree, Subject: at}
	switch offset := at.Sub(block.First); {
	case offset == 0 && size != block.Size:
		mistake.Message = fmt.Sprintf("delete of %s, but block #%d was allocated with %d",
			spell.Count(size, "byte"), block.Number, block.Size)
		mistake.Hint = baseHint
		if size > block.Size || family == memory.NewArray {
			mistake.Hint = "delete must be given a pointer of the type that new returned"
		}
	case offset != 0 && offset < block.Size && size <= block.Size-offset && family == memory.New:
		mistake.Message = fmt.Sprintf("delete of a part of block #%d: %d of its %d bytes, at offset %d",
			block.Number, size, block.Size, offset)
		mistake.Hint = "this is a base class or a member of the object; " + baseHint
	default:
		return
	}
	panic(mistake)
}
