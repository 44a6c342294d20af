package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// dropTags spares numbers the cost of tags. The compiler emits tagged arithmetic for every integer that is as wide as
// a pointer. This makes it plain, and so open to the other rules, where no operand can have come from a pointer or
// nothing reads the result's tag. It marks the loads whose tags nothing reads, too.
func (g *Graph) dropTags() {
	mayHold, isNeeded := g.analyzeTags()
	g.eachNode(func(_ *Block, node *Node) {
		if access, ok := node.Access(); ok && !access.IsStore && !isNeeded[g.idOf(node.A)] {
			node.N = bytecode.IgnoreTags
		}
		plain, isTagged := node.Op.PlainForm()
		if !isTagged {
			return
		}
		hasSource := false
		node.TagUses(func(reg Reg, _ bool) { hasSource = hasSource || mayHold[g.idOf(reg)] })
		switch {
		case node.Op == bytecode.Distance && mayHold[g.idOf(node.C)]: // it matters apart from its result
		case node.Op == bytecode.Distance && hasSource && g.groupOf(node.C).kind != Constant:
		case !hasSource || !isNeeded[g.idOf(node.A)]:
			node.Op = plain
			if node.K == bytecode.Checked {
				node.Instr = node.CheckingOverflow()
			}
		}
	})
}

// analyzeTags finds, by groupID, which groups may hold a whole pointer with its tag, and whose tags may be read.
// It ignores the order of the nodes, and so takes linear time.
func (g *Graph) analyzeTags() (mayHold, isNeeded []bool) {
	forward, backward := newSpread(len(g.groups)), newSpread(len(g.groups))
	window := g.idOf(Window)
	forward.seed(window)
	backward.seed(window)
	for id, group := range g.groups {
		if !isReserved(group.first) && group.first < g.endOfParams {
			forward.seed(groupID(id))
		}
		if group.isRoot() {
			backward.seed(groupID(id))
		}
	}
	g.eachNode(func(_ *Block, node *Node) {
		if g.producesPointer(node) {
			forward.seed(g.idOf(node.A))
		}
		node.TagUses(func(reg Reg, isCarried bool) {
			if !isCarried || node.Op == bytecode.Distance {
				backward.seed(g.idOf(reg))
			}
			if isCarried {
				forward.connect(g.idOf(reg), g.idOf(node.A))
				backward.connect(g.idOf(node.A), g.idOf(reg))
			}
		})
	})
	mayHold = forward.run()
	g.eachNode(func(_ *Block, node *Node) {
		if node.Op.TestsEquality() && mayHold[g.idOf(node.B)] && mayHold[g.idOf(node.C)] {
			backward.seed(g.idOf(node.B))
			backward.seed(g.idOf(node.C))
		}
	})
	return mayHold, backward.run()
}

// producesPointer leaves out a result that is too narrow for one. That may have the tag of a pointer's
// first byte, which a copy must keep and arithmetic need not.
func (g *Graph) producesPointer(node *Node) bool {
	if access, ok := node.Access(); ok {
		return !access.IsStore && access.Size >= g.PointerSize
	}
	isNarrowResult := node.Op.Calls() && uint64(64-node.N) < 8*g.PointerSize
	return node.ProducesTags() && !isNarrowResult
}

// A spread finds the groups that can be reached from some seeds, along edges.
type spread struct {
	isReached []bool
	pending   []groupID
	firstEdge []int32 // by groupID, an index in edges plus 1
	edges     []spreadEdge
}

type spreadEdge struct {
	to   groupID
	next int32 // as firstEdge
}

func newSpread(groups int) *spread {
	return &spread{isReached: make([]bool, groups), firstEdge: make([]int32, groups)}
}

func (s *spread) seed(id groupID) {
	if !s.isReached[id] {
		s.isReached[id] = true
		s.pending = append(s.pending, id)
	}
}

func (s *spread) connect(from, to groupID) {
	s.edges = append(s.edges, spreadEdge{to: to, next: s.firstEdge[from]})
	s.firstEdge[from] = int32(len(s.edges))
}

func (s *spread) run() (isReached []bool) {
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		for edge := s.firstEdge[s.pending[0]]; edge != 0; edge = s.edges[edge-1].next {
			s.seed(s.edges[edge-1].to)
		}
	}
	return s.isReached
}
