package annotate

import (
	"errors"

	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/ir"
)

// outcomesOf says what irrun opt does with each allocation. It runs that on a copy, so the two cannot disagree.
func outcomesOf(m *ir.Module, stackLimit uint64) (map[*ir.Instruction]*opt.Outcome, error) {
	calls := opt.Allocations(m)
	if len(calls) == 0 {
		return nil, nil
	}
	duplicate, err := ir.ParseString(m.Source().Name, m.Source().Text)
	if err != nil {
		return nil, err
	}
	outcomes, err := opt.Run(duplicate, opt.Passes(), stackLimit)
	if err != nil {
		return nil, err
	}
	if len(outcomes) != len(calls) {
		return nil, errors.New("the module is not as it was read")
	}
	byCall := map[*ir.Instruction]*opt.Outcome{}
	for i, call := range calls {
		byCall[call] = outcomes[i]
	}
	return byCall, nil
}

func (e *explainer) verdictOn(call *ir.Instruction) string {
	if e.optError != nil {
		return "irrun opt cannot judge it: " + e.optError.Error()
	}
	outcome := e.outcomes[call]
	switch {
	case outcome.Deed == opt.Promoted, outcome.Deed == opt.Removed && opt.FitsOnStack(e.analysis, call, e.StackLimit):
		return "it could live on the stack"
	case outcome.Deed == opt.Removed:
		return "it could be removed, since nothing reads it"
	}
	verdict := "it stays on the heap: " + outcome.StackObstacle
	if outcome.Deed == opt.Hoisted {
		verdict += "; but one block could serve the whole loop"
	}
	return verdict
}
