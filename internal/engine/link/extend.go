package link

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// Lookup returns the index of the symbol that has a name.
func (im *Image) Lookup(name string) (int, bool) {
	if im.byName == nil {
		return im.NumberOf(im.Module.Global(name))
	}
	number, ok := im.byName[name]
	return number, ok
}

// A Change is what extending an image has done to the symbols that it had.
type Change struct {
	Redefined []int // their numbers
	HasMoved  bool  // one has a new address, so all compiled code is out of date
}

// Extend adds a module to the image of a running process. Globals are matched by name:
// a declaration means what is there already, and a definition takes its place.
func (im *Image) Extend(module *ir.Module, process *guest.Process) (change Change, err error) {
	if im.byName == nil {
		im.indexByName()
	}
	// A layout caches the sizes of the types that it has seen. A fresh one lets go of the earlier modules' types.
	im.Layout, _ = ir.ParseLayout(im.Layout.String())
	globals := slices.DeleteFunc(slices.Clone(module.Globals()), func(global ir.Global) bool {
		_, isKnown := im.byName[global.Name()]
		return isReserved(global) || isKnown && global.IsDeclaration()
	})
	for _, global := range globals {
		if err := im.admit(global, process, &change); err != nil {
			return change, ir.ErrorList{{Pos: global.Pos(), Message: err.Error()}}
		}
	}
	for _, global := range globals { // once all have their addresses, since an initializer may refer to any
		if err := im.initialize(process.Heap(), im.Symbols[im.byName[global.Name()]]); err != nil {
			return change, err
		}
	}
	return change, nil
}

// indexByName switches from finding symbols by their ir.Global to finding them by name, which holds across modules.
func (im *Image) indexByName() {
	names := make(map[string]int, len(im.Symbols))
	for _, global := range im.Module.Globals() {
		if number, ok := im.NumberOf(global); ok {
			names[global.Name()] = number
		}
	}
	im.byName = names
	im.Symbols = slices.Clone(im.Symbols)
}

// admit adds a global's symbol, or replaces the one of the same name. A redefinition keeps the old object if that
// suits it, so that pointers to it stay good.
func (im *Image) admit(global ir.Global, process *guest.Process, change *Change) error {
	if _, isAlias := global.(*ir.Alias); isAlias {
		return errors.New("an alias can come only from a loaded file")
	}
	symbol := im.bind(global)
	number, isKnown := im.byName[global.Name()]
	if isKnown {
		symbol.Pointer = im.Symbols[number].Pointer
	} else {
		number = len(im.Symbols)
	}
	object, align := im.objectFor(symbol, number)
	switch space := process.Heap(); {
	case symbol.Variable != nil:
		symbol.Pointer = process.AddressOf(symbol.Variable)
	case canReuse(space, symbol.Pointer, object, align):
		clear(space.Unchecked(symbol.Pointer, object.Size))
		space.Overwritten(symbol.Pointer, object.Size)
	default:
		pointer, fits := space.NewStatic(object, align)
		if !fits {
			const advice = "a global this large must come from a loaded file"
			return fmt.Errorf("there is no room for the %d bytes of %s; %s", object.Size, ir.Describe(global), advice)
		}
		symbol.Pointer = pointer
		change.HasMoved = change.HasMoved || isKnown
	}
	if isKnown {
		im.Symbols[number] = symbol
		change.Redefined = append(change.Redefined, number)
	} else {
		im.Symbols = append(im.Symbols, symbol)
		im.byName[global.Name()] = number
	}
	return nil
}

// canReuse reports whether the object at a pointer can serve as the one that is wanted.
func canReuse(space *memory.Memory, pointer memory.Pointer, wanted memory.Object, align uint64) bool {
	old, exists := space.Find(pointer)
	isAlike := exists && old.Region == wanted.Region && old.Size == wanted.Size && old.ReadOnly == wanted.ReadOnly
	return isAlike && old.First.Address%align == 0
}
