// Package opt rewrites a module so that it allocates less.
//
// Each pass judges every allocation against one escape analysis, and only then
// makes its edits, in one batch. A correct program keeps its output, and its peak
// heap never rises. One that misuses a block may stop faulting once the block is gone.
package opt

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// DefaultStackLimit is the size in bytes of the largest block that moves to the stack.
const DefaultStackLimit = 1024

// A Pass is one kind of rewriting.
type Pass struct {
	Name   string
	deed   Deed
	rounds int // at most, since one success can make way for another
	plan   func(site) (edit, obstacle)
}

// A Deed is what a pass does to an allocation.
type Deed string

// The deeds.
const (
	Removed  Deed = "removed, since nothing reads it"
	Promoted Deed = "moved to the stack"
	Hoisted  Deed = "allocated once for the whole loop"
)

// An edit carries out what a pass has planned.
type edit func(*surgery)

// An obstacle says why a pass must leave an allocation alone. It is "" if there is none.
type obstacle string

func because(format string, args ...any) obstacle { return obstacle(fmt.Sprintf(format, args...)) }

// Passes returns all the passes, in their usual order.
func Passes() []Pass {
	return []Pass{
		{Name: "dead-alloc", deed: Removed, rounds: 4, plan: planRemoval},
		{Name: "heap-to-stack", deed: Promoted, rounds: 1, plan: planPromotion},
		{Name: "hoist-alloc", deed: Hoisted, rounds: 1, plan: planHoisting},
	}
}

// An Outcome is what became of one allocation.
type Outcome struct {
	Place, Allocator, Function string

	Deed      Deed       // "" if it was kept
	Obstacles []Obstacle // if it was kept
	// StackObstacle is why it was not moved to the stack, even if a later pass has rewritten it.
	StackObstacle string
}

// An Obstacle is why one pass left an allocation alone.
type Obstacle struct{ Pass, Reason string }

// Run applies the passes to a verified module, and returns the outcomes in the module's order.
func Run(m *ir.Module, passes []Pass, stackLimit uint64) ([]*Outcome, error) {
	var outcomes []*Outcome
	byCall := map[*ir.Instruction]*Outcome{}
	for _, call := range Allocations(m) {
		byCall[call] = &Outcome{
			Place: PlaceOf(call), Allocator: NameOf(call.Callee()), Function: NameOf(call.Block().Function()),
		}
		outcomes = append(outcomes, byCall[call])
	}
	var analysis *escape.Analysis // nil when it is out of date
	for _, pass := range passes {
		for range pass.rounds {
			if analysis == nil {
				analysis = escape.Analyze(m)
			}
			edits := pass.judge(newSurvey(analysis, stackLimit), byCall)
			if len(edits) == 0 {
				break
			}
			if err := perform(edits); err != nil {
				return nil, fmt.Errorf("a bug in %s: %w", pass.Name, err)
			}
			analysis = nil
		}
	}
	if err := ir.Verify(m); err != nil {
		return nil, fmt.Errorf("a bug in irrun opt: its result is not valid: %w", err)
	}
	return outcomes, nil
}

// judge plans one round of the pass, and records the outcomes. It takes callees
// before their callers, so that it is known how much they add to the stack.
func (p Pass) judge(round *survey, outcomes map[*ir.Instruction]*Outcome) (edits []edit) {
	consider := func(call *ir.Instruction) {
		outcome := outcomes[call]
		if outcome == nil || outcome.Deed != "" {
			return
		}
		outcome.Obstacles = slices.DeleteFunc(outcome.Obstacles, func(o Obstacle) bool { return o.Pass == p.Name })
		edit, why := p.plan(round.siteAt(call))
		if p.deed == Promoted {
			outcome.StackObstacle = string(why)
		}
		if why != "" {
			outcome.Obstacles = append(outcome.Obstacles, Obstacle{Pass: p.Name, Reason: string(why)})
		} else {
			outcome.Deed = p.deed
			outcome.Obstacles = nil
			edits = append(edits, edit)
		}
	}
	for _, group := range round.analysis.CallGroups() {
		round.enterGroup(group)
		for _, f := range group {
			if f == nil { // the code outside the module
				continue
			}
			for in := range f.Instructions() {
				consider(in)
			}
		}
	}
	for i := 0; i < len(round.removals.released); i++ {
		consider(round.removals.released[i])
	}
	return edits
}

// Allocations returns the calls that [Run] has an outcome for, in the same order.
func Allocations(m *ir.Module) (calls []*ir.Instruction) {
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
