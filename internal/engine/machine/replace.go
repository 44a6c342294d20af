package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// A replacement tracks the functions that a REPL has replaced. Such a function is stale: it is called no
// more, but frames and allocas may still refer to it. A sweep now and then unloads those that nothing needs.
type replacement struct {
	stale        map[*bytecode.Function]bool
	untilSweep   int        // how many more may go stale before they are looked through
	gaps         []codeGap  // that the last sweep has left, and that have not been passed over
	retiredSites []Location // what is left of the places in them that have allocated or freed
}

type codeGap struct{ start, end int }

// A sweep looks at every function, frame, alloca and recorded stack. It waits for one
// stale function to every so many of these, so that each typed line costs the same.
const sweptPerStale = 64

// Extend adds a module to the running program. For each place in a replaced function that
// an allocation's stack still goes through, keep says what to remember.
func (m *Machine) Extend(module *ir.Module, keep func(Site) any) error {
	couldStart := m.Program.Starts
	change, err := m.Program.Extend(module, m.Process)
	m.addEntries()
	for _, number := range change.Redefined {
		m.makeStale(number)
	}
	if change.HasMoved || m.Program.Starts != couldStart {
		for number := range m.entries {
			m.makeStale(number)
		}
	}
	if len(m.replaced.stale) > 0 && m.replaced.untilSweep <= 0 {
		m.unloadStale(keep)
	}
	return err
}

func (m *Machine) makeStale(symbol int) {
	body := m.entries[symbol].body
	if body == nil {
		return
	}
	if m.replaced.stale == nil {
		m.replaced.stale = map[*bytecode.Function]bool{}
	}
	r := m.functionAround(m.indexOf(m.entries[symbol].start)).record
	m.discard(r)
	r.isRefused = true
	m.entries[symbol] = notLoaded
	m.replaced.stale[body] = true
	m.replaced.untilSweep--
	delete(m.Program.bodies, body.IR)
}

func (m *Machine) unloadStale(keep func(Site) any) {
	isNeeded := map[*bytecode.Function]bool{}
	swept := len(m.loaded) + len(m.contexts.numbers)
	need := func(site int) {
		if body := m.staleBodyAt(site); body != nil {
			isNeeded[body] = true
		}
		swept++
	}
	m.inEachFiber(func() {
		for f := range m.frames() {
			need(m.indexOf(f.in))
		}
		for local := range m.Memory.StackObjects() {
			need(int(local.Origin))
			need(int(local.End))
		}
	})
	m.replaced.untilSweep = swept / sweptPerStale
	if len(isNeeded) == len(m.replaced.stale) {
		return
	}
	isGoing := func(site uint32) bool {
		body := m.staleBodyAt(int(site))
		return body != nil && !isNeeded[body]
	}
	m.Memory.ForgetLocals(isGoing)
	clear(m.Stepping.recent[:])
	m.retireContexts(isGoing, keep)
	m.loaded = slices.DeleteFunc(m.loaded, func(f loadedFunction) bool {
		isUnloaded := m.replaced.stale[f.body] && !isNeeded[f.body]
		if isUnloaded {
			m.forgetGuards(f)
		}
		return isUnloaded
	})
	m.replaced.stale = isNeeded
	m.pads = nil
	m.findGaps()
}

// staleBodyAt returns the stale function that holds an instruction, or nil.
func (m *Machine) staleBodyAt(index int) *bytecode.Function {
	if function := m.functionAround(index); m.replaced.stale[function.body] && function.holds(index) {
		return function.body
	}
	return nil
}

func (m *Machine) retireContexts(isGoing func(site uint32) bool, keep func(Site) any) {
	t := &m.contexts
	for key, number := range t.numbers {
		if node := &t.nodes[number]; isGoing(uint32(node.site)) {
			m.replaced.retiredSites = append(m.replaced.retiredSites, Location{Retired: keep(node.site)})
			node.site = retired | Site(len(m.replaced.retiredSites)-1)
			node.instruction, node.library = nil, "retired"
			delete(t.numbers, key)
		}
	}
	clear(t.recent[:])
}

func (m *Machine) findGaps() {
	m.replaced.gaps = nil
	end := len(bridgeCode)
	for _, function := range m.loaded {
		if function.start > end {
			m.replaced.gaps = append(m.replaced.gaps, codeGap{end, function.start})
		}
		end = function.start + len(function.body.Code)
	}
	m.codeSize = end
}

// roomFor returns where so many instructions are to be loaded. A gap that is too small waits for the next sweep.
func (m *Machine) roomFor(size int) int {
	for ; len(m.replaced.gaps) > 0; m.replaced.gaps = m.replaced.gaps[1:] {
		if gap := &m.replaced.gaps[0]; gap.end-gap.start >= size {
			gap.start += size
			return gap.start - size
		}
	}
	return m.codeSize
}
