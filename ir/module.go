package ir

import "iter"

// A Module is one translation unit, or several linked into one. It owns its globals.
type Module struct {
	source     *Source
	sourceName string // source_filename
	triple     string
	layout     *Layout
	assembly   []string // the lines of module asm
	globals    []Global
	byName     map[string]Global
	structs    []namedStruct
	metadata   []namedMetadata

	valueNodes []*nodeContents // those that wrap a value, and so may need relinking
}

type namedStruct struct {
	typ *Type
	pos Pos
}

type namedMetadata struct {
	name  string
	nodes []*Node
}

// Source returns the text that the module was read from; after linking, that of the first.
func (m *Module) Source() *Source { return m.source }

// Triple returns the target triple, or "".
func (m *Module) Triple() string { return m.triple }

// Assembly returns the lines of the module's "module asm". Do not change the slice.
func (m *Module) Assembly() []string { return m.assembly }

// Layout returns the sizes and alignments of the module's target.
func (m *Module) Layout() *Layout { return m.layout }

// Globals returns the variables, functions and aliases in source order.
// The caller must not change them.
func (m *Module) Globals() []Global { return m.globals }

// Global returns the global of that name, given without its @, or nil.
func (m *Module) Global(name string) Global { return m.byName[name] }

// users yields the globals and their instructions.
func (m *Module) users() iter.Seq[User] {
	return func(yield func(User) bool) {
		for _, global := range m.globals {
			if !yield(global) {
				return
			}
			if f, ok := global.(*Function); ok {
				for in := range f.Instructions() {
					if !yield(in) {
						return
					}
				}
			}
		}
	}
}

func (m *Module) add(global Global) {
	if m.byName == nil {
		m.byName = map[string]Global{}
	}
	global.common().module = m
	m.globals = append(m.globals, global)
	m.byName[global.Name()] = global
}

// nodesNamed returns the members of named metadata, which may be written in several parts.
func (m *Module) nodesNamed(name string) []*Node {
	var nodes []*Node
	for _, named := range m.metadata {
		if named.name == name {
			nodes = append(nodes, named.nodes...)
		}
	}
	return nodes
}
