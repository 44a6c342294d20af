package syserror

import (
	"strconv"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

var libstdcxx = dialect{
	systemError: &itanium.Class{
		Name: "std::system_error", Mangled: "St12system_error", Base: itanium.RuntimeError, Size: exceptionSize,
	},
	futureError: &itanium.Class{
		Name: "std::future_error", Mangled: "St12future_error", Base: itanium.LogicError, Size: exceptionSize,
		Virtuals: []guest.Function{guest.Func1("what() const", itanium.Message)},
	},
	messageSlot: itanium.FirstVirtualSlot + 2, conditionSlot: itanium.FirstVirtualSlot + 3,
	futurePrefix: "std::future_error: ",
}

var libstdcxxCategory = &itanium.Class{
	Name: "std::error_category", Mangled: "NSt3_V214error_categoryE",
	Virtuals: []guest.Function{
		pureName, guest.Proc0("_M_message(int) const", refuseOldString), pureMessage,
		defaultCondition, isEquivalentCondition, isEquivalentCode,
	},
}

// unportable has the ranges of codes that have no std::errc.
var unportable = []struct{ first, last errno.Code }{
	{errno.ENOTBLK, errno.ENOTBLK}, {errno.ECHRNG, errno.EBFONT}, {errno.ENONET, errno.EREMOTE},
	{errno.EADV, errno.ECOMM}, {errno.EMULTIHOP, errno.EDOTDOT}, {errno.ENOTUNIQ, errno.ELIBEXEC},
	{errno.ERESTART, errno.EUSERS}, {errno.ESOCKTNOSUPPORT, errno.ESOCKTNOSUPPORT},
	{errno.EPFNOSUPPORT, errno.EPFNOSUPPORT}, {errno.ESHUTDOWN, errno.ETOOMANYREFS},
	{errno.EHOSTDOWN, errno.EHOSTDOWN}, {errno.ESTALE, errno.EMEDIUMTYPE},
	{errno.ENOKEY, errno.EKEYREJECTED}, {errno.ERFKILL, errno.EHWPOISON},
}

func hasErrc(_ *guest.Process, value int32) bool {
	code := errno.Code(value)
	for _, span := range unportable {
		if span.first <= code && code <= span.last {
			return false
		}
	}
	return code == 0 || code.Known()
}

func refuseOldString(p *guest.Process) {
	p.Unsupported("the program uses the strings of the ABI before C++11")
}

// messages numbers its texts from one.
func messages(texts ...string) messenger {
	return func(_ *guest.Process, value int32) string {
		if value < 1 || int(value) > len(texts) {
			return "Unknown error"
		}
		return texts[value-1]
	}
}

func libstdcxxH() guest.Library {
	library := guest.Library{Header: "system_error", Functions: []guest.Function{
		guest.Proc1("std::__throw_system_error(int)", func(p *guest.Process, value int32) {
			Throw(p, errno.Code(value))
		}),
		guest.Proc1("std::__throw_future_error(int)", ThrowFutureError),
		{Name: "std::error_code::default_error_condition() const", Run: func(p *guest.Process, c *guest.Call) {
			LoadCode(p, c.Pointer()).condition(p).returnFrom(c)
		}},
	}}
	itanium.Define(&library, libstdcxx.systemError, libstdcxx.futureError, libstdcxxCategory)
	define := func(c *Category, message messenger, virtuals ...guest.Function) {
		name := c.name + "_error_category"
		c.define(&library, &itanium.Class{
			Name: "std::" + name, Mangled: "St" + strconv.Itoa(len(name)) + name,
			Base: libstdcxxCategory, Virtuals: virtuals,
		}, message)
	}
	define(Generic, errnoMessage)
	define(System, errnoMessage, systemCondition(hasErrc))
	define(Iostream, messages("iostream error"))
	define(future,
		messages("Future already retrieved", "Promise already satisfied", "No associated state", "Broken promise"))
	return library
}
