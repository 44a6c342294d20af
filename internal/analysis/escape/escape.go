// Package escape is the analysis behind ir/escape, with the further answers that irrun's passes need.
//
// A pointer is followed through address arithmetic, phis, calls that return it, and slots,
// which are the allocas in which unoptimised code keeps its variables.
//
// The analysis has two phases. The first finds the fates of all pointers: whether each may be
// captured, returned, freed or compared. It spreads a fate backward from the instruction that causes
// it, and from a parameter to the arguments of every call. It visits a value at most once for each
// fate, so it takes linear time, even with recursion. The second runs on demand: [Analysis.Of]
// follows one pointer forward through its own function, and uses those fates at each call.
package escape

import (
	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/ir"
)

// An Analysis answers for a verified module as it stood when it was analysed.
// It is not safe for concurrent use.
type Analysis struct {
	Program Program
	Walker  *Walker

	functions []*ir.Function // those with a body
	calls     callGraph
	effects   map[*ir.Function]effects
	fates     map[ir.Value]fates

	// These are filled as they are asked for.
	origins   map[ir.Value]Origins
	slots     map[ir.Value]*slot // nil for an alloca that is not one
	trees     map[*ir.Function]*cfg.Dominators[*ir.Block]
	frontiers map[*ir.Function]frontiers
}

// Analyze runs the first phase on a module.
func Analyze(m *ir.Module) *Analysis {
	a := &Analysis{
		Program:   programOf(m),
		slots:     map[ir.Value]*slot{},
		trees:     map[*ir.Function]*cfg.Dominators[*ir.Block]{},
		frontiers: map[*ir.Function]frontiers{},
	}
	for _, global := range m.Globals() {
		if f, ok := global.(*ir.Function); ok && !f.IsDeclaration() {
			a.functions = append(a.functions, f)
		}
	}
	a.Walker = newWalker(a.functions)
	a.calls = a.newCallGraph()
	a.spreadEffects()
	a.spreadFates()
	return a
}
