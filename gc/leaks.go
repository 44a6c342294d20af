package gc

import "slices"

// A Fate is how a block that was never freed ends up.
type Fate uint8

// The fates.
const (
	Lost      Fate = iota // nothing points at it, or it is the oldest of a cycle that nothing points at
	Indirect              // only lost and indirect blocks point at it
	Reachable             // a root leads to it
)

// String returns "lost", "indirect" or "reachable".
func (f Fate) String() string { return [...]string{"lost", "indirect", "reachable"}[f] }

// Classify calls report once for every block, with its fate and its owner. The owner of an indirect block is a lost
// block that leads to it; any other block is its own owner.
//
// Older compares two blocks by age, and is negative if a was allocated before b.
func Classify(graph Graph, older func(a, b Block) int, report func(block Block, fate Fate, owner Block)) {
	marks := Mark(graph)
	var unreached []Block
	for block := range graph.Blocks() {
		if marks.Has(block) {
			report(block, Reachable, block)
		} else {
			unreached = append(unreached, block)
		}
	}
	if len(unreached) == 0 {
		return
	}
	slices.SortFunc(unreached, older)

	// Oldest first, each block that is still unmarked becomes a leader, and owns all that it leads to. That may
	// include an earlier leader, which then stops being one. The leaders that remain are the lost blocks.
	owners := make(ownerTable, graph.Len())
	for _, leader := range unreached {
		if marks.Has(leader) {
			continue
		}
		search(graph, func(visit func(Block)) { visit(leader) }, func(block Block) bool {
			isNew := marks.claim(block)
			if isNew || owners.isLeader(block) {
				owners.set(block, leader)
			}
			return isNew
		})
	}
	for _, block := range unreached {
		if owners.isLeader(block) {
			report(block, Lost, block)
		} else {
			report(block, Indirect, owners.leaderOf(block))
		}
	}
}

// An ownerTable is a union-find forest over the unreached blocks. It holds each block's owner plus 1, so that 0 means
// none, as for a reachable block.
type ownerTable []Block

func (t ownerTable) get(block Block) Block { return t[block] - 1 }

func (t ownerTable) set(block, owner Block) { t[block] = owner + 1 }

func (t ownerTable) isLeader(block Block) bool { return t[block] == block+1 }

// leaderOf follows owners to the block that owns itself, and compresses the path.
func (t ownerTable) leaderOf(block Block) Block {
	leader := block
	for !t.isLeader(leader) {
		leader = t.get(leader)
	}
	for block != leader {
		next := t.get(block)
		t.set(block, leader)
		block = next
	}
	return leader
}
