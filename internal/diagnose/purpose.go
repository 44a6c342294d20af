package diagnose

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/ir"
)

// A purpose is what undefined bits decide, in the terms of the source.
type purpose struct {
	phrase   string     // the start of a sentence that goes on with where they came from
	operands []ir.Value // of the current instruction, that may hold them
}

func dependent(subject string, operands ...ir.Value) purpose {
	return purpose{subject + " depends on", operands}
}

func (d *Describer) purposeOf(use ending.UndefinedUse, stack Stack, t *trail) purpose {
	var in *ir.Instruction
	if callers := d.callers(); callers != nil {
		in = callers[0]
	}
	switch use.Purpose {
	case ending.GivenToLibrary:
		return purposeOfArgument(use.Argument, in, stack)
	case ending.ReadByLibrary:
		if d.readsString(stack) {
			return purpose{phrase: fmt.Sprintf("the string that %s reads runs into", readerIn(stack))}
		}
		return purpose{phrase: fmt.Sprintf("the bytes that %s reads include", readerIn(stack))}
	case ending.Result:
		return dependent(describeResult(stack), operandsOf(in)...)
	}
	subject, operands := describeOperand(use.Purpose, in, t)
	if libraryEntryOf(stack) != "" {
		subject = "what " + readerIn(stack) + " does"
	}
	return dependent(subject, operands...)
}

func operandsOf(in *ir.Instruction) []ir.Value {
	if in == nil {
		return nil
	}
	return in.Operands()
}

// describeOperand serves the uses that an instruction makes itself. The instruction is nil if its code is gone.
func describeOperand(kind ending.Purpose, in *ir.Instruction, t *trail) (subject string, operands []ir.Value) {
	operands = operandsOf(in)
	switch {
	case kind == ending.Branch && in != nil && in.Op() == ir.Switch:
		return "the switch", operands
	case kind == ending.Branch && isNullTestOfDelete(in):
		return "the pointer that is freed", operands
	case kind == ending.Branch && calleeOf(in) != nil: // a check that the machine makes for a container
		if strings.HasSuffix(t.describer.nameOfFunction(calleeOf(in)), "operator[]") {
			return "the index", operands
		}
		return "the call", operands
	case kind == ending.Branch:
		return "the condition", operands
	case kind == ending.Callee && in != nil && in.IsCall():
		return "the choice of the function to call", []ir.Value{in.Callee()}
	case kind == ending.Divisor && len(operands) == 2:
		return "the divisor", operands[1:]
	case kind == ending.Size && in != nil && in.Op() == ir.Alloca:
		return "the length of the array", operands
	case kind == ending.Size && in != nil && isCopy(in):
		return "the number of bytes to copy", in.Args()[2:3]
	case kind == ending.Size && in != nil && isFill(in):
		return "the number of bytes to set", in.Args()[2:3]
	case kind != ending.Address || in == nil:
		return "the operation", operands
	case in.Op() == ir.Load, in.Op() == ir.Store:
		return describeAddress(addressOf(in), t), []ir.Value{addressOf(in)}
	}
	return "the address", operands
}

// isNullTestOfDelete holds for the branch by which clang has delete pass over a null pointer.
func isNullTestOfDelete(in *ir.Instruction) bool {
	return in != nil && slices.ContainsFunc(in.Block().Successors(), func(next *ir.Block) bool {
		return strings.HasPrefix(next.Name(), "delete.notnull")
	})
}

// describeAddress tells an index from the pointer that it is added to.
func describeAddress(address ir.Value, t *trail) string {
	var indices []ir.Value
	for _, gep := range elementPointersTo(address) {
		indices = append(indices, gep.indices...)
	}
	switch inIndex, inPointer := t.mayReach(indices...), t.mayReach(baseOf(address)); {
	case inIndex && !inPointer:
		return "the index"
	case inPointer && !inIndex:
		return "the pointer that is followed"
	}
	return "the address"
}

func describeResult(stack Stack) string {
	caller := slices.IndexFunc(stack, func(frame Frame) bool { return frame.File == "" && frame.Library })
	switch {
	case caller > 0:
		return fmt.Sprintf("the result that `%s` gives to %s", stack[caller-1].Function, stack[caller].Function)
	case len(stack) > 0 && stack[len(stack)-1].Function == "main":
		return "the exit status that `main` returns"
	}
	return "the result"
}

// purposeOfArgument takes a number from 1.
func purposeOfArgument(number int, call *ir.Instruction, stack Stack) purpose {
	var operands []ir.Value
	if call != nil && call.IsCall() && number <= len(call.Args()) {
		operands = call.Args()[number-1 : number]
	}
	function := withoutEdition(stack.innermost().Function)
	subject := fmt.Sprintf("argument %d of %s", number, function)
	switch {
	case len(stack) > 1 && stack[1].Library && libraryEntryOf(stack) != "":
		subject = "what " + readerIn(stack) + " does"
	case number == 1 && (function == "free" || strings.HasPrefix(function, "operator delete")):
		subject = "the pointer that is freed"
	case number == 1 && (function == "malloc" || strings.HasPrefix(function, "operator new")):
		subject = "the size to allocate"
	case function == "exit":
		subject = "the exit status"
	case strings.Contains(function, "operator<<") && number == 2:
		subject = "the value that << prints"
	case strings.Contains(function, "::"): // the source does not count the object as an argument
		subject = "an argument of " + function
	}
	return dependent(subject, operands...)
}

// readerIn names the function of a library that a stack ends in, as the program has called it.
func readerIn(stack Stack) string {
	function := cmp.Or(libraryEntryOf(stack), stack.innermost().Function)
	if strings.Contains(function, "operator<<") {
		return "<<"
	}
	return function
}

// readsString reports whether a stack ends in a function that reads memory only up to a NUL.
func (d *Describer) readsString(stack Stack) bool {
	function := withoutEdition(stack.innermost().Function)
	switch {
	case function == "strftime":
		return false
	case strings.HasPrefix(function, "std::operator<<"):
		callers := d.callers() // a std::string goes by its length
		return callers == nil || !strings.Contains(calledName(callers[0]), "basic_string")
	}
	return strings.HasSuffix(function, "printf") ||
		hasAnyPrefix(function, "str", "stp", "ato", "puts", "fputs", "fopen", "perror", "sscanf")
}

// bytesReadBefore returns how many written bytes the library has read before it came to undefined ones.
func bytesReadBefore(use ending.UndefinedUse) uint64 {
	return use.Offset + uint64(bits.TrailingZeros64(use.Mask)/8)
}

// isOptimized reports whether an instruction is from source that a compiler has optimised.
func isOptimized(in *ir.Instruction) bool {
	return isFromSource(in) && !isAsWritten(in.Block().Function())
}
