package libc

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/vm/internal/guest"
)

// The program's name as it was started, and without its directories. Messages begin with one of them.
var (
	invocationName      = &guest.Variable{Name: "program_invocation_name", Size: guest.PointerSize}
	invocationShortName = &guest.Variable{Name: "program_invocation_short_name", Size: guest.PointerSize}
)

func setProgramName(p *guest.Process, name string) {
	text := p.NewCString("the program's name", name)
	p.StorePointer(p.AddressOf(invocationName), text)
	p.StorePointer(p.AddressOf(invocationShortName), text.Plus(strings.LastIndexByte(name, '/')+1))
}

func getprogname(p *guest.Process) guest.Pointer {
	return p.LoadPointer(p.AddressOf(invocationShortName))
}

// prefix returns a string and a colon, or nothing if there is no string.
func prefix(p *guest.Process, s guest.Pointer) string {
	if text := optionalString(p, s); len(text) > 0 {
		return string(text) + ": "
	}
	return ""
}

func assertFail(p *guest.Process, assertion, file guest.Pointer, line uint32, function guest.Pointer) {
	message := fmt.Sprintf("%s%s:%d: %sAssertion `%s' failed.\n",
		prefix(p, getprogname(p)), p.CString(file), line, prefix(p, function), p.CString(assertion))
	AbortWith(p, message, "an assertion failed")
}

func darwinAssertFail(p *guest.Process, function, file guest.Pointer, line uint32, assertion guest.Pointer) {
	assertFail(p, assertion, file, line, function)
}

func plainAssertFail(p *guest.Process, assertion, file guest.Pointer, line uint32) {
	assertFail(p, assertion, file, line, 0)
}

func assertH() guest.Library {
	return guest.Library{
		Header: "assert.h",
		Functions: []guest.Function{
			guest.Proc4("__assert_fail", assertFail),
			guest.Proc4("__assert_rtn", darwinAssertFail),
			guest.Proc3("_assert", plainAssertFail).Also("__assert"),
			guest.Func0("getprogname", getprogname),
		},
		Variables: []*guest.Variable{invocationName, invocationShortName},
	}
}
