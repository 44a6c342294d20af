package guest

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A Catalog finds the library's functions and variables, by symbol or by the name in a row.
type Catalog interface {
	// For returns the catalog that has a target's C++ library.
	For(target *abi.Target) Catalog
	// FindFunction returns the number by which bytecode calls a function.
	FindFunction(name string) (number int, found bool)
	// Function returns the function that has a number.
	Function(number int) *Function
	FindVariable(name string) (variable *Variable, found bool)
	// Serves reports whether what is found under a name has the layout that a target expects.
	Serves(name string, target *abi.Target) bool
	// MayUseUnwritten reports whether a function that the program defines is known to use unwritten bits on purpose.
	MayUseUnwritten(symbol string) bool
	// MayReadUnordered reports whether one is known to read under a lock that it leaves with no release.
	MayReadUnordered(symbol string) bool
}

// A Library lists what one header declares.
type Library struct {
	Header    string // such as "string.h"
	Functions []Function
	Variables []*Variable
}

// A Variable is a global that the library defines, such as stdout.
type Variable struct {
	Name string
	Size func(*abi.Target) int
	Init func(p *Process, at Pointer) // nil leaves it zero
	// IsPerThread gives each thread its own, as _Thread_local does.
	IsPerThread bool
	// RaceHint is set if threads race on it natively, as on the result of localtime. It says what to do instead.
	RaceHint string

	isAbsent bool
}

// IntSize is the Size of a variable of type int.
func IntSize(*abi.Target) int { return 4 }

// PointerSize is the Size of a variable that holds a pointer.
func PointerSize(t *abi.Target) int { return t.PointerSize }

// A Function is a library function, adapted to take its arguments from a call.
// Write Run by hand only where Func and Proc cannot express the C type.
type Function struct {
	Name    string
	Aliases []string
	Run     func(*Process, *Call)
	// ReturnsTwice marks setjmp, whose callers must be compiled with care.
	ReturnsTwice bool
	// IsSteady says that it gives a thread the same pointer each time, and that only the first call does anything else.
	IsSteady bool
	// OfChar is the function itself, if its result depends only on a character and the target, and it has no effect.
	OfChar func(p *Process, char int32) int32
	// Starts tells the engine to prepare, in any program that uses the function.
	Starts Starts
	// Refusal is set for a function that does nothing but end the run as unsupported, and says why.
	Refusal string
}

// Starts says what lines of execution a function can add. A greater one includes a lesser.
type Starts uint8

// The values.
const (
	StartsNothing Starts = iota
	StartsFibers
	StartsThreads
)

// Starting sets what the function starts.
func (f Function) Starting(what Starts) Function {
	f.Starts = what
	return f
}

// Steady adapts a function that returns the address of a variable, such as errno's.
func Steady(name string, f func(*Process) Pointer) Function {
	function := Func0(name, f)
	function.IsSteady = true
	return function
}

// OfChar adapts a function such as isalpha or tolower.
func OfChar(name string, f func(*Process, int32) int32) Function {
	function := Func1(name, f)
	function.OfChar = f
	return function
}

// Refused declares a function that a program may link with but not call. A call ends the run with the reason.
func Refused(name, reason string) Function {
	return Function{Name: name, Refusal: reason, Run: func(p *Process, _ *Call) { p.Unsupported("%s", reason) }}
}

// Also sets the other names of the function, such as another platform's.
func (f Function) Also(names ...string) Function {
	f.Aliases = names
	return f
}

// Rest stands last among a function's parameters for C's "...".
type Rest struct{ Arguments }

// VaList is a va_list parameter.
type VaList struct{ Arguments }

// Param lists the Go types that stand for C's parameter types. Use int64 for long,
// ssize_t and their like and uint64 for size_t, on every target: the call's own
// types decide how much is read. A softfloat.Float is a long double.
type Param interface {
	int32 | uint32 | int64 | uint64 | Pointer | float32 | float64 | softfloat.Float | Carried | Rest | VaList
}

// Result lists the Go types that stand for C's result types.
type Result interface {
	bool | int32 | uint32 | int64 | uint64 | Pointer | float32 | float64 | softfloat.Float
}

// Arg takes the next argument of a call.
func Arg[T Param](c *Call) (value T) {
	switch value := any(&value).(type) {
	case *Pointer:
		*value = c.Pointer()
	case *int32:
		*value = int32(c.Int(4))
	case *uint32:
		*value = uint32(c.Uint(4))
	case *int64:
		*value = c.Int(8)
	case *uint64:
		*value = c.Uint(8)
	case *float32:
		*value = float32(c.Double())
	case *float64:
		*value = c.Double()
	case *softfloat.Float:
		*value = c.LongDouble()
	case *Carried:
		*value = c.Carried()
	case *Rest:
		value.Arguments = c
	case *VaList:
		value.Arguments = c.process.vaListArgument(c.vaListPointer())
	}
	return value
}

// Return sets the result of a call. All its arguments must have been taken.
func Return[T Result](c *Call, value T) {
	switch value := any(&value).(type) {
	case *Pointer:
		c.returnWord(value.Word())
	case *bool:
		var bit uint64
		if *value {
			bit = 1
		}
		c.returnWord(Number(bit))
	case *int32:
		c.returnWord(Number(uint64(*value)))
	case *uint32:
		c.returnWord(Number(uint64(*value)))
	case *int64:
		c.returnWord(Number(uint64(*value)))
	case *uint64:
		c.returnWord(Number(*value))
	case *float32:
		c.returnDouble(float64(*value))
	case *float64:
		c.returnDouble(*value)
	case *softfloat.Float:
		c.returnFloat(*value)
	}
}
