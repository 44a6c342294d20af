package machine

import (
	"slices"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/bytecode"
)

// A function that a REPL replaces gives back its IR and its code, as soon as no frame or alloca needs them.
type replacement struct {
	stale        []*bytecode.Function
	hasGaps      bool
	retiredSites []Location // what is left of the places in them that have allocated or freed
}

// Extend adds a module to the running program. For each place in a replaced function that
// an allocation's stack still goes through, keep says what to remember.
func (m *Machine) Extend(module *ir.Module, keep func(Site) any) error {
	change, err := m.Program.Extend(module, m.Process)
	m.addEntries()
	for number := range m.entries {
		if body := m.entries[number].body; body != nil && (change.HasMoved || slices.Contains(change.Redefined, number)) {
			m.entries[number], m.stale = notLoaded, append(m.stale, body)
			delete(m.Program.bodies, body.IR)
		}
	}
	m.stale = slices.DeleteFunc(m.stale, func(body *bytecode.Function) bool { return m.unload(body, keep) })
	return err
}

func (m *Machine) unload(body *bytecode.Function, keep func(Site) any) bool {
	at := slices.IndexFunc(m.loaded, func(each loadedFunction) bool { return each.body == body })
	function := m.loaded[at]
	isInside := func(site uint32) bool { return function.holds(int(site)) }
	for f := range m.frames() {
		if function.holds(m.indexOf(f.in)) {
			return false
		}
	}
	for local := range m.StackObjects() {
		if isInside(local.Origin) || isInside(local.End) {
			return false
		}
	}
	m.ForgetLocals(isInside)
	clear(m.recent[:])
	m.retireContexts(function, keep)
	m.loaded, m.hasGaps, m.pads = slices.Delete(m.loaded, at, at+1), true, nil
	return true
}

func (m *Machine) retireContexts(function loadedFunction, keep func(Site) any) {
	t := &m.contexts
	for key, number := range t.numbers {
		if node := &t.nodes[number]; function.holds(int(node.site)) {
			m.retiredSites = append(m.retiredSites, Location{Retired: keep(node.site)})
			node.site, node.instruction, node.library = retired|Site(len(m.retiredSites)-1), nil, "retired"
			delete(t.numbers, key)
		}
	}
	clear(t.recent[:])
}

// roomFor returns where so many instructions can be loaded.
func (m *Machine) roomFor(size int) int {
	if !m.hasGaps {
		return m.codeSize
	}
	end := len(bridgeCode)
	for _, function := range m.loaded {
		if function.start-end >= size {
			break
		}
		end = function.start + len(function.body.Code)
	}
	return end
}
