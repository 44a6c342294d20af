// Package escape is the analysis behind ir/escape, with the further answers that irrun's passes need.
//
// A pointer is followed through address arithmetic, phis, calls that return it, and the
// local slots in which unoptimised code keeps its variables. First the fates of all
// pointers are spread backwards from the instructions that cause them, into callers too.
// That meets each value once for each fate, and covers recursion. A [Flow] then
// follows one pointer forwards through its own function.
package escape

import (
	"github.com/irrun/irrun/internal/analysis/paths"
	"github.com/irrun/irrun/ir"
)

// An Analysis answers for a verified module as it stood when it was analysed.
// It is not safe for concurrent use.
type Analysis struct {
	Program Program
	Walker  *paths.Walker

	functions []*ir.Function // those with a body
	calls     callGraph
	effects   map[*ir.Function]effects
	fates     map[ir.Value]fates

	// These are filled as they are asked for.
	origins    map[ir.Value]Origins
	slots      map[ir.Value]*slot // nil for an alloca that is not one
	trees      map[*ir.Function]*ir.Dominators
	dominances map[*ir.Function]*dominance
}

// Analyze sums up each function of the module.
func Analyze(m *ir.Module) *Analysis {
	a := &Analysis{
		Program: programOf(m), Walker: paths.NewWalker(m), slots: map[ir.Value]*slot{},
		trees: map[*ir.Function]*ir.Dominators{}, dominances: map[*ir.Function]*dominance{},
	}
	for _, global := range m.Globals() {
		if f, ok := global.(*ir.Function); ok && !f.IsDeclaration() {
			a.functions = append(a.functions, f)
		}
	}
	a.calls = a.newCallGraph()
	a.spreadEffects()
	a.spreadFates()
	return a
}
