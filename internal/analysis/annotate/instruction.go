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
	switch intrinsic := intrinsicOf(call); {
	case intrinsic == "memcpy" && len(args) > 2:
		return fmt.Sprintf("copies %s from %s to %s, which must not overlap", amount(args[2]), e.nameOf(args[1]), e.nameOf(args[0]))
	case intrinsic == "memmove" && len(args) > 2:
		return fmt.Sprintf("copies %s from %s to %s, which may overlap", amount(args[2]), e.nameOf(args[1]), e.nameOf(args[0]))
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
	base, holder := e.nameOf(in.Operand(0)), ir.ArrayType(0, in.ElemType())
	path, sum, offset := "", base, int64(0)
	for position, index := range in.Operands()[1:] {
		constant, isConstant := index.(ir.ConstInt)
		if holder.Kind() == ir.StructKind {
			if !isConstant {
				return "addresses: one for each lane, from " + base
			}
			path, offset = fmt.Sprintf("field %d of %s", constant.Uint64(), path), offset+int64(e.layout.OffsetOf(holder, constant.Uint64()))
			holder = holder.Member(constant.Uint64())
			continue
		}
		holder = holder.Elem()
		if position > 0 || !isConstant || constant.Int64() != 0 {
			path = fmt.Sprintf("element %s of %s", ir.Describe(index), path)
		}
		if stride := e.layout.SizeOf(holder); isConstant {
			offset += constant.Int64() * int64(stride)
		} else {
			sum += fmt.Sprintf(" + %s × %d", ir.Describe(index), stride)
		}
	}
	if offset < 0 {
		sum += fmt.Sprintf(" − %d", -offset)
	} else if offset > 0 || sum == base {
		sum += fmt.Sprintf(" + %d", offset)
	}
	return fmt.Sprintf("address of %s%s, which is %s bytes; nothing is read", path, base, sum)
}
