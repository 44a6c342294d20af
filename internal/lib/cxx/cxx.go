// Package cxx is the compiled part of the C++ library, written in Go. It stands in
// for libstdc++ with its C++11 ABI, on 64-bit Linux. Code inlined from the headers
// reads the fields of these objects, so each has the layout that the headers give it.
//
// Package itanium has the language's own runtime, and the means to describe classes.
package cxx

import (
	"slices"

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

// Headers returns the whole library.
func Headers() []guest.Library {
	return slices.Concat(
		itanium.Libraries(),
		containers.Libraries(),
		stdstring.Libraries(),
		locale.Libraries(),
		iostream.Libraries(),
		thread.Libraries(),
		[]guest.Library{syserror.Library(), charconv.Library(), format.Library(), random.Library()},
	)
}
