package bytecode

import (
	"iter"
	"slices"
	"sort"
	"sync"
)

// rootMaps says which of a function's registers are roots for the collector and the leak check.
//
// Frames are not cleared, so a dead register may hold a stale pointer that would hide a leak or keep
// garbage. Liveness analysis tells them apart. It runs on demand, so only for the functions
// that are on the stack when memory is marked, or that become native code.
type rootMaps struct {
	analysis sync.Once
	blocks   []codeBlock // nil if the analysis has given up
	mutex    sync.Mutex
	byPlace  map[rootsKey][]Group
}

type rootsKey struct {
	index      int
	hasEntered bool
}

type codeBlock struct {
	start, end int
	successors []int
	liveIn     groupSet // read before they are written, on some path from the start
	unsetIn    groupSet // not yet written, on some path to the start
}

// The bounds on the analysis of one function. Past either, every register is a root.
const (
	maxAnalysisBits = 1 << 29
	maxSweeps       = 64 // over all blocks; each carries a fact across one more backward jump
)

// Roots returns the registers whose values matter at an instruction. Once a call has entered a function of the
// program's, its arguments are the callee's to keep.
func (f *Function) Roots(index int, hasEntered bool) []Group {
	maps, key := &f.roots, rootsKey{index, hasEntered}
	maps.mutex.Lock()
	defer maps.mutex.Unlock()
	roots, known := maps.byPlace[key]
	if !known {
		roots = slices.Collect(f.EachRoot(index, hasEntered))
		maps.byPlace[key] = roots
	}
	return roots
}

// EachRoot is Roots for a caller that asks only once.
func (f *Function) EachRoot(index int, hasEntered bool) iter.Seq[Group] {
	f.roots.analysis.Do(f.analyzeRoots)
	if f.roots.blocks == nil {
		return slices.Values(f.Groups)
	}
	block := &f.roots.blocks[blockAt(f.roots.blocks, index)]
	live, unset := f.liveBefore(block, index), f.unsetBefore(block, index)
	if hasEntered {
		live = f.liveBefore(block, index+1)
		f.removeWritten(live, &f.Code[index])
	}
	return func(yield func(Group) bool) {
		for i, group := range f.Groups {
			isRoot := live.has(i)
			if !isRoot && f.Lingers(group) && (group.Variable != nil || !unset.has(i)) {
				_, isRoot = f.Sources[index].LevelOf(group.Scope)
			}
			if isRoot && !yield(group) {
				return
			}
		}
	}
}

// Lingers reports whether a group may be a root after its last use.
func (f *Function) Lingers(group Group) bool {
	return group.Variable != nil || f.Conservative && !group.IsTransient
}

func (f *Function) analyzeRoots() {
	f.roots.byPlace = map[rootsKey][]Group{}
	f.roots.blocks = f.splitBlocks()
	isSmallEnough := len(f.roots.blocks)*len(f.Groups) <= maxAnalysisBits
	isSolved := isSmallEnough && f.solveLiveness() && f.solveUnset()
	if !isSolved {
		f.roots.blocks = nil
	}
}

// successorsOf returns where control can go from an instruction.
func (f *Function) successorsOf(index int) (targets []int, fallsThrough bool) {
	in := &f.Code[index]
	if in.Op.Jumps() {
		targets = append(targets, in.Target(index))
	}
	if handler, ok := f.Handlers[index]; ok {
		targets = append(targets, handler)
	}
	if in.Op.Switches() {
		for entry := range int(in.Y) + 1 {
			targets = append(targets, index+1+entry)
		}
	}
	return targets, !in.Op.Stops()
}

func (f *Function) splitBlocks() []codeBlock {
	starts := []int{0}
	for i := range f.Code {
		if targets, fallsThrough := f.successorsOf(i); len(targets) > 0 || !fallsThrough {
			starts = append(starts, targets...)
			starts = append(starts, i+1)
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	blocks := make([]codeBlock, len(starts)-1) // the last start is the end of the code
	for i := range blocks {
		blocks[i] = codeBlock{start: starts[i], end: starts[i+1]}
	}
	for i := range blocks {
		targets, fallsThrough := f.successorsOf(blocks[i].end - 1)
		if fallsThrough {
			targets = append(targets, blocks[i].end)
		}
		for _, target := range targets {
			blocks[i].successors = append(blocks[i].successors, blockAt(blocks, target))
		}
	}
	return blocks
}

func blockAt(blocks []codeBlock, index int) int {
	return sort.Search(len(blocks), func(i int) bool { return blocks[i].end > index })
}

// groupOf returns the group that a register is in, or false for one in the window.
func (f *Function) groupOf(reg Reg) (int, bool) {
	i := sort.Search(len(f.Groups), func(i int) bool { return f.Groups[i].First+f.Groups[i].Words > reg })
	return i, i < len(f.Groups) && f.Groups[i].First <= reg
}

// reachFixedPoint repeats a sweep until it changes nothing, and reports whether that took at most [maxSweeps].
func reachFixedPoint(sweep func() (changed bool)) bool {
	for range maxSweeps {
		if !sweep() {
			return true
		}
	}
	return false
}

// solveLiveness fills in each block's liveIn, and reports whether it has finished.
func (f *Function) solveLiveness() bool {
	blocks := f.roots.blocks
	for i := range blocks {
		blocks[i].liveIn = newGroupSet(len(f.Groups))
	}
	return reachFixedPoint(func() (changed bool) {
		for i := len(blocks) - 1; i >= 0; i-- {
			changed = blocks[i].liveIn.addAll(f.liveBefore(&blocks[i], blocks[i].start)) || changed
		}
		return changed
	})
}

func (f *Function) liveBefore(block *codeBlock, index int) groupSet {
	live := newGroupSet(len(f.Groups))
	for _, successor := range block.successors {
		live.addAll(f.roots.blocks[successor].liveIn)
	}
	for i := block.end - 1; i >= index; i-- {
		f.removeWritten(live, &f.Code[i])
		f.Code[i].Operands(func(reg *Reg, role Role) {
			if group, ok := f.groupOf(*reg); ok && role != Def {
				live.add(group)
			}
		})
	}
	return live
}

// solveUnset fills in each block's unsetIn, which only a conservative function needs.
// It reports whether it has finished.
func (f *Function) solveUnset() bool {
	blocks := f.roots.blocks
	for i := range blocks {
		blocks[i].unsetIn = newGroupSet(len(f.Groups))
	}
	for i, group := range f.Groups {
		if group.First >= FirstParam+Reg(f.Signature.Words()) {
			blocks[0].unsetIn.add(i)
		}
	}
	if !f.Conservative {
		return true
	}
	return reachFixedPoint(func() (changed bool) {
		for i := range blocks {
			unset := f.unsetBefore(&blocks[i], blocks[i].end)
			for _, successor := range blocks[i].successors {
				changed = blocks[successor].unsetIn.addAll(unset) || changed
			}
		}
		return changed
	})
}

func (f *Function) unsetBefore(block *codeBlock, index int) groupSet {
	unset := slices.Clone(block.unsetIn)
	for i := block.start; i < index; i++ {
		f.removeWritten(unset, &f.Code[i])
	}
	return unset
}

func (f *Function) removeWritten(set groupSet, in *Instr) {
	in.Operands(func(reg *Reg, role Role) {
		if group, ok := f.groupOf(*reg); ok && role == Def {
			set.remove(group)
		}
	})
}

// A groupSet has a bit for each of a function's groups.
type groupSet []uint64

func newGroupSet(size int) groupSet { return make(groupSet, (size+63)/64) }

func (s groupSet) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }
func (s groupSet) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s groupSet) remove(i int)   { s[i/64] &^= 1 << (i % 64) }

func (s groupSet) addAll(other groupSet) (changed bool) {
	for i, word := range other {
		changed = changed || word&^s[i] != 0
		s[i] |= word
	}
	return changed
}
