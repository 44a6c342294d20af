package trace

import (
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/memory"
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

// suspect does nothing before the window, whose first step suspects every block.
func (r *recorder) suspect(block *object) {
	if r.step < 0 {
		return
	}
	if r.suspects == nil {
		r.suspects = map[*object]bool{}
	}
	r.suspects[block] = true
}

// relink reads again the pointers that overlap some bytes.
func (r *recorder) relink(holder *object, written span) {
	reach := uint64(r.Layout().PointerBits()/8 - 1)
	from, to := written.from-min(written.from, reach), min(written.to+reach, holder.Size)
	if uint64(len(holder.pointsAt)) < written.to-from { // walk whichever is shorter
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
	data := r.Space().ContentsOf(holder.First.After(from), to-from)
	graph.Scan(data, func(offset int, _ memory.Pointer, block gc.Block) {
		r.link(holder, from+uint64(offset), r.byFirst[graph.Object(block).First.Identity()])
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
		block.holders[holder]--
		if block.holders[holder] == 0 {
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

// A settlement is one step's search for roots, backwards from the suspects. It remembers
// each answer, so that the blocks of a long list do not each search the whole of it.
type settlement struct {
	*recorder
	held    map[*object]bool // nil until it is needed
	rooted  map[*object]bool // memory leads to them
	waiting map[*object]bool // only registers or library code do
}

// findLost settles the suspects, but for those that only registers lead to.
func (r *recorder) findLost() {
	if len(r.suspects) == 0 {
		return
	}
	s := &settlement{recorder: r, rooted: map[*object]bool{}, waiting: map[*object]bool{}}
	for len(r.suspects) > 0 {
		for block := range r.suspects {
			delete(r.suspects, block)
			if !block.isDead && !block.isLost && !s.waiting[block] && !s.rooted[block] {
				s.settle(block)
			}
		}
	}
	r.suspects = s.waiting // a map that was once large is slow to go through
}

func (s *settlement) isHeld(block *object) bool {
	if s.held == nil {
		s.held = s.heldBlocks()
	}
	return s.held[block] || block.Family == memory.GCUncollectable
}

// settle marks a block as lost if it is, with all that leads to it.
func (s *settlement) settle(block *object) {
	ancestors := []*object{block}
	towardsBlock := map[*object]*object{block: nil}
	isWaiting := false
	for i := 0; i < len(ancestors); i++ {
		for holder := range ancestors[i].holders {
			if holder.Region != memory.Heap || holder.Family == memory.GCUncollectable || s.rooted[holder] {
				for each := ancestors[i]; each != nil; each = towardsBlock[each] {
					s.rooted[each] = true
				}
				return
			}
			if _, isSeen := towardsBlock[holder]; s.waiting[holder] {
				isWaiting = true
			} else if !isSeen && !holder.isLost {
				towardsBlock[holder] = ancestors[i]
				ancestors = append(ancestors, holder)
			}
		}
	}
	if isWaiting || slices.ContainsFunc(ancestors, s.isHeld) {
		s.waiting[block] = true
	} else {
		s.lose(ancestors)
	}
}

func (r *recorder) lose(blocks []*object) {
	for _, each := range blocks {
		each.isLost = true
		if each.index != None {
			r.trace.Objects[each.index].Lost = r.step
		}
		for _, child := range each.pointsAt {
			r.suspect(child)
		}
	}
}

func (r *recorder) heldBlocks() map[*object]bool {
	held, graph := map[*object]bool{}, r.Space().Graph()
	hold := func(block gc.Block) { held[r.byFirst[graph.Object(block).First.Identity()]] = true }
	graph.HeldRoots(hold)
	for local := range r.AllAllocas() {
		if r.byFirst[local.First.Identity()] == nil { // it is the library's
			data := r.Space().RestWithTags(local.First)
			graph.Scan(data, func(_ int, _ memory.Pointer, block gc.Block) { hold(block) })
		}
	}
	return held
}
