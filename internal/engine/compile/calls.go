package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/flow"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// call translates a call, an invoke or a callbr. The terminators' ordinary successor is left to the caller.
func (c *codegen) call(in *ir.Instruction) reg {
	c.checkCall(in)
	result := c.uncheckedCall(in)
	c.checkCallResult(in, result)
	return result
}

func (c *codegen) uncheckedCall(in *ir.Instruction) reg {
	switch callee := withoutCasts(in.Callee()).(type) {
	case *ir.InlineAsm:
		return c.assembly(in, callee)
	case *ir.Function:
		if strings.HasPrefix(callee.Name(), "llvm.") {
			return c.intrinsic(in, callee.Name())
		}
	}
	if callee := c.inlineeOf(in); callee != nil {
		return c.inline(in, callee)
	}
	signature := c.signatureAt(in)
	args := c.argumentsOf(in)
	call, isDirect := c.directCall(in, &signature)
	if !isDirect {
		call = instr{Op: bytecode.CallPointer, E: c.value(in.Callee())}
	}
	result := c.emitCall(call, signature, args)
	if in.Op() == ir.Invoke {
		landingPad := in.Operand(len(in.Operands()) - 1)
		c.block.Targets = []*flow.Block{c.edgeTo(landingPad)}
		c.splitBlock()
	}
	if c.callsSetjmp(in) {
		// Values that live within one block share registers, which would be stale when setjmp returns again.
		c.splitBlock()
	}
	return c.takeResult(result, in.Type())
}

// withoutCasts looks through the constant casts that typed pointers need.
func withoutCasts(value ir.Value) ir.Value {
	for {
		cast, ok := value.(*ir.Composite)
		if !ok || cast.Op() != ir.BitCast {
			return value
		}
		value = cast.Operands()[0]
	}
}

func argumentTypes(call *ir.Instruction) []*ir.Type {
	types := make([]*ir.Type, len(call.Args()))
	for i, arg := range call.Args() {
		types[i] = arg.Type()
	}
	return types
}

// signatureAt describes what a call passes and expects, and how that disagrees with the function that it names.
func (c *Compiler) signatureAt(in *ir.Instruction) abi.Signature {
	signature := c.SignatureOf(in.Type(), argumentTypes(in), in.Attributes())
	signature.Convention = conventionOf(in.Convention())
	callee, isDirect := in.Callee().(*ir.Function)
	if !isDirect {
		return signature
	}
	if callee.ValueType() == in.ElemType() {
		inheritExtensions(&signature, callee)
	} else if mismatch := in.Mismatch(); mismatch != nil {
		signature.Mismatch = fmt.Sprintf("%s; %s is defined at %v", mismatch.Message, ir.Describe(callee), callee.Pos())
	}
	return signature
}

// inheritExtensions applies the signext and zeroext of a callee's parameters to a call that does not repeat them.
func inheritExtensions(passed *abi.Signature, callee *ir.Function) {
	for i, param := range callee.ValueType().Params() {
		if passed.Params[i].Extension == abi.Unstated {
			passed.Params[i].Extension = link.ExtensionOf(param, callee.Attributes().Param(i))
		}
	}
}

func (c *codegen) argumentsOf(in *ir.Instruction) []reg {
	args := make([]reg, len(in.Args()))
	for i, arg := range in.Args() {
		args[i] = c.pack(c.argument(in, i), arg.Type())
	}
	return args
}

// directCall returns the instruction for a call that needs no check of its callee at run time.
// It returns false for a call that must go through a pointer.
func (c *Compiler) directCall(in *ir.Instruction, signature *abi.Signature) (instr, bool) {
	global, ok := withoutCasts(in.Callee()).(ir.Global)
	if !ok || c.isStepped || signature.Mismatch != "" {
		return instr{}, false
	}
	number, ok := c.NumberOf(global)
	if !ok {
		return instr{}, false
	}
	symbol := &c.Symbols[number]
	switch callee, isFunction := symbol.Global.(*ir.Function); {
	case isFunction && symbol.Binding == link.FromLibrary:
		return instr{Op: bytecode.CallLibrary, X: uint64(symbol.Function)}, true
	case isFunction && symbol.Binding == link.Defined && c.takesExactly(callee, in, signature):
		return instr{Op: bytecode.Call, X: uint64(number)}, true
	}
	return instr{}, false
}

// signatureOf describes what a definition takes and returns.
func (c *Compiler) signatureOf(function *ir.Function) abi.Signature {
	t := function.ValueType()
	signature := c.SignatureOf(t.Result(), t.Params(), function.Attributes())
	signature.Variadic = t.IsVariadic()
	signature.Convention = conventionOf(function.Convention())
	return signature
}

// takesExactly reports whether a function takes the arguments as they are passed, and returns enough.
func (c *Compiler) takesExactly(callee *ir.Function, call *ir.Instruction, passed *abi.Signature) bool {
	taken := c.signatureOf(callee)
	if _, disagrees := c.Disagreement(call, passed, callee, &taken); disagrees {
		return false
	}
	return !taken.Variadic && slices.EqualFunc(taken.Params, passed.Params, isSameButForExtension) &&
		taken.Result.Words() >= passed.Result.Words()
}

// isSameButForExtension overlooks signext and zeroext, which do nothing between values of one width.
func isSameButForExtension(a, b abi.Type) bool {
	a.Extension = b.Extension
	return a == b
}

// callsSetjmp reports whether a call may return twice.
func (c *Compiler) callsSetjmp(in *ir.Instruction) bool {
	callee, ok := withoutCasts(in.Callee()).(*ir.Function)
	if !ok || !callee.IsDeclaration() {
		return false
	}
	number, ok := c.NumberOf(callee)
	if !ok {
		return callee.Name() == "llvm.eh.sjlj.setjmp"
	}
	return c.Symbols[number].Binding == link.FromLibrary && c.FunctionNumbered(c.Symbols[number].Function).ReturnsTwice
}

// emitCall completes and emits a call instruction. It returns the register of a result of one word.
// A longer result is left in the window, for takeResult.
func (c *codegen) emitCall(call instr, signature abi.Signature, args []reg) reg {
	if signature.Words() > maxRegisters {
		link.Refuse("the arguments of this call are over %d bytes", 8*maxRegisters)
	}
	c.passArguments(&call, signature, args)
	result := signature.Result
	c.graph.UseWindow(max(signature.Words(), result.Words()))
	call.K, _ = c.NumberSignature(signature)
	call.A = flow.Window
	if result.Words() == 1 && call.Op != bytecode.TailCall {
		call.A = c.newValue(1)
		if result.IsIntOrPointer() {
			call.N = uint8(64 - result.Bits)
		}
		if result.Class == abi.Pointer && !isOptNone(c.function) {
			// The optimiser may have removed a variable that holds this block. The register stands in as its root.
			c.graph.Keep(call.A)
		}
	}
	c.emit(call)
	return call.A
}

// passArguments names the first words of the arguments in the fields of a call, and moves the rest to the window.
func (c *codegen) passArguments(call *instr, signature abi.Signature, args []reg) {
	fields := []*reg{&call.B, &call.C, &call.D, &call.E}
	if call.Op == bytecode.CallPointer || call.Op == bytecode.TailCall {
		fields = fields[:bytecode.InlineArgs-1] // E holds the callee
	}
	passed := 0 // words
	for i, arg := range args {
		words := signature.Params[i].Words()
		inFields := min(words, max(len(fields)-passed, 0))
		for word := range inFields {
			*fields[passed+word] = arg + reg(word)
		}
		c.move(flow.Window+bytecode.FirstParam+reg(passed+inFields), arg+reg(inFields), words-inFields)
		passed += words
	}
}

// takeResult returns the value of the call that emitCall has just emitted, given what that returned.
func (c *codegen) takeResult(result reg, t *ir.Type) reg {
	if words := c.packedWords(t); words != 1 {
		result = c.copyOf(flow.Window+bytecode.FirstParam, words)
	}
	return c.unpack(result, t)
}

// callLibrary calls a library function by name, for an intrinsic that stands for it.
func (c *codegen) callLibrary(name string, result *ir.Type, params []*ir.Type, args ...reg) reg {
	index, ok := c.Library.FindFunction(name)
	if !ok {
		link.Refuse("this call needs %s, which irrun's library lacks", name)
	}
	signature := c.SignatureOf(result, params, &ir.CallAttributes{})
	return c.takeResult(c.emitCall(instr{Op: bytecode.CallLibrary, X: uint64(index)}, signature, args), result)
}

// variadicArgument translates a va_arg. The type that it wants is passed as the result of a signature.
func (c *codegen) variadicArgument(in *ir.Instruction) reg {
	number, _ := c.NumberSignature(abi.Signature{Result: c.PassedAs(in.Type())})
	address := c.compute(instr{Op: bytecode.VaNext, K: number, B: c.value(in.Operand(0))})
	return c.load(address, in.Type())
}
