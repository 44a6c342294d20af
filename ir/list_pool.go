package ir

import "slices"

// A listPool lets equal lists be one. Compilers write the same few attributes and attachments again and again.
type listPool[K comparable, L ~[]E, E comparable] map[K]*L

// share returns a copy of a list, which is the copy that it last made for the key if that is equal.
// So a key need only be likely to tell lists apart. Appending to a copy disturbs none of its other holders.
func (pool listPool[K, L, E]) share(key K, list L) *L {
	shared := pool[key]
	if shared == nil || !slices.Equal(*shared, list) {
		shared = new(slices.Clip(slices.Clone(list)))
		pool[key] = shared
	}
	return shared
}
