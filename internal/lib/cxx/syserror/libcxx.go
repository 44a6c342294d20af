package syserror

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

var libcxx = dialect{
	systemError: libcxxClass("system_error", itanium.RuntimeError),
	futureError: libcxxClass("future_error", itanium.LogicError),
	messageSlot: itanium.FirstVirtualSlot + 4, conditionSlot: itanium.FirstVirtualSlot + 1,
	isTerse: true,
}

func libcxxClass(name string, base *itanium.Class, virtuals ...guest.Function) *itanium.Class {
	return &itanium.Class{
		Name: "std::" + name, Mangled: chartype.InLibcxx(name), Base: base, Size: exceptionSize, Virtuals: virtuals,
	}
}

// mayBeErrno reports whether a value is at most ELAST.
func mayBeErrno(p *guest.Process, value int32) bool {
	const lastOnLinux, lastOnDarwin = 4095, 106
	if p.Target.System == abi.Darwin {
		return value <= lastOnDarwin
	}
	return value <= lastOnLinux
}

// errnoMessenger words values as strerror does, but for those above ELAST and some others.
func errnoMessenger(c *Category, unspecified ...int32) messenger {
	return func(p *guest.Process, value int32) string {
		if !mayBeErrno(p, value) || slices.Contains(unspecified, value) {
			return "unspecified " + c.name + "_category error"
		}
		return errnoMessage(p, value)
	}
}

func futureMessage(_ *guest.Process, value int32) string {
	switch value {
	case 0, BrokenPromise:
		return "The associated promise has been destructed prior to the associated state becoming ready."
	case FutureAlreadyRetrieved:
		return "The future has already been retrieved from the promise or packaged_task."
	case PromiseAlreadySatisfied:
		return "The state of the promise has already been set."
	case NoState:
		return "Operation not permitted on an object without an associated state."
	}
	return "unspecified future_errc value\n"
}

// takeCode takes an error_code that is passed by value, or its two parts.
func takeCode(c *guest.Call) Code {
	value, category := c.Pair()
	return Code{Value: int32(value.Bits), Category: category.Pointer()}
}

// whatForms are the ways in which a constructor of system_error is told what has failed.
var whatForms = []struct {
	parameter string
	take      func(p *guest.Process, c *guest.Call) []byte
}{
	{"", func(*guest.Process, *guest.Call) []byte { return nil }},
	{", char const*", func(p *guest.Process, c *guest.Call) []byte { return p.CString(c.Pointer()) }},
	{", std::string const&", func(p *guest.Process, c *guest.Call) []byte {
		return stdstring.At(p, c.Pointer(), chartype.Narrow).Bytes()
	}},
}

// A finisher takes the rest of a constructor's arguments, and fills in the exception.
type finisher func(p *guest.Process, c *guest.Call, this guest.Pointer, code Code)

// constructor returns one whose first argument is a code.
func constructor(class *itanium.Class, parameters string, finish finisher) guest.Function {
	return guest.Function{Name: class.Constructor(parameters), Run: func(p *guest.Process, c *guest.Call) {
		this := c.Pointer()
		finish(p, c, this, takeCode(c))
		class.Construct(p, this)
		guest.Return(c, this)
	}}
}

func libcxxConstructors() (rows []guest.Function) {
	for _, what := range whatForms {
		finish := func(p *guest.Process, c *guest.Call, this guest.Pointer, code Code) {
			InitSaying(p, this, string(what.take(p, c)), code)
		}
		rows = append(rows,
			constructor(libcxx.systemError, "std::error_code"+what.parameter, finish),
			constructor(libcxx.systemError, "int, std::error_category const&"+what.parameter, finish))
	}
	return append(rows, constructor(libcxx.futureError, "std::error_code",
		func(p *guest.Process, _ *guest.Call, this guest.Pointer, code Code) { initFutureError(p, this, code) }))
}

func constructMessage(p *guest.Process, result, code guest.Pointer) {
	message := LoadCode(p, code).message(p)
	stdstring.At(p, result, chartype.Narrow).Construct(chartype.Made([]byte(message)))
}

func throwSystemError(p *guest.Process, value int32, what guest.Pointer) {
	ThrowSaying(p, string(p.CString(what)), Generic.Code(p, value))
}

func libcxxH() guest.Library {
	category := libcxxClass("error_category", nil,
		pureName, defaultCondition, isEquivalentCondition, isEquivalentCode, pureMessage)
	withMessage := libcxxClass("__do_message", category, messenger(errnoMessage).virtual())
	library := guest.Library{Header: "system_error", Functions: append(libcxxConstructors(),
		guest.Proc1(category.Constructor(""), category.Construct),
		guest.Proc2("std::error_code::message() const", constructMessage).Also("std::error_condition::message() const"),
		guest.Proc2("std::__throw_system_error(int, char const*)", throwSystemError),
	)}
	itanium.Define(&library, libcxx.systemError, libcxx.futureError, category, withMessage)
	const streamError = 1
	Generic.define(&library, libcxxClass("__generic_error_category", withMessage), errnoMessenger(Generic))
	System.define(&library, libcxxClass("__system_error_category", withMessage, systemCondition(mayBeErrno)),
		errnoMessenger(System))
	Iostream.define(&library, libcxxClass("__iostream_category", withMessage), errnoMessenger(Iostream, streamError))
	future.define(&library, libcxxClass("__future_error_category", withMessage), futureMessage)
	return library
}
