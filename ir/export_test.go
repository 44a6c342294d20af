package ir

// ParseLazily reads a small text as [Parse] reads a large one.
func ParseLazily(name, text string) (*Module, error) {
	m, mistakes := parse(name, text, parseMode{isLazy: true})
	return m, mistakes.orNil()
}

// LazyFunctions names the functions whose bodies are not in memory.
func LazyFunctions(m *Module) (names []string) {
	for _, global := range m.globals {
		if f, ok := global.(*Function); ok && f.isLazy() {
			names = append(names, f.name)
		}
	}
	return names
}
