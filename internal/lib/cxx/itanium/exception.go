package itanium

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Exception is std::exception.
var Exception = FixedException("std::exception", "St9exception", nil, "std::exception")

var (
	badException      = FixedException("std::bad_exception", "St13bad_exception", Exception, "std::bad_exception")
	badCast           = FixedException("std::bad_cast", "St8bad_cast", Exception, "std::bad_cast")
	badTypeid         = FixedException("std::bad_typeid", "St10bad_typeid", Exception, "std::bad_typeid")
	badAlloc          = FixedException("std::bad_alloc", "St9bad_alloc", Exception, "std::bad_alloc")
	badArrayNewLength = wordedException("std::bad_array_new_length", "St20bad_array_new_length", badAlloc,
		wording{abi.Libstdcxx: "std::bad_array_new_length", abi.Libcxx: "bad_array_new_length"})
)

// FixedException returns a class of exceptions that have no fields, and all say the same.
func FixedException(name, mangled string, base *Class, what string) *Class {
	return wordedException(name, mangled, base, wording{what, what})
}

// A wording has a text for each library.
type wording [2]string

func wordedException(name, mangled string, base *Class, what wording) *Class {
	var texts [len(what)]*guest.Variable
	for of, text := range what {
		texts[of] = TextVariable("the message of "+name, text)
	}
	return &Class{Name: name, Mangled: mangled, Base: base, Size: 8, Virtuals: []guest.Function{
		guest.Func0("what() const", func(p *guest.Process) guest.Pointer { return p.AddressOf(texts[p.Target.Cxx]) }),
	}}
}

// ThrowBadAlloc throws std::bad_alloc.
func ThrowBadAlloc(p *guest.Process) { Throw(p, badAlloc, nil) }

// ThrowBadCast throws std::bad_cast.
func ThrowBadCast(p *guest.Process) { Throw(p, badCast, nil) }

func thrower(name string, class *Class) guest.Function {
	return guest.Proc0(name, func(p *guest.Process) { Throw(p, class, nil) })
}

// An exception_ptr is a pointer to the thrown object, and counts as a reference to it.
const exceptionPtr = "std::__exception_ptr::exception_ptr"

func retain(p *guest.Process, object guest.Pointer) {
	if !object.IsNull() {
		recordOf(p, object).references++
	}
}

func addReference(p *guest.Process, this guest.Pointer) { retain(p, p.LoadPointer(this)) }

// ReleaseExceptionPtr destroys a std::exception_ptr.
func ReleaseExceptionPtr(p *guest.Process, this guest.Pointer) {
	if object := p.LoadPointer(this); !object.IsNull() {
		recordOf(p, object).release(p)
		p.StorePointer(this, guest.Null)
	}
}

func constructExceptionPtr(p *guest.Process, this, object guest.Pointer) {
	p.StorePointer(this, object)
	addReference(p, this)
}

// CopyExceptionPtr constructs one std::exception_ptr from another.
func CopyExceptionPtr(p *guest.Process, this, other guest.Pointer) {
	constructExceptionPtr(p, this, p.LoadPointer(other))
}

// retainCurrent adds a reference to the exception that is being handled, and returns that or null.
func retainCurrent(p *guest.Process) (object guest.Pointer) {
	if handled := current(p); handled != nil && !handled.class.IsNull() {
		object = handled.object
	}
	retain(p, object)
	return object
}

// CurrentException constructs a std::exception_ptr to the exception that is being handled.
func CurrentException(p *guest.Process, result guest.Pointer) {
	p.StorePointer(result, retainCurrent(p))
}

// RethrowException throws what a std::exception_ptr points at.
func RethrowException(p *guest.Process, pointer guest.Pointer) {
	recordOf(p, p.LoadPointer(pointer)).throw(p)
}

func exceptionType(p *guest.Process, this guest.Pointer) guest.Pointer {
	return recordOf(p, p.LoadPointer(this)).class
}

// castException returns the part of the exception that is of a type, or null.
func castException(p *guest.Process, this, class guest.Pointer) guest.Pointer {
	if object := p.LoadPointer(this); !object.IsNull() {
		if part, ok := recordOf(p, object).as(p, class); ok {
			return part
		}
	}
	return guest.Null
}

var nestedException = &Class{
	Name: "std::nested_exception", Mangled: "St16nested_exception",
	Destroy: func(p *guest.Process, this guest.Pointer) { ReleaseExceptionPtr(p, word(p, this, 1)) },
}

func uncaughtExceptions(p *guest.Process) int32 { return int32(len(exceptions.Of(p).flying)) }

// IsUnwinding is std::uncaught_exception.
func IsUnwinding(p *guest.Process) bool { return uncaughtExceptions(p) > 0 }

func exceptionH() guest.Library {
	library := guest.Library{Header: "exception", Functions: []guest.Function{
		guest.Proc0("std::terminate()", terminate),
		guest.Proc0(verboseTerminateName, verboseTerminate),
		guest.Func1("std::set_terminate(void (*)())", terminateHook.set),
		guest.Func0("std::get_terminate()", terminateHook.get),
		guest.Proc0("std::unexpected()", unexpected),
		guest.Func1("std::set_unexpected(void (*)())", unexpectedHook.set),
		guest.Func0("std::get_unexpected()", unexpectedHook.get),
		guest.Func0("std::uncaught_exception()", IsUnwinding),
		guest.Func0("std::uncaught_exceptions()", uncaughtExceptions),
		guest.Proc1("std::current_exception()", CurrentException),
		guest.Proc1("std::rethrow_exception("+exceptionPtr+")", RethrowException).
			Also("std::rethrow_exception(std::exception_ptr)"),
		guest.Proc2(exceptionPtr+"::exception_ptr(void*)", constructExceptionPtr),
		guest.Proc2(exceptionPtr+"::exception_ptr("+exceptionPtr+" const&)", CopyExceptionPtr).
			Also("std::exception_ptr::exception_ptr(std::exception_ptr const&)"),
		guest.Proc1(exceptionPtr+"::_M_addref()", addReference),
		guest.Proc1(exceptionPtr+"::_M_release()", ReleaseExceptionPtr).
			Also(exceptionPtr+"::~exception_ptr()", "std::exception_ptr::~exception_ptr()"),
		guest.Func1(exceptionPtr+"::__cxa_exception_type() const", exceptionType),
		guest.Func2(exceptionPtr+"::_M_exception_ptr_cast(std::type_info const&) const", castException),
		thrower("std::__throw_bad_exception()", badException),
	}}
	Define(&library, Exception, badException, nestedException)
	return library
}
