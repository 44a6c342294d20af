package link

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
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

func (im *Image) initialize(space *memory.Memory, symbol Symbol) error {
	variable, ok := symbol.Global.(*ir.Variable)
	if !ok || symbol.Binding != Defined {
		return nil
	}
	bytes := space.Unchecked(symbol.Pointer, im.Layout.SizeOf(variable.ValueType()))
	if refusal := Try(func() { im.store(bytes, variable.Initializer()) }); refusal != "" {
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

// InMemoryForm returns the words that hold a constant as memory would.
func (im *Image) InMemoryForm(constant ir.Constant) []uint64 {
	bytes := im.toBytes(im.Evaluate(constant), constant.Type())
	words := make([]uint64, (len(bytes)+7)/8)
	copy(arith.Bytes(words), bytes)
	return words
}

// PointersIn reads a constant as a run of pointers.
func (im *Image) PointersIn(constant ir.Constant) (pointers []guest.Pointer) {
	for bytes := range slices.Chunk(im.toBytes(im.Evaluate(constant), constant.Type()), im.Target.PointerSize) {
		var word [1]uint64
		copy(arith.Bytes(word[:]), bytes)
		pointers = append(pointers, guest.Pointer(word[0]))
	}
	return pointers
}
