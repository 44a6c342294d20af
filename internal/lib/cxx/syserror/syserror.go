// Package syserror is <system_error>: the categories of error codes, and the exceptions that carry one.
//
// A category is nothing but a vtable pointer, and is compared by its address.
// An error_code and an error_condition are both an int and then a category.
package syserror

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A dialect is what the two libraries do differently.
type dialect struct {
	systemError, futureError   *itanium.Class
	messageSlot, conditionSlot int
	futurePrefix               string // of a future_error's message
	isTerse                    bool   // a message leaves out an empty prefix, and the code 0
}

var dialects = [...]dialect{abi.Libstdcxx: libstdcxx, abi.Libcxx: libcxx}

// Exception is std::system_error as a base class, which is known by its name in either library.
var Exception = libstdcxx.systemError

// exceptionSize is the size of a system_error and of a future_error.
const exceptionSize = 32

// codeField is where a system_error and a future_error keep their codes.
const codeField = 16

// categoryField is where a code has its category, after its value.
const categoryField = 8

// A Code is an error_code or an error_condition.
type Code struct {
	Value    int32
	Category guest.Pointer
}

func (code Code) equals(other Code) bool {
	return code.Value == other.Value && code.Category.Equal(other.Category)
}

// LoadCode reads a code.
func LoadCode(p *guest.Process, at guest.Pointer) Code {
	return Code{Value: int32(p.LoadInt(at, 4)), Category: p.LoadPointer(at.Plus(categoryField))}
}

// initWithPrefix gives a new exception its code, and a message that is the prefix and then the code's own.
func initWithPrefix(p *guest.Process, this guest.Pointer, prefix string, code Code) {
	store(p, this, prefix+code.message(p), code)
}

// InitSaying is initWithPrefix as the constructor of system_error does it, which is told what has failed.
func InitSaying(p *guest.Process, this guest.Pointer, what string, code Code) {
	switch isTerse := dialects[p.Target.Cxx].isTerse; {
	case isTerse && code.Value == 0:
		store(p, this, what, code)
	case isTerse && what == "":
		initWithPrefix(p, this, "", code)
	default:
		initWithPrefix(p, this, what+": ", code)
	}
}

func store(p *guest.Process, this guest.Pointer, message string, code Code) {
	itanium.SetMessage(p, this, []byte(message))
	p.StoreInt(this.Plus(codeField), 4, int64(code.Value))
	p.StorePointer(this.Plus(codeField+categoryField), code.Category)
}

// Throw throws the system_error of one of C's codes, with just the code's message.
func Throw(p *guest.Process, cause errno.Code) {
	code := Generic.Code(p, cause.Number(p.Target))
	itanium.Throw(p, dialects[p.Target.Cxx].systemError, func(this guest.Pointer) {
		initWithPrefix(p, this, "", code)
	})
}

// ThrowSaying throws a system_error that says what has failed.
func ThrowSaying(p *guest.Process, what string, code Code) {
	itanium.Throw(p, dialects[p.Target.Cxx].systemError, func(this guest.Pointer) { InitSaying(p, this, what, code) })
}

func initFutureError(p *guest.Process, this guest.Pointer, code Code) {
	initWithPrefix(p, this, dialects[p.Target.Cxx].futurePrefix, code)
}

// The values of std::future_errc.
const (
	FutureAlreadyRetrieved = 1 + iota
	PromiseAlreadySatisfied
	NoState
	BrokenPromise
)

// ThrowFutureError throws the future_error of a std::future_errc.
func ThrowFutureError(p *guest.Process, value int32) {
	itanium.Throw(p, dialects[p.Target.Cxx].futureError, func(this guest.Pointer) {
		initFutureError(p, this, future.Code(p, value))
	})
}

// Libraries returns what <system_error> leaves out of line, with the categories of <ios> and <future>.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{libcxxH()}
	}
	return []guest.Library{libstdcxxH()}
}
