package link

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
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
	Redefined []int
	HasMoved  bool // one has a new address, so no code that was compiled before holds
}

// Extend adds a module to the image of a running process. Globals are matched by name:
// a declaration means what is there already, and a definition takes its place.
func (im *Image) Extend(module *ir.Module, process *guest.Process) (change Change, err error) {
	if im.byName == nil {
		im.indexByName()
	}
	im.Layout, _ = ir.ParseLayout(im.Layout.String()) // it remembers types, and each module has its own
	globals := slices.DeleteFunc(slices.Clone(module.Globals()), func(global ir.Global) bool {
		_, isKnown := im.byName[global.Name()]
		return strings.HasPrefix(global.Name(), "llvm.") || isKnown && global.IsDeclaration()
	})
	for _, global := range globals {
		if err := im.admit(global, process, &change); err != nil {
			return change, ir.ErrorList{{Pos: global.Pos(), Message: err.Error()}}
		}
	}
	for _, global := range globals {
		if err := im.initialize(process.Heap(), im.Symbols[im.byName[global.Name()]]); err != nil {
			return change, err
		}
	}
	return change, nil
}

func (im *Image) indexByName() {
	names := make(map[string]int, len(im.Symbols))
	for _, global := range im.Module.Globals() {
		if number, ok := im.NumberOf(global); ok {
			names[global.Name()] = number
		}
	}
	im.byName, im.Symbols = names, slices.Clone(im.Symbols)
}

func (im *Image) admit(global ir.Global, process *guest.Process, change *Change) error {
	if _, isAlias := global.(*ir.Alias); isAlias {
		return errors.New("an alias can come only from a loaded file")
	}
	symbol, space := im.bind(global), process.Heap()
	number, isKnown := im.byName[global.Name()]
	if !isKnown {
		number = len(im.Symbols)
	}
	object, align := im.objectFor(symbol, number)
	if isKnown {
		symbol.Pointer = im.Symbols[number].Pointer
	}
	switch old, exists := space.Find(symbol.Pointer); {
	case symbol.Variable != nil:
		symbol.Pointer = process.AddressOf(symbol.Variable)
	case exists && old.Region == object.Region && old.Size == object.Size && old.ReadOnly == object.ReadOnly && old.First.Address()%align == 0:
		clear(space.Unchecked(symbol.Pointer, object.Size))
	default:
		var fits bool
		if symbol.Pointer, fits = space.NewStatic(object, align); !fits {
			return fmt.Errorf("there is no room for the %d bytes of %s; a global this large must come from a loaded file", object.Size, ir.Describe(global))
		}
		change.HasMoved = change.HasMoved || isKnown
	}
	if isKnown {
		im.Symbols[number], change.Redefined = symbol, append(change.Redefined, number)
	} else {
		im.Symbols, im.byName[global.Name()] = append(im.Symbols, symbol), number
	}
	return nil
}
