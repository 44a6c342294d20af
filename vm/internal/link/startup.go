package link

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm/internal/arith"
	"github.com/irrun/irrun/vm/internal/guest"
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
	if refusal := Try(func() { im.Store(bytes, variable.Initializer()) }); refusal != "" {
		return ir.ErrorList{{Pos: variable.Pos(), Message: string(refusal)}}
	}
	return nil
}

// Constructors returns the functions that run before main, in order.
func (im *Image) Constructors() []guest.Pointer {
	return im.hooks("llvm.global_ctors", ".init_array", "__DATA,__mod_init_func")
}

// Destructors returns the functions that run at exit, the last to run first.
func (im *Image) Destructors() []guest.Pointer {
	return im.hooks("llvm.global_dtors", ".fini_array", "__DATA,__mod_term_func")
}

type hook struct {
	priority uint64
	function guest.Pointer
}

const defaultPriority = 65535

// hooks gathers the entries of LLVM's list and of the sections that a linker would gather.
func (im *Image) hooks(list string, sections ...string) []guest.Pointer {
	var found []hook
	for _, global := range im.Module.Globals() {
		variable, ok := global.(*ir.Variable)
		if !ok || variable.IsDeclaration() {
			continue
		}
		if variable.Name() == list {
			found = append(found, im.listedHooks(variable.Initializer())...)
		}
		for _, section := range sections {
			if suffix, ok := strings.CutPrefix(variable.Section(), section); ok {
				found = append(found, im.sectionHooks(variable.Initializer(), suffix)...)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b hook) int { return cmp.Compare(a.priority, b.priority) })
	var functions []guest.Pointer
	for _, each := range found {
		if each.function != 0 {
			functions = append(functions, each.function)
		}
	}
	return functions
}

func (im *Image) listedHooks(list ir.Constant) (found []hook) {
	for _, entry := range membersOf(list) {
		if fields := membersOf(entry); len(fields) >= 2 {
			found = append(found, hook{im.Evaluate(fields[0])[0], guest.Pointer(im.Evaluate(fields[1])[0])})
		}
	}
	return found
}

func membersOf(constant ir.Constant) []ir.Constant {
	if composite, ok := constant.(*ir.Composite); ok && composite.Op() == ir.Aggregate {
		return composite.Operands()
	}
	return nil
}

func (im *Image) sectionHooks(pointers ir.Constant, suffix string) (found []hook) {
	priority, err := strconv.ParseUint(strings.TrimPrefix(suffix, "."), 10, 32)
	if err != nil {
		priority = defaultPriority
	}
	for _, function := range im.PointersIn(pointers) {
		found = append(found, hook{priority, function})
	}
	return found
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
