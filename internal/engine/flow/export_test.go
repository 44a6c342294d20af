package flow

import (
	"testing"

	"github.com/irrun/irrun/ir"
)

// CheckEveryGraph runs the checker on each graph as it is built and after each pass,
// until the test ends. It returns the count of the checks made so far, by pass.
func CheckEveryGraph(t *testing.T) map[string]int {
	checks := map[string]int{}
	isBroken := map[*Graph]bool{}
	auditor = func(g *Graph, after string) {
		checks[after]++
		if err := g.check(); err != nil && !isBroken[g] {
			isBroken[g] = true
			t.Errorf("%s, after %s: %v", functionOf(g), after, err)
		}
	}
	t.Cleanup(func() { auditor = nil })
	return checks
}

func functionOf(g *Graph) (name string) {
	g.eachNode(func(_ *Block, node *Node) {
		if source := node.Source; name == "" && source.Instruction != nil && source.Caller == nil {
			name = ir.Describe(source.Instruction.Block().Function())
		}
	})
	return name
}
