package trace

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// claim gives some blocks the types that their library has for them. Those that hold nothing else become the
// internals of an object, unless that is nil or has no box.
func (r *recorder) claim(blocks []shape.Block, holder *object) {
	for _, each := range blocks {
		block := r.objectAt(each.First)
		if block == nil || block == holder || block.Region != memory.Heap || block.isDead {
			continue
		}
		offset := int64(each.First.Sub(block.First))
		if each.Shape != nil && offset != 0 { // a short string that lies within another container's block
			continue
		}
		r.learn(block, offset, each.Shape, libraryFit)
		if each.HoldsTarget || holder == nil || holder.index == None || block.index == None {
			continue
		}
		owner := r.trace.Objects[holder.index]
		r.markInternal(block, cmp.Or(owner.Container, owner.Name))
	}
}

// learnOriginOfNodes takes the blocks of a linked container, of which the first is a node if it has any.
func (r *recorder) learnOriginOfNodes(blocks []shape.Block) {
	if len(blocks) == 0 {
		return
	}
	if block := r.objectAt(blocks[0].First); block != nil && block.Region == memory.Heap {
		r.declarationOf(block.Object).node = blocks[0].Shape
	}
}

// claimByOrigin knows a new node by where it was allocated, once linked containers are no longer walked to their ends.
func (r *recorder) claimByOrigin(block *object, declared *declaration) {
	if declared.node != nil && r.nodeVisits >= maxNodeVisits {
		r.learn(block, 0, declared.node, libraryFit)
		r.markInternal(block, "a container")
	}
}

func (r *recorder) markInternal(block *object, container string) {
	const bytesPerContainer = 16
	r.learned.isInternal[block.serial] = true
	if box := &r.trace.Objects[block.index]; box.Container == "" {
		box.Container = container
		r.jsonBytes += bytesPerContainer + len(container)
	}
}
