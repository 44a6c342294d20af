// Package fault names the ways in which a program can go wrong.
package fault

// A Kind is a class of mistake, spelt as in the JSON report.
type Kind string

// The kinds of fault.
const (
	OutOfBounds     Kind = "out-of-bounds"
	UseAfterFree    Kind = "use-after-free"
	UseAfterReturn  Kind = "use-after-return"
	UseAfterScope   Kind = "use-after-scope"
	DoubleFree      Kind = "double-free"
	InvalidFree     Kind = "invalid-free"
	MismatchedFree  Kind = "mismatched-free"
	NullDereference Kind = "null-dereference"
	InvalidPointer  Kind = "invalid-pointer"
	WriteToConstant Kind = "write-to-constant"
	Overlap         Kind = "overlap"
	DivisionByZero  Kind = "division-by-zero"
	Unreachable     Kind = "unreachable"
	BadCall         Kind = "bad-call"
	StackOverflow   Kind = "stack-overflow"
	Uninitialized   Kind = "uninitialized"
	Deadlock        Kind = "deadlock"

	// These are warnings, unless the user says otherwise.
	UndefinedArithmetic Kind = "undefined-arithmetic"
	BrokenPromise       Kind = "broken-promise"
	LargeStack          Kind = "large-stack"
	DataRace            Kind = "data-race"
	ThreadMisuse        Kind = "thread-misuse"
)
