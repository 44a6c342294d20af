package link

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// Initialize gives the globals of a fresh process their first values.
func (im *Image) Initialize(space *memory.Memory, process *guest.Process) error {
	for _, symbol := range im.Symbols {
		if symbol.Variable != nil && symbol.Binding == FromLibrary {
			process.Place(symbol.Variable, symbol.Pointer)
		}
		if err := im.initialize(space, symbol); err != nil {
			return err
		}
	}
	return nil
}

// CopyForThread makes the running thread's own copy of a thread-local variable that the module defines.
// It returns false if there is no room.
func (im *Image) CopyForThread(space *memory.Memory, number int) (memory.Pointer, bool) {
	symbol, fits := im.Symbols[number], false
	symbol.Pointer, fits = space.NewThreadLocal(im.objectFor(symbol, number))
	return symbol.Pointer, fits && im.initialize(space, symbol) == nil // which has succeeded for the first thread
}

func (im *Image) initialize(space *memory.Memory, symbol Symbol) error {
	variable, ok := symbol.Global.(*ir.Variable)
	if !ok || symbol.Binding != Defined {
		return nil
	}
	bytes := space.Unchecked(symbol.Pointer, im.Layout.SizeOf(variable.ValueType()))
	refusal := Try(func() {
		im.store(bytes, variable.Initializer())
		im.eachTag(variable.Initializer(), 0, func(offset uint64, tag memory.Tag) {
			space.PutTag(symbol.Pointer.After(offset), tag)
		})
		im.EachDistance(variable.Initializer(), space.Relate)
	})
	if refusal != "" {
		return ir.ErrorList{{Pos: variable.Pos(), Message: refusal}}
	}
	return nil
}

func (im *Image) definedVariables(yield func(*ir.Variable) bool) {
	for _, global := range im.Module.Globals() {
		variable, isVariable := global.(*ir.Variable)
		if isVariable && !variable.IsDeclaration() && !yield(variable) {
			return
		}
	}
}
