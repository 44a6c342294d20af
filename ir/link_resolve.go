package ir

import (
	"strings"
)

func (l Linkage) isLocal() bool { return l == Private || l == Internal }

// selectComdats keeps one module's group for each comdat name, and marks the members of the others as discarded.
func (l *linker) selectComdats() {
	owners := map[string]*Module{}
	kept := map[string]*comdat{}
	l.eachComdatMember(func(m *Module, _ Global, group *comdat) {
		owner := owners[group.name]
		if owner == nil || group.selection == "largest" && l.sizeOfKey(m, group) > l.sizeOfKey(owner, group) {
			owners[group.name] = m
			kept[group.name] = group
		}
	})
	l.eachComdatMember(func(m *Module, member Global, group *comdat) {
		if owner := owners[group.name]; owner != m && group.isDeduplicated(m) && group.isDeduplicated(owner) {
			l.discarded[member] = true
		}
		if member.common().comdat != nil {
			member.common().comdat = kept[group.name]
		}
	})
}

// isDeduplicated reports whether a module's group is interchangeable with those of its name in other modules.
// It is not if it asks to be kept, or if the global that it is named after is local to the module.
func (c *comdat) isDeduplicated(m *Module) bool {
	key := m.Global(c.name)
	return c.selection != "nodeduplicate" && c.selection != "noduplicates" && (key == nil || !key.Linkage().isLocal())
}

func (l *linker) sizeOfKey(m *Module, group *comdat) uint64 {
	if key := m.Global(group.name); key != nil {
		return l.linked.layout.SizeOf(key.ValueType())
	}
	return 0
}

// eachComdatMember counts an alias as a member of its target's group.
func (l *linker) eachComdatMember(visit func(*Module, Global, *comdat)) {
	for _, m := range l.modules {
		for _, global := range m.globals {
			object := global
			if alias, ok := global.(*Alias); ok {
				if targets := appendGlobalsIn(nil, alias.Target()); len(targets) > 0 {
					object = targets[0]
				}
			}
			if group := object.common().comdat; group != nil {
				visit(m, global, group)
			}
		}
	}
}

// A linkStrength orders the globals of one name: the strongest is kept, or the first of them.
type linkStrength uint8

const (
	weakDeclaration linkStrength = iota
	plainDeclaration
	discardedDefinition
	externalCopy
	linkOnceDefinition
	weakDefinition
	commonDefinition
	strongDefinition
)

func (l *linker) strength(global Global) linkStrength {
	switch linkage := global.Linkage(); {
	case linkage == ExternWeak:
		return weakDeclaration
	case global.IsDeclaration():
		return plainDeclaration
	case l.discarded[global]:
		return discardedDefinition
	case linkage == AvailableExternally:
		return externalCopy
	case linkage == LinkOnce || linkage == LinkOnceODR:
		return linkOnceDefinition
	case linkage == Weak || linkage == WeakODR:
		return weakDefinition
	case linkage == Common:
		return commonDefinition
	}
	return strongDefinition
}

// resolveSymbols chooses one global for each name that is not local, to replace the others.
func (l *linker) resolveSymbols() {
	var shared []Global
	for _, m := range l.modules {
		for _, global := range m.globals {
			if !global.Linkage().isLocal() {
				shared = append(shared, global)
				l.chosen[global.Name()] = l.choose(l.chosen[global.Name()], global)
			}
		}
	}
	for _, global := range shared {
		switch chosen := l.chosen[global.Name()]; {
		case chosen == global:
		case isIntrinsicDeclaration(global) && global.ValueType() != chosen.ValueType():
		// An intrinsic's signature can differ between releases, so each form stays declared.
		case chosen.Type() == global.Type():
			l.replacements[global] = chosen
		default:
			cast := compositeHead{typed: typed{global.Type()}, op: AddrSpaceCast}
			l.replacements[global] = internComposite(cast, []Constant{chosen})
		}
	}
}

func isIntrinsicDeclaration(global Global) bool {
	return strings.HasPrefix(global.Name(), "llvm.") && global.ValueType().kind == FunctionKind
}

// choose returns which of two globals of one name to keep, and reports a clash. The first may be nil.
func (l *linker) choose(first, second Global) Global {
	if first == nil {
		return second
	}
	a, b := l.strength(first), l.strength(second)
	switch {
	case describeKind(first) != describeKind(second) && !isAlias(first) && !isAlias(second):
		e := mistake("%v is %v here, but %v in another module", second, describeKind(second), describeKind(first))
		l.report(second.Pos(), e.withDefinition(first))
	case first.Linkage() == Appending && second.Linkage() == Appending:
	case a == strongDefinition && b == strongDefinition:
		e := mistake("%v is defined in two modules", second)
		l.report(second.Pos(), e.withNote(first.Pos(), "the first definition is here"))
	case a == commonDefinition && b == commonDefinition:
		return l.largerCommon(first, second)
	case b > a:
		return second
	}
	return first
}

func isAlias(global Global) bool {
	_, ok := global.(*Alias)
	return ok
}

func describeKind(global Global) string {
	if _, ok := global.(*Function); ok {
		return "a function"
	}
	return "a variable"
}

// largerCommon returns the larger variable, aligned to suit both.
func (l *linker) largerCommon(first, second Global) Global {
	layout, larger := l.linked.layout, first
	if layout.SizeOf(second.ValueType()) > layout.SizeOf(first.ValueType()) {
		larger = second
	}
	align := func(global Global) uint64 { return max(global.common().align, layout.AlignOf(global.ValueType())) }
	if needed := max(align(first), align(second)); needed > align(larger) {
		larger.common().align = needed
	}
	return larger
}
