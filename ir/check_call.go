package ir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/internal/support/spell"
)

const conventionNames = `fastcc coldcc tailcc ghccc anyregcc swiftcc swifttailcc preserve_mostcc preserve_allcc
	preserve_nonecc cxx_fast_tlscc cfguard_checkcc graalcc hhvmcc hhvm_ccc webkit_jscc intel_ocl_bicc win64cc
	x86_stdcallcc x86_fastcallcc x86_thiscallcc x86_vectorcallcc x86_regcallcc x86_intrcc x86_64_sysvcc x86_64_win64cc
	arm_apcscc arm_aapcscc arm_aapcs_vfpcc aarch64_vector_pcs aarch64_sve_vector_pcs aarch64_sme_preservemost_from_x0
	aarch64_sme_preservemost_from_x1 aarch64_sme_preservemost_from_x2 msp430_intrcc avr_intrcc avr_signalcc m68k_rtdcc
	riscv_vector_cc riscv_vls_cc ptx_kernel ptx_device spir_kernel spir_func amdgpu_vs amdgpu_ls amdgpu_hs amdgpu_es
	amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_kernel amdgpu_gfx
	amdgpu_gfx_whole_wave cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc`

// The calling conventions that have rules of their own.
var (
	fixedArityConventions = []string{
		"fastcc", "coldcc", "intel_ocl_bicc", "ptx_kernel", "ptx_device", "spir_kernel", "amdgpu_kernel",
		"amdgpu_vs", "amdgpu_hs", "amdgpu_gs", "amdgpu_ps", "amdgpu_cs", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve",
	}
	voidConventions       = []string{"spir_kernel", "amdgpu_kernel", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve"}
	entryPointConventions = []string{
		"spir_kernel", "amdgpu_kernel", "amdgpu_vs", "amdgpu_ls", "amdgpu_hs", "amdgpu_es", "amdgpu_gs", "amdgpu_ps",
		"amdgpu_cs", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve",
	}
)

func checkConventionName(convention string) *Error {
	name, _, _ := strings.Cut(convention, "(")
	if name == "" || irlex.IsDigits(strings.TrimPrefix(name, "cc")) {
		return nil
	}
	return needOneOf("a known calling convention", name, strings.Fields(conventionNames)...)
}

func checkConventionOf(f *Function) *Error {
	switch t := f.valueType; {
	case t.variadic && slices.Contains(fixedArityConventions, f.convention):
		return mistake("%v is variadic, which the calling convention %v does not allow", f, f.convention)
	case t.elem != Void && slices.Contains(voidConventions, f.convention):
		return mistake("%v must return void, as its calling convention is %v", f, f.convention)
	case f.convention == "x86_intrcc" && len(t.members) > 0 && !f.attributes.Param(0).Has("byval"):
		return mistake("the first parameter of %v must be byval, as its calling convention is x86_intrcc", f)
	}
	return checkConventionName(f.convention)
}

func spellConvention(convention string) string { return cmp.Or(convention, "ccc") }

func (c *checker) checkCall(call *Instruction) *Error {
	all, convention := call.Attributes(), call.Convention()
	callee, isDirect := call.Callee().(*Function)
	asm, isAsm := call.Callee().(*InlineAsm)
	types := make([]*Type, len(call.Args()))
	for i, arg := range call.Args() {
		types[i] = arg.Type()
	}
	e := cmp.Or(checkConventionName(convention), c.checkAttributes(all, call.elemType, types),
		checkSpecialArguments(call), checkBundles(call))
	switch {
	case e != nil:
		return e
	case slices.Contains(entryPointConventions, convention):
		return c.since(21, mistake("the calling convention %v is for entry points, which cannot be called", convention))
	case all.Function.Has("align"):
		return mistake("the attribute align is for a function, a parameter or a result, not for a call")
	case all.Function.Has("speculatable") && (!isDirect || !isSpeculatable(callee)):
		return mistake("a call may be speculatable only if the function that it calls is")
	case all.parameterWith("elementtype") >= 0 && !isAsm && !callsIntrinsic(call):
		return mistake("elementtype is for calls of intrinsics and of inline assembly")
	case call.op == CallBr && !isAsm && !callsIntrinsic(call):
		return mistake("callbr needs inline assembly, but has %v", call.Callee())
	case isAsm:
		e = c.checkAssembly(call, asm)
	case callsIntrinsic(call):
		e = c.checkIntrinsicCall(call, callee)
	case all.parameterWith("immarg") >= 0:
		e = mistake("immarg is for intrinsics, but this %v is not of one", call.op)
	case isDirect && !callee.IsDeclaration() && callee.convention != convention:
		c.remark(call.pos, mistake("%v has the calling convention %v, but this %v uses %v",
			callee, spellConvention(callee.convention), call.op, spellConvention(convention)).
			withHint("LLVM accepts that, but takes the call to be unreachable").withDefinition(callee))
	}
	if e == nil && call.Has(MustTail) {
		return checkMustTailCallee(call)
	}
	return e
}

func isSpeculatable(f *Function) bool {
	return isIntrinsic(f) || f.attributes.Function.Has("speculatable")
}

// argumentHas reports whether the call, or the function that it names, gives an argument an attribute.
func argumentHas(call *Instruction, index int, name string) bool {
	callee, isDirect := call.Callee().(*Function)
	return call.Attributes().Param(index).Has(name) ||
		isDirect && callee.valueType == call.elemType && callee.attributes.Param(index).Has(name)
}

// checkSpecialArguments checks the arguments that must come from a certain kind of place.
func checkSpecialArguments(call *Instruction) *Error {
	_, hasPreallocatedBundle := call.bundle("preallocated")
	for i, arg := range call.Args() {
		local, isLocal := arg.(*Instruction)
		switch {
		case argumentHas(call, i, "inalloca") && isLocal && local.op == Alloca && !local.Has(inAlloca):
			return mistake("%v is passed as inalloca, so it must be made by 'alloca inalloca'", arg).withDefinition(arg)
		case argumentHas(call, i, "swifterror") && !isSwiftError(arg):
			return mistake("%v is passed as swifterror, so it must be a swifterror alloca or parameter", arg)
		case argumentHas(call, i, "preallocated") && call.Has(MustTail) == hasPreallocatedBundle:
			return mistake("a call with a preallocated argument needs either a preallocated bundle or musttail")
		}
	}
	if call.Attributes().Function.Has("preallocated") && !callsIntrinsic(call) {
		return mistake("preallocated as an attribute of a call is for llvm.call.preallocated.arg")
	}
	return nil
}

func isSwiftError(value Value) bool {
	switch value := value.(type) {
	case *Instruction:
		return value.op == Alloca && value.Has(swiftError)
	case *Param:
		f := value.function
		index := f.attributes.parameterWith("swifterror")
		return index >= 0 && f.params[index] == value
	}
	return false
}

func checkSwiftErrorUses(slot definedValue) *Error {
	for _, use := range slot.Uses() {
		user := use.User.(*Instruction)
		isPassed := user.IsCall() && use.Index > 0 && argumentHas(user, use.Index-1, "swifterror")
		isStoredTo := user.op == Store && use.Index == 1
		if user.op != Load && !isStoredTo && !isPassed {
			return mistake("%v is swifterror, so it can only be loaded, stored to, or passed as swifterror", slot).
				withNote(user.pos, "it is used otherwise here")
		}
	}
	return nil
}

// The attributes that decide how an argument is passed, and those of them that tailcc cannot pass on.
var (
	passingAttributes = []string{
		"sret", "byval", "inalloca", "inreg", "alignstack", "swiftself", "swiftasync", "swifterror", "preallocated",
		"byref",
	}
	notInTailConventions = []string{"inalloca", "inreg", "swifterror", "preallocated", "byref"}
)

// checkMustTailCallee checks that a callee can take over its caller's frame.
func checkMustTailCallee(call *Instruction) *Error {
	caller := call.block.function
	from, to := caller.valueType, call.elemType
	var e *Error
	switch _, isAsm := call.Callee().(*InlineAsm); {
	case isAsm:
		return mistake("musttail cannot call inline assembly")
	case from.variadic != to.variadic:
		e = mistake("musttail needs both or neither of %v and its callee to be variadic", caller)
	case from.elem != to.elem:
		e = mistake("musttail needs the same return type, but %v returns %v and its callee %v",
			caller, from.elem, to.elem)
	case caller.convention != call.Convention():
		e = mistake("musttail needs the same calling convention, but %v has %v and the call %v",
			caller, spellConvention(caller.convention), spellConvention(call.Convention()))
	case caller.convention == "tailcc" || caller.convention == "swifttailcc":
		e = checkTailConvention(call, caller)
	default:
		e = checkSameParameters(call, caller)
	}
	if e == nil {
		return nil
	}
	return e.withDefinition(caller)
}

func checkTailConvention(call *Instruction, caller *Function) *Error {
	if caller.valueType.variadic {
		return mistake("musttail with %v cannot be variadic", caller.convention)
	}
	for _, name := range notInTailConventions {
		if caller.attributes.parameterWith(name) >= 0 || call.Attributes().parameterWith(name) >= 0 {
			return mistake("musttail with %v allows no %v parameter, in the caller or in the call",
				caller.convention, name)
		}
	}
	return nil
}

func checkSameParameters(call *Instruction, caller *Function) *Error {
	taken, passed := caller.valueType.members, call.elemType.members
	if len(taken) != len(passed) && !callsIntrinsic(call) {
		return mistake("musttail needs matching prototypes, but %v has %v and its callee %v",
			caller, spell.Count(len(taken), "parameter"), len(passed))
	}
	for i := range taken {
		if !callsIntrinsic(call) && taken[i] != passed[i] {
			return mistake("musttail needs matching prototypes, but %v is %v in %v and %v in its callee",
				parameterNumber(i), taken[i], caller, passed[i])
		}
		if name := differenceInPassing(caller.attributes.Param(i), call.Attributes().Param(i)); name != "" {
			return mistake("musttail needs %v passed as %v takes it, but they differ in the attribute %v",
				parameterNumber(i), caller, name)
		}
	}
	return nil
}

// differenceInPassing names an attribute by which two parameters are passed in different ways, or returns "".
func differenceInPassing(a, b Attributes) string {
	differ := func(name string) bool {
		inA, _ := a.Find(name)
		inB, _ := b.Find(name)
		return inA != inB
	}
	if i := slices.IndexFunc(passingAttributes, differ); i >= 0 {
		return passingAttributes[i]
	}
	if (a.Has("byval") || a.Has("byref")) && differ("align") {
		return "align"
	}
	return ""
}
