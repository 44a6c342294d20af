package launch

import (
	"errors"
	"fmt"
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
	index := len(r.Warnings)
	r.Warnings = append(r.Warnings, diagnose.Warning{Fault: *described, Count: 1})
	if r.Settings.OnWarning != nil {
		r.Settings.OnWarning(r.Warnings[index])
	}
	return func() { r.Warnings[index].Count++ }
}
