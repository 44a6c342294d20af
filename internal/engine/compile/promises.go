package compile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// Attributes and metadata promise things to an optimiser. The program runs as if they were not there, and
// a Require raises broken-promise where one proves false. Each hint says what LLVM would make of the program.

// promise emits a check that first <= value <= last. Explain is called only if that fails.
func (c *codegen) promise(value reg, first, last uint64, explain func() ending.Fault) {
	c.require(value, first, last, bytecode.Zero, bytecode.Requirement{
		Check:   fault.ForBrokenPromise,
		Explain: func(_, _ memory.Word) ending.Fault { return explain() },
	})
}

// breakPromise emits a check that fails whenever it is reached.
func (c *codegen) breakPromise(mistake ending.Fault) {
	c.promise(bytecode.Zero, 1, 1, func() ending.Fault { return mistake })
}

// isFromProductionCompiler tells the functions of clang, rustc and their like from those that a person or a course
// compiler wrote, by the "key"="value" attributes that the former always add. Most of their promises were proved
// by the optimiser, and are not worth a dispatch.
func isFromProductionCompiler(function *ir.Function) bool {
	isQuoted := func(attribute ir.Attribute) bool { return attribute.Quoted }
	return slices.ContainsFunc(function.Attributes().Function, isQuoted)
}

// NameOf returns what a message calls a function: @name as in the IR, or a mangled one as in its source.
func NameOf(callee ir.Value) string {
	function, isNamed := withoutCasts(callee).(*ir.Function)
	if !isNamed {
		return "the function that is called"
	}
	const log2MaxLength = 10
	readable := demangle.Filter(function.Name(),
		demangle.NoParams, demangle.NoTemplateParams, demangle.MaxLength(log2MaxLength))
	if readable != function.Name() {
		return readable
	}
	return ir.Describe(function)
}

// checkCall emits the checks of what a call promises about its arguments.
func (c *codegen) checkCall(call *ir.Instruction) {
	c.checkNullArguments(call)
	c.checkVariadicType(call)
	c.checkBulkAlignment(call)
	c.checkLentArguments(call)
	c.checkOutput(call)
}

// checkCallResult emits the checks that come after a call has returned.
func (c *codegen) checkCallResult(call *ir.Instruction, result reg) {
	c.checkNullResult(call, result)
	if call.Op() != ir.Call || !IsNoReturn(call) {
		return
	}
	code := call.Block().Instructions()
	faultsNext := code[len(code)-1].Op() == ir.Unreachable // and that fault names the cause
	callee, isDirect := call.Callee().(*ir.Function)
	checksItself := isDirect && !callee.IsDeclaration() && callee.Attributes().Function.Has("noreturn")
	if !faultsNext && !checksItself {
		c.breakPromise(returnFromNoReturn(call.Callee()))
	}
}

// checkReturn emits the checks of what a function promises about its return.
func (c *codegen) checkReturn(operands []ir.Value) {
	if c.function.Attributes().Function.Has("noreturn") {
		c.breakPromise(returnFromNoReturn(c.function))
	}
	if len(operands) > 0 {
		c.checkNullReturn(operands[0])
	}
}

// checkAccessPromises emits the checks of what is promised about a load or a store.
func (c *codegen) checkAccessPromises(access *ir.Instruction) {
	c.checkLentAccess(addressIn(access))
	if access.Op() == ir.Load {
		c.checkNullLoad(access)
	} else {
		c.checkWrite(access)
	}
}

// addressIn returns the pointer that a load or a store goes through.
func addressIn(access *ir.Instruction) ir.Value {
	if access.Op() == ir.Store {
		return access.Operand(1)
	}
	return access.Operand(0)
}

// IsNoReturn reports whether a call, or the function that it names, is marked noreturn.
func IsNoReturn(call *ir.Instruction) bool {
	callee, isDirect := withoutCasts(call.Callee()).(*ir.Function)
	return call.Attributes().Function.Has("noreturn") || isDirect && callee.Attributes().Function.Has("noreturn")
}

func returnFromNoReturn(function ir.Value) ending.Fault {
	return ending.Fault{
		Message: NameOf(function) + " returns, but it is marked noreturn",
		Hint: "an optimiser deletes the code after a noreturn call, so native code would run on into whatever " +
			"comes next; remove noreturn, or end every path in exit or the like",
	}
}

func assume(c *codegen, call *ir.Instruction) reg {
	condition := call.Args()[0]
	if known, isConstant := condition.(ir.ConstInt); isConstant && known.Uint64() != 0 {
		return bytecode.Zero
	}
	c.promise(c.lowWord(condition), 1, math.MaxUint64, func() ending.Fault {
		return ending.Fault{
			Message: "the condition given to llvm.assume is false",
			Hint: "an optimiser takes it to be true, and removes the tests and the branches that say otherwise; " +
				"an assumption is not checked as an assertion is",
		}
	})
	return bytecode.Zero
}

// checkVariadicType looks for a floating-point number that goes to a variadic function by a call that is not variadic.
func (c *codegen) checkVariadicType(call *ir.Instruction) {
	callee, isDirect := withoutCasts(call.Callee()).(*ir.Function)
	if !isDirect || !callee.IsDeclaration() || !callee.ValueType().IsVariadic() {
		return // the machine compares a call with a definition
	}
	if mistake, found := c.compareVariadic(call, callee); found {
		c.breakPromise(mistake)
	}
}

// readOnlyAttribute returns the attribute by which the function being translated promises to write nothing, or "".
// C's pure and const are left alone: programs put them on functions that keep a cache or a log, and mean it.
func (c *codegen) readOnlyAttribute() string {
	if isFromProductionCompiler(c.function) {
		return ""
	}
	for _, attribute := range c.function.Attributes().Function {
		switch {
		case attribute.Name == "readnone", attribute.Name == "readonly":
			return attribute.Name
		case attribute.Name == "memory" && !strings.Contains(attribute.Value, "write"):
			return "memory(" + attribute.Value + ")"
		}
	}
	return ""
}

// checkWrite looks for a store that outlasts a function which promises to write nothing.
func (c *codegen) checkWrite(store *ir.Instruction) {
	attribute := c.readOnlyAttribute()
	if attribute == "" {
		return
	}
	switch root := rootOf(addressIn(store)).(type) {
	case *ir.Variable:
		c.breakPromise(c.sideEffect("writes to "+ir.Describe(root), attribute))
	case *ir.Param:
		if !c.function.Attributes().Param(slices.Index(c.function.Params(), root)).Has("byval") {
			c.breakPromise(c.sideEffect("writes through "+ir.Describe(root), attribute))
		}
	}
}

var outputFunctions = []string{"printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fwrite", "write"}

// checkOutput looks for output from a function which promises to write nothing.
func (c *codegen) checkOutput(call *ir.Instruction) {
	callee, isDirect := call.Callee().(*ir.Function)
	if !isDirect || !callee.IsDeclaration() || !slices.Contains(outputFunctions, callee.Name()) {
		return
	}
	if attribute := c.readOnlyAttribute(); attribute != "" {
		c.breakPromise(c.sideEffect("calls "+NameOf(callee), attribute))
	}
}

func (c *codegen) sideEffect(deed, attribute string) ending.Fault {
	return ending.Fault{
		Message: fmt.Sprintf("%s %s, but it is marked %s", NameOf(c.function), deed, attribute),
		Hint: "an optimiser takes such a function to have no effects, and may merge, move or delete its calls; " +
			"remove " + attribute,
	}
}
