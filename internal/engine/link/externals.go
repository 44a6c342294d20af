package link

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/ir"
)

// FirstExternal is the number of the first function that an embedder supplies. The library's are all lower.
const FirstExternal = 1 << 20

// Declared returns the function of a name, if the module leaves it to be defined elsewhere.
func (im *Image) Declared(name string) (*ir.Function, bool) {
	function, ok := im.Module.Global(name).(*ir.Function)
	return function, ok && (function.IsDeclaration() || function.Linkage() == ir.AvailableExternally)
}

// Supply binds a declared function to an embedder's, before any machine is made.
// It returns false for an intrinsic, or if the address space is full.
func (im *Image) Supply(declared *ir.Function, function *guest.Function) bool {
	number, ok := im.ownNumber(declared)
	if !ok {
		return false
	}
	symbol := &im.Symbols[number]
	symbol.Binding = FromLibrary
	symbol.Function = FirstExternal + len(im.externals)
	im.externals = append(im.externals, function)
	if symbol.Pointer.IsNull() { // it is weak, and was missing
		symbol.Pointer, ok = im.Plan.Add(im.objectFor(*symbol, number))
	}
	return ok
}

// FunctionNumbered returns a function of the library, or an external one.
func (im *Image) FunctionNumbered(number int) *guest.Function {
	if number >= FirstExternal {
		return im.externals[number-FirstExternal]
	}
	return im.Library.Function(number)
}
