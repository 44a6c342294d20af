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

// Exception is std::system_error.
var Exception = &itanium.Class{
	Name: "std::system_error", Mangled: "St12system_error", Base: itanium.RuntimeError, Size: 32,
}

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

// Init gives a new exception its code, and a message that is the prefix and then the code's own.
func Init(p *guest.Process, this guest.Pointer, prefix string, code Code) {
	itanium.SetMessage(p, this, []byte(prefix+code.message(p)))
	p.StoreInt(this.Plus(codeField), 4, int64(code.Value))
	p.StorePointer(this.Plus(codeField+categoryField), code.Category)
}

// Throw throws the system_error of one of C's codes.
func Throw(p *guest.Process, code errno.Code) {
	itanium.Throw(p, Exception, func(this guest.Pointer) { Init(p, this, "", generic.Code(p, int32(code))) })
}

var futureError = &itanium.Class{
	Name: "std::future_error", Mangled: "St12future_error", Base: itanium.LogicError, Size: 32,
	Virtuals: []guest.Function{guest.Func1("what() const", itanium.Message)},
}

func throwFutureError(p *guest.Process, value int32) {
	itanium.Throw(p, futureError, func(this guest.Pointer) {
		Init(p, this, "std::future_error: ", future.Code(p, value))
	})
}

// libstdcxxH returns what <system_error> leaves out of line, with the categories of <ios> and <future>.
func libstdcxxH() guest.Library {
	library := guest.Library{Header: "system_error", Functions: []guest.Function{
		guest.Proc1("std::__throw_system_error(int)", func(p *guest.Process, value int32) {
			Throw(p, errno.Code(value))
		}),
		guest.Proc1("std::__throw_future_error(int)", throwFutureError),
		{Name: "std::error_code::default_error_condition() const", Run: func(p *guest.Process, c *guest.Call) {
			LoadCode(p, c.Pointer()).condition(p).returnFrom(c)
		}},
	}}
	itanium.Define(&library, Exception, futureError, categoryClass)
	for _, category := range []*Category{generic, System, Iostream, future} {
		category.define(&library)
	}
	return library
}

// Libraries returns the header that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return nil
	}
	return []guest.Library{libstdcxxH()}
}
