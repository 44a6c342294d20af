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

func (f Fate) String() string { return [...]string{"lost", "indirect", "reachable"}[f] }

// Classify reports the fate of every block. The owner of an indirect block is the
// lost one that drags it along; any other block is its own. Older orders blocks by age.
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

	// Each block that no older one leads to is taken for lost, and claims all
	// that it leads to, among which may be one that was taken for lost before.
	owners := make([]Block, graph.Len())
	for _, leader := range unreached {
		if marks.Has(leader) {
			continue
		}
		search(graph, func(visit func(Block)) { visit(leader) }, func(block Block) bool {
			isNew := marks.claim(block)
			if isNew || isLeader(owners, block) {
				owners[block] = leader + 1
			}
			return isNew
		})
	}
	for _, block := range unreached {
		if isLeader(owners, block) {
			report(block, Lost, block)
		} else {
			report(block, Indirect, finalOwner(owners, block))
		}
	}
}

// Owners holds 1 more than each block's leader, so that a reachable block has none.
func isLeader(owners []Block, block Block) bool { return owners[block] == block+1 }

func finalOwner(owners []Block, block Block) Block {
	leader := block
	for !isLeader(owners, leader) {
		leader = owners[leader] - 1
	}
	for block != leader {
		block, owners[block] = owners[block]-1, leader+1
	}
	return leader
}
