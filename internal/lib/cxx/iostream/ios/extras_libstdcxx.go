package ios

import (
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// A word is what iword and pword give for one index: a pointer, and then a long.
const (
	wordSize       = 16
	localWordCount = (wordCountField - localWordsField) / wordSize
)

func (b Base) localWords() guest.Pointer { return b.This.Plus(localWordsField) }

func (b Base) useLocalWords() { b.setWords(b.localWords(), localWordCount) }

func (b Base) setWords(at guest.Pointer, count int32) {
	b.SetPointer(wordsField, at)
	b.SetInt(wordCountField, count)
}

// rebaseWords mends fields that were copied from another stream, and may still point at that one's local words.
func (b Base) rebaseWords(from Base) {
	if b.Pointer(wordsField).Equal(from.localWords()) {
		b.useLocalWords()
	}
}

func (b Base) releaseWords() {
	if words := b.Pointer(wordsField); !words.Equal(b.localWords()) {
		itanium.DeleteArray(b.P, words)
		b.useLocalWords()
	}
}

// takeWords replaces the words with so many, the first of which are copies of another stream's, or of its own.
func (b Base) takeWords(from Base, count int32) {
	words := b.localWords()
	size := uint64(max(count, localWordCount)) * wordSize
	if count > localWordCount {
		words = itanium.NewArray(b.P, size)
	}
	b.P.CheckWritable(words, size)
	old, oldSize := from.Pointer(wordsField), uint64(from.Int(wordCountField))*wordSize
	b.P.CheckReadable(old, oldSize)
	kept := min(size, oldSize)
	b.P.Move(words, old, kept)
	b.P.Zero(words.After(kept), size-kept)
	b.releaseWords()
	b.setWords(words, int32(size/wordSize))
}

// growWords returns the word at an index past the last one, or a spare one if there can be none.
func (b Base) growWords(index int32) guest.Pointer {
	problem := "is not valid"
	if index >= 0 && index < math.MaxInt32 {
		caught := itanium.Try(b.P, func() { b.takeWords(b, index+1) })
		if caught == nil {
			return b.Pointer(wordsField).Plus(int(index) * wordSize)
		}
		caught.Discard()
		problem = "allocation failed"
	}
	if b.mark(Bad) {
		failure.Throw(b.P, "ios_base::_M_grow_words "+problem, 0)
	}
	b.Clear(spareWordField, spareWordField+wordSize)
	return b.This.Plus(spareWordField)
}

// Callbacks form a list, newest first, whose tail streams share after a copyfmt.
const (
	olderField    = 0
	functionField = 8
	indexField    = 16
	sharersField  = 20 // besides the first owner
	callbackSize  = 24
)

func (b Base) newestCallback() member.Object { return b.Sibling(b.Pointer(callbacksField)) }

func (b Base) registerCallback(function guest.Pointer, index int32) {
	callback := b.Sibling(itanium.New(b.P, callbackSize))
	callback.SetPointer(olderField, b.Pointer(callbacksField))
	callback.SetPointer(functionField, function)
	callback.SetInt(indexField, index)
	callback.SetInt(sharersField, 0)
	b.SetPointer(callbacksField, callback.This)
}

// announce calls the callbacks, and ignores what they throw.
func (b Base) announce(event int32) {
	for callback := b.newestCallback(); !callback.This.IsNull(); callback.This = callback.Pointer(olderField) {
		b.P.Poll()
		caught := itanium.Try(b.P, func() {
			b.callBack(callback.Pointer(functionField), event, callback.Int(indexField))
		})
		if caught != nil {
			caught.Discard()
		}
	}
}

func (b Base) releaseCallbacks() {
	for callback := b.newestCallback(); !callback.This.IsNull(); callback = b.newestCallback() {
		if sharers := callback.Int(sharersField); sharers != 0 {
			callback.SetInt(sharersField, sharers-1)
			break
		}
		b.P.Poll()
		b.SetPointer(callbacksField, callback.Pointer(olderField))
		itanium.Delete(b.P, callback.This)
	}
	b.SetPointer(callbacksField, guest.Null)
}

// copyExtras gives up the words and callbacks for those of another stream.
func (b Base) copyExtras(other Base) {
	b.announce(eraseEvent)
	b.takeWords(other, other.Int(wordCountField))
	shared := other.newestCallback()
	if !shared.This.IsNull() {
		shared.SetInt(sharersField, shared.Int(sharersField)+1)
	}
	b.releaseCallbacks()
	b.SetPointer(callbacksField, shared.This)
}
