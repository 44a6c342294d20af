package ir

import (
	"iter"
	"maps"
	"slices"
)

// bundles yields the tag and the operands of each of a call's operand bundles.
func (in *Instruction) bundles() iter.Seq2[string, []Value] {
	return func(yield func(string, []Value) bool) {
		rest := in.operands[1+in.details.arguments:]
		for _, b := range in.details.bundles {
			if !yield(b.tag, rest[:b.count]) {
				return
			}
			rest = rest[b.count:]
		}
	}
}

// bundle returns the operands of the first bundle that has the tag.
func (in *Instruction) bundle(tag string) ([]Value, bool) {
	for each, operands := range in.bundles() {
		if each == tag {
			return operands, true
		}
	}
	return nil, false
}

// A bundleRule says what a bundle that LLVM knows must hold. A call may have only one of each.
type bundleRule struct {
	needs string
	fits  func(operands []Value) bool // nil allows any
}

var bundleRules = map[string]bundleRule{
	"deopt": {}, "gc-transition": {}, "gc-live": {},
	"funclet": {"one catchpad or cleanuppad", func(operands []Value) bool {
		return len(operands) == 1 && isMadeBy(operands[0], CatchPad, CleanupPad)
	}},
	"cfguardtarget": {"one operand", func(operands []Value) bool { return len(operands) == 1 }},
	"kcfi": {"one i32 constant", func(operands []Value) bool {
		return len(operands) == 1 && isIntConstant(operands[0], I32)
	}},
	"ptrauth": {"an i32 constant and an i64", func(operands []Value) bool {
		return len(operands) == 2 && isIntConstant(operands[0], I32) && operands[1].Type() == I64
	}},
	"preallocated": {"the token of llvm.call.preallocated.setup", func(operands []Value) bool {
		return len(operands) == 1 && intrinsicCalledBy(operands[0]) == "call.preallocated.setup"
	}},
	"convergencectrl": {"one token", func(operands []Value) bool {
		return len(operands) == 1 && operands[0].Type() == tokenType
	}},
	"clang.arc.attachedcall": {},
}

func isIntConstant(value Value, t *Type) bool {
	constant, ok := value.(ConstInt)
	return ok && constant.typ == t
}

func isMadeBy(value Value, ops ...Opcode) bool {
	in, ok := value.(*Instruction)
	return ok && slices.Contains(ops, in.op)
}

func checkBundles(call *Instruction) *Error {
	seen := map[string]bool{}
	for tag, operands := range call.bundles() {
		rule, known := bundleRules[tag]
		_, isDirect := call.Callee().(*Function)
		switch {
		case tag != "clang.arc.attachedcall" && slices.ContainsFunc(operands, isIntrinsicValue):
			return mistake("an intrinsic can be called but has no address, so no operand bundle can hold it")
		case !known:
			continue
		case seen[tag]:
			return mistake("a call may have only one %q operand bundle", tag)
		case rule.fits != nil && !rule.fits(operands):
			return mistake("the operand bundle %q needs %v", tag, rule.needs)
		case tag == "ptrauth" && isDirect:
			return mistake(`a direct call cannot have a "ptrauth" operand bundle`)
		}
		seen[tag] = true
	}
	return nil
}

func isIntrinsicValue(value Value) bool {
	f, ok := value.(*Function)
	return ok && isIntrinsic(f)
}

// checkAssumptions checks the bundles of llvm.assume, each of which states an attribute.
func (c *checker) checkAssumptions(call *Instruction) *Error {
	if len(call.details.bundles) > 0 && call.Args()[0] != Value(NewInt(I1, 1)) {
		return c.since(22, mistake("llvm.assume with operand bundles must have the condition true"))
	}
	for tag, operands := range call.bundles() {
		kinds := make([]TypeKind, len(operands))
		for i, operand := range operands {
			kinds[i] = operand.Type().kind
		}
		are := func(wanted ...TypeKind) bool { return slices.Equal(kinds, wanted) }
		switch rule := c.attributeRules[tag]; {
		case tag == "ignore":
		case tag == "separate_storage":
			if !are(PointerKind, PointerKind) {
				return mistake(`the "separate_storage" bundle of llvm.assume needs two pointers`)
			}
		case rule == nil:
			return needOneOf("an attribute, as a bundle of llvm.assume must be", tag,
				slices.Collect(maps.Keys(c.attributeRules))...)
		case tag == "align" && !are(PointerKind, IntKind) && !are(PointerKind, IntKind, IntKind):
			return mistake(`the "align" bundle of llvm.assume needs a pointer, an integer, and perhaps an offset`)
		case tag == "dereferenceable" && !are(PointerKind, IntKind):
			return mistake(`the "dereferenceable" bundle of llvm.assume needs a pointer and an integer`)
		case rule.argument == nil && rule.places&onParameter != 0 && len(operands) != 1:
			return mistake("the %q bundle of llvm.assume needs one operand", tag)
		case rule.argument == nil && rule.places == onFunction && len(operands) != 0:
			return mistake("the %q bundle of llvm.assume takes no operand", tag)
		}
	}
	return nil
}
