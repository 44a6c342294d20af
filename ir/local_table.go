package ir

import "github.com/irrun/irrun/internal/support/irlex"

// A localTable finds the locals of a function by [localKey]. Most are numbered in order, and those need no hashing.
type localTable struct {
	numbered []definedValue
	named    scratchMap[string, definedValue] // all the others
}

// plainNumber refuses leading zeros, since %01 is not %1.
func plainNumber(key string) (int, bool) {
	number, ok := irlex.Decimal(key)
	return int(number), ok && (key[0] != '0' || key == "0")
}

func (t *localTable) get(key string) definedValue {
	if number, ok := plainNumber(key); ok && number < len(t.numbered) && t.numbered[number] != nil {
		return t.numbered[number]
	}
	return t.named.entries[key]
}

func (t *localTable) put(key string, value definedValue) {
	const widestGap = 16 // left by values that are not named in the text
	number, ok := plainNumber(key)
	if !ok || number > len(t.numbered)+widestGap {
		t.named.put(key, value)
		return
	}
	for len(t.numbered) <= number {
		t.numbered = append(t.numbered, nil)
	}
	t.numbered[number] = value
}

func (t *localTable) empty() {
	t.numbered = t.numbered[:0]
	t.named.empty()
}
