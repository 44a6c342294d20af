package ir

import (
	"hash/maphash"
	"runtime"
	"slices"
	"sync"
	"weak"
)

var hashSeed = maphash.MakeSeed()

// An interner keeps one copy of each value for as long as anything refers to it.
// Package unique cannot serve, since types and constants hold slices.
type interner[T any] struct {
	mutex   sync.Mutex
	buckets map[uint64][]weak.Pointer[T]
}

// intern returns the kept value that matches, or else keeps the one that build returns.
func (in *interner[T]) intern(hash uint64, matches func(*T) bool, build func() *T) *T {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	for _, entry := range in.buckets[hash] {
		if kept := entry.Value(); kept != nil && matches(kept) {
			return kept
		}
	}
	if in.buckets == nil {
		in.buckets = map[uint64][]weak.Pointer[T]{}
	}
	fresh := build()
	in.buckets[hash] = append(in.buckets[hash], weak.Make(fresh))
	runtime.AddCleanup(fresh, in.prune, hash)
	return fresh
}

func (in *interner[T]) prune(hash uint64) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	isCollected := func(entry weak.Pointer[T]) bool { return entry.Value() == nil }
	in.buckets[hash] = slices.DeleteFunc(in.buckets[hash], isCollected)
	if len(in.buckets[hash]) == 0 {
		delete(in.buckets, hash)
	}
}

func hashOf[H, P comparable](head H, parts []P) uint64 {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	maphash.WriteComparable(&hash, head)
	for _, part := range parts {
		maphash.WriteComparable(&hash, part)
	}
	return hash.Sum64()
}
