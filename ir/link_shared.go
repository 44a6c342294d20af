package ir

import "slices"

// A SharedLibrary is a module that keeps some of its symbols to itself, and lets those of earlier modules take the
// place of the others.
type SharedLibrary struct {
	Module *Module
	// Hidden names the symbols that are not exported, beyond those whose visibility is hidden.
	Hidden []string
	// IsSymbolic makes the library call its own functions, as the linker's -Bsymbolic-functions does.
	IsSymbolic bool
}

// LinkShared is like [Link], but follows the rules of a dynamic loader. The first definition of a name wins,
// and a second is no mistake. The constructors of the last library run first, and those of the program last.
func LinkShared(program *Module, libraries ...SharedLibrary) (*Module, error) {
	if len(libraries) == 0 {
		return program, nil
	}
	l := newLinker([]*Module{program})
	l.constructsInReverse = true
	exported := map[string]Global{}
	for _, global := range program.globals {
		if isSharedDefinition(global) {
			exported[global.Name()] = global
		}
	}
	for _, library := range libraries {
		l.addLibrary(library, exported)
	}
	return l.link()
}

func isSharedDefinition(global Global) bool {
	linkage := global.Linkage()
	return !global.IsDeclaration() && !linkage.isLocal() && linkage != AvailableExternally && linkage != Appending
}

// addLibrary settles each definition of a library against those that are exported already, and adds its own to them.
func (l *linker) addLibrary(library SharedLibrary, exported map[string]Global) {
	l.modules = append(l.modules, library.Module)
	hidden := slices.Sorted(slices.Values(library.Hidden))
	for _, global := range library.Module.globals {
		if !isSharedDefinition(global) {
			continue
		}
		_, isListed := slices.BinarySearch(hidden, global.Name())
		switch earlier := exported[global.Name()]; {
		case isListed || global.common().qualifiers[visibilityQualifier] == "hidden":
			global.common().makeInternal()
		case earlier == nil:
			exported[global.Name()] = global
		case library.bindsToItsOwn(global) || describeKind(earlier) != describeKind(global):
			global.common().makeInternal()
		default:
			l.discarded[global] = true
		}
	}
}

func (library SharedLibrary) bindsToItsOwn(global Global) bool {
	_, isFunction := global.(*Function)
	return library.IsSymbolic && isFunction || global.common().qualifiers[visibilityQualifier] == "protected"
}

func (s *symbol) makeInternal() {
	s.linkage = Internal
	s.qualifiers[visibilityQualifier] = ""
}
