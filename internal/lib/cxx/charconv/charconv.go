// Package charconv is the floating-point half of <charconv>, on which std::format
// stands. The integer half is all in the header.
//
// Digits are exact, and the shortest form is the nearest of those that read back the same.
package charconv

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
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

// returnResult returns a to_chars_result or a from_chars_result.
func returnResult(p *guest.Process, c *guest.Call, end guest.Pointer, code errno.Code) {
	c.ReturnWords(end.Word(), guest.Number(uint64(code.Number(p.Target))))
}

// Libraries returns the header that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{libcxxH()}
	}
	return []guest.Library{libstdcxxH()}
}
