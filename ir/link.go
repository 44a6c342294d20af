package ir

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Link joins modules into one by LLVM's linkage rules. The modules must have
// passed [Verify], and cannot be used afterwards; a single one is returned as it is.
// Clashes between them are reported as an [ErrorList].
func Link(modules ...*Module) (*Module, error) {
	switch len(modules) {
	case 0:
		return nil, errors.New("there are no modules to link")
	case 1:
		return modules[0], nil
	}
	return newLinker(modules).link()
}

func newLinker(modules []*Module) *linker {
	return &linker{
		modules:      modules,
		linked:       &Module{source: modules[0].source, sourceName: modules[0].sourceName},
		chosen:       map[string]Global{},
		discarded:    map[Global]bool{},
		replacements: map[Global]Constant{},
	}
}

func (l *linker) link() (*Module, error) {
	l.mergeTargets()
	l.selectComdats()
	l.resolveSymbols()
	l.joinAppendingArrays()
	if err := firstMistakes(l.mistakes); err != nil {
		return nil, err
	}
	l.mergeNamedMetadata()
	l.addGlobals(l.relink())
	l.addStructs()
	return l.linked, nil
}

type linker struct {
	modules  []*Module
	linked   *Module
	mistakes ErrorList

	constructsInReverse bool // the last module's constructors run first, and its destructors last

	chosen       map[string]Global   // for each name that modules share
	discarded    map[Global]bool     // the members of comdats that lost, and what shared libraries give up
	replacements map[Global]Constant // for each global that lost its name to another
}

func (l *linker) report(pos Pos, e *Error) {
	e.Pos = pos
	l.mistakes = append(l.mistakes, e)
}

// mergeTargets gives the linked module the first triple, all the module asm, and the most complete data layout.
func (l *linker) mergeTargets() {
	owner := l.modules[0] // of the layout
	for _, m := range l.modules {
		l.linked.triple = cmp.Or(l.linked.triple, m.triple)
		l.linked.assembly = append(l.linked.assembly, m.assembly...)
		switch have, next := owner.layout, m.layout; {
		case next.spec == "":
		case have.spec == "":
			owner = m
		case have.PointerBits() != next.PointerBits() || have.bigEndian != next.bigEndian:
			e := mistake("cannot link modules for different targets: this one is %v", next.summary())
			l.report(Pos{Source: m.source}, e.withNote(Pos{Source: owner.source}, "this one is %v", have.summary()))
		case next.refines(have):
			owner = m
		}
	}
	l.linked.layout = owner.layout
}

func (l *Layout) summary() string {
	order := "little"
	if l.bigEndian {
		order = "big"
	}
	return order + "-endian with " + strconv.Itoa(l.PointerBits()) + "-bit pointers"
}

// refines reports whether a layout says all that another does, as a later LLVM's does for the same target.
func (l *Layout) refines(other *Layout) bool {
	parts := map[string]bool{}
	for part := range strings.SplitSeq(l.spec, "-") {
		parts[part] = true
	}
	return !slices.ContainsFunc(strings.Split(other.spec, "-"), func(part string) bool { return !parts[part] })
}

// addGlobals moves the survivors into the linked module, renaming those whose names others have.
func (l *linker) addGlobals(survivors map[Global]bool) {
	var names linkNamer
	var globals []Global
	for _, m := range l.modules {
		for _, global := range m.globals {
			if survivors[global] {
				globals = append(globals, global)
				names.reserve(global.Name(), l.chosen[global.Name()] == global)
			}
		}
	}
	for _, global := range globals {
		if l.chosen[global.Name()] != global {
			global.common().name = names.claim(global.Name())
		}
		l.linked.add(global)
	}
}

func (l *linker) addStructs() {
	var names linkNamer
	for _, m := range l.modules {
		l.linked.structs = append(l.linked.structs, m.structs...)
	}
	for _, named := range l.linked.structs {
		names.reserve(named.typ.name, false)
	}
	for _, named := range l.linked.structs {
		named.typ.name = names.claim(named.typ.name)
	}
}

// A linkNamer makes names unique. The first to claim a name keeps it.
type linkNamer struct {
	claims map[string]int // how often each reserved name has been claimed
}

// reserve keeps claim from making up this name by adding a suffix to another. If claimed, the name is taken already.
func (n *linkNamer) reserve(name string, claimed bool) {
	if n.claims == nil {
		n.claims = map[string]int{}
	}
	if claimed {
		n.claims[name] = 1
	} else if _, reserved := n.claims[name]; !reserved {
		n.claims[name] = 0
	}
}

// claim returns the name itself the first time, and after that the name with a free suffix, as in name.1.
func (n *linkNamer) claim(name string) string {
	for {
		suffix := n.claims[name]
		n.claims[name]++
		if suffix == 0 {
			return name
		}
		// No other name and suffix make the same text, so it need not be reserved.
		fresh := name + "." + strconv.Itoa(suffix)
		if _, reserved := n.claims[fresh]; !reserved {
			return fresh
		}
	}
}

// mergeNamedMetadata concatenates lists of one name. Of module flags with one key, it keeps the first.
func (l *linker) mergeNamedMetadata() {
	places := map[string]int{}
	flagKeys := map[Metadata]bool{}
	for _, m := range l.modules {
		for _, named := range m.metadata {
			if _, present := places[named.name]; !present {
				places[named.name] = len(l.linked.metadata)
				l.linked.metadata = append(l.linked.metadata, namedMetadata{name: named.name})
			}
			merged := &l.linked.metadata[places[named.name]]
			for _, node := range named.nodes {
				if fields := node.Fields(); named.name == "llvm.module.flags" && len(fields) > 1 {
					if flagKeys[fields[1].Value] {
						continue
					}
					flagKeys[fields[1].Value] = true
				}
				merged.nodes = append(merged.nodes, node)
			}
		}
	}
}
