package containers

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

var badWeakPtr = itanium.FixedException("std::bad_weak_ptr", "St12bad_weak_ptr", itanium.Exception, "bad_weak_ptr")

// isMakeSharedTag serves code that is compiled without RTTI, and so cannot compare the types itself.
func isMakeSharedTag(p *guest.Process, typeInfo guest.Pointer) bool {
	const nameField = 8
	name := p.LoadPointer(typeInfo.Plus(nameField))
	return !name.IsNull() && string(p.CString(name)) == "St19_Sp_make_shared_tag"
}

func memoryH() guest.Library {
	library := guest.Library{Header: "memory", Functions: []guest.Function{
		guest.Func1("std::_Sp_make_shared_tag::_S_eq(std::type_info const&)", isMakeSharedTag),
		guest.Proc0("std::_Sp_locker::_Sp_locker(void const*)", lockSharedPointers),
		guest.Proc0("std::_Sp_locker::_Sp_locker(void const*, void const*)", lockSharedPointers),
		guest.Proc0("std::_Sp_locker::~_Sp_locker()", unlockSharedPointers),
	}}
	itanium.Define(&library, badWeakPtr)
	return library
}
