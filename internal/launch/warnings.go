package launch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
)

// levels reads the options' choice for each check.
func (o *Options) levels() (levels fault.Levels, err error) {
	for name, level := range o.Checks {
		check, exists := fault.CheckNamed(name)
		switch {
		case !exists:
			known := strings.Join(fault.CheckNames(), ", ")
			return levels, fmt.Errorf("there is no check %q; the checks are %s", name, known)
		case level > fault.Deny:
			return levels, fmt.Errorf("the check %q is given the level %d, which does not exist", name, level)
		}
		levels[check] = level
	}
	return levels, nil
}

// warn is the machine's hook.
func (r *Run) warn(mistake ending.Ending) (repeat func()) {
	described, _ := errors.AsType[*diagnose.Fault](r.Describer.Explain(mistake))
	index := r.indexFor(described)
	repeat = func() { r.Warnings[index].Count++ }
	if index < len(r.Warnings) {
		repeat()
		return repeat
	}
	r.Warnings = append(r.Warnings, diagnose.Warning{Fault: *described, Count: 1})
	if r.Settings.OnWarning != nil {
		r.Settings.OnWarning(r.Warnings[index])
	}
	return repeat
}

// racePlaces are the two lines of a race, in either order. One warning serves all the accesses that they make.
type racePlaces [2]string

// indexFor returns the index of the warning that stands for a mistake, which may be the next one.
func (r *Run) indexFor(mistake *diagnose.Fault) int {
	if mistake.Kind != string(fault.DataRace) {
		return len(r.Warnings)
	}
	var places racePlaces
	for i, stack := range []diagnose.Stack{mistake.Stack, mistake.Other} {
		lead, _ := stack.Lead()
		places[i] = fmt.Sprint(lead.File, ":", lead.Line)
	}
	slices.Sort(places[:])
	if _, isKnown := r.races[places]; !isKnown {
		r.races[places] = len(r.Warnings)
	}
	return r.races[places]
}
