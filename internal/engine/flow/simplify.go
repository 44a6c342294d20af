package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// A simplifier is the peephole optimiser. It goes through the nodes in order, and rewrites each
// by looking at the nodes that define its operands. It propagates copies, takes constants as
// immediates, and folds arithmetic into addresses and comparisons into jumps:
//
//	p = a + 8; x = load p   becomes   p = a + 8; x = load a+8
//
// The nodes that it bypasses are left for [Graph.removeDeadCode].
type simplifier struct {
	*Graph
	facts []fact      // by register
	reads *readCounts // as they were before the pass
	block *Block      // of the node in hand
	clock int         // how many nodes have been visited
}

// A fact is what is known of a register at the node in hand.
type fact struct {
	definition *Node // the node that last wrote it, or nil if rules may not look at that
	block      *Block
	writtenAt  int // by the clock
	feedsPhi   bool
}

// maxRewrites bounds the rules applied to one node, or the many users of one long chain would each walk all of it.
const maxRewrites = 16

func (g *Graph) simplify() {
	s := &simplifier{Graph: g, facts: make([]fact, g.Registers()), reads: g.countReads()}
	g.eachNode(func(_ *Block, node *Node) {
		if g.isPhiInput(node) {
			s.facts[node.B].feedsPhi = true
		}
	})
	g.eachNode(func(block *Block, node *Node) {
		s.block = block
		s.clock++
		s.propagateCopies(node)
		for range maxRewrites {
			hasChanged := s.rewrite(&node.Instr)
			if !hasChanged {
				break
			}
			s.propagateCopies(node)
		}
		s.recordWrite(node)
	})
}

// factOf takes the window for the link register, of which nothing is ever known.
func (s *simplifier) factOf(reg Reg) *fact {
	if reg >= Window {
		reg = bytecode.Link
	}
	return &s.facts[reg]
}

// maxTrackedWords bounds the groups that have facts, since each write to a group may visit all its registers.
const maxTrackedWords = 64

// recordWrite updates the facts of the registers that a node writes.
func (s *simplifier) recordWrite(node *Node) {
	role := node.Op.Result()
	isWrite := role == bytecode.Def || role == bytecode.Update
	if !isWrite || isReserved(node.A) {
		return
	}
	written := s.groupOf(node.A)
	switch {
	case written.words > maxTrackedWords:
	case node.Op.IsWide() && !isAssignment(node):
		s.setFacts(written.first, written.words, nil)
	case s.mayLookThrough(node):
		s.setFacts(node.A, node.ResultWords(), node)
	default:
		s.setFacts(node.A, node.ResultWords(), nil)
	}
}

// mayLookThrough reports whether the readers of a node's result may use the node's operands instead.
func (s *simplifier) mayLookThrough(node *Node) bool {
	switch s.groupOf(node.A).kind {
	case Incoming:
		return false // other edges write it too
	case Variable:
		return isAssignment(node) && !s.ReturnsTwice
	}
	return node.Op.IsPure()
}

func (s *simplifier) setFacts(first, words Reg, definition *Node) {
	for reg := first; reg < first+words; reg++ {
		known := &s.facts[reg]
		known.definition = definition
		known.block = s.block
		known.writtenAt = s.clock
	}
}

// definitionOf returns the node that computed a register's value, provided
// that running it again here would give the same. Otherwise it returns nil.
func (s *simplifier) definitionOf(reg Reg) *Node {
	known := s.factOf(reg)
	definition := known.definition
	if definition == nil || known.block != s.block && s.groupOf(reg).kind == Variable {
		return nil
	}
	isAvailable := true
	definition.Operands(func(operand *Reg, role bytecode.Role) {
		read := *operand
		if definition.Op.Copies() {
			read += reg - definition.A // of a run, only the matching register matters
		}
		if role != bytecode.Def && s.mayHaveChanged(read, known) {
			isAvailable = false
		}
	})
	if !isAvailable {
		return nil
	}
	return definition
}

// mayHaveChanged reports whether a register may have been written since the write that a fact records.
func (s *simplifier) mayHaveChanged(reg Reg, since *fact) bool {
	group := s.groupOf(reg)
	if group.kind == Variable {
		isTracked := since.block == s.block && group.words <= maxTrackedWords
		return !isTracked || s.facts[reg].writtenAt >= since.writtenAt
	}
	return reg >= Window || group.kind == Incoming
}

// foldable returns the definition of a register for a rule to fold into its user, or [noMatch].
// It refuses two folds that would cost more than they save. One is of a value from a deeper loop, whose operands
// would then have to outlive that loop. The other is of a phi's next value: reading i in place of i+1
// keeps both live, so the phi would need a move.
func (s *simplifier) foldable(reg Reg) *bytecode.Instr {
	definition, known := s.definitionOf(reg), s.factOf(reg)
	if definition == nil || known.feedsPhi || known.block.Depth > s.block.Depth {
		return &noMatch
	}
	return &definition.Instr
}

// noMatch is an instruction that no rule matches, so that rules need not test for nil.
var noMatch = bytecode.Instr{Op: bytecode.Stop}

// constant returns a register's value, if that is known.
func (s *simplifier) constant(reg Reg) (uint64, bool) {
	if definition := s.definitionOf(reg); definition != nil && definition.Op.SetsConstant() {
		return definition.X, true
	}
	return 0, reg == bytecode.Zero
}

// tagsOf returns the tags of a constant, which it has if it is the address of a global.
func (s *simplifier) tagsOf(constant Reg) uint64 {
	if definition := s.definitionOf(constant); definition != nil && definition.Op == bytecode.Const {
		return definition.Y
	}
	return 0
}

// number is [simplifier.constant] for a rule that has no place for a tag.
func (s *simplifier) number(reg Reg) (uint64, bool) {
	value, ok := s.constant(reg)
	return value, ok && s.tagsOf(reg) == 0
}

func (s *simplifier) isConstant(reg Reg) bool {
	_, ok := s.constant(reg)
	return ok
}

// propagateCopies has a node read the source of a copy in place of the copy, and the zero register in place of a 0.
func (s *simplifier) propagateCopies(node *Node) {
	node.Operands(func(reg *Reg, role bytecode.Role) {
		if role != bytecode.Use {
			return
		}
		mayBeRun := node.Op.IsWide() && s.groupOf(*reg).words > 1
		definition := s.definitionOf(*reg)
		isCopy := definition != nil && definition.Op.Copies()
		if isCopy && (!mayBeRun || s.definesGroup(definition, *reg)) {
			*reg += definition.B - definition.A
		}
		if value, ok := s.constant(*reg); ok && value == 0 && !mayBeRun {
			*reg = bytecode.Zero
		}
	})
}

// definesGroup reports whether one node is the definition of all the registers in a register's group.
func (s *simplifier) definesGroup(node *Node, reg Reg) bool {
	whole := s.groupOf(reg)
	for each := whole.first; each < whole.first+whole.words; each++ {
		if s.definitionOf(each) != node {
			return false
		}
	}
	return true
}

// rewrite applies the first rule that fits an instruction. Like each rule, it reports whether it has applied.
func (s *simplifier) rewrite(in *bytecode.Instr) bool {
	switch in.Op {
	case bytecode.Move:
		return s.moveConstant(in) || s.incrementOnEdge(in)
	case bytecode.Return:
		return s.returnConstant(in)
	case bytecode.Add, bytecode.Mul, bytecode.And, bytecode.Or, bytecode.Xor:
		if s.isConstant(in.B) {
			in.B, in.C = in.C, in.B
		}
		return s.takeImmediate(in) || s.fuse(in)
	case bytecode.AddSigned, bytecode.SubSigned:
		return s.takeSignedImmediate(in)
	case bytecode.Sub, bytecode.Shl, bytecode.LShr, bytecode.AShr:
		return s.takeImmediate(in)
	case bytecode.AddTagged, bytecode.AndTagged, bytecode.OrTagged, bytecode.XorTagged:
		if _, isNumber := s.number(in.B); isNumber && in.K != bytecode.Checked {
			in.B, in.C = in.C, in.B
		}
		return s.takeTaggedImmediate(in)
	case bytecode.SubTagged:
		return s.takeTaggedImmediate(in)
	case bytecode.AddImm:
		return s.foldConstant(in) || s.mergeOffsets(in) || s.fuseOffset(in)
	case bytecode.AndImm:
		return s.foldConstant(in) || s.fuseMask(in)
	case bytecode.MulImm, bytecode.OrImm, bytecode.XorImm, bytecode.ShlImm, bytecode.LShrImm, bytecode.AShrImm:
		return s.foldConstant(in)
	case bytecode.AddScaled:
		return s.foldBase(in) || s.foldIndex(in)
	case bytecode.Equal, bytecode.NotEqual, bytecode.Less, bytecode.LessEqual:
		return s.compareWithConstant(in)
	case bytecode.InRange, bytecode.JumpInRange:
		return s.foldCondition(in)
	}
	access, isAccess := in.Access()
	return isAccess && (s.foldBase(in) || s.foldIndexedAddress(in, access))
}

// incrementOnEdge replaces the move of i+1 to a phi with the addition itself, if nothing else reads that sum.
// On the edge i is dead, so the two can share a register.
func (s *simplifier) incrementOnEdge(move *bytecode.Instr) bool {
	sum := s.definitionOf(move.B)
	if sum == nil || !isIncrement(sum) || s.groupOf(move.A).kind != Incoming {
		return false
	}
	wouldEnterLoop := s.factOf(move.B).block.Depth < s.block.Depth
	if wouldEnterLoop || s.reads.of(move.B) != 1 {
		return false
	}
	return replace(move, sum.Instr)
}

// replace changes all of an instruction but its result. It returns true, so that a rule can end with it.
func replace(in *bytecode.Instr, replacement bytecode.Instr) bool {
	replacement.A = in.A
	*in = replacement
	return true
}
