package ios

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// The fields of an ios_base, after its vtable pointer.
const (
	precisionField  = 8 // and then the width and the flags
	exceptionsField = 28
	stateField      = 32
	callbacksField  = 40 // the newest of a list
	spareWordField  = 48 // what iword and pword give when they fail
	localWordsField = 64 // the first few words
	wordCountField  = 192
	wordsField      = 200 // points at the local words, or at an array on the heap
	localeField     = 208
	baseSize        = 216
)

func constructBase(o member.Object) {
	o.Clear(precisionField, localeField)
	Base{o}.useLocalWords()
	locale.Construct(o.P, o.This.Plus(localeField))
}

func (libstdcxx) destroy(b Base) {
	if !b.Pointer(callbacksField).IsNull() {
		b.announceEnd()
		b.releaseCallbacks()
	}
	b.releaseWords()
	locale.Destroy(b.P, b.locale())
}

func (libstdcxx) announce(b Base, event int32) { b.announce(event) }

func (b Base) resetFormat() {
	b.useDefaultFormat()
	locale.Destroy(b.P, b.locale())
	locale.Construct(b.P, b.locale())
}

func (b Base) move(from guest.Pointer) {
	other := Base{b.Sibling(from)}
	b.releaseWords()
	b.Copy(other.Object, precisionField, localeField)
	b.rebaseWords(other)
	other.Clear(callbacksField, localeField)
	other.useLocalWords()
	locale.Assign(b.P, b.locale(), other.locale())
}

func (b Base) swap(with guest.Pointer) {
	other := Base{b.Sibling(with)}
	b.Exchange(other.Object, precisionField, baseSize)
	b.rebaseWords(other)
	other.rebaseWords(b)
}
