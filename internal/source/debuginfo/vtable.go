package debuginfo

import (
	"iter"
	"strings"

	"github.com/irrun/irrun/ir"
)

// Vtables yields the virtual tables that a global tells of, each with the type whose objects point to it.
// A Rust table names its own type. That of a C++ table is the class of the constructor that stores it.
func Vtables(global ir.Global) iter.Seq2[*ir.Variable, *Type] {
	return func(yield func(*ir.Variable, *Type) bool) {
		switch global := global.(type) {
		case *ir.Variable:
			if IsRustVtable(global) {
				source, _ := Global(global)
				yield(global, typeOf(source.Type.nodeOrNil().Field("vtableHolder")))
			}
		case *ir.Function:
			for in := range global.Instructions() {
				if table := vtableStoredBy(in); table != nil && !yield(table, classAround(in)) {
					return
				}
			}
		}
	}
}

// IsRustVtable reports whether a global is the table of a type's methods for a trait.
func IsRustVtable(global *ir.Variable) bool {
	source, _ := Global(global)
	return strings.HasSuffix(source.Name, "::{vtable}")
}

func vtableStoredBy(in *ir.Instruction) *ir.Variable {
	if in.Op() != ir.Store {
		return nil
	}
	value := in.Operand(0)
	for {
		constant, ok := value.(*ir.Composite)
		if !ok || constant.Op() != ir.GetElementPtr && constant.Op() != ir.BitCast {
			break
		}
		value = constant.Operands()[0]
	}
	if table, ok := value.(*ir.Variable); ok && strings.HasPrefix(table.Name(), "_ZTV") {
		return table
	}
	return nil
}

// classAround returns the class of the member function that an instruction is from, even if that was inlined.
func classAround(in *ir.Instruction) *Type {
	if subprogram := surroundingsOf(in.Location()).subprogram; subprogram != nil {
		return typeOf(subprogram.Field("scope"))
	}
	return ClassOf(in.Block().Function())
}
