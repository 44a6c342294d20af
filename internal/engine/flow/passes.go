package flow

// A pass rewrites a graph. None changes what a program does, or where it faults.
type pass struct {
	name string
	run  func(*Graph)
}

// The passes that run without a result. [Graph.splitAllocas] is the other one.
var (
	joinBlocks       = pass{name: "joinBlocks", run: (*Graph).joinBlocks}
	dismissRoots     = pass{name: "dismissRoots", run: (*Graph).dismissRoots}
	settleVariables  = pass{name: "settleVariables", run: (*Graph).settleVariables}
	dropTags         = pass{name: "dropTags", run: (*Graph).dropTags}
	removeDeadCode   = pass{name: "removeDeadCode", run: (*Graph).removeDeadCode}
	simplify         = pass{name: "simplify", run: (*Graph).simplify}
	sinkIncrements   = pass{name: "sinkIncrements", run: (*Graph).sinkIncrements}
	removeDeadStores = pass{name: "removeDeadStores", run: (*Graph).removeDeadStores}
	hoistConstants   = pass{name: "hoistConstants", run: (*Graph).hoistConstants}
	coalesce         = pass{name: "coalesce", run: (*Graph).coalesce}
)

// maxSplitRounds bounds the rounds of [Graph.splitAllocas]. There are several, since an alloca
// whose address is stored in another can be split only after that one has been.
const maxSplitRounds = 3

// Optimize runs the passes.
func (g *Graph) Optimize() {
	g.isOptimized = true
	g.audit("building")
	g.run(joinBlocks, settleVariables, dismissRoots, removeDeadCode, dropTags, simplify, removeDeadCode)
	if g.ReturnsTwice {
		// The other passes need live ranges, or move a write, and the graph lacks the edges of longjmp.
		g.run(hoistConstants)
		return
	}
	for range maxSplitRounds {
		hasSplit := g.splitAllocas()
		g.audit("splitAllocas")
		if !hasSplit {
			break
		}
		g.run(settleVariables, dismissRoots, dropTags, simplify, removeDeadCode)
	}
	g.run(sinkIncrements, simplify, removeDeadStores, removeDeadCode, hoistConstants, coalesce)
}

func (g *Graph) run(passes ...pass) {
	for _, pass := range passes {
		pass.run(g)
		g.audit(pass.name)
	}
}

// auditor is nil, except in this package's tests. They set it to the graph checker of check_test.go.
var auditor func(g *Graph, after string)

func (g *Graph) audit(after string) {
	if auditor != nil {
		auditor(g, after)
	}
}
