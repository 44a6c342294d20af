package compile

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// A loopForest records how a function's natural loops nest. A cycle with two ways in is not taken for a loop.
type loopForest struct {
	isHeader map[*ir.Block]bool
	// enclosing has the header of the innermost loop around a block. For a header, that is the next loop out.
	enclosing map[*ir.Block]*ir.Block
	// shortcut is the same tree with its paths compressed, as in union-find.
	shortcut map[*ir.Block]*ir.Block
}

// findLoops walks back from the back edges of each header to find the body of its loop.
// It takes inner loops first, and afterwards treats each as a single block, its header.
func findLoops(dominators *ir.Dominators) *loopForest {
	forest := &loopForest{
		isHeader:  map[*ir.Block]bool{},
		enclosing: map[*ir.Block]*ir.Block{},
		shortcut:  map[*ir.Block]*ir.Block{},
	}
	for _, header := range slices.Backward(dominators.Order()) {
		isDominated := func(block *ir.Block) bool {
			return dominators.IsReachable(block) && dominators.Dominates(header, block)
		}
		pending := slices.DeleteFunc(header.Predecessors(), func(block *ir.Block) bool { return !isDominated(block) })
		if len(pending) > 0 {
			forest.isHeader[header] = true
		}
		for len(pending) > 0 {
			block := forest.outermostHeader(pending[len(pending)-1])
			pending = pending[:len(pending)-1]
			if block != header && isDominated(block) {
				forest.enclosing[block] = header
				forest.shortcut[block] = header
				pending = append(pending, block.Predecessors()...)
			}
		}
	}
	return forest
}

// outermostHeader returns the header of the outermost loop found so far around a block, or else the block itself.
func (f *loopForest) outermostHeader(block *ir.Block) *ir.Block {
	root := block
	for f.shortcut[root] != nil {
		root = f.shortcut[root]
	}
	for block != root {
		next := f.shortcut[block]
		f.shortcut[block] = root
		block = next
	}
	return root
}
