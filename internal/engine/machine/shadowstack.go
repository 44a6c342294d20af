package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

const rootChainName = "llvm_gc_root_chain"

// shadowStack is the machine's part in gc "shadow-stack". The list itself is in the program's memory.
// As in native code, longjmp leaves it alone, so a runtime that does not restore it has dead entries on it.
type shadowStack struct {
	frameMaps map[*bytecode.Function]pointer // nil until the first entry is pushed
}

// rootChain returns the address of the head. It is looked up each time, since a REPL may define it at any point.
func (m *Machine) rootChain() pointer {
	if number, ok := m.Program.Lookup(rootChainName); ok {
		symbol := &m.Program.Symbols[number]
		variable, isVariable := symbol.Global.(*ir.Variable)
		if isVariable && variable.Linkage() != ir.Internal && variable.Linkage() != ir.Private {
			return symbol.Pointer
		}
	}
	return m.Symbol(rootChainName)
}

func (m *Machine) pushRoots(size, align uint64) pointer {
	p := m.Process
	entry, chain := m.pushLocal(1, size, align, m.fiber.at.r), m.rootChain()
	p.StorePointer(entry, p.LoadPointer(chain))
	p.StorePointer(entry.Plus(p.Target.PointerSize), m.frameMap())
	p.StorePointer(chain, entry)
	return entry
}

func (m *Machine) popRoots(entry pointer) {
	m.Process.StorePointer(m.rootChain(), m.Process.LoadPointer(entry))
}

// popRootsAbove takes the frames that are deeper than one off the list, before they are abandoned.
func (m *Machine) popRootsAbove(frame uint32) {
	if m.shadow.frameMaps == nil {
		return
	}
	for local := range m.fiber.locals.Above(frame) {
		if _, code := m.sourceAt(Site(local.Origin)); code != nil && code.Op == bytecode.PushRoots {
			m.popRoots(local.First)
			return
		}
	}
}

// frameMap returns the current function's, which is made on its first call.
func (m *Machine) frameMap() pointer {
	body := m.currentBody()
	if made, ok := m.shadow.frameMaps[body]; ok {
		return made
	}
	size := body.FrameMap.Size()
	made := m.Process.NewObject("a frame map", size)
	m.Process.StoreContents(made, body.FrameMap)
	if m.shadow.frameMaps == nil {
		m.shadow.frameMaps = map[*bytecode.Function]pointer{}
	}
	m.shadow.frameMaps[body] = made
	return made
}

// hasShadowEntry reports whether the current function has roots, which must outlive its calls.
func (m *Machine) hasShadowEntry() bool {
	body := m.currentBody()
	return body != nil && body.FrameMap.Size() > 0
}
