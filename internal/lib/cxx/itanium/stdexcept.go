package itanium

import (
	"bytes"
	"io"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/printf"
)

// The classes of exceptions that carry a message, which [ThrowMessage] throws.
var (
	LogicError      = messageRoot("std::logic_error", "St11logic_error")
	domainError     = DerivedException("std::domain_error", "St12domain_error", LogicError)
	InvalidArgument = DerivedException("std::invalid_argument", "St16invalid_argument", LogicError)
	LengthError     = DerivedException("std::length_error", "St12length_error", LogicError)
	OutOfRange      = DerivedException("std::out_of_range", "St12out_of_range", LogicError)
	RuntimeError    = messageRoot("std::runtime_error", "St13runtime_error")
	rangeError      = DerivedException("std::range_error", "St11range_error", RuntimeError)
	OverflowError   = DerivedException("std::overflow_error", "St14overflow_error", RuntimeError)
	underflowError  = DerivedException("std::underflow_error", "St15underflow_error", RuntimeError)
)

var messageClasses = []*Class{
	LogicError, domainError, InvalidArgument, LengthError, OutOfRange,
	RuntimeError, rangeError, OverflowError, underflowError,
}

func messageRoot(name, mangled string) *Class {
	return &Class{
		Name: name, Mangled: mangled, Base: Exception, Size: 16, Destroy: releaseMessage,
		Virtuals: []guest.Function{guest.Func1("what() const", Message)},
	}
}

// DerivedException returns a class that adds nothing to its base.
func DerivedException(name, mangled string, base *Class) *Class {
	return &Class{Name: name, Mangled: mangled, Base: base, Size: base.Size}
}

// Copies of an exception share its message, so that copying cannot throw. The word after
// the vtable pointer points at the text, which follows a header as in the old std::string:
//
//	| length (unused) | capacity (unused) | count of other copies | text |
const (
	messageWord = 1
	headerWords = 3
)

// Message returns the text of a logic_error or a runtime_error.
func Message(p *guest.Process, this guest.Pointer) guest.Pointer {
	return loadWord(p, this, messageWord)
}

// SetMessage gives a new logic_error or runtime_error its text.
func SetMessage(p *guest.Process, this guest.Pointer, text []byte) {
	text = bytes.Clone(text) // it may be a view, and operator new may be the program's
	message := newMessage(p, uint64(len(text)))
	p.StoreCString(message, text)
	p.StorePointer(word(p, this, messageWord), message)
}

// newMessage allocates a message that no copy shares, and returns where its characters and their NUL go.
func newMessage(p *guest.Process, length uint64) guest.Pointer {
	header := New(p, uint64(headerWords*p.Target.PointerSize)+length+1)
	p.StoreInt(word(p, header, headerWords-1), p.Target.PointerSize, 0)
	return word(p, header, headerWords)
}

// countCopies changes the count of a message's other copies, and returns the new one.
func countCopies(p *guest.Process, this guest.Pointer, change int64) int64 {
	return AddToCount(p, word(p, Message(p, this), -1), p.Target.PointerSize, change)
}

func releaseMessage(p *guest.Process, this guest.Pointer) {
	if countCopies(p, this, -1) == -1 {
		Delete(p, word(p, Message(p, this), -headerWords))
	}
}

func shareMessage(p *guest.Process, this, other guest.Pointer) {
	countCopies(p, other, 1)
	p.StorePointer(word(p, this, messageWord), Message(p, other))
}

func assignMessage(p *guest.Process, this, other guest.Pointer) guest.Pointer {
	if p.Identify(this) != p.Identify(other) {
		releaseMessage(p, this)
		shareMessage(p, this, other)
	}
	return this
}

// ThrowMessage throws a logic_error, a runtime_error, or a class that adds no fields to one.
func ThrowMessage(p *guest.Process, class *Class, message string) {
	Throw(p, class, func(this guest.Pointer) { SetMessage(p, this, []byte(message)) })
}

// A shortText refuses to grow far, since a format can ask for gigabytes.
type shortText struct{ strings.Builder }

func (t *shortText) Write(piece []byte) (int, error) {
	const longest = 1 << 16
	if t.Len() > longest {
		return 0, io.ErrShortWrite
	}
	return t.Builder.Write(piece)
}

// FormatMessage is sprintf, for a message of the library's.
func FormatMessage(p *guest.Process, format guest.Pointer, arguments guest.Rest) string {
	var message shortText
	printf.Print(p, &message, p.CString(format), arguments)
	return message.String()
}

func throwOutOfRangeFormatted(p *guest.Process, format guest.Pointer, arguments guest.Rest) {
	ThrowMessage(p, OutOfRange, FormatMessage(p, format, arguments))
}

// TextVariable returns a variable that holds a C string.
func TextVariable(name, text string) *guest.Variable {
	return &guest.Variable{
		Name: name,
		Size: func(*abi.Target) int { return len(text) + 1 },
		Init: func(p *guest.Process, at guest.Pointer) { p.StoreCString(at, []byte(text)) },
	}
}

// constructor adapts one of a single parameter. It returns this, as Apple's ARM ABI expects.
func constructor(class *Class, parameter string, setMessage messageSetter) guest.Function {
	construct := func(p *guest.Process, this, argument guest.Pointer) guest.Pointer {
		class.Construct(p, this)
		setMessage(p, this, argument)
		return this
	}
	return guest.Func2(class.Constructor(parameter), construct)
}

type messageSetter func(p *guest.Process, this, argument guest.Pointer)

func fromCString(p *guest.Process, this, text guest.Pointer) { SetMessage(p, this, p.CString(text)) }

// StringConstructors returns the constructors that take a std::string, whose characters contents finds.
func StringConstructors(contents func(*guest.Process, guest.Pointer) (guest.Pointer, uint64)) (rows []guest.Function) {
	fromString := func(p *guest.Process, this, text guest.Pointer) {
		characters, length := contents(p, text)
		p.CheckReadable(characters, length)
		message := newMessage(p, length)
		p.CheckWritable(message, length+1)
		p.Move(message, characters, length)
		p.StoreUint(message.After(length), 1, 0)
		p.StorePointer(word(p, this, messageWord), message)
	}
	for _, class := range messageClasses {
		rows = append(rows, constructor(class, "std::string const&", fromString))
	}
	return rows
}

// libstdcxxString reads a string for pointers of any size, unlike package stdstring.
func libstdcxxString(p *guest.Process, text guest.Pointer) (characters guest.Pointer, length uint64) {
	return p.LoadPointer(text), p.LoadUint(word(p, text, 1), p.Target.PointerSize)
}

func stdexceptH(of abi.CxxLibrary) guest.Library {
	library := guest.Library{Header: "stdexcept"}
	add := func(functions ...guest.Function) { library.Functions = append(library.Functions, functions...) }
	for _, class := range messageClasses {
		Define(&library, class)
		throw := func(p *guest.Process, text guest.Pointer) { ThrowMessage(p, class, string(p.CString(text))) }
		add(constructor(class, "char const*", fromCString),
			guest.Proc1("std::__throw_"+class.unqualified()+"(char const*)", throw))
	}
	for _, class := range []*Class{LogicError, RuntimeError} {
		for _, other := range []string{class.Name + " const&", class.Name + "&&"} {
			add(constructor(class, other, shareMessage),
				guest.Func2(class.Name+"::operator=("+other+")", assignMessage))
		}
	}
	if of == abi.Libstdcxx {
		add(StringConstructors(libstdcxxString)...)
	}
	add(guest.Proc2("std::__throw_out_of_range_fmt(char const*, ...)", throwOutOfRangeFormatted))
	return library
}
