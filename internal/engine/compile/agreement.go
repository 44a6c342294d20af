package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/ir"
)

// A call may differ from its callee in many ways that do no harm natively, and that C without prototypes, casts of
// function pointers and closures rely on: more arguments than are taken, an integer for a pointer, a result that
// is ignored. This file finds the differences that do harm, but after which the call can still be made.

// A comparison is a call and the definition that it reaches, each with its signature.
type comparison struct {
	call          *ir.Instruction
	callee        *ir.Function
	passed, taken *abi.Signature
}

// Disagreement returns the promise that a call breaks by reaching a function, or false if it breaks none.
// It may be called while a function is being compiled.
func (c *Compiler) Disagreement(
	call *ir.Instruction, passed *abi.Signature, callee *ir.Function, taken *abi.Signature,
) (ending.Fault, bool) {
	pair := comparison{call: call, callee: callee, passed: passed, taken: taken}
	for _, compare := range []func(comparison) (ending.Fault, bool){
		compareConventions, compareStructs, compareResults, compareWidths,
	} {
		if mistake, found := compare(pair); found {
			return mistake, true
		}
	}
	return c.compareVariadic(call, callee)
}

// conventionOf takes Arm's conventions for C's, as LLVM's optimiser does.
func conventionOf(stated string) string {
	if slices.Contains([]string{"arm_apcscc", "arm_aapcscc", "arm_aapcs_vfpcc"}, stated) {
		return ""
	}
	return stated
}

func compareConventions(p comparison) (ending.Fault, bool) {
	if p.passed.Convention == p.taken.Convention {
		return ending.Fault{}, false
	}
	return ending.Fault{
		Message: fmt.Sprintf("%s has the calling convention %s, but this call uses %s",
			NameOf(p.callee), cmp.Or(p.taken.Convention, "ccc"), cmp.Or(p.passed.Convention, "ccc")),
		Hint: "an optimiser that sees both takes the call to be unreachable, and deletes it with all that follows; " +
			"a call must repeat its callee's convention",
	}, true
}

// compareStructs looks for byval or sret on one side only.
func compareStructs(p comparison) (ending.Fault, bool) {
	for i := range min(len(p.passed.Params), len(p.taken.Params)) {
		isOnCallee := p.taken.Params[i].Class == abi.ByValue
		if isOnCall := p.passed.Params[i].Class == abi.ByValue; isOnCall != isOnCallee {
			return ending.Fault{
				Message: p.describeOneSided(i, "byval", isOnCallee),
				Hint: "native code passes a byval argument as bytes on the stack, and a plain pointer in a register, " +
					"so the callee may read garbage; write byval on both",
			}, true
		}
	}
	haveParams := len(p.passed.Params) > 0 && len(p.taken.Params) > 0
	if !haveParams || p.passed.StructReturn == p.taken.StructReturn {
		return ending.Fault{}, false
	}
	return ending.Fault{
		Message: p.describeOneSided(0, "sret", p.taken.StructReturn),
		Hint: "native code may treat an sret pointer apart from the other arguments: AArch64 passes it in x8, " +
			"and on i386 the callee pops it; write sret on both",
	}, true
}

func (p comparison) describeOneSided(index int, attribute string, isOnCallee bool) string {
	format := "argument %d of %s is %s at this call, but not in the definition"
	if isOnCallee {
		format = "argument %d of %s is %s in the definition, but not at this call"
	}
	return fmt.Sprintf(format, index+1, NameOf(p.callee), attribute)
}

// compareResults looks for a result that is sought where it was not put. It leaves a void callee to the
// check for unwritten values.
func compareResults(p comparison) (ending.Fault, bool) {
	expected, returned := p.passed.Result, p.taken.Result
	if len(p.call.Uses()) == 0 || !isScalar(expected) || !isScalar(returned) {
		return ending.Fault{}, false
	}
	var hint string
	switch {
	case expected.IsIntOrPointer() != returned.IsIntOrPointer():
		hint = "native code returns integers and floating-point numbers in different registers, " +
			"so the caller would read garbage"
	case expected.Format != returned.Format:
		hint = "a call converts nothing, so native code would take the bits of one format for those of the other"
	case leavesGarbage(returned, expected) && p.isWithinOneFile():
		hint = widthHint
	default:
		return ending.Fault{}, false
	}
	message := fmt.Sprintf("%s returns %v, but this call expects %v",
		NameOf(p.callee), p.callee.ValueType().Result(), p.call.Type())
	return ending.Fault{Message: message, Hint: hint}, true
}

func isScalar(t abi.Type) bool { return t.IsIntOrPointer() || t.Class == abi.Float }

const widthHint = "a call converts nothing, so native code may leave garbage in the upper bits; " +
	"give the call the function's own type"

// leavesGarbage reports whether an integer is received with more bits than it was sent with, or widened to.
func leavesGarbage(sent, received abi.Type) bool {
	return sent.IsIntOrPointer() && sent.Extension == abi.Unstated && sent.Bits < received.Bits
}

// compareWidths looks for an integer that is narrower than its parameter.
func compareWidths(p comparison) (ending.Fault, bool) {
	if !p.isWithinOneFile() {
		return ending.Fault{}, false
	}
	params := p.callee.Params()
	for i := range min(len(p.passed.Params), len(p.taken.Params), len(params)) {
		if leavesGarbage(p.passed.Params[i], p.taken.Params[i]) && len(params[i].Uses()) > 0 {
			message := fmt.Sprintf("argument %d of %s should be %v, but this call passes %v",
				i+1, NameOf(p.callee), params[i].Type(), p.call.Args()[i].Type())
			return ending.Fault{Message: message, Hint: widthHint}, true
		}
	}
	return ending.Fault{}, false
}

// isWithinOneFile reports whether one front end wrote both sides, and had no excuse for a difference in width.
// C has one, and so has a front end that declares its runtime library with int for size_t.
func (p comparison) isWithinOneFile() bool {
	return p.call.Pos().Source == p.callee.Pos().Source && !isFromProductionCompiler(p.callee)
}

// compareVariadic looks for a floating-point number among variable arguments that the call takes for fixed ones.
func (c *Compiler) compareVariadic(call *ir.Instruction, callee *ir.Function) (ending.Fault, bool) {
	t := callee.ValueType()
	if !t.IsVariadic() || call.ElemType().IsVariadic() || c.Target.VaList != abi.SysVList {
		return ending.Fault{}, false
	}
	variable := call.Args()[min(len(t.Params()), len(call.Args())):]
	if !slices.ContainsFunc(variable, func(arg ir.Value) bool { return arg.Type() == ir.Double }) {
		return ending.Fault{}, false
	}
	return ending.Fault{
		Message: NameOf(callee) + " is variadic, but this call passes it a double without saying so",
		Hint: fmt.Sprintf("native code sets %%al, the count of floating-point arguments, only at a variadic call, "+
			"so the callee may read garbage; write the function's type in the call: call %v", t),
	}, true
}
