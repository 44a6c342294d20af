package annotate

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// describe returns what there is to say of an instruction, which for most is nothing.
func (e *explainer) describe(in *ir.Instruction) (sentences []string) {
	switch {
	case in.Op() == ir.Alloca:
		return e.describeAlloca(in)
	case in.Op() == ir.GetElementPtr:
		return []string{e.describeAddress(in)}
	case !in.IsCall():
		return nil
	}
	if release, ok := escape.ReleaseOf(in); ok {
		sentences = append(sentences, e.describeRelease(in, release))
	}
	if allocation, ok := escape.AllocationOf(in); ok {
		sentences = append(sentences, e.describeAllocation(in, allocation)...)
	}
	if sentences != nil {
		return sentences
	}
	if sentence := e.describeCall(in); sentence != "" {
		return []string{sentence}
	}
	return nil
}

func (e *explainer) describeCall(call *ir.Instruction) string {
	args := call.Args()
	describeCopy := func() string {
		return fmt.Sprintf("copies %s from %s to %s", amount(args[2]), e.nameOf(args[1]), e.nameOf(args[0]))
	}
	switch intrinsic := intrinsicOf(call); {
	case intrinsic == "memcpy" && len(args) > 2:
		return describeCopy() + ", which must not overlap"
	case intrinsic == "memmove" && len(args) > 2:
		return describeCopy() + ", which may overlap"
	case intrinsic == "memset" && len(args) > 2:
		return fmt.Sprintf("sets %s at %s to %s", amount(args[2]), e.nameOf(args[0]), ir.Describe(args[1]))
	case intrinsic == "lifetime.start" && len(args) > 0:
		return "the scope of " + e.nameOf(args[len(args)-1]) + " begins"
	case intrinsic == "lifetime.end" && len(args) > 0:
		return "the scope of " + e.nameOf(args[len(args)-1]) + " ends; pointers to it then dangle"
	case intrinsic == "stacksave":
		return "notes the top of the stack"
	case intrinsic == "stackrestore":
		return "drops each alloca made since the top of the stack was noted"
	}
	if callee, ok := call.Callee().(ir.Global); ok {
		if name := symbol.Readable(callee.Name(), true); name != callee.Name() {
			return "calls " + name
		}
	}
	return ""
}

// intrinsicOf returns the name of the intrinsic that an instruction calls, without llvm. and the types, or "".
func intrinsicOf(in *ir.Instruction) string {
	if !in.IsCall() {
		return ""
	}
	callee, ok := in.Callee().(*ir.Function)
	if !ok || !strings.HasPrefix(callee.Name(), "llvm.") {
		return ""
	}
	words := strings.Split(callee.Name(), ".")
	if words[1] == "lifetime" && len(words) > 2 {
		return "lifetime." + words[2]
	}
	return words[1]
}

func amount(length ir.Value) string {
	if constant, ok := length.(ir.ConstInt); ok {
		return bytes(constant.Uint64())
	}
	return ir.Describe(length) + " bytes"
}

func (e *explainer) nameOf(pointer ir.Value) string {
	if variable, ok := e.variables[pointer]; ok {
		return "`" + variable.Name + "`"
	}
	return ir.Describe(pointer)
}

// describeAddress gives a getelementptr's path, and the arithmetic that it comes to.
func (e *explainer) describeAddress(in *ir.Instruction) string {
	base := e.nameOf(in.Operand(0))
	holder := ir.ArrayType(0, in.ElemType()) // what the next index selects from; the first treats the base as an array
	path := ""                               // such as "field 1 of element %i of "
	terms := ""                              // for the indexes that are not constant, such as " + %i × 16"
	var offset int64                         // for those that are
	for position, index := range in.Operands()[1:] {
		constant, isConstant := index.(ir.ConstInt)
		if holder.Kind() == ir.StructKind {
			if !isConstant {
				return "addresses: one for each lane, from " + base
			}
			field := constant.Uint64()
			path = fmt.Sprintf("field %d of %s", field, path)
			offset += int64(e.layout.OffsetOf(holder, field))
			holder = holder.Member(field)
			continue
		}
		holder = holder.Elem()
		isLeadingZero := position == 0 && isConstant && constant.Int64() == 0
		if !isLeadingZero {
			path = fmt.Sprintf("element %s of %s", ir.Describe(index), path)
		}
		stride := e.layout.SizeOf(holder)
		if isConstant {
			offset += constant.Int64() * int64(stride)
		} else {
			terms += fmt.Sprintf(" + %s × %d", ir.Describe(index), stride)
		}
	}
	if offset < 0 {
		terms += fmt.Sprintf(" − %d", -offset)
	} else if offset > 0 || terms == "" {
		terms += fmt.Sprintf(" + %d", offset)
	}
	return fmt.Sprintf("address of %s%s, which is %s%s bytes; nothing is read", path, base, base, terms)
}
