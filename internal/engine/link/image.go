package link

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// An Image is a module with its place in memory settled.
type Image struct {
	Module *ir.Module
	Layout *ir.Layout
	Target *abi.Target
	Plan   memory.Plan
	// Library defines what the module only declares.
	Library guest.Catalog
	// Symbols are numbered by their index, which is also the origin of their objects.
	Symbols []Symbol
	// Starts is the most that the library functions which the module uses can start.
	Starts guest.Starts

	externals []*guest.Function   // supplied by an embedder
	sections  map[string]*section // those that are one object each

	numbers map[ir.Global]int
	byName  map[string]int // takes the place of numbers once the image has been extended
	aliases sync.Map       // from each alias evaluated so far to its address

	mutex        sync.Mutex // guards the rest, which grow as functions are compiled
	signatures   signatureTable
	blockNumbers map[*ir.Block]uint64    // of the blocks whose address is taken, from 1 within each function
	blocksTaken  map[*ir.Function]uint64 // how many of those a function has
}

// A Binding says where a symbol's definition comes from.
type Binding uint8

// The bindings.
const (
	Defined Binding = iota
	FromLibrary
	Indirect    // an ifunc, whose resolver says which function to call
	SectionEdge // a symbol such as __start_tests, which the linker defines
	Missing     // an error, but only if the program gets as far as using it
)

// A Symbol is a function or a variable.
type Symbol struct {
	Global   ir.Global
	Pointer  memory.Pointer
	Binding  Binding
	Function int             // its index in the library
	Variable *guest.Variable // its definition in the library

	hasBody     bool // it was linked as a function with a body
	bodyVersion int  // of that body
}

// New lays out a module.
func New(module *ir.Module, library guest.Catalog) (*Image, error) {
	layout := module.Layout()
	if problem := checkTarget(layout); problem != "" {
		return nil, ir.ErrorList{{Pos: ir.Pos{Source: module.Source()}, Message: problem}}
	}
	target := targetOf(module)
	image := &Image{
		Module: module, Layout: layout, Target: target,
		Library:      library.For(target),
		Plan:         memory.Plan{IsNarrow: layout.PointerBits() < 64},
		Symbols:      make([]Symbol, 0, len(module.Globals())),
		numbers:      make(map[ir.Global]int, len(module.Globals())),
		blockNumbers: map[*ir.Block]uint64{},
		blocksTaken:  map[*ir.Function]uint64{},
	}
	image.Plan.Reserve(len(module.Globals()))
	image.sections = image.gatherSections()
	for _, global := range module.Globals() {
		if isPlainAlias(global) || isReserved(global) { // these have no symbols
			continue
		}
		if !image.place(global) {
			return nil, ir.ErrorList{{Pos: global.Pos(), Message: image.explainNoRoom(global)}}
		}
	}
	return image, nil
}

func targetOf(module *ir.Module) *abi.Target {
	target := abi.TargetOf(module.Triple(), module.Layout().PointerBits()/8)
	if target.System == abi.Darwin || usesLibcxx(module) {
		target.Cxx = abi.Libcxx
	}
	return target
}

// usesLibcxx goes by the symbols. A small program may have none in std::__1, and then only its debug info tells.
func usesLibcxx(module *ir.Module) bool {
	if slices.ContainsFunc(module.Globals(), func(global ir.Global) bool { return abi.InLibcxx(global.Name()) }) {
		return true
	}
	main, isFunction := module.Global("main").(*ir.Function)
	return isFunction && debuginfo.LibraryNamespace(main) == "__1"
}

// isPlainAlias tells an alias, which is another name for an address, from an ifunc, which has an address of its own.
func isPlainAlias(global ir.Global) bool {
	alias, ok := global.(*ir.Alias)
	return ok && !alias.IsIFunc()
}

// isReserved reports whether a global is an intrinsic, or one of LLVM's own variables such as llvm.global_ctors.
func isReserved(global ir.Global) bool { return strings.HasPrefix(global.Name(), "llvm.") }

func (im *Image) explainNoRoom(global ir.Global) string {
	object, align := im.objectFor(Symbol{Global: global}, 0)
	need := fmt.Sprintf("takes %d bytes", object.Size)
	if object.Size == math.MaxUint64 {
		need = "takes more bytes than 64 bits can count"
	} else if align > object.Size {
		need = fmt.Sprintf("is aligned to %d bytes", align)
	}
	return fmt.Sprintf("%s %s, which the 4 GiB address space has no room for", ir.Describe(global), need)
}

// checkTarget says why irrun cannot run code with a data layout, or returns "".
func checkTarget(layout *ir.Layout) string {
	const advice = "; compile the program for a common target instead, as with clang --target=x86_64-linux-gnu"
	switch bits := layout.PointerBits(); {
	case layout.IsBigEndian():
		return "this module is big-endian, and irrun runs only little-endian code" + advice
	case bits != 32 && bits != 64:
		return fmt.Sprintf("this module has %d-bit pointers, and irrun runs only 32-bit and 64-bit code", bits) + advice
	}
	return ""
}

// objectFor describes the memory that a symbol needs. A function and a missing variable are objects of no size.
func (im *Image) objectFor(symbol Symbol, number int) (object memory.Object, align uint64) {
	variable, isVariable := symbol.Global.(*ir.Variable)
	if !isVariable {
		return memory.Object{Region: memory.Function, Origin: uint32(number)}, 1
	}
	object = memory.Object{Region: memory.Global, Origin: uint32(number)}
	switch symbol.Binding {
	case Defined:
		object.Size = im.Layout.SizeOf(variable.ValueType())
		object.ReadOnly = variable.IsReadOnly()
		return object, max(variable.Align(), im.Layout.AlignOf(variable.ValueType()))
	case FromLibrary:
		object.Size = uint64(symbol.Variable.Size(im.Target))
	}
	return object, 1
}

// place adds a global's symbol, and gives it a pointer. It returns false if the address space has no room.
func (im *Image) place(global ir.Global) bool {
	symbol, number := im.bind(global), len(im.Symbols)
	fits := true
	switch holder, offset := im.sectionOf(global); {
	case holder != nil:
		fits = im.placeSection(holder, number)
		symbol.Pointer = holder.first.After(offset)
		if global.IsDeclaration() {
			symbol.Binding = SectionEdge
		}
	case symbol.Binding == Missing && global.Linkage() == ir.ExternWeak: // its pointer is null
	default:
		symbol.Pointer, fits = im.Plan.Add(im.objectFor(symbol, number))
	}
	im.numbers[global] = number
	im.Symbols = append(im.Symbols, symbol)
	return fits
}

// bind finds where a global's definition comes from. It prefers the library to an available_externally body.
// Such a body is only an inlinable copy, and may call the real function by its own name, which would recurse.
func (im *Image) bind(global ir.Global) Symbol {
	symbol := Symbol{Global: global}
	if global.IsDeclaration() || global.Linkage() == ir.AvailableExternally {
		name := im.Target.LibraryName(global.Name())
		var found bool
		if _, isFunction := global.(*ir.Function); isFunction {
			symbol.Function, found = im.Library.FindFunction(name)
		} else {
			symbol.Variable, found = im.Library.FindVariable(name)
		}
		if found && im.Library.Serves(name, im.Target) {
			symbol.Binding = FromLibrary
			if symbol.Variable == nil && (global.IsUsed() || im.byName != nil) {
				im.Starts = max(im.Starts, im.Library.Function(symbol.Function).Starts)
			}
			return symbol
		}
	}
	if _, isIFunc := global.(*ir.Alias); isIFunc {
		symbol.Binding = Indirect
	} else if global.IsDeclaration() {
		symbol.Binding = Missing
	} else if function, ok := global.(*ir.Function); ok {
		symbol.hasBody, symbol.bodyVersion = true, function.BodyVersion()
	}
	return symbol
}

// HasLostBody reports whether the body that a function was linked with has been deleted, or replaced by another.
func (im *Image) HasLostBody(function *ir.Function) bool {
	number, ok := im.ownNumber(function)
	if !ok || im.Symbols[number].Global != function || !im.Symbols[number].hasBody {
		return false
	}
	return function.BodyVersion() != im.Symbols[number].bodyVersion
}

// NumberOf returns the index of a global's symbol, looking through a short chain of aliases. Intrinsics have none.
func (im *Image) NumberOf(global ir.Global) (int, bool) {
	const maxAliases = 16
	for range maxAliases {
		alias, ok := global.(*ir.Alias)
		if !ok || alias.IsIFunc() {
			return im.ownNumber(global)
		}
		target, isGlobal := alias.Target().(ir.Global)
		if !isGlobal {
			break
		}
		global = target
	}
	return 0, false
}

// ownNumber is NumberOf without looking through aliases.
func (im *Image) ownNumber(global ir.Global) (number int, ok bool) {
	if im.byName != nil && global != nil {
		number, ok = im.byName[global.Name()]
	} else {
		number, ok = im.numbers[global]
	}
	return number, ok
}

// AddressOf returns the value of a blockaddress: the function's pointer plus a small number.
// It points at nothing, and is good only for indirectbr.
func (im *Image) AddressOf(block *ir.Block) uint64 {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	if im.blockNumbers[block] == 0 {
		im.blocksTaken[block.Function()]++
		im.blockNumbers[block] = im.blocksTaken[block.Function()]
	}
	return im.pointerTo(block.Function()).Address + im.blockNumbers[block]
}
