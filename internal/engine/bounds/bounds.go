// Package bounds finds the limits inside an object that a program must keep: those of an array field, of a row,
// and of a C++ container. It reads the IR and words the mistakes. Package compile emits the checks.
//
// # Which IR is trusted
//
// To LLVM, the types in a getelementptr only scale its indices, and an index may pass its array's length. So an
// optimiser flattens loops over rows and picks any type that gives the right offset, and some front ends write
// dummy lengths. The types are the source's own only in what clang writes at -O0, which it marks optnone.
// There each field and each subscript is one getelementptr, and each member of a container is one call.
// No other function is checked.
//
// A cast leaves no trace among opaque pointers, and neither does a member of a union. Where the IR has two readings,
// and one of them is a correct program, nothing is checked.
package bounds

import (
	"strings"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// A Function is a definition whose types can be trusted.
type Function struct {
	IR           *ir.Function
	Layout       *ir.Layout
	Dominators   *ir.Dominators
	Instructions int // how many it has
}

// maxSearched bounds the functions that are searched as a whole for the sake of one instruction.
// In a longer one that would take quadratic time, so the checks that need it are left out.
const maxSearched = 4096

// placeOf describes the value of some size that a pointer leads to.
func (f Function) placeOf(pointer ir.Value, size uint64) debuginfo.Place {
	return debuginfo.PlaceOf(f.IR, f.Layout, pointer, size)
}

// named puts a name after its noun, as in "the array `p->name`", or else gives the indefinite phrase.
func named(place debuginfo.Place, noun, indefinite string) string {
	if place.Name == "" {
		return indefinite
	}
	return "the " + noun + " `" + place.Name + "`"
}

// calleeName returns "" for what is no direct call.
func calleeName(call *ir.Instruction) string {
	if !call.IsCall() {
		return ""
	}
	if callee, isDirect := call.Callee().(*ir.Function); isDirect {
		return callee.Name()
	}
	return ""
}

func isPointer(value ir.Value) bool { return value.Type().Kind() == ir.PointerKind }

func isZero(value ir.Value) bool {
	number, isNumber := value.(ir.ConstInt)
	return isNumber && number.Uint64() == 0
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// hasTypeName reports whether a type is a struct whose name starts in one of some ways.
func hasTypeName(t *ir.Type, prefixes ...string) bool {
	return t.Kind() == ir.StructKind && hasAnyPrefix(strings.TrimLeft(t.String(), `%"`), prefixes...)
}

// usersOf returns false for what is no local variable, or is used too often to search.
func usersOf(variable ir.Value) (uses []ir.Use, ok bool) {
	const maxUses = 256
	alloca, isInstruction := variable.(*ir.Instruction)
	if !isInstruction || alloca.Op() != ir.Alloca || len(alloca.Uses()) > maxUses {
		return nil, false
	}
	return alloca.Uses(), true
}
