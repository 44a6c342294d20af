package itanium

import "github.com/irrun/irrun/internal/engine/guest"

// These are what libc++ and libc++abi leave out of line in plain std. They are there for every program,
// since one that uses nothing from std::__1 does not show which library it has.

func drop(p *guest.Process, object guest.Pointer) {
	if !object.IsNull() {
		recordOf(p, object).release(p)
	}
}

func assignExceptionPtr(p *guest.Process, this, other guest.Pointer) guest.Pointer {
	old := p.LoadPointer(this)
	if object := p.LoadPointer(other); !object.Equal(old) {
		constructExceptionPtr(p, this, object)
		drop(p, old)
	}
	return this
}

func rethrowPrimary(p *guest.Process, object guest.Pointer) {
	if !object.IsNull() {
		recordOf(p, object).throw(p)
	}
}

func rethrowNested(p *guest.Process, this guest.Pointer) {
	rethrowPrimary(p, loadWord(p, this, 1))
	terminate(p)
}

func constructNested(p *guest.Process, this guest.Pointer) guest.Pointer {
	nestedException.Construct(p, this)
	CurrentException(p, word(p, this, 1))
	return this
}

func libcxxH() guest.Library {
	library := guest.Library{Header: "exception", Functions: []guest.Function{
		guest.Func2("std::exception_ptr::operator=(std::exception_ptr const&)", assignExceptionPtr),
		guest.Proc2("std::exception_ptr::__from_native_exception_pointer(void*)", constructExceptionPtr),
		guest.Func1(nestedException.Constructor(""), constructNested),
		guest.Proc1("std::nested_exception::rethrow_nested() const", rethrowNested),
		guest.Func0("__cxa_current_primary_exception", retainCurrent),
		guest.Proc1("__cxa_rethrow_primary_exception", rethrowPrimary),
		guest.Proc1("__cxa_increment_exception_refcount", retain),
		guest.Proc1("__cxa_decrement_exception_refcount", drop),
		guest.Func0("__cxa_uncaught_exception", IsUnwinding),
		guest.Func0("__cxa_uncaught_exceptions", uncaughtExceptions),
	}}
	for _, class := range []*Class{badAlloc, badArrayNewLength, badCast, badTypeid} {
		construct := func(p *guest.Process, this guest.Pointer) guest.Pointer {
			class.Construct(p, this)
			return this
		}
		library.Functions = append(library.Functions, guest.Func1(class.Constructor(""), construct))
	}
	Define(&library,
		FixedException("std::bad_optional_access", "St19bad_optional_access", Exception, "bad_optional_access"),
		FixedException("std::bad_variant_access", "St18bad_variant_access", Exception, "bad_variant_access"),
		FixedException("std::bad_any_cast", "St12bad_any_cast", badCast, "bad any cast"))
	return library
}
