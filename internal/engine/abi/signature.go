package abi

import "github.com/irrun/irrun/internal/support/softfloat"

// A Class is the part of a type that matters to a call.
type Class uint8

// The classes.
const (
	Void Class = iota
	Integer
	Pointer
	Float
	Vector
	Aggregate
	ByValue // a pointer to Size bytes that the callee gets a copy of
)

// An Extension says how an integer is widened for a receiver that takes more bits than were passed.
type Extension uint8

// The extensions.
const (
	Unstated     Extension = iota
	ZeroExtended           // zeroext
	SignExtended           // signext
)

// A Type describes one argument or result. It crosses a call in 64-bit words
// that hold its bytes as memory would, with the unused bits of a scalar zero.
type Type struct {
	Class     Class
	Format    softfloat.Format // of a Float
	Extension Extension        // of an Integer of under 64 bits
	Bits      uint32           // of an Integer or Pointer
	Size      uint32
	Align     uint32
}

// The types with which the library calls the program.
var (
	Word     = Type{Class: Integer, Bits: 64, Size: 8, Align: 8}
	WordPair = Type{Class: Aggregate, Size: 16, Align: 8} // a small struct in two registers
)

// Words returns the number of words that the value takes.
func (s Type) Words() int {
	if s.Class == ByValue {
		return 1
	}
	return int(s.Size+7) / 8
}

// Mask returns the bits of the first word that belong to the value.
func (s Type) Mask() uint64 {
	if (s.Class == Integer || s.Class == Pointer) && s.Bits < 64 {
		return 1<<s.Bits - 1
	}
	return ^uint64(0)
}

// Extend returns the first word of a value as a 64-bit register would hold it.
func (s Type) Extend(word uint64) uint64 {
	if s.Extension != SignExtended {
		return word
	}
	unused := 64 - s.Bits
	return uint64(int64(word<<unused) >> unused)
}

// IsIntOrPointer reports whether the value is a whole number: an integer or a pointer, which C passes alike.
func (s Type) IsIntOrPointer() bool { return s.Class == Integer || s.Class == Pointer }

func (s Type) String() string {
	return [...]string{
		Void: "nothing", Integer: "an integer", Pointer: "a pointer", Float: "a floating-point number",
		Vector: "a vector", Aggregate: "a struct", ByValue: "a struct",
	}[s.Class]
}

// A Signature describes what a call passes, or what a function takes.
type Signature struct {
	Params       []Type // at a call, all the arguments
	Result       Type
	Variadic     bool // of a function: it takes more than Params
	StructReturn bool // the first parameter points at room for the result
	// Convention is the calling convention, or "" for C's. It changes nothing here, but both sides must agree on it.
	Convention string

	// Shape lets the library take the arguments more quickly. It need not be set.
	Shape Shape

	// Mismatch, if set, says how a call disagrees with the function that it names. Making the call is a fault.
	Mismatch string
}

// Words returns the number of words that the parameters take.
func (s *Signature) Words() int {
	words := 0
	for _, param := range s.Params {
		words += param.Words()
	}
	return words
}
