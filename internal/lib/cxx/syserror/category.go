package syserror

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A Category is one of the library's own error categories.
type Category struct{ name string }

// The categories.
var (
	Generic  = &Category{name: "generic"}
	System   = &Category{name: "system"}
	Iostream = &Category{name: "iostream"}
	future   = &Category{name: "future"}
)

func (c *Category) objectName() string { return "the " + c.name + " category" }

func (c *Category) object(p *guest.Process) guest.Pointer { return p.Symbol(c.objectName()) }

// Code returns one of the category's codes.
func (c *Category) Code(p *guest.Process, value int32) Code {
	return Code{Value: value, Category: c.object(p)}
}

// A messenger words the values of a category.
type messenger func(p *guest.Process, value int32) string

func (m messenger) virtual() guest.Function {
	return guest.Proc3("message(int) const", func(p *guest.Process, result, _ guest.Pointer, value int32) {
		stdstring.At(p, result, chartype.Narrow).Construct(chartype.Made([]byte(m(p, value))))
	})
}

func errnoMessage(p *guest.Process, value int32) string {
	message, _ := errno.Describe(p.Target, value)
	return message
}

// define adds the category's one object, and its class, which is given with its names and its own virtual functions.
func (c *Category) define(library *guest.Library, class *itanium.Class, message messenger) {
	name := itanium.TextVariable("the name of "+c.objectName(), c.name)
	class.Virtuals = append(class.Virtuals, message.virtual(),
		guest.Func0("name() const", func(p *guest.Process) guest.Pointer { return p.AddressOf(name) }))
	itanium.Define(library, class)
	object := &guest.Variable{Name: c.objectName(), Size: guest.PointerSize, Init: class.Construct}
	library.Variables = append(library.Variables, object)
	library.Functions = append(library.Functions, guest.Func0("std::"+c.name+"_category()", c.object))
}

// The virtual functions of error_category.
var (
	pureName         = guest.Function{Name: "name() const"}
	pureMessage      = guest.Function{Name: "message(int) const"}
	defaultCondition = guest.Function{Name: "default_error_condition(int) const", Run: sameCondition}
	isEquivalentCode = guest.Func3("equivalent(std::error_code const&, int) const", isSameCode)

	isEquivalentCondition = guest.Func3("equivalent(int, std::error_condition const&) const", meansCondition)
)

// systemCondition maps a code of the system category to the generic one, if it has a meaning there.
func systemCondition(isPortable func(p *guest.Process, value int32) bool) guest.Function {
	return guest.Function{Name: defaultCondition.Name, Run: func(p *guest.Process, c *guest.Call) {
		code := Code{Category: c.Pointer(), Value: int32(c.Int(4))}
		if isPortable(p, code.Value) {
			code.Category = Generic.object(p)
		}
		code.returnFrom(c)
	}}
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
	function := itanium.Virtual(p, code.Category, dialects[p.Target.Cxx].conditionSlot)
	args := memory.WordsOf(code.Category.Word(), guest.Number(uint64(code.Value)))
	result := p.Invoke(function, &conditionSignature, args)
	return Code{Value: int32(result.At(0).Bits), Category: result.At(1).Pointer()}
}

func (code Code) message(p *guest.Process) string {
	function := itanium.Virtual(p, code.Category, dialects[p.Target.Cxx].messageSlot)
	text := stdstring.Returned(p, chartype.Narrow, function, code.Category.Word(), guest.Number(uint64(code.Value)))
	return string(text)
}
