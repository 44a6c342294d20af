package linker

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/toolchain/object"
	"github.com/irrun/irrun/ir"
)

// wrap does what --wrap=NAME asks, which is how tests put a mock in place of a function. In a unit that does not
// define NAME, that name comes to mean __wrap_NAME. Everywhere, __real_NAME comes to mean NAME.
func (in Input) wrap(names []string) error {
	for _, member := range in.members {
		if member.Kind != object.Relocatable {
			continue
		}
		for i, unit := range member.Units {
			wrapped, err := wrapUnit(unit, names)
			if err != nil {
				return err
			}
			member.Units[i] = wrapped
		}
	}
	return nil
}

func wrapUnit(unit *object.Unit, names []string) (*object.Unit, error) {
	type redirection struct{ from, to string }
	var redirections []redirection
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		for _, each := range []redirection{{name, "__wrap_" + name}, {"__real_" + name, name}} {
			if slices.Contains(unit.Needs, each.from) {
				redirections = append(redirections, each)
			}
		}
	}
	if redirections == nil {
		return unit, nil
	}
	module, err := unit.Module()
	if err != nil {
		return nil, err
	}
	for _, each := range redirections {
		if err := redirect(module, each.from, each.to); err != nil {
			return nil, fmt.Errorf("cannot do as --wrap asks in %s: %w", unit.Name, err)
		}
	}
	rewritten, err := ir.ParseString(module.Source().Name, module.String())
	if err != nil {
		return nil, err
	}
	return object.UnitOf(unit.Name, rewritten), nil
}

func redirect(module *ir.Module, from, to string) error {
	old, isFunction := module.Global(from).(*ir.Function)
	if !isFunction {
		return fmt.Errorf("`%s` is not a function", from)
	}
	if module.Global(to) == nil {
		if _, err := module.NewFunction(to, old.ValueType()); err != nil {
			return err
		}
	}
	return ir.ReplaceAllUses(old, module.Global(to))
}
