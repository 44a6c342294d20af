package bounds

import (
	"slices"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// A path is the way from a pointer into what it points at, by fields and subscripts with no cast between them.
type path struct {
	root  ir.Value
	steps []step
}

// A step goes from a struct or an array to one of its members.
type step struct {
	from    *ir.Type // an array of length 0 for arithmetic on a pointer
	index   ir.Value
	pointer ir.Value // leads to the struct or array
	result  ir.Value // leads to the member; nil where clang has folded the step away
	// isVague is set where the step may be LLVM's own way to spell an offset.
	isVague bool
}

func (s step) isField() bool { return s.from.Kind() == ir.StructKind }

func (s step) field() uint64 { return s.index.(ir.ConstInt).Uint64() }

func (s step) to() *ir.Type {
	if s.isField() {
		return s.from.Member(s.field())
	}
	return s.from.Elem()
}

// maxDepth bounds the getelementptrs of one path, and the members that one of them may pass through.
const maxDepth = 16

// pathTo follows a pointer back to the nearest cast or arithmetic on a pointer. It has no steps if there is no way.
func pathTo(pointer ir.Value) path {
	var steps []step
	for range maxDepth {
		outer, ok := stepsOf(pointer)
		if !ok || len(steps) > 0 && !leadsInto(outer[len(outer)-1].to(), &steps) {
			break
		}
		steps = append(outer, steps...)
		pointer = outer[0].pointer
		if isArithmetic(outer[0]) {
			return path{pointer, steps}
		}
	}
	if global, isGlobal := pointer.(*ir.Variable); isGlobal && len(steps) > 0 {
		leadsInto(global.ValueType(), &steps)
	}
	return path{pointer, steps}
}

func isArithmetic(s step) bool { return !s.isField() && s.from.Len() == 0 }

// stepsOf takes a getelementptr apart. It returns false for any other value.
func stepsOf(pointer ir.Value) (steps []step, ok bool) {
	elem, operands := debuginfo.ElementPointer(pointer)
	if len(operands) < 2 || len(operands) > maxDepth || !isPointer(pointer) {
		return nil, false
	}
	// Older versions of LLVM merge constant getelementptrs, and spell a cast as a run of zeros.
	_, isConstant := pointer.(ir.Constant)
	isVague := isConstant && len(operands) > 3

	from := ir.ArrayType(0, elem)
	for i, index := range operands[1:] {
		_, isNumber := index.(ir.ConstInt)
		if !from.IsAggregate() || from.Kind() == ir.StructKind && !isNumber {
			return nil, false
		}
		next := step{from: from, index: index, pointer: operands[0], result: pointer, isVague: isVague}
		onlyEnters := i == 0 && len(operands) > 2 && isZero(index)
		if !onlyEnters {
			steps = append(steps, next)
		}
		from = next.to()
	}
	return steps, true
}

// leadsInto reports whether some steps start in a value of a type, and not in what a cast has made of it.
// In a constant, clang folds away each step to a first member. Those are put back.
func leadsInto(t *ir.Type, steps *[]step) bool {
	first := (*steps)[0]
	_, mayBeFolded := first.pointer.(ir.Constant)
	var folded []step
	for t != first.from {
		if isUnion(t) { // the path goes on in one of its members
			folded = append(folded, step{from: ir.ArrayType(0, first.from), index: zero, pointer: first.pointer})
			break
		}
		if !mayBeFolded || !t.IsAggregate() || t.Len() == 0 || len(folded) == maxDepth {
			return false
		}
		folded = append(folded, step{from: t, index: zero, pointer: first.pointer})
		t = t.Member(0)
	}
	*steps = append(folded, *steps...)
	return true
}

var zero = ir.NewInt(ir.I32, 0)

func isUnion(t *ir.Type) bool { return hasTypeName(t, "union.") }

// isBounded reports whether the array that some steps lead to ends at its declared length, inside its object.
// That holds for a row and for a field, unless the field trails: a program may allocate more room behind that.
func (f Function) isBounded(steps []step, array *ir.Type) bool {
	// Arrays of no or one element serve as marks, and as the starts of longer ones.
	if array.Kind() != ir.ArrayKind || array.Len() < 2 || len(steps) == 0 {
		return false
	}
	if last := steps[len(steps)-1]; !last.isField() {
		return last.result != nil || !isArithmetic(last) // a row, and no member of a union
	}
	for i, s := range slices.Backward(steps) {
		switch {
		case isUnion(s.from), !s.isField() && s.from.Len() < 2:
			return false
		case !s.isField(), f.isLastField(s):
			continue
		}
		// A struct that ends in an array may be followed by an array that gives it more room.
		return i == len(steps)-1 || s.from.Member(s.field()+1).Kind() != ir.ArrayKind
	}
	return !steps[0].isField() // in a variable that is an array, the next element follows
}

// hasFieldBefore reports whether some steps lead to an array that is a field, and not the first.
func hasFieldBefore(steps []step, array *ir.Type) bool {
	if len(steps) == 0 || array.Len() < 2 {
		return false
	}
	last := steps[len(steps)-1]
	return last.isField() && last.field() > 0
}

// isLastField reports whether nothing but padding may follow a field.
func (f Function) isLastField(s step) bool {
	switch s.from.Len() - 1 - s.field() {
	case 0:
		return true
	case 1:
		if !f.mayEndInPadding(s.from) {
			return false
		}
		if f.Instructions > maxSearched {
			return true
		}
		pointer := s.result
		if pointer == nil {
			pointer = s.pointer
		}
		return !f.placeOf(pointer, f.Layout.SizeOf(s.to())).HasNextMember
	}
	return false
}

// mayEndInPadding reports whether a struct's last field may be one that the source lacks. clang adds such an
// array of bytes where LLVM's own rounding would give another size, and to the initial value of a global.
func (f Function) mayEndInPadding(t *ir.Type) bool {
	last := t.Member(t.Len() - 1)
	if last != ir.I8 && (last.Kind() != ir.ArrayKind || last.Elem() != ir.I8) {
		return false
	}
	if !hasTypeName(t, "struct.", "class.") {
		return true
	}
	size, padding := f.Layout.SizeOf(t), f.Layout.SizeOf(last)
	greatestAlignment := size & -size
	return padding < greatestAlignment && f.Layout.OffsetOf(t, t.Len()-1)+padding == size
}
