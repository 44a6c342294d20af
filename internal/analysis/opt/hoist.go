package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/paths"
	"github.com/irrun/irrun/ir"
)

// A hoisting lets one block serve a whole loop. The block then also lives between each
// free and the next malloc, so that stretch must leave the heap alone or the peak could rise.
type hoisting struct {
	site
	loop  *loop
	frees []*ir.Instruction
	exits []ir.Use // those that come after a free, and must now make up for it
}

const tooLong obstacle = "its loop is too long to follow"

// planHoisting is hoist-alloc.
func planHoisting(s site) (edit, obstacle) {
	h := &hoisting{site: s, loop: s.loops.innermostLoop(s.analysis, s.call.Block())}
	switch threads := s.analysis.Program.ThreadStarter; {
	case h.loop == nil:
		return nil, "it is in no loop"
	case NameOf(s.call.Callee()) != "malloc" || !s.IsPlain || s.Zeroed || len(s.Factors) != 1 || s.call.Op() != ir.Call:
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
	for _, step := range []func() obstacle{s.whoWatches, h.findFrees, h.findExits} {
		if why := step(); why != "" {
			return nil, why
		}
	}
	if preheader := h.loop.preheader(); preheader != nil && h.canPrecedeLoop() {
		entrance := preheader.Terminator()
		return func(edits *surgery) { h.moveBefore(edits, entrance) }, ""
	}
	return h.allocateOnce, ""
}

func (h *hoisting) findFrees() obstacle {
	const notFreed = "it is not freed on every path round the loop"
	if h.Freed == nil {
		return notFreed
	}
	isFound := map[*ir.Instruction]bool{}
	verdict := h.analysis.Walker.After(h.call, h.successorsWithBlock, func(in *ir.Instruction) paths.Verdict {
		if in == h.call || in == h.loop.header.Instructions()[0] {
			return paths.Found
		}
		if in.Op() != ir.Call || !h.isOwnFree(in) || len(in.Args()) != 1 || !h.isSurely(in.Args()[0]) {
			return paths.Continue
		}
		if !isFound[in] {
			isFound[in] = true
			h.frees = append(h.frees, in)
		}
		return paths.EndPath
	})
	if verdict == paths.TooFar {
		return tooLong
	}
	if verdict == paths.Found || len(h.frees) == 0 {
		return notFreed
	}
	if carrier := h.analysis.CarriedBy(h.call, h.Flow); carrier != nil {
		return h.describeCarrier(carrier)
	}
	return ""
}

// successorsWithBlock leaves out the path on which malloc has failed.
func (h *hoisting) successorsWithBlock(block *ir.Block) []*ir.Block {
	return slices.DeleteFunc(successorsAssuming(block, h.isSurely), h.loop.isOutside)
}

// findExits walks from the frees to the next malloc.
func (h *hoisting) findExits() (why obstacle) {
	seen := map[*ir.Instruction]bool{h.call: true}
	visit := func(in *ir.Instruction) paths.Verdict {
		if seen[in] {
			return paths.EndPath
		}
		exits := h.loop.exitsOf(in)
		switch {
		case h.analysis.MayAllocate(in) || h.analysis.MayFree(in):
			why = because("it would move across the call at %s, which may allocate or free", PlaceOf(in))
			return paths.Found
		case len(exits) > 0 && in.Op() != ir.Br && in.Op() != ir.Switch:
			why = because("its free cannot follow the %v at %s out of the loop", in.Op(), PlaceOf(in))
			return paths.Found
		case in.Op().IsTerminator():
			seen[in] = true
			h.exits = append(h.exits, exits...)
		}
		return paths.Continue
	}
	for _, free := range h.frees {
		if h.analysis.Walker.After(free, h.loop.successors, visit) != paths.EndPath {
			return cmp.Or(why, tooLong)
		}
	}
	return ""
}

// canPrecedeLoop is false if the program could see the malloc fail, since
// it would then fail earlier than it did, and would not be tried again.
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

func (h *hoisting) moveFrees(edits *surgery, block func(*ir.Builder) ir.Value) {
	free := h.frees[0]
	for _, exit := range h.exits {
		b := edits.splitEdge(exit, "hoisted.free")
		b.CallPointer(free.ElemType(), free.Callee(), block(b))
	}
	edits.erase(h.frees...)
}

// allocateOnce serves a loop that may never reach its malloc. Each free puts the
// block aside, and the malloc runs only when none has been.
func (h *hoisting) allocateOnce(edits *surgery) {
	null, entry := ir.NewZero(ir.Ptr), edits.atEntry(h.function())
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
