package ir

import (
	"slices"
	"strings"
)

// invokableIntrinsics are the name prefixes of the intrinsics that may unwind or branch.
var invokableIntrinsics = []string{
	"donothing", "seh.", "coro.resume", "coro.destroy", "coro.await.suspend.", "experimental.patchpoint",
	"experimental.gc.statepoint", "wasm.throw", "wasm.rethrow", "objc.", "amdgcn.kill",
}

func (c *checker) checkIntrinsicCall(call *Instruction, callee *Function) *Error {
	if call.elemType != callee.valueType {
		return mistake("the intrinsic %v must be called with the signature of its declaration, %v, not %v",
			callee, callee.valueType, call.elemType).withDefinition(callee)
	}
	isInvokable := func(start string) bool { return strings.HasPrefix(callee.name, "llvm."+start) }
	if call.op != Call && !slices.ContainsFunc(invokableIntrinsics, isInvokable) {
		return mistake("the intrinsic %v cannot be the callee of %v; use call", callee, call.op)
	}
	isImmediate := func(index int) bool { return callee.attributes.Param(index).Has("immarg") }
	known := findIntrinsic(callee.name)
	if known == nil {
		return checkImmediates(call, isImmediate)
	}
	form, _ := c.formOf(callee, known)
	if form == nil {
		return nil // the declaration gets the blame
	}
	isImmediate = func(index int) bool { return index < len(form.immediate) && form.immediate[index] }
	if e := checkImmediates(call, isImmediate); e != nil {
		return e
	}
	if e := checkMetadataArguments(call, known.name); e != nil {
		return e
	}
	if known.name == "assume" {
		return c.checkAssumptions(call)
	}
	for _, rule := range intrinsicRules()[known.name] {
		if needs := rule(intrinsicCall{Instruction: call, checker: c}); needs != "" {
			return mistake("%v needs %v", callee, needs)
		}
	}
	return nil
}

func checkImmediates(call *Instruction, isImmediate func(index int) bool) *Error {
	for i, arg := range call.Args() {
		switch foldIntegers(arg).(type) {
		case ConstInt, ConstFloat:
		default:
			if isImmediate(i) {
				return mistake("argument %v of %v is immarg, so it must be a constant number, but is %v",
					i+1, call.Callee(), arg)
			}
		}
		if call.Attributes().Param(i).Has("immarg") && !isImmediate(i) {
			return mistake("argument %v is marked immarg, but %v does not take it so", i+1, call.Callee())
		}
	}
	return nil
}

// checkMetadataArguments checks the strings that choose a comparison, a rounding mode or a way to treat exceptions.
func checkMetadataArguments(call *Instruction, name string) *Error {
	var texts []string
	for _, arg := range call.Args() {
		operand, isMetadata := arg.(MetadataOperand)
		if !isMetadata {
			continue
		}
		if operand.Metadata == nil {
			return mistake("%v needs metadata, but has null or a node that is not defined", call.Callee())
		}
		text, _ := operand.Metadata.(MetadataString)
		texts = append(texts, string(text))
	}
	roundingModes := []string{
		"round.tonearest", "round.downward", "round.upward", "round.towardzero", "round.tonearestaway",
	}
	isConstrained := strings.HasPrefix(name, "experimental.constrained.")
	var e *Error
	switch {
	case name == "vp.icmp":
		e = needOneOf("a comparison of integers", texts[0], predicateNames[IntEQ:]...)
	case name == "vp.fcmp", strings.HasPrefix(name, "experimental.constrained.fcmp"):
		e = needOneOf("a comparison of floating-point numbers", texts[0], predicateNames[FloatOEQ:FloatTrue]...)
	case name == "fptrunc.round":
		e = needOneOf("a fixed rounding mode", texts[0], roundingModes...)
	case isConstrained && len(texts) == 2:
		e = needOneOf("a rounding mode", texts[0], append(roundingModes, "round.dynamic")...)
	}
	if e == nil && isConstrained {
		e = needOneOf("an exception behavior", texts[len(texts)-1],
			"fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict")
	}
	if e != nil {
		return mistake("in this call of %v, %v", call.Callee(), e.Message)
	}
	return nil
}
