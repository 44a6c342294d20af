package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A Holder is a root outside memory: registers of a frame, or something of the library's.
type Holder struct {
	Site     Site
	Variable ir.Value    // the local that the registers stand for, if any
	Offset   int         // of the registers in it
	Fiber    guest.Fiber // 0 for the library's own
}

// roots visits the values in the registers of live frames, and those that the library holds.
// A root's Holder is good only during the visit.
func (m *Machine) roots(visit func(memory.Root)) {
	holder := new(Holder)
	visitWords := func(words memory.Words) {
		if !words.AreDefined() {
			words = words.Clone()
			words.Define()
		}
		visit(memory.Root{Contents: words.Contents(), Holder: holder})
	}
	type rootsKey struct {
		in         *instr
		hasEntered bool
	}
	groupsAt := map[rootsKey][]bytecode.Group{}
	visitFrame := func(f frame, hasEntered bool) {
		index, key := m.indexOf(f.in), rootsKey{f.in, hasEntered}
		groups, known := groupsAt[key]
		if !known && !m.isBridge(f) {
			function := m.functionAround(index)
			groups = function.body.Roots(index-function.start, hasEntered)
			groupsAt[key] = groups
		}
		for _, group := range groups {
			source, _ := m.sourceAt(Site(index))
			level, _ := source.LevelOf(group.Scope)
			*holder = Holder{Site(index) + Site(level)*oneLevel, group.Variable, group.Offset, m.Fiber()}
			visitWords(m.fiber.words(f.r, group.First, int(group.Words)))
		}
	}
	running, fresh := m.running, []pointer(nil) // memory guards the running fiber's own
	m.inEachFiber(func() {
		if m.running != running {
			fresh = append(fresh, m.Memory.Fresh...)
		}
		hasCallee := false
		for f := range m.frames() {
			visitFrame(f, hasCallee)
			hasCallee = !m.isBridge(f)
		}
		for _, each := range append(m.fiber.nestings, m.fiber.at) {
			if each.function != none {
				*holder = Holder{Site: librarySite(each.function), Fiber: m.Fiber()}
				visitWords(each.args)
			}
		}
	})
	*holder = Holder{}
	held := memory.NewWords(1)
	visitPointer := func(p guest.Pointer) {
		held.Set(0, p.Word())
		visitWords(held)
	}
	m.Process.HeldPointers(visitPointer)
	for _, block := range fresh {
		visitPointer(block)
	}
}
