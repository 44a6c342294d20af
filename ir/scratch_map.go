package ir

// A scratchMap serves one function after another, and so leaves no garbage. The zero value is empty.
type scratchMap[K comparable, V any] struct {
	entries map[K]V
	keys    []K
}

func (m *scratchMap[K, V]) put(key K, value V) {
	if m.entries == nil {
		m.entries = map[K]V{}
	}
	m.entries[key] = value
	m.keys = append(m.keys, key)
}

// empty takes time for the entries that there are. The built-in clear takes it for the most that there ever were.
func (m *scratchMap[K, V]) empty() {
	for _, key := range m.keys {
		delete(m.entries, key)
	}
	m.keys = m.keys[:0]
}
