package syserror

import (
	"strconv"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A Category is one of the library's own error categories.
type Category struct {
	name    string
	message func(value int32) string
}

// The categories.
var (
	System   = &Category{name: "system", message: errnoMessage}
	Iostream = &Category{name: "iostream", message: messages("iostream error")}

	generic = &Category{name: "generic", message: errnoMessage}
	future  = &Category{name: "future", message: messages(
		"Future already retrieved", "Promise already satisfied", "No associated state", "Broken promise")}
)

func errnoMessage(value int32) string { return errno.Code(value).Message() }

// messages numbers its texts from one.
func messages(texts ...string) func(int32) string {
	return func(value int32) string {
		if value < 1 || int(value) > len(texts) {
			return "Unknown error"
		}
		return texts[value-1]
	}
}

func (c *Category) objectName() string { return "the " + c.name + " category" }

func (c *Category) object(p *guest.Process) guest.Pointer { return p.Symbol(c.objectName()) }

// Code returns one of the category's codes.
func (c *Category) Code(p *guest.Process, value int32) Code {
	return Code{Value: value, Category: c.object(p)}
}

func (c *Category) define(library *guest.Library) {
	name := itanium.TextVariable("the name of "+c.objectName(), c.name)
	className := c.name + "_error_category"
	class := &itanium.Class{
		Name: "std::" + className, Mangled: "St" + strconv.Itoa(len(className)) + className, Base: categoryClass,
		Virtuals: []guest.Function{
			guest.Func0("name() const", func(p *guest.Process) guest.Pointer { return p.AddressOf(name) }),
			guest.Proc3("message(int) const", func(p *guest.Process, result, _ guest.Pointer, value int32) {
				stdstring.At(p, result, chartype.Narrow).Construct(chartype.Made([]byte(c.message(value))))
			}),
		},
	}
	if c == System {
		condition := guest.Function{Name: "default_error_condition(int) const", Run: systemCondition}
		class.Virtuals = append(class.Virtuals, condition)
	}
	itanium.Define(library, class)
	object := &guest.Variable{Name: c.objectName(), Size: guest.PointerSize, Init: class.Construct}
	library.Variables = append(library.Variables, object)
	library.Functions = append(library.Functions, guest.Func0("std::"+c.name+"_category()", c.object))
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

func isPortable(code errno.Code) bool {
	for _, span := range unportable {
		if span.first <= code && code <= span.last {
			return false
		}
	}
	return code == 0 || code.Known()
}

// systemCondition maps a code of the system category to the generic one, if it has a meaning there.
func systemCondition(p *guest.Process, c *guest.Call) {
	category, code := c.Pointer(), errno.Code(c.Int(4))
	if isPortable(code) {
		category = generic.object(p)
	}
	Code{Value: int32(code), Category: category}.returnFrom(c)
}

// The slots of an error_category, after those of name and _M_message.
const (
	messageSlot = itanium.FirstVirtualSlot + 2 + iota
	conditionSlot
)

var categoryClass = &itanium.Class{
	Name: "std::error_category", Mangled: "NSt3_V214error_categoryE",
	Virtuals: []guest.Function{
		{Name: "name() const"},
		guest.Proc0("_M_message(int) const", refuseOldString),
		{Name: "message(int) const"},
		{Name: "default_error_condition(int) const", Run: sameCondition},
		guest.Func3("equivalent(int, std::error_condition const&) const", meansCondition),
		guest.Func3("equivalent(std::error_code const&, int) const", isSameCode),
	},
}

func refuseOldString(p *guest.Process) {
	p.Unsupported("the program uses the strings of the ABI before C++11")
}

func sameCondition(_ *guest.Process, c *guest.Call) {
	Code{Category: c.Pointer(), Value: int32(c.Int(4))}.returnFrom(c)
}

func meansCondition(p *guest.Process, this guest.Pointer, value int32, condition guest.Pointer) bool {
	return Code{Value: value, Category: this}.condition(p).equals(LoadCode(p, condition))
}

func isSameCode(p *guest.Process, this, code guest.Pointer, value int32) bool {
	return LoadCode(p, code).equals(Code{Value: value, Category: this})
}

func (code Code) returnFrom(c *guest.Call) {
	c.ReturnWords(guest.Number(uint64(uint32(code.Value))), code.Category.Word())
}

var conditionSignature = abi.Signature{Params: []abi.Type{abi.Word, abi.Word}, Result: abi.WordPair}

// condition asks the code's category, which may be the program's, for its portable meaning.
func (code Code) condition(p *guest.Process) Code {
	function := itanium.Virtual(p, code.Category, conditionSlot)
	args := memory.WordsOf(code.Category.Word(), guest.Number(uint64(code.Value)))
	result := p.Invoke(function, &conditionSignature, args)
	return Code{Value: int32(result.At(0).Bits), Category: result.At(1).Pointer()}
}

func (code Code) message(p *guest.Process) string {
	function := itanium.Virtual(p, code.Category, messageSlot)
	text := stdstring.Returned(p, chartype.Narrow, function, code.Category.Word(), guest.Number(uint64(code.Value)))
	return string(text)
}
