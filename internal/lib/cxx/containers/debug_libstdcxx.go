package containers

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc"
)

// assertFail ends a check that _GLIBCXX_ASSERTIONS has turned on, as newer headers do without optimisation.
func assertFail(p *guest.Process, file guest.Pointer, line int32, function, condition guest.Pointer) {
	var message string
	switch {
	case !file.IsNull() && !function.IsNull() && !condition.IsNull():
		message = fmt.Sprintf("%s:%d: %s: Assertion '%s' failed.\n",
			p.CString(file), line, p.CString(function), p.CString(condition))
	case !function.IsNull():
		message = fmt.Sprintf("%s: Undefined behavior detected.\n", p.CString(function))
	}
	libc.AbortWith(p, message, "an assertion in the C++ library failed")
}

// The fields of an _Error_formatter, in which a check of _GLIBCXX_DEBUG gathers its complaint.
const (
	complaintFile     = 0
	complaintLine     = 8
	complaintText     = 528
	complaintFunction = 536
)

// misuses has the text for each value of _Debug_msg_id.
var misuses = [...]string{
	"two iterators do not make a range",
	"insertion at an invalid iterator",
	"insertion at another container's iterator",
	"erasure at an iterator that has no element",
	"erasure at another container's iterator",
	"an index is outside the container",
	"the container is empty",
	"the range is not partitioned by the value",
	"the range is not partitioned by the predicate and the value",
	"the range is not sorted",
	"the range is not sorted by the predicate",
	"the range is not a heap",
	"the range is not a heap by the predicate",
	"a write through an invalid reference to a bit",
	"a read through an invalid reference to a bit",
	"a flip through an invalid reference to a bit",
	"a list is spliced into itself",
	"a splice joins lists whose allocators differ",
	"a splice from an iterator that has no element",
	"a splice from another list's iterator",
	"a splice into the range that it moves",
	"an iterator is made with an invalid position",
	"an iterator is made from an invalid one",
	"a constant iterator is made from an invalid one",
	"an invalid iterator is assigned",
	"an iterator that has no element is dereferenced",
	"an iterator that has no element is incremented",
	"an iterator that is first or invalid is decremented",
	"an iterator's subscript is outside its container",
	"an iterator is advanced out of its container",
	"an iterator is moved back out of its container",
	"an invalid iterator is compared",
	"iterators of different containers are compared",
	"an invalid iterator is ordered",
	"iterators of different containers are ordered",
	"an invalid iterator is subtracted",
	"iterators of different containers are subtracted",
	"an istream_iterator is dereferenced at the end",
	"an istream_iterator is incremented at the end",
	"an ostream_iterator has no stream",
	"an istreambuf_iterator is dereferenced at the end",
	"an istreambuf_iterator is incremented at the end",
	"insertion after the end",
	"erasure after an iterator that no element follows",
	"two iterators do not make an open range",
	"iterators of different buckets are compared",
	"the range is empty",
	"an object is moved to itself",
	"there is no such bucket",
	"the load factor is not positive",
	"the allocators differ",
	"a container is given a range of its own to insert",
	"the comparison puts an element before itself",
}

func chooseMisuse(p *guest.Process, complaint guest.Pointer, id uint32) guest.Pointer {
	text := "a precondition does not hold"
	if id < uint32(len(misuses)) {
		text = misuses[id]
	}
	p.StorePointer(complaint.Plus(complaintText), p.NewCString("a debug message", text))
	return complaint
}

func complain(p *guest.Process, complaint guest.Pointer) {
	text := func(field int) []byte {
		if at := p.LoadPointer(complaint.Plus(field)); !at.IsNull() {
			return p.CString(at)
		}
		return nil
	}
	message := fmt.Sprintf("%s:%d: %s: Error: %s.\n",
		text(complaintFile), p.LoadUint(complaint.Plus(complaintLine), 4), text(complaintFunction), text(complaintText))
	libc.AbortWith(p, message, "a check of the C++ library's debug mode failed")
}

func debugH() guest.Library {
	return guest.Library{Header: "debug/debug.h", Functions: append(safeIteratorFunctions(),
		guest.Proc4("std::__glibcxx_assert_fail(char const*, int, char const*, char const*)", assertFail),
		guest.Func2("__gnu_debug::_Error_formatter::_M_message(__gnu_debug::_Debug_msg_id) const", chooseMisuse),
		guest.Proc1("__gnu_debug::_Error_formatter::_M_error() const", complain),
	)}
}
