package diagnose

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// An index is the place in an array that a load or a store has reached. It is worked out from the offset and the
// getelementptrs before the access, since the register that held it may be gone.
type index struct {
	number      int64
	isOfRow     bool     // the array has more dimensions, and the others are not known
	value       ir.Value // as the program computed it
	isOfScalars bool     // the object is a plain array of what is accessed
	// mayBeBelowZero is false if it is as likely that the pointer lay before its object already.
	mayBeBelowZero bool
}

func (i *index) String() string {
	if i.isOfRow {
		return fmt.Sprintf("in row %d", i.number)
	}
	return fmt.Sprintf("at index %d", i.number)
}

// An elementPointer is a getelementptr, whether an instruction or a constant.
type elementPointer struct {
	elem    *ir.Type
	indices []ir.Value
}

// elementPointersTo returns the getelementptrs that compute a pointer, from the first.
func elementPointersTo(pointer ir.Value) (chain []elementPointer) {
	const maxLength = 16
	for range maxLength {
		var op ir.Opcode
		var elem *ir.Type
		var operands []ir.Value
		switch pointer := pointer.(type) {
		case *ir.Instruction:
			op, elem, operands = pointer.Op(), pointer.ElemType(), pointer.Operands()
		case *ir.Composite:
			op, elem = pointer.Op(), pointer.ElemType()
			for _, operand := range pointer.Operands() {
				operands = append(operands, operand)
			}
		}
		if op == ir.GetElementPtr {
			chain = append(chain, elementPointer{elem, operands[1:]})
		} else if op != ir.BitCast {
			break
		}
		pointer = operands[0]
	}
	slices.Reverse(chain)
	return chain
}

// A subscript is the first array that a chain of getelementptrs indexes.
type subscript struct {
	value         ir.Value
	start, stride uint64 // of the array, and of its elements
	holder        uint64 // the size of the outermost struct around it, or 0
	isOfArrayType bool   // and not of a pointer
	hasInner      bool   // its elements are arrays, and are indexed in turn
}

func (d *Describer) subscriptOf(chain []elementPointer) (found subscript) {
	layout := d.program.Layout
	for _, gep := range chain {
		t := ir.ArrayType(0, gep.elem) // the first index counts whole elements
		for i, value := range gep.indices {
			constant, isConstant := value.(ir.ConstInt)
			switch {
			case t.Kind() == ir.StructKind && found.value != nil:
				return found
			case t.Kind() == ir.StructKind:
				found.holder = max(found.holder, layout.SizeOf(t))
				found.start += layout.OffsetOf(t, constant.Uint64())
			case i == 0 && isConstant && constant.Uint64() == 0: // it only leads into the type
			case found.value != nil:
				found.hasInner = found.hasInner || i > 0 || !isConstant
			default:
				found.value, found.stride = value, layout.SizeOf(t.Elem())
				found.isOfArrayType = i > 0
			}
			t = t.Member(constant.Uint64())
		}
	}
	return found
}

// indexOf returns the index of an access that is out of bounds, or nil if that is in doubt.
func (d *Describer) indexOf(v badAccess) *index {
	if !v.isLoadOrStore() {
		return nil
	}
	s := d.subscriptOf(elementPointersTo(addressOf(v.in)))
	if s.value == nil || s.stride < v.Size || s.stride > v.Object.Size {
		return nil
	}
	// The pointer may lead into the middle of the object, so the object must look like the array, or like its struct.
	isWholeArray := s.holder == 0 && (v.Object.Size%s.stride == 0 || v.Object.Region == memory.Heap)
	isInOnlyStruct := s.holder > 0 && s.holder <= v.Object.Size && v.Object.Size < 2*s.holder
	if !isWholeArray && !isInOnlyStruct {
		return nil
	}
	offset, stride := offsetIn(v.Violation)-int64(s.start), int64(s.stride)
	number := offset / stride
	if offset%stride < 0 {
		number--
	}
	computed, _ := s.value.(*ir.Instruction)
	return &index{
		number: number, isOfRow: s.hasInner, value: s.value,
		isOfScalars:    s.holder == 0 && s.stride == v.Size,
		mayBeBelowZero: s.isOfArrayType || number == -1 || computed != nil && computed.Op() != ir.Load,
	}
}

// hintForWrap looks for an index that is the result of unsigned arithmetic with no room for a negative number.
func (d *Describer) hintForWrap(v badAccess) string {
	const (
		wrap     = 1 << 32
		maxBelow = 1 << 20 // how far below zero a program is likely to go
		cause    = "an unsigned value went below zero, and wrapped round to a huge one"
	)
	found, offset := d.indexOf(v), offsetIn(v.Violation)
	switch {
	case found == nil: // the offset is then an unknown stride times the index
		if rest := offset % wrap; offset > 0 && offset < wrap*maxBelow && rest > wrap-maxBelow {
			return cause
		}
	case isExtendedFrom(found.value, ir.I16) && 1<<16-256 < found.number && found.number < 1<<16:
		return fmt.Sprintf("%s: %d is what an unsigned short makes of %d", cause, found.number, found.number-1<<16)
	case wrap-maxBelow < found.number && found.number < wrap:
		return fmt.Sprintf("%s: %d is what an unsigned int makes of %d", cause, found.number, found.number-wrap)
	case found.number < 0 && found.mayBeBelowZero && d.isUnsigned(found.value, 3): // the address wraps back
		return fmt.Sprintf("%s, which as an index means %d", cause, found.number)
	}
	return ""
}

func isExtendedFrom(value ir.Value, t *ir.Type) bool {
	cast, ok := value.(*ir.Instruction)
	return ok && cast.Op() == ir.ZExt && cast.Operand(0).Type() == t
}

// isUnsigned reports whether a value is, or within a few steps comes from, a variable that the source has unsigned.
func (d *Describer) isUnsigned(value ir.Value, steps int) bool {
	in, ok := value.(*ir.Instruction)
	if !ok || steps == 0 {
		return false
	}
	switch in.Op() {
	case ir.Load:
		variable, isKnown := d.localsOf(in.Block().Function())[in.Operand(0)]
		return isKnown && variable.Type.Underlying().Encoding() == debuginfo.Unsigned
	case ir.Call:
		callee, isDirect := in.Callee().(*ir.Function)
		return isDirect && callee.Name() == "strlen"
	case ir.Add, ir.Sub:
		return d.isUnsigned(in.Operand(0), steps-1)
	}
	return false
}
