package flow

import (
	"maps"
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A splitter does scalar replacement of aggregates: it replaces a small alloca with a variable for each
// of its words. It does so only if every use is an access that is sure to be within the alloca's bounds
// and lifetime, so no fault is lost. Most structs meet that only once their methods are inlined.
type splitter struct {
	*Graph
	addresses map[Reg]address // the registers that are known to point into a candidate
	constants map[Reg]uint64

	output []Node          // of the block being rewritten
	source bytecode.Source // of the node being rewritten
}

// A candidate is an alloca that is small enough to split.
type candidate struct {
	alloca     Node
	isRejected bool  // it has to stay in memory
	words      []Reg // the variables that replace it
}

func (c *candidate) size() uint64 { return c.alloca.X }

// An address is a known offset in a candidate.
type address struct {
	*candidate
	offset uint64
}

const wordBytes = 8

// MaxSplitBytes is the size of the largest alloca that may be replaced.
const MaxSplitBytes = 64

// splitAllocas reports whether it has split any.
func (g *Graph) splitAllocas() bool {
	s := &splitter{Graph: g, addresses: map[Reg]address{}, constants: map[Reg]uint64{bytecode.Zero: 0}}
	g.eachNode(s.noteAddressOrConstant)
	if len(s.addresses) == 0 {
		return false
	}
	s.rejectUnsafeUses()
	s.rejectUsesOutOfScope()
	maps.DeleteFunc(s.addresses, func(_ Reg, at address) bool { return at.isRejected })
	if len(s.addresses) == 0 {
		return false
	}
	s.rewriteBlocks()
	return true
}

func (s *splitter) noteAddressOrConstant(_ *Block, node *Node) {
	if node.Op.Result() != bytecode.Def || isReserved(node.A) {
		return
	}
	if result := s.groupOf(node.A); !result.kind.isWrittenOnce() || result.words > 1 {
		return
	}
	switch node.Op {
	case bytecode.Const:
		s.constants[node.A] = node.X
	case bytecode.Alloca:
		if mayLeaveMemory := node.N == 1; mayLeaveMemory && node.X > 0 && node.X <= MaxSplitBytes {
			s.addresses[node.A] = address{candidate: &candidate{alloca: *node}}
		}
	case bytecode.AddImm:
		isPointerWide := node.Y >= math.MaxUint32
		if base, ok := s.addresses[node.B]; ok && node.X <= MaxSplitBytes && isPointerWide {
			s.addresses[node.A] = address{candidate: base.candidate, offset: base.offset + node.X}
		}
	}
}

// admits reports whether the bytes at a displacement from the address can be accessed in registers. They must
// be within the alloca, and either lie within one word or start at the start of one.
func (at address) admits(displacement, size uint64) bool {
	offset := at.offset + displacement
	isInBounds := size > 0 && offset < at.size() && size <= at.size()-offset
	offsetInWord := offset % wordBytes
	return isInBounds && (offsetInWord == 0 || offsetInWord+size <= wordBytes)
}

// rejectUnsafeUses rejects a candidate whose address is used in any way that [splitter.rewrite] cannot replace.
func (s *splitter) rejectUnsafeUses() {
	reads := s.countReads()
	s.eachNode(func(_ *Block, node *Node) {
		node.Operands(func(reg *Reg, role bytecode.Role) {
			if at, ok := s.addresses[*reg]; ok && role != bytecode.Def && !s.isSafeUse(node, reg, reads) {
				at.isRejected = true
			}
		})
	})
}

// isSafeUse takes the field of a node that holds an address, since a store may have one as its value too.
func (s *splitter) isSafeUse(node *Node, field *Reg, reads *readCounts) bool {
	at := s.addresses[*field]
	if access, ok := node.Access(); ok {
		hasIndex := access.IsIndexed && node.X != 0
		return field == &node.B && !hasIndex && at.admits(node.Y, access.Size)
	}
	switch node.Op {
	case bytecode.AddImm:
		return s.addresses[node.A].candidate != nil || s.isUnreadVariable(node.A, reads)
	case bytecode.Move:
		return s.isUnreadVariable(node.A, reads)
	case bytecode.EnterScope, bytecode.LeaveScope, bytecode.Release:
		return at.offset == 0
	case bytecode.Touch:
		return field == &node.B
	case bytecode.MemSet:
		_, isByteKnown := s.constants[node.C]
		size, isSizeKnown := s.constants[node.D]
		return field == &node.B && isByteKnown && isSizeKnown && at.admits(0, size)
	case bytecode.MemCopy, bytecode.MemMove:
		size, isSizeKnown := s.constants[node.D]
		mayOverlap := s.addresses[node.B].candidate == s.addresses[node.C].candidate
		return isSizeKnown && at.admits(0, size) && !mayOverlap
	}
	return false
}

// isUnreadVariable recognises a variable such as the "this" of an inlined method. Copy
// propagation has taken all its readers, and its assignment stays only because it is a root.
func (s *splitter) isUnreadVariable(reg Reg, reads *readCounts) bool {
	return !isReserved(reg) && s.groupOf(reg).kind == Variable && reads.of(reg) == 0
}

// rejectUsesOutOfScope rejects a candidate that may be accessed after its lifetime has ended, since that has to fault.
//
// It puts the question as one of liveness. Each start and each end of the lifetime counts as
// a write, and each access as a read. If the "value" of an end is ever read, an access follows it.
func (s *splitter) rejectUsesOutOfScope() {
	finder := s.newRangeFinder(s.noteLifetimeEvents)
	s.eachNode(func(_ *Block, node *Node) {
		at, ok := s.addresses[node.A]
		if !ok || node.Op != bytecode.Alloca || at.isRejected {
			return
		}
		if !finder.hasBudget() {
			at.isRejected = true
			return
		}
		finder.eachWrite(s.idOf(node.A), func(event *Node, isRead bool) {
			if isRead && endsLifetime(event) {
				at.isRejected = true
			}
		})
	})
}

func (s *splitter) noteLifetimeEvents(node *Node, note func(groupID, bytecode.Role)) {
	if node.Op == bytecode.AddImm || node.Op == bytecode.Move {
		return // these pass an address on, and access nothing
	}
	node.Operands(func(reg *Reg, role bytecode.Role) {
		at, ok := s.addresses[*reg]
		if !ok || at.isRejected {
			return
		}
		if node.Op == bytecode.EnterScope || endsLifetime(node) {
			role = bytecode.Def
		}
		note(s.idOf(at.alloca.A), role)
	})
}

func endsLifetime(node *Node) bool {
	return node.Op == bytecode.LeaveScope || node.Op == bytecode.Release
}
