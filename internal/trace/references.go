package trace

import (
	"maps"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/memory"
)

// Marking the whole heap at each step would be too slow. So each block knows what points
// at it, and only one that has just lost a pointer is followed back in search of a root.

type links struct {
	pointsAt map[uint64]*object // heap blocks, by the offset of the pointer
	holders  map[*object]int
	isLost   bool
}

type references struct {
	// suspects have no path from a root in memory that is known. Registers or library code may yet hold them.
	suspects map[*object]bool
}

func (r *recorder) suspect(block *object) {
	if r.suspects == nil {
		r.suspects = map[*object]bool{}
	}
	r.suspects[block] = true
}

// relink reads again the pointers that overlap some bytes.
func (r *recorder) relink(holder *object, written span) {
	reach := uint64(r.Layout().PointerBits()/8 - 1)
	from, to := written.from-min(written.from, reach), min(written.to+reach, holder.Size)
	if uint64(len(holder.pointsAt)) < written.to-from {
		for offset := range holder.pointsAt {
			if from <= offset && offset < written.to {
				r.drop(holder, offset)
			}
		}
	} else {
		for offset := from; offset < written.to; offset++ {
			r.drop(holder, offset)
		}
	}
	graph := r.Space().Graph()
	graph.Scan(r.Space().Unchecked(holder.First.Plus(int(from)), to-from), func(offset int, _ memory.Pointer, block gc.Block) {
		r.link(holder, from+uint64(offset), r.byFirst[graph.Object(block).First])
	})
}

func (r *recorder) link(holder *object, offset uint64, block *object) {
	if holder.pointsAt == nil {
		holder.pointsAt = map[uint64]*object{}
	}
	if block.holders == nil {
		block.holders = map[*object]int{}
	}
	holder.pointsAt[offset] = block
	block.holders[holder]++
	r.learned.holdsPointers[holder.serial] = true
}

func (r *recorder) drop(holder *object, offset uint64) {
	if block := holder.pointsAt[offset]; block != nil {
		if block.holders[holder]--; block.holders[holder] == 0 {
			delete(block.holders, holder)
		}
		delete(holder.pointsAt, offset)
		r.suspect(block)
	}
}

func (r *recorder) unlink(dead *object) {
	for offset := range dead.pointsAt {
		r.drop(dead, offset)
	}
}

// findLost settles the suspects, but for those that only registers lead to.
func (r *recorder) findLost() {
	var held map[*object]bool
	isHeld := func(block *object) bool {
		if held == nil {
			held = r.heldBlocks()
		}
		return held[block]
	}
	waiting := map[*object]bool{}
	for len(r.suspects) > 0 {
		for block := range r.suspects {
			delete(r.suspects, block)
			if !block.isDead && !block.isLost && !waiting[block] && r.settle(block, isHeld) {
				waiting[block] = true
			}
		}
	}
	maps.Copy(r.suspects, waiting)
}

// settle marks a block as lost if it is, with all that leads to it. It reports whether only registers keep it.
func (r *recorder) settle(block *object, isHeld func(*object) bool) (isWaiting bool) {
	ancestors, seen := []*object{block}, map[*object]bool{block: true}
	for i := 0; i < len(ancestors); i++ {
		for holder := range ancestors[i].holders {
			if holder.Region != memory.Heap || holder.Family == memory.GCUncollectable {
				return false
			}
			if !seen[holder] && !holder.isLost {
				seen[holder], ancestors = true, append(ancestors, holder)
			}
		}
	}
	for _, each := range ancestors {
		if isHeld(each) || each.Family == memory.GCUncollectable {
			return true
		}
	}
	for _, each := range ancestors {
		if each.isLost = true; each.index != None {
			r.trace.Objects[each.index].Lost = r.step
		}
		for _, child := range each.pointsAt {
			r.suspect(child)
		}
	}
	return false
}

func (r *recorder) heldBlocks() map[*object]bool {
	held, graph := map[*object]bool{}, r.Space().Graph()
	hold := func(block gc.Block) { held[r.byFirst[graph.Object(block).First]] = true }
	graph.HeldRoots(hold)
	for local := range r.Space().StackObjects() {
		if r.byFirst[local.First] == nil { // it is the library's
			graph.Scan(r.Space().Rest(local.First), func(_ int, _ memory.Pointer, block gc.Block) { hold(block) })
		}
	}
	return held
}
