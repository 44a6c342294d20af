package machine

import (
	"iter"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// A frame is one activation, and the instruction that it stands at.
type frame struct {
	r     *registers
	in    *instr
	depth int // of nesting
}

func (m *Machine) callerOf(f frame) frame {
	if m.isBridge(f) {
		outer := &m.fiber.nestings[f.depth-1]
		return frame{outer.r, outer.in, f.depth - 1}
	}
	call := m.callOf(f.r)
	return frame{f.r.below(call.Y), call, f.depth}
}

func (m *Machine) isBridge(f frame) bool { return f.in == m.code || f.in == next(m.code) }

// frames yields the stack, innermost first, bridges included.
func (m *Machine) frames() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for f := m.fiber.innermostFrame(); f.in != nil && yield(f); {
			f = m.callerOf(f)
		}
	}
}

// A Site is a place in the code: a library function, or the index of an instruction.
// The bits above the index hold a level. Where irrun has inlined f into g, level 0 is the
// instruction in f, and level 1 is the call of f in g.
type Site uint32

const (
	inLibrary Site = 1 << 31
	retired   Site = 1 << 30 // with an index of [replacement.retiredSites]
	oneLevel  Site = maxCode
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
		return librarySite(m.fiber.nestings[f.depth-1].function)
	}
	return Site(m.indexOf(f.in))
}

// Stack yields the sites of the calls in progress, innermost first.
func (m *Machine) Stack() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		if m.fiber.at.function != none && !yield(librarySite(m.fiber.at.function)) {
			return
		}
		for f := range m.frames() {
			for site := m.siteOf(f); site != nowhere; site = m.inlinedAt(site) {
				if !yield(site) {
					return
				}
			}
		}
	}
}

// CallSite implements [guest.Engine]. The key is nil for the start-up code, and is the same whatever has been inlined.
func (m *Machine) CallSite(level uint32) (key any, exists bool) {
	const ownSites = 2 // the library's, and that of its call
	inner := uint64(level) + ownSites
	for site := range m.Stack() {
		if inner == 0 {
			place := m.Describe(site)
			return contextKey{instruction: place.Instruction, library: place.Library}, true
		}
		inner--
	}
	return nil, inner == 0
}

// inlinedAt returns the site of the call by which a site's function was inlined, or nowhere.
func (m *Machine) inlinedAt(site Site) Site {
	if source, _ := m.sourceAt(site); source.Caller == nil {
		return nowhere
	}
	return site + oneLevel
}

func (m *Machine) sourceAt(site Site) (source bytecode.Source, code *instr) {
	function := m.functionAround(int(site % oneLevel))
	if site&inLibrary != 0 || function.body == nil {
		return source, nil
	}
	index := int(site%oneLevel) - function.start
	source = function.body.SourceOf(index)
	for range site / oneLevel {
		source = *source.Caller
	}
	return source, &function.body.Code[index]
}

// A Location says what a site is. It is all zero for the start-up code.
type Location struct {
	Library     string // set for a library function, and then nothing else is
	Retired     any    // likewise for code that has been replaced: what [Machine.Extend] was told to keep of it
	Function    *ir.Function
	Instruction *ir.Instruction
	Code        *bytecode.Instr
}

// Describe returns what a site is.
func (m *Machine) Describe(site Site) Location {
	if site&inLibrary != 0 {
		return Location{Library: m.Program.FunctionNumbered(int(site &^ inLibrary)).Name}
	}
	if site&retired != 0 {
		return m.replaced.retiredSites[site&^retired]
	}
	source, code := m.sourceAt(site)
	if code == nil {
		return Location{}
	}
	return Location{Function: source.Instruction.Block().Function(), Instruction: source.Instruction, Code: code}
}
