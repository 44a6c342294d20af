package escape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/ir"
)

// A slot is an alloca that is only ever loaded and stored whole, so that it is a variable in all but name.
// It is put into SSA form without changing the IR: each load has one definition, which is a store or a [merge].
type slot struct {
	definitions map[*ir.Instruction]ir.Value // of each load; nil if it reads what was never written
	readers     map[ir.Value][]ir.Value      // the loads and merges that take each definition
}

// A merge is the phi that a slot would have in SSA form. It is made only if some load needs it.
type merge struct {
	alloca *ir.Instruction
	block  *ir.Block
	inputs []ir.Value // definitions
}

// Type makes a merge an [ir.Value].
func (m *merge) Type() *ir.Type { return m.alloca.ElemType() }

// slotAt returns nil if the address is not that of a slot.
func (a *Analysis) slotAt(address ir.Value) *slot {
	alloca, ok := address.(*ir.Instruction)
	if !ok || alloca.Op() != ir.Alloca {
		return nil
	}
	if _, isKnown := a.slots[alloca]; !isKnown {
		a.slots[alloca] = a.newSlot(alloca)
	}
	return a.slots[alloca]
}

// slotAccessedBy returns the slot that an instruction loads or stores, or nil.
func (a *Analysis) slotAccessedBy(in *ir.Instruction) *slot {
	switch in.Op() {
	case ir.Load:
		return a.slotAt(in.Operand(0))
	case ir.Store:
		return a.slotAt(in.Operand(storeAddressOperand))
	}
	return nil
}

// DefinitionOf returns the one store that a load of a slot reads. If it may read several,
// it returns instead the block where their paths join. Both are nil for any other load.
func (a *Analysis) DefinitionOf(load *ir.Instruction) (store *ir.Instruction, join *ir.Block) {
	if s := a.slotAccessedBy(load); s != nil {
		switch definition := s.definitions[load].(type) {
		case *ir.Instruction:
			return definition, nil
		case *merge:
			return nil, definition.block
		}
	}
	return nil, nil
}

// mayBeReadAfter reports whether the slot may be loaded after a point, before it is overwritten.
func (a *Analysis) mayBeReadAfter(alloca, point *ir.Instruction) bool {
	status := a.Walker.After(point, (*ir.Block).Successors, func(in *ir.Instruction) WalkStatus {
		switch {
		case in.Op() == ir.Load && in.Operand(0) == alloca:
			return Found
		case in.Op() == ir.Store && in.Operand(storeAddressOperand) == alloca:
			return EndPath
		}
		return Continue
	})
	return status != EndPath
}

// A slotBuilder finds the definitions of one slot's loads.
type slotBuilder struct {
	*Analysis
	*slot
	alloca     *ir.Instruction
	tree       *cfg.Dominators[*ir.Block]
	lastStores map[*ir.Block]*ir.Instruction
	stores     []*ir.Instruction

	merges   map[*ir.Block]*merge      // a key for each block that needs one; nil until a load reaches it
	unfilled []*merge                  // the worklist: those whose inputs are still to be found
	nearest  func(*ir.Block) *ir.Block // the closest dominator that has a store or a merge
}

// newSlot returns nil if the alloca is no slot, or would need more merges than the budget allows.
func (a *Analysis) newSlot(alloca *ir.Instruction) *slot {
	f := alloca.Block().Function()
	accesses, isSlot := accessesOf(alloca)
	if !isSlot || a.CallsSetjmp(f) {
		return nil
	}
	slices.SortStableFunc(accesses, func(x, y *ir.Instruction) int {
		return cmp.Compare(a.Walker.position(x), a.Walker.position(y))
	})
	b := &slotBuilder{
		Analysis: a, alloca: alloca, tree: a.Dominators(f), lastStores: map[*ir.Block]*ir.Instruction{},
		slot: &slot{definitions: map[*ir.Instruction]ir.Value{}, readers: map[ir.Value][]ir.Value{}},
	}
	exposed := b.resolveWithinBlocks(accesses)
	exposed = slices.DeleteFunc(exposed, b.resolveWithoutMerges)
	if len(exposed) == 0 {
		return b.slot
	}
	if isAffordable := b.resolveWithMerges(exposed); !isAffordable {
		return nil
	}
	return b.slot
}

func accessesOf(alloca *ir.Instruction) (accesses []*ir.Instruction, isSlot bool) {
	for _, use := range alloca.Uses() {
		switch in := use.User.(*ir.Instruction); {
		case in.Has(ir.Volatile):
			return nil, false
		case in.Op() == ir.Load && in.Type() == alloca.ElemType(),
			in.Op() == ir.Store && use.Index == storeAddressOperand && in.Operand(0).Type() == alloca.ElemType():
			accesses = append(accesses, in)
		case !in.IsCall() || !strings.HasPrefix(declaredName(in), "llvm.lifetime."):
			return nil, false
		}
	}
	return accesses, true
}

func (b *slotBuilder) define(load *ir.Instruction, definition ir.Value) {
	if definition != nil {
		b.definitions[load] = definition
		b.readers[definition] = append(b.readers[definition], load)
	}
}

// resolveWithinBlocks returns the loads that no store precedes in their block.
func (b *slotBuilder) resolveWithinBlocks(accesses []*ir.Instruction) (exposed []*ir.Instruction) {
	for _, in := range accesses {
		switch store := b.lastStores[in.Block()]; {
		case in.Op() == ir.Store:
			b.lastStores[in.Block()] = in
			b.stores = append(b.stores, in)
		case store != nil:
			b.define(in, store)
		default:
			exposed = append(exposed, in)
		}
	}
	return exposed
}

// resolveWithoutMerges settles the commonest case, a variable that is set once before it is used.
// It reports whether the load is dealt with.
func (b *slotBuilder) resolveWithoutMerges(load *ir.Instruction) bool {
	if len(b.stores) == 0 || !b.tree.IsReachable(load.Block()) {
		return true
	}
	store := b.stores[0]
	if len(b.stores) > 1 || store.Block() == load.Block() || !b.tree.Dominates(store.Block(), load.Block()) {
		return false
	}
	b.define(load, store)
	return true
}

// resolveWithMerges reports whether the budget has sufficed.
func (b *slotBuilder) resolveWithMerges(loads []*ir.Instruction) bool {
	if isAffordable := b.placeMerges(); !isAffordable {
		return false
	}
	for _, load := range loads {
		b.define(load, b.onEntryTo(load.Block()))
	}
	for i := 0; i < len(b.unfilled); i++ {
		m := b.unfilled[i]
		predecessors := m.block.Predecessors()
		if !b.Walker.spend(len(predecessors)) {
			return false
		}
		for _, from := range predecessors {
			if input := b.onExitFrom(from); input != nil {
				m.inputs = append(m.inputs, input)
				b.readers[input] = append(b.readers[input], m)
			}
		}
	}
	return true
}

// placeMerges finds the blocks that need a merge: the iterated dominance frontier of the stores.
// It reports whether the budget has sufficed.
func (b *slotBuilder) placeMerges() bool {
	const costPerMerge = 16 // in instructions that a walk could visit instead
	frontiers := b.frontiersOf(b.alloca.Block().Function())
	if frontiers == nil {
		return false
	}
	var defining []*ir.Block
	for _, store := range b.stores {
		if b.lastStores[store.Block()] == store && b.tree.IsReachable(store.Block()) {
			defining = append(defining, store.Block())
		}
	}
	b.merges = map[*ir.Block]*merge{}
	b.Walker.beginWork()
	for i := 0; i < len(defining); i++ {
		frontier := frontiers[defining[i]]
		if !b.Walker.spend(costPerMerge * len(frontier)) {
			return false
		}
		for _, join := range frontier {
			if _, needsMerge := b.merges[join]; !needsMerge && b.lastStores[join] == nil {
				defining = append(defining, join)
			}
			b.merges[join] = nil
		}
	}
	b.nearest = b.tree.NearestAmong(defining)
	return true
}

// onEntryTo returns the definition that reaches the start of a block, or nil if none does.
func (b *slotBuilder) onEntryTo(block *ir.Block) ir.Value {
	m, needsMerge := b.merges[block]
	if !needsMerge {
		return b.onExitFrom(b.tree.Parent(block))
	}
	if m == nil {
		m = &merge{alloca: b.alloca, block: block}
		b.merges[block] = m
		b.unfilled = append(b.unfilled, m)
	}
	return m
}

// onExitFrom returns the definition that reaches the end of a block, or nil if none does.
func (b *slotBuilder) onExitFrom(block *ir.Block) ir.Value {
	if !b.tree.IsReachable(block) {
		return nil
	}
	switch defining := b.nearest(block); {
	case defining == nil:
		return nil
	case b.lastStores[defining] != nil:
		return b.lastStores[defining]
	default:
		return b.onEntryTo(defining)
	}
}
