package trace

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// A declaration is what all the objects from one place have in common.
type declaration struct {
	name              string
	isNamed           bool // it is one of the program's own variables
	isMachinery       bool // such as a vtable or a FILE, which is never worth a box
	isLiteral         bool
	function          *ir.Function
	shape             *shape.Shape
	hasScope          bool // it begins at a lifetime marker, not at its alloca
	beginsWhenWritten bool // it is a local of Rust's, which has no markers, and has all its allocas at the entry
	startsFilled      bool
	isThreadLocal     bool
	node              *shape.Shape // of the blocks from here, if a linked container has been seen to hold one
}

type origin struct {
	region memory.Region
	number uint32
}

func (r *recorder) declarationOf(of memory.Object) *declaration {
	key := origin{of.Region, of.Origin}
	if r.origins[key] == nil {
		r.origins[key] = r.declare(of)
	}
	return r.origins[key]
}

func (r *recorder) declare(of memory.Object) *declaration {
	if of.Region == memory.Heap {
		allocator := r.HistoryOf(of).Allocated[0].Function
		isFilled := strings.Contains(allocator, "calloc") || strings.Contains(allocator, "realloc") ||
			strings.HasPrefix(allocator, "GC_")
		return &declaration{startsFilled: isFilled}
	}
	variable := r.VariableOf(of)
	d := &declaration{
		name:        variable.Name,
		isNamed:     variable.Name != "" && !variable.IsOfLibrary(),
		isMachinery: variable.Storage == nil,
		isLiteral:   variable.Kind == "string literal",
	}
	if d.name == "" { // so it goes by its kind: "temporary of `main`" gives "temporary"
		d.name = strings.TrimPrefix(strings.Split(variable.Kind, " of ")[0], "a ")
	}
	switch storage := variable.Storage.(type) {
	case nil:
		if of.Region == memory.Stack && d.isNamed { // the entry that holds a function's roots on the shadow stack
			in, _ := r.Current()
			d.function = in.Block().Function()
		}
	case *ir.Instruction:
		d.function, d.shape = storage.Block().Function(), shape.OfIR(storage.ElemType(), r.Layout())
		d.hasScope = slices.ContainsFunc(storage.Uses(), func(use ir.Use) bool {
			return debug.IsLifetimeMarker(use.User.(*ir.Instruction))
		})
		if isRust(d.function) {
			d.beginsWhenWritten = !d.hasScope
			d.isNamed = d.isNamed && !isFormatArguments(variable.Name, variable.SourceType)
		}
	case *ir.Param:
		d.function = r.functionOf(storage)
	case *ir.Variable:
		d.shape = shape.OfIR(storage.ValueType(), r.Layout())
		d.isThreadLocal, d.startsFilled = storage.IsThreadLocal(), true
		d.isMachinery = storage.IsDeclaration() || isOfRustRuntime(storage) ||
			strings.HasPrefix(storage.Name(), "_ZT") // a vtable or a type_info
		d.isNamed = d.isNamed && !d.isMachinery && (variable.SourceType != nil || !storage.IsReadOnly())
	}
	if variable.SourceType != nil {
		d.shape = shape.OfSource(variable.SourceType, r.Layout())
	}
	return d
}

func (r *recorder) functionOf(param *ir.Param) *ir.Function {
	in, _ := r.Current()
	if function := in.Block().Function(); slices.Contains(function.Params(), param) {
		return function
	}
	return nil
}
