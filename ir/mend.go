package ir

import "cmp"

// MendDominance is [Verify] for a module whose definitions may not dominate their uses, as when a front end does not
// know that exit never returns. If that is all that is wrong, it changes the module so that it passes, and returns
// the first 20 of those mistakes. Otherwise the error lists the other mistakes, and the module is unchanged.
//
// Each such value goes through a new alloca. So a use gets the value that was computed last in the same call,
// and reads unwritten memory if there is none. The new instructions have the positions of those that they serve.
func MendDominance(m *Module) (mended ErrorList, err error) {
	v := &verifier{module: m, layout: m.layout, mender: &mender{}}
	if others := v.checkModule(); len(others) > 0 {
		return nil, others
	}
	return firstMistakes(onePerPlace(v.mender.mistakes)), v.mender.mend()
}

// A mender gathers the uses that are not dominated, and then spills their values.
type mender struct {
	uses     []Use
	mistakes ErrorList

	batch   Batch
	slots   map[*Instruction]*Instruction
	reloads map[reload]*Instruction
}

// A reload is a value that is wanted before an instruction.
type reload struct{ value, before *Instruction }

// accept reports whether the mender takes on a use that is not dominated. A nil mender takes on none.
func (m *mender) accept(user *Instruction, index int, e *Error) bool {
	if m == nil || !canSpill(user.operands[index].(*Instruction)) || !canInsertBefore(placeOfUse(user, index)) {
		return false
	}
	e.Pos = user.pos
	m.uses = append(m.uses, Use{User: user, Index: index})
	m.mistakes = append(m.mistakes, e)
	return true
}

func canSpill(value *Instruction) bool {
	hasPlaceForStore := value.op == Invoke || !value.op.IsTerminator() && canInsertBefore(value.block.Terminator())
	return hasPlaceForStore && value.block.function.module.layout.isSized(value.typ) && !value.Has(MustTail)
}

func canInsertBefore(in *Instruction) bool { return in != nil && !in.op.isPad() }

// placeOfUse returns the instruction before which an operand is needed. A phi needs it at the end of a predecessor.
func placeOfUse(user *Instruction, index int) *Instruction {
	if user.op == Phi {
		return user.operands[index+1].(*Block).Terminator()
	}
	return user
}

func (m *mender) mend() error {
	m.slots = map[*Instruction]*Instruction{}
	m.reloads = map[reload]*Instruction{}
	var blocks []*Block
	for _, use := range m.uses {
		value := use.User.Operands()[use.Index].(*Instruction)
		if m.slots[value] == nil {
			entry := value.block.function.blocks[0]
			slot := m.batch.Before(entry.instructions[0]).Alloca(value.typ, 0).Named(value.name + ".slot")
			m.slots[value] = placedAt(slot, value)
			blocks = append(blocks, value.block)
		}
	}
	eachOnce(blocks, m.spillValuesOf)
	for _, use := range m.uses {
		m.reloadFor(use.User.(*Instruction), use.Index)
	}
	return m.batch.Apply()
}

// spillValuesOf stores each value that has a slot as early as it can, which for a phi is after the last phi.
func (m *mender) spillValuesOf(block *Block) {
	var waiting []*Instruction
	for _, in := range block.instructions {
		if in.mayFollowRecords() {
			for _, value := range waiting {
				placedAt(m.batch.Before(in).Store(value, m.slots[value]), value)
			}
			waiting = nil
		}
		if m.slots[in] != nil {
			waiting = append(waiting, in)
		}
	}
	if invoke := block.Terminator(); m.slots[invoke] != nil {
		m.spillOnNormalEdge(invoke)
	}
}

// spillOnNormalEdge gives the edge a block of its own, since an invoke has its value only there.
func (m *mender) spillOnNormalEdge(invoke *Instruction) {
	normal := invoke.normalSuccessor().(*Block)
	edge := invoke.block.function.NewBlock(invoke.name + ".edge")
	builder := AtEnd(edge)
	placedAt(builder.Store(invoke, m.slots[invoke]), invoke)
	placedAt(builder.Br(normal), invoke)
	m.batch.err = cmp.Or(m.batch.err, builder.Err())
	m.batch.SetOperand(invoke, len(invoke.operands)-2, edge)
	for _, use := range invoke.block.Uses() {
		if phi, ok := use.User.(*Instruction); ok && phi.op == Phi && phi.block == normal {
			m.batch.SetOperand(phi, use.Index, edge)
		}
	}
}

// reloadFor shares its loads, since a phi that lists a predecessor twice must have one value for it.
func (m *mender) reloadFor(user *Instruction, index int) {
	value := user.operands[index].(*Instruction)
	wanted := reload{value: value, before: placeOfUse(user, index)}
	if m.reloads[wanted] == nil {
		load := m.batch.Before(wanted.before).Load(value.typ, m.slots[value]).Named(value.name + ".reload")
		m.reloads[wanted] = placedAt(load, user)
	}
	m.batch.SetOperand(user, index, m.reloads[wanted])
}

func placedAt(built, original *Instruction) *Instruction {
	built.pos, built.location = original.pos, original.location
	return built
}
