package machine

import (
	"iter"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/bytecode"
	"github.com/irrun/irrun/vm/internal/link"
)

// A frame's link register holds the offset of the call that made it and, above that, its context.

// A frame is one activation, and the instruction that it stands at.
type frame struct {
	r     *registers
	in    *instr
	depth int // of nesting
}

func (m *Machine) callerOf(f frame) frame {
	if m.isBridge(f) {
		outer := &m.nestings[f.depth-1]
		return frame{outer.r, outer.in, f.depth - 1}
	}
	site := advance(m.code, int(uint32(f.r[bytecode.Link])))
	return frame{f.r.below(site.Y), site, f.depth}
}

func (m *Machine) isBridge(f frame) bool { return f.in == m.code || f.in == next(m.code) }

// frames yields the stack, innermost first, bridges included.
func (m *Machine) frames() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for f := (frame{m.r, m.in, len(m.nestings)}); f.in != nil && yield(f); {
			f = m.callerOf(f)
		}
	}
}

// A Site is a place in the code: the index of an instruction, or a library function.
type Site uint32

const (
	inLibrary Site = 1 << 31
	// nowhere is the start-up code, which reports leave out.
	nowhere Site = 0
)

func librarySite(function int) Site {
	if function == none {
		return nowhere
	}
	return inLibrary | Site(function)
}

// siteOf takes a bridge to stand for the library function that built it.
func (m *Machine) siteOf(f frame) Site {
	if m.isBridge(f) {
		return librarySite(m.nestings[f.depth-1].function)
	}
	return Site(m.indexOf(f.in))
}

// Stack yields the sites of the calls in progress, innermost first.
func (m *Machine) Stack() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		if m.function != none && !yield(librarySite(m.function)) {
			return
		}
		for f := range m.frames() {
			if site := m.siteOf(f); site != nowhere && !yield(site) {
				return
			}
		}
	}
}

// A Location says what a site is. Library is set, or else the rest, except for the start-up code.
type Location struct {
	Library     string
	Function    *ir.Function
	Instruction *ir.Instruction
	Code        *bytecode.Instr
}

// Describe returns what a site is.
func (m *Machine) Describe(site Site) Location {
	if site&inLibrary != 0 {
		return Location{Library: link.LibraryFunction(int(site &^ inLibrary)).Name}
	}
	function := m.functionAround(int(site))
	if function.body == nil {
		return Location{}
	}
	index := int(site) - function.start
	return Location{Function: function.body.IR, Instruction: function.body.SourceOf(index), Code: &function.body.Code[index]}
}
