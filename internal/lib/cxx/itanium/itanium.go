// Package itanium is the runtime of the Itanium C++ ABI: exceptions, type
// information, guards and operator new, with the standard classes that those throw.
//
// The rest of the C++ library builds on it. A function there is a row like any of
// the C library's, named by its declaration as [Canonical] spells it:
//
//	guest.Func3("std::string::append(char const*, unsigned long)", appendRange)
//
// Its Go parameters are those of the IR: first the place for a result that is an
// object, then this, then the rest. A row is referred to by the same name, through
// Process.Symbol, and a [Class] makes the rows of a polymorphic class.
//
// [Throw] leaves a function by a panic. What C++ would do in a destructor or a
// catch block is done after [Try], never in a defer.
package itanium

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Libraries returns the headers that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	return []guest.Library{newH(), exceptionH(), stdexceptH(of), typeinfoH(), cxxabiH(), unwindH(), libcxxH()}
}

// word returns where a pointer-sized field lies, counting from an object's start.
func word(p *guest.Process, object guest.Pointer, index int) guest.Pointer {
	return object.Plus(index * p.Target.PointerSize)
}

func loadWord(p *guest.Process, object guest.Pointer, index int) guest.Pointer {
	return p.LoadPointer(word(p, object, index))
}
