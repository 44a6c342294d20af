package libc

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/guest"
)

func assertFail(p *guest.Process, assertion, file guest.Pointer, line uint32, function guest.Pointer) {
	message := fmt.Sprintf("%s%s:%d: %sAssertion `%s' failed.\n",
		prefix(p, getprogname(p)), p.CString(file), line, prefix(p, function), p.CString(assertion))
	AbortWith(p, message, "an assertion failed")
}

func darwinAssertFail(p *guest.Process, function, file guest.Pointer, line uint32, assertion guest.Pointer) {
	var within string
	if !function.IsNull() {
		within = fmt.Sprintf("function %s, ", p.CString(function))
	}
	message := fmt.Sprintf("Assertion failed: (%s), %sfile %s, line %d.\n",
		p.CString(assertion), within, p.CString(file), line)
	AbortWith(p, message, "an assertion failed")
}

func plainAssertFail(p *guest.Process, assertion, file guest.Pointer, line uint32) {
	assertFail(p, assertion, file, line, guest.Null)
}

func assertH() guest.Library {
	return guest.Library{
		Header: "assert.h",
		Functions: []guest.Function{
			guest.Proc4("__assert_fail", assertFail),
			guest.Proc4("__assert_rtn", darwinAssertFail),
			guest.Proc3("_assert", plainAssertFail).Also("__assert"),
			guest.Func0("getprogname", getprogname),
			guest.Proc1("setprogname", setprogname),
		},
		Variables: []*guest.Variable{invocationName, invocationShortName},
	}
}
