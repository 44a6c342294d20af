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

func (c *compiler) call(in *ir.Instruction) reg {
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
	call, symbol := c.directCall(in, &signature)
	if symbol == nil {
		call = instr{Op: bytecode.CallPointer, E: c.value(in.Callee())}
	}
	result := c.emitCall(call, signature, args)
	if in.Op() == ir.Invoke {
		c.block.Targets = []*flow.Block{c.edgeTo(in.Operand(len(in.Operands()) - 1))}
		c.splitBlock()
	}
	if c.callsSetjmp(in) {
		c.splitBlock() // so that no value still needed is in a register that is shared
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

func (c *Compiler) signatureAt(in *ir.Instruction) abi.Signature {
	types := make([]*ir.Type, len(in.Args()))
	for i, arg := range in.Args() {
		types[i] = arg.Type()
	}
	signature := c.SignatureOf(in.Type(), types, in.Attributes())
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

func (c *compiler) argumentsOf(in *ir.Instruction) []reg {
	args := make([]reg, len(in.Args()))
	for i, arg := range in.Args() {
		args[i] = c.pack(c.value(arg), arg.Type())
	}
	return args
}

// directCall returns a call that needs no check at run time, or a nil symbol if there is none.
func (c *Compiler) directCall(in *ir.Instruction, signature *abi.Signature) (instr, *link.Symbol) {
	global, ok := withoutCasts(in.Callee()).(ir.Global)
	if !ok || c.isStepped || signature.Mismatch != "" {
		return instr{}, nil
	}
	number, ok := c.NumberOf(global)
	if !ok {
		return instr{}, nil
	}
	symbol := &c.Symbols[number]
	switch callee, ok := symbol.Global.(*ir.Function); {
	case !ok:
	case symbol.Binding == link.FromLibrary:
		return instr{Op: bytecode.CallLibrary, X: uint64(symbol.Function)}, symbol
	case symbol.Binding == link.Defined && c.takesJust(callee, signature):
		return instr{Op: bytecode.Call, X: uint64(number)}, symbol
	}
	return instr{}, nil
}

func (c *Compiler) takesJust(callee *ir.Function, passed *abi.Signature) bool {
	t := callee.ValueType()
	taken := c.SignatureOf(t.Result(), t.Params(), callee.Attributes())
	return !t.IsVariadic() && slices.EqualFunc(taken.Params, passed.Params, isSameButForExtension) &&
		taken.Result.Words() >= passed.Result.Words()
}

// isSameButForExtension overlooks signext and zeroext, which do nothing between values of one width.
func isSameButForExtension(a, b abi.Shape) bool {
	a.Extension = b.Extension
	return a == b
}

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

// emitCall passes arguments, and returns the register of a one-word result.
func (c *compiler) emitCall(call instr, signature abi.Signature, args []reg) reg {
	if signature.Words() > maxRegisters {
		link.Refuse("the arguments of this call are over %d bytes", 8*maxRegisters)
	}
	inline := []*reg{&call.B, &call.C, &call.D, &call.E}
	if call.Op == bytecode.CallPointer || call.Op == bytecode.TailCall {
		inline = inline[:bytecode.InlineArgs-1]
	}
	word := 0
	for i, arg := range args {
		words := signature.Params[i].Words()
		for ; words > 0 && word < len(inline); word, arg, words = word+1, arg+1, words-1 {
			*inline[word] = arg
		}
		c.move(flow.Window+bytecode.FirstParam+reg(word), arg, words)
		word += words
	}
	c.graph.UseWindow(max(word, signature.Result.Words()))
	call.K, _ = c.NumberSignature(signature)
	if call.A = flow.Window; signature.Result.Words() == 1 && call.Op != bytecode.TailCall {
		call.A = c.newValue(1)
		if signature.Result.IsWhole() {
			call.N = uint8(64 - signature.Result.Bits)
		}
		if signature.Result.Class == abi.Pointer && !isUnoptimized(c.function) {
			c.graph.Keep(call.A) // it may be all that is left of a variable that holds a block
		}
	}
	c.emit(call)
	return call.A
}

func (c *compiler) takeResult(result reg, t *ir.Type) reg {
	if words := c.packedWords(t); words != 1 {
		result = c.copyOf(flow.Window+bytecode.FirstParam, words)
	}
	return c.unpack(result, t)
}

// callLibrary calls a library function by name, for an intrinsic that stands for it.
func (c *compiler) callLibrary(name string, result *ir.Type, params []*ir.Type, args ...reg) reg {
	index, ok := c.Library.FindFunction(name)
	if !ok {
		link.Refuse("this call needs %s, which irrun's library lacks", name)
	}
	signature := c.SignatureOf(result, params, &ir.CallAttributes{})
	return c.takeResult(c.emitCall(instr{Op: bytecode.CallLibrary, X: uint64(index)}, signature, args), result)
}

// isTailCall reports whether a block ends in a call that must reuse the frame.
// Others keep theirs, so that reports show it.
func (c *compiler) isTailCall(rest []*ir.Instruction) bool {
	in := rest[0]
	if in.Op() != ir.Call || !in.Has(ir.MustTail|ir.Tail) || len(rest) > 3 {
		return false
	}
	guaranteed := in.Has(ir.MustTail) || slices.Contains([]string{"tailcc", "swifttailcc", "ghccc", "cc 10", "cc 11"}, in.Convention())
	if !guaranteed || !ReturnsAtOnce(in) {
		return false
	}
	switch callee := withoutCasts(in.Callee()).(type) {
	case *ir.InlineAsm:
		return false
	case *ir.Function:
		if callee.IsDeclaration() && !c.HasLostBody(callee) {
			return false
		}
	}
	// The callee makes its copy of a byval argument, so the original must outlive the call.
	return !slices.ContainsFunc(c.signatureAt(in).Params, func(shape abi.Shape) bool { return shape.Class == abi.ByValue })
}

// ReturnsAtOnce reports whether all that follows a call is to return its result.
func ReturnsAtOnce(call *ir.Instruction) bool {
	instructions := call.Block().Instructions()
	end := len(instructions) - 1
	ret, result := instructions[end], instructions[end-1]
	if result != call && end > 1 && result.Op() == ir.BitCast && result.Type() == call.Type() {
		return instructions[end-2] == call && ret.Op() == ir.Ret && slices.Equal(ret.Operands(), []ir.Value{result}) && result.Operand(0) == call
	}
	return result == call && ret.Op() == ir.Ret && (len(ret.Operands()) == 0 || ret.Operand(0) == call)
}

func (c *compiler) tailCall(in *ir.Instruction) {
	args := c.argumentsOf(in)
	c.emitCall(instr{Op: bytecode.TailCall, E: c.value(in.Callee())}, c.signatureAt(in), args)
}

func (c *compiler) variadicArgument(in *ir.Instruction) reg {
	number, _ := c.NumberSignature(abi.Signature{Result: c.ShapeOf(in.Type())})
	return c.load(c.compute(instr{Op: bytecode.VaNext, K: number, B: c.value(in.Operand(0))}), in.Type())
}
