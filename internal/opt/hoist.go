package opt

import (
	"errors"
	"slices"

	"github.com/irrun/irrun/internal/paths"
	"github.com/irrun/irrun/ir"
)

// A hoisting lets one block serve a whole loop. The block then also lives between each
// free and the next malloc, so that stretch must leave the heap alone or the peak could rise.
type hoisting struct {
	site
	loop  *loop
	frees []*ir.Instruction
	exits []ir.Use // those that come after a free, and must now make up for it

	isTested bool // against null, which opens a path that skips the frees
}

// planHoisting is hoist-alloc.
func planHoisting(s site) (edit, obstacle) {
	h := &hoisting{site: s, loop: s.loops.innermostLoop(s.call.Block())}
	switch {
	case h.loop == nil:
		return nil, "it is in no loop"
	case NameOf(s.call.Callee()) != "malloc" || !s.IsPlain || s.call.Op() != ir.Call:
		return nil, "only malloc is hoisted"
	case !h.loop.isInvariant(s.analysis, s.Factors[0], deepestExpression):
		return nil, "its size may change from one iteration to the next"
	case s.analysis.CallsSetjmp(s.function()):
		return nil, because("%s calls setjmp, so the loop may be left by any call", NameOf(s.function()))
	}
	if why := h.findFrees(); why != "" {
		return nil, why
	}
	if why := h.findExits(); why != "" {
		return nil, why
	}
	if preheader := h.loop.preheader(); preheader != nil && h.canPrecedeLoop() {
		entrance := preheader.Terminator()
		return func() error { return h.moveBefore(entrance) }, ""
	}
	return h.allocateOnce, ""
}

func (h *hoisting) findFrees() obstacle {
	held := slices.Collect(paths.Reach(h.call, func(in *ir.Instruction) bool {
		isFree := in.Op() == ir.Call && h.isOwnFree(in) && len(in.Args()) == 1 && h.isSurely(in.Args()[0])
		if isFree && !slices.Contains(h.frees, in) {
			h.frees = append(h.frees, in)
		}
		return isFree
	}, h.successorsWithBlock))
	if len(h.frees) == 0 || slices.Contains(held, h.loop.header.Instructions()[0]) {
		return "it is not freed on every path round the loop"
	}
	if carrier := h.analysis.CarriedBy(h.call); carrier != nil {
		return h.describeCarrier(carrier)
	}
	return ""
}

// successorsWithBlock leaves out the path on which malloc has failed.
func (h *hoisting) successorsWithBlock(block *ir.Block) []*ir.Block {
	successors := block.Successors()
	if branch := block.Terminator(); branch.Op() == ir.Br && len(successors) == 2 {
		if isTrueIfNull, isTest := h.nullTest(branch.Operand(0)); isTest {
			if h.isTested = true; isTrueIfNull {
				successors = successors[1:]
			} else {
				successors = successors[:1]
			}
		}
	}
	return slices.DeleteFunc(successors, h.loop.isOutside)
}

func (h *hoisting) findExits() obstacle {
	for _, free := range h.frees {
		for in := range paths.Reach(free, func(in *ir.Instruction) bool { return in == h.call }, h.loop.successors) {
			exits := h.loop.exitsOf(in)
			switch {
			case h.analysis.MayAllocate(in) || h.analysis.MayFree(in):
				return because("it would move across the call at %s, which may allocate or free", PlaceOf(in))
			case len(exits) > 0 && in.Op() != ir.Br && in.Op() != ir.Switch:
				return because("its free cannot follow the %v at %s out of the loop", in.Op(), PlaceOf(in))
			case len(exits) > 0 && !slices.Contains(h.exits, exits[0]):
				h.exits = append(h.exits, exits...)
			}
		}
	}
	return ""
}

func (h *hoisting) canPrecedeLoop() bool {
	return !h.isTested && !h.loop.computes(h.Factors[0]) && h.loop.alwaysRuns(h.call.Block())
}

func (h *hoisting) moveBefore(entrance *ir.Instruction) error {
	return errors.Join(h.call.Remove(), h.call.InsertBefore(entrance), h.moveFrees(func(*ir.Builder) ir.Value { return h.call }))
}

func (h *hoisting) moveFrees(block func(*ir.Builder) ir.Value) (err error) {
	free := h.frees[0]
	for _, exit := range h.exits {
		b := splitEdge(exit, "hoisted.free")
		b.CallPointer(free.ElemType(), free.Callee(), block(b))
		err = errors.Join(err, b.Err())
	}
	return errors.Join(err, erase(h.frees...))
}

// allocateOnce serves a loop that may never reach its malloc. Each free puts the
// block aside, and the malloc runs only when none has been.
func (h *hoisting) allocateOnce() error {
	null, entry := ir.NewZero(ir.Ptr), atEntry(h.function())
	spare := entry.Alloca(ir.Ptr, 0).Named("spare")
	entry.Store(null, spare)
	take := func(b *ir.Builder) ir.Value {
		block := b.Load(ir.Ptr, spare).Named("taken")
		b.Store(null, spare)
		return block
	}
	for _, free := range h.frees {
		ir.Before(free).Store(free.Args()[0], spare)
	}
	return errors.Join(entry.Err(), h.moveFrees(take), h.skipUnlessNull(take(ir.Before(h.call))))
}

// skipUnlessNull makes a pointer stand for the malloc's result, unless it is null.
func (h *hoisting) skipUnlessNull(taken ir.Value) error {
	head := h.call.Block()
	first, err := h.call.SplitBlock("first")
	if err != nil {
		return err
	}
	next := first.Instructions()[1]
	rest, err := next.SplitBlock("allocated")
	if err != nil {
		return err
	}
	test, merge := ir.AtEnd(head), ir.Before(next)
	test.CondBr(test.Compare(ir.IntEQ, taken, ir.NewZero(ir.Ptr)), first, rest)
	ir.AtEnd(first).Br(rest)
	block := merge.Phi(ir.Ptr).Named("block")
	err = ir.ReplaceAllUses(h.call, block)
	merge.Incoming(block, taken, head)
	merge.Incoming(block, h.call, first)
	return errors.Join(err, test.Err(), merge.Err())
}
