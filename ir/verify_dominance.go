package ir

import "slices"

// checkDominance checks that each operand has been computed on every path to its use.
func (b *bodyVerifier) checkDominance(user *Instruction, position int) *Error {
	for i, operand := range user.operands {
		var e *Error
		switch operand := operand.(type) {
		case *Param:
			if operand.function != b.function {
				e = mistake("%v is not a parameter of %v", operand, b.function).withDefinition(operand)
			}
		case *Instruction:
			switch {
			case operand.block == nil || operand.Has(erased) || operand.block.function != b.function:
				return mistake("%v is not an instruction of %v", operand, b.function).withDefinition(operand)
			case user.op == Phi:
				e = b.checkPhiUse(operand, user.operands[i+1].(*Block), user.block)
			default:
				e = b.checkUse(operand, user, position)
			}
			if e != nil && b.mender.accept(user, i, e) {
				continue
			}
		}
		if e != nil {
			return e
		}
	}
	return nil
}

func (b *bodyVerifier) checkUse(used, user *Instruction, position int) *Error {
	switch {
	case used.block == user.block && b.comesBefore(used, position),
		used.block != user.block && b.isAvailableIn(used, user.block),
		!b.tree().IsReachable(user.block):
		return nil
	case used == user:
		return mistake("%v is used in its own definition; a value that changes around a loop needs a phi", used)
	case used.block == user.block:
		return mistake("%v is used before it is defined", used).withDefinition(used)
	case used.op == Invoke && b.tree().Dominates(used.block, user.block):
		const format = "%v has a value only where its invoke returns normally, which does not dominate this use"
		return mistake(format, used).withDefinition(used)
	}
	const format = "%v does not dominate this use: some path reaches %v without passing through %v"
	return mistake(format, used, user.block, used.block).
		withHint("a phi can merge the values of several paths").withDefinition(used)
}

// checkPhiUse checks a value that is used on the edge between two blocks.
func (b *bodyVerifier) checkPhiUse(used *Instruction, from, to *Block) *Error {
	var isAvailable bool
	if used.block == from {
		isAvailable = used.op != Invoke || used.normalSuccessor() == Value(to)
	} else {
		isAvailable = b.isAvailableIn(used, from)
	}
	if isAvailable || !b.tree().IsReachable(from) {
		return nil
	}
	const format = "%v does not dominate this use: " +
		"phi takes it from %v, but some path comes that way without computing it"
	return mistake(format, used, from).withDefinition(used)
}

func (in *Instruction) normalSuccessor() Value { return in.operands[len(in.operands)-2] }

func (b *bodyVerifier) tree() *Dominators {
	if b.dominators == nil {
		b.dominators = b.function.Dominators()
	}
	return b.dominators
}

// comesBefore reports whether an instruction stands before a position in its block.
// Most are used at once, and looking back for those is much faster than numbering every instruction.
func (b *bodyVerifier) comesBefore(in *Instruction, position int) bool {
	const nearby = 64
	instructions := in.block.instructions
	if slices.Contains(instructions[max(0, position-nearby):position], in) {
		return true
	}
	if b.positions == nil {
		b.positions = map[*Instruction]int{}
	}
	if _, numbered := b.positions[instructions[0]]; !numbered {
		for i, in := range instructions {
			b.positions[in] = i
		}
	}
	defined, present := b.positions[in]
	return present && defined < position
}

// isAvailableIn reports whether a value has been computed on every path to another block.
// An invoke's result exists only on its normal edge, so that edge must dominate the block.
func (b *bodyVerifier) isAvailableIn(value *Instruction, block *Block) bool {
	if value.op != Invoke {
		return value.block == b.function.blocks[0] || b.tree().Dominates(value.block, block)
	}
	normal, isBlock := value.normalSuccessor().(*Block)
	return !isBlock || b.soleEntryEdge(normal) == value.block && b.tree().Dominates(normal, block)
}

// soleEntryEdge returns the source of the only edge into a block that is not a back edge, or nil.
func (b *bodyVerifier) soleEntryEdge(block *Block) *Block {
	entrance, known := b.entrances[block]
	if known {
		return entrance
	}
	isBackEdge := func(from *Block) bool { return b.tree().Dominates(block, from) }
	outside := slices.DeleteFunc(b.predecessors.of(block), isBackEdge)
	if len(outside) == 1 {
		entrance = outside[0]
	}
	if b.entrances == nil {
		b.entrances = map[*Block]*Block{}
	}
	b.entrances[block] = entrance
	return entrance
}
