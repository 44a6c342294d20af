package diagnose

import (
	"math"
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
	thrower := stack.innermost().Function
	if thrower == "__cxa_throw" && len(stack) > 1 && stack[1].Library { // libc++ throws from its headers
		thrower = stack[1].Function
	}
	if strings.Contains(reason, "std::length_error") && strings.HasPrefix(thrower, "std::") {
		return "a length that large is most often a negative number, since a length has no sign"
	}
	if strings.Contains(reason, "std::invalid_argument") && strings.HasPrefix(libraryEntryOf(stack), "std::sto") {
		return "the string does not begin with a number"
	}
	switch thrower {
	case "std::terminate":
		if stack.has("std::thread::~thread") || stack.has("std::thread::operator=") {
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
	case "std::__throw_logic_error":
		if isMakingString(stack) {
			return hintForNullString
		}
	}
	return ""
}

// Given a null pointer, a string of libstdc++ throws, and one of libc++ follows it.
const hintForNullString = "a std::string cannot be made from a null pointer, " +
	"as from a failed getenv or a missing argv[1]"

func isMakingString(stack Stack) bool { return stack.has("std::basic_string::basic_string") }
