package ir

import (
	"slices"

	"github.com/irrun/irrun/internal/support/spell"
)

// A bodyVerifier checks how a function's instructions are arranged.
type bodyVerifier struct {
	*verifier
	function *Function
	pads     map[*Block]*Instruction

	// These are filled when they are first needed.
	dominators *Dominators
	positions  map[*Instruction]int // within their blocks
	entrances  map[*Block]*Block
	edges      map[*Block]*phiEdge // into the block whose phis are being checked
	edgeCount  int

	reportedPersonality bool
}

func (v *verifier) checkBody(f *Function) {
	b := bodyVerifier{verifier: v, function: f, pads: padsOf(f)}
	for _, block := range f.blocks {
		b.edges = nil
		for i, in := range block.instructions {
			if v.hasEnough() {
				return
			}
			v.report(in.pos, b.checkAt(block, i))
		}
		if block.Terminator() == nil && !v.hasEnough() {
			v.report(block.end, mistake("block %v ends without a terminator, such as ret or br", block).
				withHint("control never falls from one block into the next").
				withNote(block.pos, "%v begins here", block))
		}
	}
}

func (b *bodyVerifier) checkAt(block *Block, position int) *Error {
	in := block.instructions[position]
	e := b.checkInstruction(in)
	if e == nil {
		e = b.checkPlace(in, position)
	}
	if e == nil {
		e = b.checkDominance(in, position)
	}
	return e
}

func (b *bodyVerifier) checkPlace(in *Instruction, position int) *Error {
	before, after := in.block.instructions[:position], in.block.instructions[position+1:]
	if (in.op == Phi || in.op.isPad()) && position > 0 && before[position-1].op != Phi {
		previous := before[position-1]
		return mistake("%v must come at the start of its block, but follows %v", in.op, previous).
			withDefinition(previous)
	}
	switch {
	case in.op == Phi:
		return b.checkPhiEdges(in)
	case in.op == LandingPad:
		return b.checkLandingPad(in)
	case in.op == Call && in.Has(MustTail):
		return checkMustTail(in, after)
	case in.op.IsTerminator() && len(after) > 0:
		return mistake("%v is a terminator, so it must be last in its block", in.op)
	case in.op.IsTerminator():
		return b.checkBranches(in)
	}
	return nil
}

func (op Opcode) isPad() bool {
	return op == LandingPad || op == CatchSwitch || op == CatchPad || op == CleanupPad
}

// padsOf finds a pad anywhere in its block, so that a misplaced one is not also reported as missing.
func padsOf(f *Function) map[*Block]*Instruction {
	pads := map[*Block]*Instruction{}
	for _, block := range f.blocks {
		if i := slices.IndexFunc(block.instructions, func(in *Instruction) bool { return in.op.isPad() }); i >= 0 {
			pads[block] = block.instructions[i]
		}
	}
	return pads
}

func (b *bodyVerifier) checkLandingPad(pad *Instruction) *Error {
	if pad.block == b.function.blocks[0] {
		return mistake("landingpad cannot be in the entry block: only the unwind edge of an invoke may lead to it")
	}
	if b.function.operands[personalityOperand] == nil && !b.reportedPersonality {
		b.reportedPersonality = true
		return mistake("landingpad needs a personality, but %v has none", b.function).withDefinition(b.function)
	}
	return nil
}

func (b *bodyVerifier) checkBranches(terminator *Instruction) *Error {
	for i, operand := range terminator.operands {
		target, isBlock := operand.(*Block)
		if !isBlock {
			continue
		}
		if target == b.function.blocks[0] {
			return mistake("%v is the entry block, so nothing may branch to it", target).
				withHint("start the function with a block of its own").
				withDefinition(target)
		}
		pad := b.pads[target]
		unwinds := terminator.op == Invoke && i == len(terminator.operands)-1
		switch {
		case unwinds && pad == nil:
			return mistake("invoke unwinds to %v, which must begin with a landingpad", target).withDefinition(target)
		case !unwinds && pad != nil && pad.op == LandingPad:
			return mistake("%v begins with a landingpad, so only the unwind edge of an invoke may lead to it", target).
				withDefinition(target)
		}
	}
	return nil
}

// A phiEdge counts the branches from one predecessor, and the entries that the latest phi has for them.
type phiEdge struct {
	branches, entries int
	phi               *Instruction
	value             Value
}

func (b *bodyVerifier) findEdges(block *Block) {
	predecessors := b.predecessors.of(block)
	edges := make([]phiEdge, len(predecessors))
	b.edges = make(map[*Block]*phiEdge, len(edges))
	b.edgeCount = len(edges)
	for i, predecessor := range predecessors {
		if b.edges[predecessor] == nil {
			b.edges[predecessor] = &edges[i]
		}
		b.edges[predecessor].branches++
	}
}

// checkPhiEdges checks that a phi has one entry for each branch to its block.
func (b *bodyVerifier) checkPhiEdges(phi *Instruction) *Error {
	if phi.block == b.function.blocks[0] {
		return mistake("phi cannot be in the entry block, which has no predecessors")
	}
	if b.edges == nil {
		b.findEdges(phi.block)
	}
	var stranger *Block // the first block that the phi lists but that is no predecessor
	matched := 0
	for entry := range slices.Chunk(phi.operands, 2) {
		value, from := entry[0], entry[1].(*Block)
		edge := b.edges[from]
		if edge == nil {
			if stranger == nil && from.Terminator() != nil { // otherwise its missing branch is the mistake
				stranger = from
			}
			continue
		}
		if edge.phi != phi {
			*edge = phiEdge{branches: edge.branches, phi: phi, value: value}
		}
		if edge.value != value {
			return mistake("phi has two values for %v: %v and %v", from, edge.value, value)
		}
		edge.entries++
		if edge.entries > edge.branches {
			return edge.miscount(from)
		}
		matched++
	}
	if matched == b.edgeCount && stranger == nil {
		return nil
	}
	return b.explainPhiEdges(phi, stranger)
}

// explainPhiEdges names a block that the phi lists but that is no predecessor, a predecessor that it omits, or both.
func (b *bodyVerifier) explainPhiEdges(phi *Instruction, stranger *Block) *Error {
	for _, from := range phi.block.Predecessors() {
		var e *Error
		switch edge := b.edges[from]; {
		case edge.phi == phi && edge.entries == edge.branches:
			continue
		case edge.phi == phi:
			return edge.miscount(from)
		case stranger != nil:
			e = mistake("phi has a value for %v, which does not branch to %v, and none for %v, which does",
				stranger, phi.block, from)
		default:
			e = mistake("phi has no value for %v, which branches to %v", from, phi.block)
		}
		return e.withNote(from.lastPos(), "%v branches to %v here", from, phi.block)
	}
	return mistake("phi has a value for %v, which does not branch to %v", stranger, phi.block).
		withNote(stranger.lastPos(), "%v ends here", stranger)
}

func (edge *phiEdge) miscount(from *Block) *Error {
	return mistake("phi lists %v %v, but it branches to %v %v; each branch needs one entry",
		from, spell.Count(edge.entries, "time"), edge.phi.block, spell.Count(edge.branches, "time")).
		withNote(from.lastPos(), "%v branches to %v here", from, edge.phi.block)
}

func (b *Block) lastPos() Pos { return b.instructions[len(b.instructions)-1].pos }
