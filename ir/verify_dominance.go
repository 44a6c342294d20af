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
				e = mistake("%v is not an instruction of %v", operand, b.function).withDefinition(operand)
			case user.op == Phi:
				e = b.checkPhiUse(operand, user.operands[i+1].(*Block), user.block)
			default:
				e = b.checkUse(operand, user, position)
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
		used.block != user.block && b.reaches(used, user.block),
		!b.tree().IsReachable(user.block):
		return nil
	case used == user:
		return mistake("%v is used in its own definition; a value that changes around a loop needs a phi", used)
	case used.block == user.block:
		return mistake("%v is used before it is defined", used).withDefinition(used)
	case used.op == Invoke && b.tree().Dominates(used.block, user.block):
		return mistake("%v has a value only where its invoke returns normally, which does not dominate this use", used).withDefinition(used)
	}
	return mistake("%v does not dominate this use: some path reaches %v without passing through %v", used, user.block, used.block).
		withHint("a phi can merge the values of several paths").withDefinition(used)
}

// checkPhiUse checks a value that is used on the edge between two blocks.
func (b *bodyVerifier) checkPhiUse(used *Instruction, from, to *Block) *Error {
	if used.block == from && (used.op != Invoke || used.normalSuccessor() == Value(to)) ||
		used.block != from && b.reaches(used, from) || !b.tree().IsReachable(from) {
		return nil
	}
	return mistake("%v does not dominate this use: phi takes it from %v, but some path comes that way without computing it", used, from).
		withDefinition(used)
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

// reaches reports whether a value has been computed on every path to another block.
func (b *bodyVerifier) reaches(value *Instruction, block *Block) bool {
	if value.op != Invoke {
		return value.block == b.function.blocks[0] || b.tree().Dominates(value.block, block)
	}
	normal, isBlock := value.normalSuccessor().(*Block)
	return !isBlock || b.soleEntrance(normal) == value.block && b.tree().Dominates(normal, block)
}

// soleEntrance returns the predecessor from which a block is always first entered, or nil.
func (b *bodyVerifier) soleEntrance(block *Block) *Block {
	entrance, known := b.entrances[block]
	if known {
		return entrance
	}
	outside := slices.DeleteFunc(block.Predecessors(), func(from *Block) bool { return b.tree().Dominates(block, from) })
	if len(outside) == 1 {
		entrance = outside[0]
	}
	if b.entrances == nil {
		b.entrances = map[*Block]*Block{}
	}
	b.entrances[block] = entrance
	return entrance
}
