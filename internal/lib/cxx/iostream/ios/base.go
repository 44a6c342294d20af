package ios

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// The fields of an ios_base, after its vtable pointer.
const (
	precisionField  = locale.PrecisionField
	widthField      = locale.WidthField
	flagsField      = locale.FlagsField
	exceptionsField = 28
	stateField      = 32
	callbacksField  = 40 // the newest of a list
	spareWordField  = 48 // what iword and pword give when they fail
	localWordsField = 64 // the first few words
	wordCountField  = 192
	wordsField      = 200 // points at the local words, or at an array on the heap
	localeField     = locale.LocaleField
	baseSize        = 216
)

// A Base is an ios_base.
type Base struct{ member.Object }

func baseOf(o member.Object) Base { return Base{o} }

func constructBase(o member.Object) {
	o.Clear(precisionField, localeField)
	Base{o}.useLocalWords()
	locale.Construct(o.P, o.This.Plus(localeField))
}

// Destroy is the destructor, also of a basic_ios.
func (b Base) Destroy() {
	if !b.Pointer(callbacksField).IsNull() {
		b.SetPointer(0, (&itanium.Class{Name: baseName}).VirtualPointer(b.P)) // as a callback sees it
		b.announce(eraseEvent)
		b.releaseCallbacks()
	}
	b.releaseWords()
	locale.Destroy(b.P, b.locale())
}

func (b Base) resetFormat() {
	const defaultPrecision = 6
	b.SetPrecision(defaultPrecision)
	b.SetWidth(0)
	b.SetInt(flagsField, int32(numeral.SkipSpace|numeral.Dec))
	locale.Destroy(b.P, b.locale())
	locale.Construct(b.P, b.locale())
}

func (b Base) locale() guest.Pointer { return b.This.Plus(localeField) }

// Flags returns the flags of the format.
func (b Base) Flags() numeral.Flags { return numeral.Flags(b.Int(flagsField)) }

// SetFlags sets those of the flags that are in a mask.
func (b Base) SetFlags(flags, mask numeral.Flags) {
	b.SetInt(flagsField, int32(b.Flags()&^mask|flags&mask))
}

// Width returns the width of the next field.
func (b Base) Width() int64 { return b.Long(widthField) }

// SetWidth sets the width of the next field.
func (b Base) SetWidth(width int64) { b.SetLong(widthField, width) }

// SetPrecision sets how many digits a floating-point number gets.
func (b Base) SetPrecision(digits int64) { b.SetLong(precisionField, digits) }

// State is rdstate.
func (b Base) State() State { return State(b.Int(stateField)) }

func (b Base) exceptions() State { return State(b.Int(exceptionsField)) }

// mark adds to the state, and reports whether the program wants an exception for that.
func (b Base) mark(state State) bool {
	b.SetInt(stateField, int32(b.State()|state))
	return b.exceptions()&state != 0
}

func (b Base) imbue(old, with guest.Pointer) {
	locale.Copy(b.P, old, b.locale())
	locale.Assign(b.P, b.locale(), with)
	b.announce(imbueEvent)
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
