package syserror

import (
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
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
	System   = &Category{"system", errnoMessage}
	Iostream = &Category{"iostream", messages("iostream error")}

	generic = &Category{"generic", errnoMessage}
	future  = &Category{"future", messages("Future already retrieved", "Promise already satisfied", "No associated state", "Broken promise")}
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
func (c *Category) Code(p *guest.Process, value int32) Code { return Code{value, c.object(p)} }

func (c *Category) define(library *guest.Library) {
	name, className := itanium.TextVariable("the name of "+c.objectName(), c.name), c.name+"_error_category"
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
		class.Virtuals = append(class.Virtuals, guest.Function{Name: "default_error_condition(int) const", Run: systemCondition})
	}
	itanium.Define(library, class)
	library.Variables = append(library.Variables, &guest.Variable{Name: c.objectName(), Size: guest.PointerSize, Init: class.Construct})
	library.Functions = append(library.Functions, guest.Func0("std::"+c.name+"_category()", c.object))
}

// The codes in these ranges have no std::errc.
var unportable = [][2]errno.Code{
	{errno.ENOTBLK, errno.ENOTBLK}, {errno.ECHRNG, errno.EBFONT}, {errno.ENONET, errno.EREMOTE}, {errno.EADV, errno.ECOMM},
	{errno.EMULTIHOP, errno.EDOTDOT}, {errno.ENOTUNIQ, errno.ELIBEXEC}, {errno.ERESTART, errno.EUSERS},
	{errno.ESOCKTNOSUPPORT, errno.ESOCKTNOSUPPORT}, {errno.EPFNOSUPPORT, errno.EPFNOSUPPORT}, {errno.ESHUTDOWN, errno.ETOOMANYREFS},
	{errno.EHOSTDOWN, errno.EHOSTDOWN}, {errno.ESTALE, errno.EMEDIUMTYPE}, {errno.ENOKEY, errno.EKEYREJECTED}, {errno.ERFKILL, errno.EHWPOISON},
}

func systemCondition(p *guest.Process, c *guest.Call) {
	category, code := c.Pointer(), errno.Code(c.Int(4))
	if code == 0 || code.Known() && !slices.ContainsFunc(unportable, func(span [2]errno.Code) bool { return span[0] <= code && code <= span[1] }) {
		category = generic.object(p)
	}
	Code{int32(code), category}.returnFrom(c)
}

const (
	messageSlot = itanium.FirstVirtualSlot + 2 + iota
	conditionSlot
)

var categoryClass = &itanium.Class{Name: "std::error_category", Mangled: "NSt3_V214error_categoryE", Virtuals: []guest.Function{
	{Name: "name() const"},
	guest.Proc0("_M_message(int) const", func(p *guest.Process) { p.Unsupported("the program uses the strings of the ABI before C++11") }),
	{Name: "message(int) const"},
	{Name: "default_error_condition(int) const", Run: func(_ *guest.Process, c *guest.Call) {
		Code{Category: c.Pointer(), Value: int32(c.Int(4))}.returnFrom(c)
	}},
	guest.Func3("equivalent(int, std::error_condition const&) const", func(p *guest.Process, this guest.Pointer, value int32, condition guest.Pointer) bool {
		return Code{value, this}.condition(p) == LoadCode(p, condition)
	}),
	guest.Func3("equivalent(std::error_code const&, int) const", func(p *guest.Process, this, code guest.Pointer, value int32) bool {
		return LoadCode(p, code) == Code{value, this}
	}),
}}

func (code Code) returnFrom(c *guest.Call) {
	c.ReturnWords(uint64(uint32(code.Value)), uint64(code.Category))
}

var conditionSignature = abi.Signature{Params: []abi.Shape{abi.Word, abi.Word}, Result: abi.WordPair}

// condition asks the code's category, which may be the program's, for its portable meaning.
func (code Code) condition(p *guest.Process) Code {
	result := p.Invoke(itanium.Virtual(p, code.Category, conditionSlot), &conditionSignature, []uint64{uint64(code.Category), uint64(code.Value)})
	return Code{int32(result[0]), guest.Pointer(result[1])}
}

func (code Code) message(p *guest.Process) string {
	return string(stdstring.Returned(p, chartype.Narrow, itanium.Virtual(p, code.Category, messageSlot), uint64(code.Category), uint64(code.Value)))
}
