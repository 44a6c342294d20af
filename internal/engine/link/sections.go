package link

import (
	"math"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A section is a named section whose ends the program refers to. A linker lays the variables of one section side by
// side, and defines symbols for its two ends, so that a program can walk entries from many files as one array. For
// that to pass the bounds checks, the whole section is one object. The variables of any other section stay objects
// of their own, with exact bounds.
type section struct {
	offsets     map[*ir.Variable]uint64
	size, align uint64
	isWritable  bool
	first       memory.Pointer // null until it is placed
}

// An edge is one end of a section.
type edge struct {
	section string
	isEnd   bool
}

// edgePrefixes begin the names of the symbols for a section's ends. ELF has __start_NAME, and Darwin has
// section$start$SEGMENT$NAME for the section "SEGMENT,NAME".
var edgePrefixes = []struct{ start, end string }{
	{start: "__start_", end: "__stop_"},
	{start: "section$start$", end: "section$end$"},
}

// edgeNamed returns the end of a section that a symbol stands for.
func edgeNamed(symbol string) (_ edge, isEdge bool) {
	symbol = strings.TrimPrefix(symbol, "\x01")
	for _, prefixes := range edgePrefixes {
		if name, isStart := strings.CutPrefix(symbol, prefixes.start); isStart {
			return edge{section: strings.Replace(name, "$", ",", 1)}, true
		}
		if name, isEnd := strings.CutPrefix(symbol, prefixes.end); isEnd {
			return edge{section: strings.Replace(name, "$", ",", 1), isEnd: true}, true
		}
	}
	return edge{}, false
}

// IsSectionEdge reports whether a symbol is one that the linker defines, if its section has anything in it.
func IsSectionEdge(symbol string) bool {
	_, isEdge := edgeNamed(symbol)
	return isEdge
}

// sectionName leaves out the attributes that may follow Darwin's "segment,section".
func sectionName(variable *ir.Variable) string {
	parts := strings.SplitN(variable.Section(), ",", 3)
	return strings.Join(parts[:min(len(parts), 2)], ",")
}

// gatherSections lays out the sections that have variables, and whose ends the module declares.
func (im *Image) gatherSections() map[string]*section {
	isWalked := map[string]bool{}
	for _, global := range im.Module.Globals() {
		if edge, isEdge := edgeNamed(global.Name()); isEdge && global.IsDeclaration() && edge.section != "" {
			isWalked[edge.section] = true
		}
	}
	if len(isWalked) == 0 {
		return nil
	}
	sections := map[string]*section{}
	for variable := range im.definedVariables {
		name := sectionName(variable)
		if !isWalked[name] {
			continue
		}
		if sections[name] == nil {
			sections[name] = &section{offsets: map[*ir.Variable]uint64{}}
		}
		sections[name].add(variable, im.Layout)
	}
	return sections
}

func (s *section) add(variable *ir.Variable, layout *ir.Layout) {
	const tooLarge = math.MaxUint32 // for the address space, and small enough that no sum overflows
	align := variable.Align()
	if align == 0 {
		align = layout.AlignOf(variable.ValueType())
	}
	s.offsets[variable] = (s.size + align - 1) &^ (align - 1)
	s.size = s.offsets[variable] + min(layout.SizeOf(variable.ValueType()), tooLarge)
	s.align = max(s.align, align)
	s.isWritable = s.isWritable || !variable.IsReadOnly()
}

// sectionOf returns the section that a variable lies in or is an end of, and its offset there.
// It returns nil for a global that is an object of its own.
func (im *Image) sectionOf(global ir.Global) (_ *section, offset uint64) {
	variable, isVariable := global.(*ir.Variable)
	if !isVariable || len(im.sections) == 0 {
		return nil, 0
	}
	if !variable.IsDeclaration() {
		holder := im.sections[sectionName(variable)]
		if holder == nil {
			return nil, 0
		}
		return holder, holder.offsets[variable]
	}
	edge, _ := edgeNamed(variable.Name())
	holder := im.sections[edge.section]
	if holder != nil && edge.isEnd {
		return holder, holder.size
	}
	return holder, 0
}

// placeSection gives a section its object, whose origin is the first of its symbols.
func (im *Image) placeSection(s *section, origin int) bool {
	if s.first.IsNull() {
		object := memory.Object{Region: memory.Global, Origin: uint32(origin), Size: s.size, ReadOnly: !s.isWritable}
		s.first, _ = im.Plan.Add(object, s.align)
	}
	return !s.first.IsNull()
}

// SectionOf returns the name of the section whose object a global shares, if it has no object of its own.
func (im *Image) SectionOf(global ir.Global) (name string, isShared bool) {
	holder, _ := im.sectionOf(global)
	for name, each := range im.sections {
		if each == holder {
			return name, true
		}
	}
	return "", false
}
