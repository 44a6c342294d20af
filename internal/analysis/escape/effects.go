package escape

import "github.com/irrun/irrun/ir"

// effects is what running some code may do to the heap.
type effects uint8

const (
	allocates effects = 1 << iota
	frees
)

// MayAllocate reports whether running the instruction may allocate on the heap.
func (a *Analysis) MayAllocate(in *ir.Instruction) bool { return a.effectsOf(in)&allocates != 0 }

// MayFree reports whether running the instruction may free a heap block.
func (a *Analysis) MayFree(in *ir.Instruction) bool { return a.effectsOf(in)&frees != 0 }

// spreadEffects finds the effects of each function, and carries them to its callers until nothing changes.
func (a *Analysis) spreadEffects() {
	a.effects = map[*ir.Function]effects{}
	var grown []*ir.Function // the worklist: functions that have gained an effect
	add := func(in *ir.Instruction) {
		f := in.Block().Function()
		if more := a.effectsOf(in); more&^a.effects[f] != 0 {
			a.effects[f] |= more
			grown = append(grown, f)
		}
	}
	for _, f := range a.functions {
		for in := range f.Instructions() {
			add(in)
		}
	}
	for i := 0; i < len(grown); i++ {
		for call := range callsOf(grown[i]) {
			add(call)
		}
	}
}

func (a *Analysis) effectsOf(in *ir.Instruction) (found effects) {
	if !in.IsCall() {
		return 0
	}
	if _, ok := AllocationOf(in); ok {
		found |= allocates
	}
	if _, ok := ReleaseOf(in); ok {
		found |= frees
	}
	switch body := bodyCalledBy(in); {
	case body != nil:
		return found | a.effects[body]
	case a.isSelfContained(in) || onlyReads(in):
		return found
	case functionAttributes(in).Has("nofree"):
		return found | allocates
	}
	return allocates | frees
}

// isSelfContained reports whether a call is known to run none of the program,
// and to leave the heap alone but for the one block that it allocates or frees.
func (a *Analysis) isSelfContained(call *ir.Instruction) bool {
	if isSimpleIntrinsic(call) {
		return true
	}
	if a.Program.HasLibraryHooks {
		return false
	}
	_, isAllocation := AllocationOf(call)
	_, isRelease := ReleaseOf(call)
	known, isKnown := libraryFunctionOf(call)
	return isAllocation || isRelease || isKnown && !known.allocates
}
