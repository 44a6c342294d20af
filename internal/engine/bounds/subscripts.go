package bounds

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// An Array is a field or a row, beyond which lies more of its object.
type Array struct {
	Type *ir.Type
	Root ir.Value // a pointer into that object

	function Function
	pointer  ir.Value
	isRow    bool
}

// arrayAt describes the array that a path's step indexes.
func (f Function) arrayAt(p path, position int) Array {
	s := p.steps[position]
	return Array{Type: s.from, Root: p.root, function: f, pointer: s.pointer, isRow: !p.steps[position-1].isField()}
}

func (a Array) String() string {
	place := a.function.placeOf(a.pointer, a.function.Layout.SizeOf(a.Type))
	if a.isRow {
		return named(place, "row", "a row of an array")
	}
	return named(place, "array", "an array in a struct")
}

// A Subscript is an index that must be below the length of its array.
type Subscript struct {
	Array
	Index ir.Value
	// IsTrailing is set if the array may go on past its length. The index must then only not be negative.
	IsTrailing bool

	action string
}

// Subscripts returns those through which an instruction reads or writes, the outermost first.
// It leaves out any that cannot be out of range. Only to form an address, such as &a[n], is no mistake.
func (f Function) Subscripts(in *ir.Instruction) []Subscript {
	switch in.Op() {
	case ir.Load:
		return f.subscriptsOfAccess(in.Operand(0), f.Layout.StoreSize(in.Type()), "read")
	case ir.Store:
		return f.subscriptsOfAccess(in.Operand(1), f.Layout.StoreSize(in.Operand(0).Type()), "write")
	case ir.AtomicRMW, ir.CmpXchg:
		return f.subscriptsOfAccess(in.Operand(0), f.Layout.StoreSize(in.Operand(1).Type()), "write")
	}
	if size := sizeCopiedBy(in); size > 0 {
		return slices.Concat(
			f.subscriptsOfCopy(in.Args()[1], size, "read"),
			f.subscriptsOfCopy(in.Args()[0], size, "write"))
	}
	if isMemberCall(in) {
		if subscripts := f.subscriptsOf(pathTo(in.Args()[0]), "use"); subscripts != nil && !isFreeInStd(in) {
			return subscripts
		}
	}
	return nil
}

// sizeCopiedBy returns 0 for all but a memcpy of a constant size, which is how clang assigns a struct.
func sizeCopiedBy(in *ir.Instruction) uint64 {
	if !strings.HasPrefix(calleeName(in), "llvm.memcpy.") || len(in.Args()) < 3 {
		return 0
	}
	if size, isNumber := in.Args()[2].(ir.ConstInt); isNumber {
		return size.Uint64()
	}
	return 0
}

// isMemberCall reports whether a call's first argument is an object that must exist: that of a member
// function, or a reference that a function in a namespace takes.
func isMemberCall(in *ir.Instruction) bool {
	return strings.HasPrefix(calleeName(in), "_ZN") && len(in.Args()) > 0 &&
		in.Attributes().Param(0).Has("dereferenceable")
}

// isFreeInStd reports whether a call is of a function in std that is no member, which may only want the address.
func isFreeInStd(call *ir.Instruction) bool {
	called := calleeOf(call)
	return called.isOfLibrary() && !strings.Contains(called.path(), "::")
}

// subscriptsOfCopy allows a copy of anything but one whole struct, since memcpy may cover several fields.
func (f Function) subscriptsOfCopy(pointer ir.Value, size uint64, action string) []Subscript {
	p := pathTo(pointer)
	if len(p.steps) == 0 {
		return nil
	}
	if copied := p.steps[len(p.steps)-1].to(); copied.Kind() != ir.StructKind || f.Layout.SizeOf(copied) != size {
		return nil
	}
	return f.subscriptsOf(p, action)
}

func (f Function) subscriptsOfAccess(pointer ir.Value, size uint64, action string) []Subscript {
	p := pathTo(pointer)
	if len(p.steps) == 0 {
		return nil
	}
	if isCast := size > f.Layout.SizeOf(p.steps[len(p.steps)-1].to()); isCast {
		return nil
	}
	return f.subscriptsOf(p, action)
}

func (f Function) subscriptsOf(p path, action string) (subscripts []Subscript) {
	// Arithmetic on bytes is how a program reaches the rest of a struct on purpose, as container_of does.
	if len(p.steps) > 0 && p.steps[0].to() != ir.I8 {
		p = joinArithmetic(p)
	}
	for i, s := range p.steps {
		if s.isField() || s.isVague || f.isSurelyBelow(s.index, s.from.Len()) {
			continue
		}
		isBounded := f.isBounded(p.steps[:i], s.from)
		if isBounded || hasFieldBefore(p.steps[:i], s.from) && mayBeNegativeByMistake(s.index) {
			subscripts = append(subscripts, Subscript{f.arrayAt(p, i), s.index, !isBounded, action})
		}
	}
	return subscripts
}

// joinArithmetic rewrites a path that starts with p->field + i as p->field[i].
// It leaves a row as it is, since &m[0][0] + i walks through all of m.
func joinArithmetic(p path) path {
	first := p.steps[0]
	if _, isConstant := p.root.(ir.Constant); isConstant || !isArithmetic(first) {
		return p
	}
	outer := pathTo(p.root)
	count := len(outer.steps)
	if count < 2 || !outer.steps[count-2].isField() {
		return p
	}
	decay := outer.steps[count-1]
	if decay.isField() || !isZero(decay.index) || decay.to() != first.to() {
		return p
	}
	decay.index = first.index
	return path{outer.root, slices.Concat(outer.steps[:count-1], []step{decay}, p.steps[1:])}
}

// mayBeNegativeByMistake holds for an index that is computed, and is not widened from an unsigned one.
func mayBeNegativeByMistake(index ir.Value) bool {
	in, isComputed := index.(*ir.Instruction)
	return isComputed && in.Op() != ir.ZExt
}

// Explain words an index that is out of range.
func (s Subscript) Explain(index int64, root memory.Pointer) ending.Fault {
	length := s.Type.Len()
	neighbour := "another field of the struct"
	if s.isRow {
		neighbour = "another row"
	}
	hint := fmt.Sprintf("the indices are 0 to %d; this one stays within the object, but can reach %s",
		length-1, neighbour)
	return ending.Fault{
		Message: fmt.Sprintf("%s at index %d of %v, which has %s",
			s.action, index, s.Array, spell.Count(length, "element")),
		Hint:    hint,
		Subject: root,
	}
}
