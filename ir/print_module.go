package ir

import (
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/support/irlex"
)

// String returns the module in the syntax of current LLVM. Numbered values and
// metadata are numbered afresh, and constant expressions that LLVM has retired
// are folded or become instructions. Debug info is left out if it has no compile
// unit, or is from before LLVM 4.
func (m *Module) String() string {
	p := printer{names: map[any]string{}, whole: newWholeModule(m)}
	p.renameStructs(m)
	globals := variablesFirst(m.globals)
	p.renumber(globals)

	p.header(m)
	p.paragraph(len(m.structs), func(i int) { p.structDefinition(m.structs[i].typ) })
	p.comdats(globals)
	for i, global := range globals {
		if i == 0 || isFunction(global) {
			p.blankLine()
		}
		p.global(global)
	}
	p.paragraph(len(p.whole.groups), func(i int) { p.printf("attributes #%d = { %s }", i, p.whole.groups[i]) })
	p.moduleMetadata(m)
	return p.out.String()
}

// A wholeModule is the extra state of a printer that writes a complete module for LLVM to read. A printer of
// fragments has none, so the methods that both use accept nil.
type wholeModule struct {
	layout         *Layout
	keepsDebugInfo bool

	groups       []string
	groupNumbers map[string]int
	nodes        []*Node
	nodeNumbers  map[*Node]int

	folded     map[*Composite]Constant
	expansions map[*Function]*expansion
	function   *Function // the one being written
}

func newWholeModule(m *Module) *wholeModule {
	return &wholeModule{
		layout:         m.layout,
		keepsDebugInfo: hasCurrentDebugInfo(m),
		groupNumbers:   map[string]int{},
		nodeNumbers:    map[*Node]int{},
		folded:         map[*Composite]Constant{},
		expansions:     map[*Function]*expansion{},
	}
}

// variablesFirst orders globals as LLVM needs: a numbered block's address must be taken before its function.
func variablesFirst(globals []Global) []Global {
	variables := slices.DeleteFunc(slices.Clone(globals), isFunction)
	functions := slices.DeleteFunc(slices.Clone(globals), func(global Global) bool { return !isFunction(global) })
	return append(variables, functions...)
}

func isFunction(global Global) bool {
	_, ok := global.(*Function)
	return ok
}

// renameStructs tells apart the structs of one name that linking brings together.
func (p *printer) renameStructs(m *Module) {
	owners := map[string]*Type{}
	for _, s := range slices.Backward(m.structs) {
		owners[s.typ.name] = s.typ
	}
	serial := 0
	for _, s := range m.structs {
		if owners[s.typ.name] != s.typ {
			name := withFreeSuffix(s.typ.name, &serial, owners)
			owners[name] = s.typ
			p.names[s.typ] = name
		}
	}
}

// withFreeSuffix returns the first of name.N, counting up from *serial, that has no owner. It leaves *serial past N.
func withFreeSuffix[T any](name string, serial *int, owners map[string]T) string {
	for {
		candidate := name + "." + strconv.Itoa(*serial)
		*serial++
		if _, taken := owners[candidate]; !taken {
			return candidate
		}
	}
}

// numberer returns a function that gives each numbered value it is shown the next number.
func (p *printer) numberer() func(definedValue) {
	next := 0
	return func(value definedValue) {
		if name := value.defined().name; (name == "" || irlex.IsDigits(name)) && value.Type() != Void {
			if number := strconv.Itoa(next); number != name {
				p.names[value] = number
			}
			next++
		}
	}
}

func (p *printer) renumber(globals []Global) {
	numberGlobal := p.numberer()
	for _, global := range globals {
		numberGlobal(global)
		if f, ok := global.(*Function); ok {
			p.whole.expandConstants(f)
			p.renumberLocals(f)
		}
	}
}

func (p *printer) renumberLocals(f *Function) {
	number := p.numberer()
	for _, param := range f.params {
		number(param)
	}
	for _, block := range f.Blocks() {
		number(block)
		for _, in := range p.whole.instructionsOf(block) {
			number(in)
		}
	}
	p.renameDuplicates(f)
}

// renameDuplicates tells apart the locals of one name, which only editing brings together.
func (p *printer) renameDuplicates(f *Function) {
	owners := map[string]definedValue{}
	for _, local := range slices.Backward(slices.Collect(f.locals())) {
		owners[local.defined().name] = local
	}
	serial := 1
	for local := range f.locals() {
		written := local.defined().name
		isNamed := written != "" && !irlex.IsDigits(written)
		if isNamed && owners[written] != local {
			name := withFreeSuffix(written, &serial, owners)
			owners[name] = local
			p.names[local] = name
		}
	}
}

func (p *printer) blankLine() {
	if p.out.Len() > 0 {
		p.write("\n")
	}
}

// paragraph writes lines, if there are any, after a blank one.
func (p *printer) paragraph(lines int, line func(int)) {
	if lines > 0 {
		p.blankLine()
	}
	for i := range lines {
		line(i)
		p.write("\n")
	}
}

func (p *printer) header(m *Module) {
	setting := func(key, value string) {
		if value != "" {
			p.write(key, " = ", quote(value), "\n")
		}
	}
	setting("source_filename", m.sourceName)
	setting("target datalayout", m.layout.String())
	setting("target triple", m.triple)
	p.paragraph(len(m.assembly), func(i int) { p.write("module asm ", quote(m.assembly[i])) })
}

func (p *printer) structDefinition(t *Type) {
	p.typ(t)
	p.write(" = type ")
	p.structBody(t)
}

func (p *printer) comdats(globals []Global) {
	var used []*comdat
	seen := map[string]bool{}
	for _, global := range globals {
		if c := comdatOf(global); c != nil && !seen[c.name] {
			seen[c.name] = true
			used = append(used, c)
		}
	}
	p.paragraph(len(used), func(i int) { p.write(comdatName(used[i]), " = comdat ", used[i].selection) })
}

func comdatOf(global Global) *comdat {
	if global.IsDeclaration() {
		return nil
	}
	return global.common().comdat
}

func comdatName(c *comdat) string {
	if irlex.IsDigits(c.name) {
		return "$" + quote(c.name)
	}
	return "$" + quoteIfNeeded(c.name)
}
