package memory

import "github.com/irrun/irrun/internal/support/arith"

// Words are a run of [Word], with the bits and the tags apart, as registers have them. The slices have one length.
type Words struct {
	Bits []uint64
	Tags []uint64
}

// NewWords returns so many zeros.
func NewWords(count int) Words {
	both := make([]uint64, 2*count)
	return Words{Bits: both[:count:count], Tags: both[count:]}
}

// WordsOf returns a copy of some words.
func WordsOf(list ...Word) Words {
	words := NewWords(len(list))
	for i, word := range list {
		words.Set(i, word)
	}
	return words
}

// Numbers returns words that hold no pointers. They share the bits that are given.
func Numbers(bits ...uint64) Words { return Words{Bits: bits, Tags: make([]uint64, len(bits))} }

// Len returns the number of words.
func (w Words) Len() int { return len(w.Bits) }

// At returns one word.
func (w Words) At(index int) Word { return Word{Bits: w.Bits[index], Tags: w.Tags[index]} }

// Set replaces one word.
func (w Words) Set(index int, word Word) { w.Bits[index], w.Tags[index] = word.Bits, word.Tags }

// From returns the words from an index on.
func (w Words) From(index int) Words { return Words{Bits: w.Bits[index:], Tags: w.Tags[index:]} }

// First returns the first words.
func (w Words) First(count int) Words { return Words{Bits: w.Bits[:count], Tags: w.Tags[:count]} }

// Clear sets all the words to zero.
func (w Words) Clear() {
	clear(w.Bits)
	clear(w.Tags)
}

// CopyFrom is Go's copy.
func (w Words) CopyFrom(from Words) (copied int) {
	copy(w.Tags, from.Tags)
	return copy(w.Bits, from.Bits)
}

// Clone returns a copy that shares nothing with the original.
func (w Words) Clone() Words {
	clone := NewWords(w.Len())
	clone.CopyFrom(w)
	return clone
}

// Define makes all the bits count as defined.
func (w Words) Define() {
	for i := range w.Tags {
		w.Tags[i] = w.At(i).Defined().Tags
	}
}

// AreDefined reports whether all the bits are.
func (w Words) AreDefined() bool {
	var all Word
	for _, tags := range w.Tags {
		all.Tags |= tags
	}
	return all.IsDefined()
}

// Contents views words that are defined as bytes.
func (w Words) Contents() Contents {
	return Contents{Bytes: arith.Bytes(w.Bits), Shadow: ShadowOfWords(w.Tags)}
}
