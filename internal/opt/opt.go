// Package opt rewrites a module so that it allocates less.
//
// Each pass judges every allocation against one escape analysis, and only then
// makes its edits, which touch no instruction that another's plan names. A correct
// program keeps its output, and its peak heap never rises. One that misuses a block
// may stop faulting once the block is gone.
package opt

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/escape"
	"github.com/irrun/irrun/ir"
)

// DefaultStackLimit is the size in bytes of the largest block that moves to the stack.
const DefaultStackLimit = 1024

// A Pass is one kind of rewriting.
type Pass struct {
	Name   string
	deed   string
	repeat bool // since one success can make way for another
	plan   func(site) (edit, obstacle)
}

// An edit carries out what a pass has planned.
type edit func() error

// An obstacle says why a pass must leave an allocation alone. It is "" if there is none.
type obstacle string

func because(format string, args ...any) obstacle { return obstacle(fmt.Sprintf(format, args...)) }

// Passes returns them all, in their usual order.
func Passes() []Pass {
	return []Pass{
		{"dead-alloc", "removed, since nothing reads it", true, planRemoval},
		{"heap-to-stack", "moved to the stack", false, planPromotion},
		{"hoist-alloc", "allocated once for the whole loop", false, planHoisting},
	}
}

// An Outcome is what became of one allocation.
type Outcome struct {
	Place, Allocator, Function string

	Deed      string // "" if it was kept
	Obstacles []Obstacle
}

// An Obstacle is why one pass left an allocation alone.
type Obstacle struct{ Pass, Reason string }

// Run applies the passes to a verified module, and returns the outcomes in the module's order.
func Run(m *ir.Module, passes []Pass, stackLimit uint64) ([]*Outcome, error) {
	calls := allocationsIn(m)
	outcomes := make([]*Outcome, len(calls))
	for i, call := range calls {
		outcomes[i] = &Outcome{Place: PlaceOf(call), Allocator: NameOf(call.Callee()), Function: NameOf(call.Block().Function())}
	}
	for _, pass := range passes {
		for isFruitful := true; isFruitful; {
			edits := pass.judge(survey{escape.Analyze(m), nests{}, stackLimit}, calls, outcomes)
			for _, edit := range edits {
				if err := edit(); err != nil {
					return nil, fmt.Errorf("a bug in %s: %w", pass.Name, err)
				}
			}
			isFruitful = pass.repeat && len(edits) > 0
		}
	}
	if err := ir.Verify(m); err != nil {
		return nil, fmt.Errorf("a bug in irrun opt: its result is not valid: %w", err)
	}
	return outcomes, nil
}

func (p Pass) judge(by survey, calls []*ir.Instruction, outcomes []*Outcome) (edits []edit) {
	for i, outcome := range outcomes {
		if outcome.Deed != "" {
			continue
		}
		outcome.Obstacles = slices.DeleteFunc(outcome.Obstacles, func(o Obstacle) bool { return o.Pass == p.Name })
		if edit, why := p.plan(by.siteAt(calls[i])); why != "" {
			outcome.Obstacles = append(outcome.Obstacles, Obstacle{p.Name, string(why)})
		} else {
			outcome.Deed, outcome.Obstacles, edits = p.deed, nil, append(edits, edit)
		}
	}
	return edits
}

func allocationsIn(m *ir.Module) (calls []*ir.Instruction) {
	for _, global := range m.Globals() {
		if f, ok := global.(*ir.Function); ok {
			for in := range f.Instructions() {
				if _, ok := escape.AllocationOf(in); ok {
					calls = append(calls, in)
				}
			}
		}
	}
	return calls
}
