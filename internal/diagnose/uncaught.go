package diagnose

import (
	"math"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
)

// explainKilled is [Describer.Explain] for a signal. It has hints for some exceptions that nothing has caught.
func (d *Describer) explainKilled(end ending.Killed) *SignalError {
	stack := d.stack()
	killed := &SignalError{Signal: end.Signal, Message: end.Reason, Stack: stack}
	if !end.IsFromOutside {
		killed.Hint = d.hintForThrow(end.Reason, stack)
	}
	return killed
}

// hintForThrow goes by the stack, which is still that of the throw if no frame has a handler.
func (d *Describer) hintForThrow(reason string, stack Stack) string {
	const badLength = "the length given to new[] is negative, or so large that its size in bytes overflows"
	isWithin := func(function string) bool {
		return slices.ContainsFunc(stack, func(frame Frame) bool { return frame.Function == function })
	}
	thrower := stack.innermost().Function
	if strings.Contains(reason, "std::length_error") && strings.HasPrefix(thrower, "std::") {
		return "a length that large is most often a negative number, since a length has no sign"
	}
	switch thrower {
	case "std::terminate":
		if isWithin("std::thread::~thread") || isWithin("std::thread::operator=") {
			return "a std::thread must be joined or detached before it is destroyed or assigned to, " +
				"even if its function has returned or an exception is passing; a std::jthread joins by itself"
		}
	case "operator new", "operator new[]":
		size, _ := d.machine.LibraryArgument(0)
		if size == math.MaxUint64>>(64-8*d.program.Target.PointerSize) { // compilers pass this for any bad length
			return badLength
		}
		return hintForNegative(size)
	case "__cxa_throw_bad_array_new_length":
		return badLength
	case "std::__throw_invalid_argument":
		if isWithin("__gnu_cxx::__stoa") {
			return "the string does not begin with a number"
		}
	case "std::__throw_logic_error":
		if isWithin("std::basic_string::basic_string") {
			return "a std::string cannot be made from a null pointer, as from a failed getenv or a missing argv[1]"
		}
	}
	return ""
}
