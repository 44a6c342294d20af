package ios

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// A Base is an ios_base.
type Base struct{ member.Object }

func baseOf(o member.Object) Base { return Base{o} }

func (b Base) locale() guest.Pointer { return b.This.Plus(b.layout().Locale) }

// Flags returns the flags of the format.
func (b Base) Flags() numeral.Flags { return numeral.Flags(b.Int(b.layout().Flags)) }

// SetFlags sets those of the flags that are in a mask.
func (b Base) SetFlags(flags, mask numeral.Flags) {
	b.SetInt(b.layout().Flags, int32(b.Flags()&^mask|flags&mask))
}

// Width returns the width of the next field.
func (b Base) Width() int64 { return b.Long(b.layout().Width) }

// SetWidth sets the width of the next field.
func (b Base) SetWidth(width int64) { b.SetLong(b.layout().Width, width) }

// SetPrecision sets how many digits a floating-point number gets.
func (b Base) SetPrecision(digits int64) { b.SetLong(b.layout().Precision, digits) }

// State is rdstate.
func (b Base) State() State { return State(b.Int(b.layout().state)) }

func (b Base) setState(state State) { b.SetInt(b.layout().state, int32(state)) }

func (b Base) exceptions() State { return State(b.Int(b.layout().exceptions)) }

// mark adds to the state, and reports whether the program wants an exception for that.
func (b Base) mark(state State) bool {
	b.setState(b.State() | state)
	return b.exceptions()&state != 0
}

func (b Base) imbue(old, with guest.Pointer) {
	locale.Copy(b.P, old, b.locale())
	locale.Assign(b.P, b.locale(), with)
	b.layout().announce(b, imbueEvent)
}

func (b Base) layout() *layout { return &layouts[b.Cxx] }

// Destroy is the destructor, also of a basic_ios.
func (b Base) Destroy() { b.layout().destroy(b) }

func (b Base) useDefaultFormat() {
	const defaultPrecision = 6
	b.SetPrecision(defaultPrecision)
	b.SetWidth(0)
	b.SetInt(b.layout().Flags, int32(numeral.SkipSpace|numeral.Dec))
}

// The events that callbacks hear of.
const (
	eraseEvent int32 = iota
	imbueEvent
	copyEvent
)

func (b Base) callBack(function guest.Pointer, event, index int32) {
	b.P.Call(function, guest.Number(uint64(event)), b.This.Word(), guest.Number(uint64(index)))
}

// announceEnd tells the callbacks of the destructor, by when the stream is no more than an ios_base.
func (b Base) announceEnd() {
	b.SetPointer(0, (&itanium.Class{Name: baseName}).VirtualPointer(b.P))
	b.layout().announce(b, eraseEvent)
}
