// Package charconv is the floating-point half of <charconv>, on which std::format
// stands. The integer half is all in the header.
//
// Digits are exact, and the shortest form is the nearest of those that read back the same.
package charconv

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A notation is a std::chars_format.
type notation int32

const (
	plain      notation = 0 // whichever of the next two is shorter
	scientific notation = 1
	fixed      notation = 2
	general    notation = 3
	hex        notation = 4
)

// libstdcxxH returns what <charconv> leaves out of line.
func libstdcxxH() guest.Library {
	library := guest.Library{Header: "charconv"}
	for _, each := range []struct {
		name   string
		format func(*guest.Process) softfloat.Format
	}{
		{"float", func(*guest.Process) softfloat.Format { return softfloat.Single }},
		{"double", func(*guest.Process) softfloat.Format { return softfloat.Double }},
		{"long double", func(p *guest.Process) softfloat.Format { return p.Target.LongDouble }},
		{"_Float128", func(*guest.Process) softfloat.Format { return softfloat.Quad }},
	} {
		toName := "std::to_chars(char*, char*, " + each.name
		to := guest.Function{Name: toName + ")", Run: toChars}.
			Also(toName+", std::chars_format)", toName+", std::chars_format, int)")
		from := guest.Function{
			Name: "std::from_chars(char const*, char const*, " + each.name + "&, std::chars_format)",
			Run:  func(p *guest.Process, c *guest.Call) { fromChars(p, c, each.format(p)) },
		}
		library.Functions = append(library.Functions, to, from)
	}
	return library
}

// returnResult returns a to_chars_result or a from_chars_result.
func returnResult(c *guest.Call, end guest.Pointer, code errno.Code) {
	c.ReturnWords(end.Word(), guest.Number(uint64(code)))
}

// Libraries returns the header that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return nil
	}
	return []guest.Library{libstdcxxH()}
}
