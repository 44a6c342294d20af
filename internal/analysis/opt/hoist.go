package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// A hoisting lets one heap block serve every iteration of a loop that mallocs and frees it:
//
//	for (...) { p = malloc(n); use(p); free(p); }   becomes   p = malloc(n); for (...) use(p); free(p);
//
// The block then also lives from each free to the next malloc. No other
// allocation or free may happen in that stretch, or the peak heap could rise.
type hoisting struct {
	site
	loop  *loop
	frees []*ir.Instruction
	exits []ir.Use // the edges out of the loop that follow a free, each of which needs a free of its own
}

const tooLong obstacle = "its loop is too long to follow"

// planHoisting is hoist-alloc.
func planHoisting(s site) (edit, obstacle) {
	h := &hoisting{site: s, loop: s.loops.innermost(s.call.Block())}
	switch threads := s.analysis.Program.ThreadStarter; {
	case h.loop == nil:
		return nil, "it is in no loop"
	case !s.isPlainMalloc():
		return nil, "only malloc is hoisted"
	case !h.loop.isInvariant(s.Factors[0], deepestExpression):
		return nil, "its size may change from one iteration to the next"
	case s.analysis.CallsSetjmp(s.function()):
		return nil, because("%s calls setjmp, so the loop may be left by any call", NameOf(s.function()))
	case s.IsMixed:
		return nil, describeMixing()
	case threads != nil:
		return nil, because("the program uses %s, and another thread may allocate meanwhile", NameOf(threads))
	}
	for _, check := range []func() obstacle{s.watcherObstacle, h.findFrees, h.findExits} {
		if why := check(); why != "" {
			return nil, why
		}
	}
	if preheader := h.loop.preheader(); preheader != nil && h.canPrecedeLoop() {
		entrance := preheader.Terminator()
		return func(edits *surgery) { h.moveBefore(edits, entrance) }, ""
	}
	return h.allocateOnce, ""
}

func (s site) isPlainMalloc() bool {
	isCallOfMalloc := s.call.Op() == ir.Call && NameOf(s.call.Callee()) == "malloc"
	return isCallOfMalloc && s.IsPlain && !s.Zeroed && len(s.Factors) == 1
}

// findFrees walks from the malloc, and wants each path to free the block before the iteration ends.
func (h *hoisting) findFrees() obstacle {
	const notFreed = "it is not freed on every path round the loop"
	if h.Freed == nil {
		return notFreed
	}
	isFound := map[*ir.Instruction]bool{}
	status := h.analysis.Walker.After(h.call, h.successorsIfAllocated, func(in *ir.Instruction) escape.WalkStatus {
		if in == h.call || in == h.loop.start() {
			return escape.Found
		}
		freesBlock := in.Op() == ir.Call && h.isOwnFree(in) && len(in.Args()) == 1 && h.isSurely(in.Args()[0])
		if !freesBlock {
			return escape.Continue
		}
		if !isFound[in] {
			isFound[in] = true
			h.frees = append(h.frees, in)
		}
		return escape.EndPath
	})
	if status == escape.TooFar {
		return tooLong
	}
	if status == escape.Found || len(h.frees) == 0 {
		return notFreed
	}
	if carrier := h.analysis.CarriedBy(h.call, h.Flow); carrier != nil {
		return h.describeCarrier(carrier)
	}
	return ""
}

// successorsIfAllocated leaves out the path on which malloc has failed, and those that leave the loop.
func (h *hoisting) successorsIfAllocated(block *ir.Block) []*ir.Block {
	return slices.DeleteFunc(successorsAssuming(block, h.isSurely), h.loop.isOutside)
}

// findExits walks from the frees to the next malloc. It collects the exits on the way, and wants the heap left alone.
func (h *hoisting) findExits() (why obstacle) {
	seen := map[*ir.Instruction]bool{h.call: true}
	visit := func(in *ir.Instruction) escape.WalkStatus {
		if seen[in] {
			return escape.EndPath
		}
		exits := h.loop.exitsOf(in)
		switch {
		case h.analysis.MayAllocate(in) || h.analysis.MayFree(in):
			why = because("it would move across the call at %s, which may allocate or free", PlaceOf(in))
			return escape.Found
		case len(exits) > 0 && in.Op() != ir.Br && in.Op() != ir.Switch:
			why = because("its free cannot follow the %v at %s out of the loop", in.Op(), PlaceOf(in))
			return escape.Found
		case in.Op().IsTerminator():
			seen[in] = true
			h.exits = append(h.exits, exits...)
		}
		return escape.Continue
	}
	for _, free := range h.frees {
		if h.analysis.Walker.After(free, h.loop.successors, visit) != escape.EndPath {
			return cmp.Or(why, tooLong)
		}
	}
	return ""
}

// canPrecedeLoop reports whether the malloc can simply move to the preheader. Its size must be known there, and
// every iteration must run it. The program must not look for its failure, which would come earlier and be final.
func (h *hoisting) canPrecedeLoop() bool {
	isConfined := h.Compared == nil && h.Captured == nil
	isFailureUnseen := isConfined && h.failureObstacle() == ""
	return isFailureUnseen && !h.loop.computes(h.Factors[0]) && h.loop.alwaysRuns(h.call.Block())
}

func (h *hoisting) moveBefore(edits *surgery, entrance *ir.Instruction) {
	edits.check(h.call.Remove())
	edits.check(h.call.InsertBefore(entrance))
	h.moveFrees(edits, func(*ir.Builder) ir.Value { return h.call })
}

// moveFrees replaces the frees with one on each exit. Block emits the code that gives the pointer to free.
func (h *hoisting) moveFrees(edits *surgery, block func(*ir.Builder) ir.Value) {
	free := h.frees[0]
	for _, exit := range h.exits {
		b := edits.splitEdge(exit, "hoisted.free")
		b.CallPointer(free.ElemType(), free.Callee(), block(b))
	}
	edits.erase(h.frees...)
}

// allocateOnce serves a malloc that cannot precede its loop. Each free saves
// the block in a spare variable instead, and the malloc runs only if that is null.
func (h *hoisting) allocateOnce(edits *surgery) {
	null := ir.NewZero(ir.Ptr)
	entry := edits.atEntry(h.function())
	spare := entry.Alloca(ir.Ptr, 0).Named("spare")
	entry.Store(null, spare)
	take := func(b *ir.Builder) ir.Value {
		block := b.Load(ir.Ptr, spare).Named("taken")
		b.Store(null, spare)
		return block
	}
	edits.check(h.skipUnlessNull(edits, take))
	for _, free := range h.frees {
		edits.Before(free).Store(free.Args()[0], spare)
	}
	h.moveFrees(edits, take)
}

// skipUnlessNull makes the pointer that take gives stand for the malloc's result, unless it is null.
func (h *hoisting) skipUnlessNull(edits *surgery, take func(*ir.Builder) ir.Value) error {
	head := h.call.Block()
	first, err := edits.SplitBlock(h.call, "first")
	if err != nil {
		return err
	}
	next := first.Instructions()[1]
	rest, err := edits.SplitBlock(next, "allocated")
	if err != nil {
		return err
	}
	test := ir.AtEnd(head)
	taken := take(test)
	test.CondBr(test.Compare(ir.IntEQ, taken, ir.NewZero(ir.Ptr)), first, rest)
	ir.AtEnd(first).Br(rest)

	merge := edits.Before(next)
	block := merge.Phi(ir.Ptr).Named("block")
	edits.ReplaceAllUses(h.call, block)
	merge.Incoming(block, taken, head)
	merge.Incoming(block, h.call, first)
	return test.Err()
}
