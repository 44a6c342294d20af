// Package member turns Go methods into the member functions of the stream classes.
//
// Those classes are templates over a character type. A method is written once, under
// its name in the class for char, and [chartype.Type.SpellStream] spells that name for either type.
package member

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

// An Object is an instance of one of the templates. Its fields are named by their offsets.
type Object struct {
	*Setting
	This guest.Pointer
}

// A Setting is what objects share. It lies behind a pointer so that an object, and a
// buffer or a stream around it, is small enough for Go to keep in registers.
type Setting struct {
	P    *guest.Process
	Char chartype.Type
	Cxx  abi.CxxLibrary // that of the process, at hand for choosing a layout
}

type settingPair struct{ narrow, wide Setting }

var settings = guest.NewState(func(p *guest.Process) *settingPair {
	return &settingPair{Setting{p, chartype.Narrow, p.Target.Cxx}, Setting{p, chartype.Wide, p.Target.Cxx}}
})

// At returns the object that lies, or is to be constructed, at a pointer.
func At(p *guest.Process, char chartype.Type, this guest.Pointer) Object {
	if char == chartype.Wide {
		return Object{&settings.Of(p).wide, this}
	}
	return Object{&settings.Of(p).narrow, this}
}

// Sibling returns another object of the same character type.
func (o Object) Sibling(at guest.Pointer) Object { return Object{o.Setting, at} }

// Part returns the object that lies at an offset in this one.
func (o Object) Part(offset int) Object { return o.Sibling(o.This.Plus(offset)) }

// Long reads a field of 8 bytes.
func (o Object) Long(field int) int64 {
	return int64(binary.LittleEndian.Uint64(o.P.Read(o.This.Plus(field), 8)))
}

// SetLong writes a field of 8 bytes.
func (o Object) SetLong(field int, value int64) { o.P.StoreUint(o.This.Plus(field), 8, uint64(value)) }

// Pointer reads a pointer.
func (o Object) Pointer(field int) guest.Pointer { return o.P.LoadPointer(o.This.Plus(field)) }

// SetPointer writes a pointer.
func (o Object) SetPointer(field int, value guest.Pointer) {
	o.P.StorePointer(o.This.Plus(field), value)
}

// Int reads a field of 4 bytes.
func (o Object) Int(field int) int32 {
	return int32(binary.LittleEndian.Uint32(o.P.Read(o.This.Plus(field), 4)))
}

// SetInt writes a field of 4 bytes.
func (o Object) SetInt(field int, value int32) { o.P.StoreUint(o.This.Plus(field), 4, uint64(value)) }

// Bool reads a bool.
func (o Object) Bool(field int) bool { return o.P.Read(o.This.Plus(field), 1)[0] != 0 }

// SetBool writes a bool.
func (o Object) SetBool(field int, value bool) {
	var bit uint64
	if value {
		bit = 1
	}
	o.P.StoreUint(o.This.Plus(field), 1, bit)
}

// Character reads a character.
func (o Object) Character(field int) rune { return o.Char.Load(o.P, o.This.Plus(field)) }

// SetCharacter writes a character.
func (o Object) SetCharacter(field int, c rune) { o.Char.Store(o.P, o.This.Plus(field), c) }

// Count returns the number of characters in some text.
func (o Object) Count(text chartype.Text) int64 { return int64(o.Char.Count(text.Size())) }

// Clear zeroes the fields from one offset up to another.
func (o Object) Clear(from, to int) { o.P.Zero(o.This.Plus(from), uint64(to-from)) }

// Copy takes the fields from one offset up to another from a second object.
// If both objects are bad, the fault is this one's.
func (o Object) Copy(other Object, from, to int) {
	size := uint64(to - from)
	o.P.CheckWritable(o.This.Plus(from), size)
	o.P.Move(o.This.Plus(from), other.This.Plus(from), size)
}

// Exchange swaps the fields from one offset up to another with those of a second object.
func (o Object) Exchange(other Object, from, to int) {
	o.P.Swap(o.This.Plus(from), other.This.Plus(from), uint64(to-from))
}

// AsString returns the string that the object is.
func (o Object) AsString() stdstring.String {
	return stdstring.At(o.P, o.This, o.Char)
}

// Rebase moves those of some pointers that are not null, as far as the array that they point into has moved.
func (o Object) Rebase(from, to guest.Pointer, fields ...int) {
	for _, field := range fields {
		if at := o.Pointer(field); !at.IsNull() {
			o.SetPointer(field, to.After(at.Sub(from)))
		}
	}
}

// Process returns P, for code that is generic over the kinds of object.
func (s *Setting) Process() *guest.Process { return s.P }
