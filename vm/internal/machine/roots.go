package machine

import (
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/arith"
	"github.com/irrun/irrun/vm/internal/guest"
)

// Roots visits the values outside memory that may point at heap blocks: those in
// the registers of live frames, and those that the library holds. Each comes with
// the site of its holder.
func (m *Machine) Roots(visit func(holder uint32, bytes []byte)) {
	for f := range m.frames() {
		if m.isBridge(f) {
			continue
		}
		index := m.indexOf(f.in)
		function := m.functionAround(index)
		for _, group := range function.body.Roots(index - function.start) {
			visit(uint32(index), arith.Bytes(f.r.span(group.First, int(group.Words))))
		}
	}
	for _, each := range append(m.nestings, m.place) {
		if each.function != none {
			visit(uint32(librarySite(each.function)), arith.Bytes(each.args))
		}
	}
	m.Process.HeldPointers(func(p guest.Pointer) { visit(uint32(nowhere), arith.Bytes([]uint64{uint64(p)})) })
}

// Graph returns the heap as it stands, for marking.
func (m *Machine) Graph() *memory.Graph { return m.Memory.Graph(m.Program.Target.PointerSize, m.Roots) }
