// Package cxx is the compiled part of the C++ library, written in Go. It stands in for libstdc++ with its C++11 ABI,
// and for libc++, on 64-bit targets. Code inlined from the headers reads the fields of these objects, so each has the
// layout that the headers give it.
//
// A program has one of the two, which its target names. What they do alike is written once. A file whose name has
// libstdcxx or libcxx in it holds a layout, rows or behaviour that only one has.
//
// Package itanium has the language's own runtime, and the means to describe classes.
package cxx

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/charconv"
	"github.com/irrun/irrun/internal/lib/cxx/containers"
	"github.com/irrun/irrun/internal/lib/cxx/format"
	"github.com/irrun/irrun/internal/lib/cxx/iostream"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/random"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/cxx/thread"
)

// Headers returns the whole of a library.
func Headers(of abi.CxxLibrary) []guest.Library {
	return slices.Concat(
		itanium.Libraries(of),
		containers.Libraries(of),
		stdstring.Libraries(of),
		locale.Libraries(of),
		iostream.Libraries(of),
		thread.Libraries(of),
		syserror.Libraries(of),
		charconv.Libraries(of),
		format.Libraries(of),
		random.Libraries(of),
	)
}
