// Package cxx is the compiled part of the C++ library, written in Go. It stands in
// for libstdc++ with its C++11 ABI, on 64-bit Linux. Code inlined from the headers
// reads the fields of these objects, so each has the layout that the headers give it.
//
// Package itanium has the language's own runtime, and the means to describe classes.
package cxx

import (
	"slices"

	"github.com/irrun/irrun/vm/internal/cxx/charconv"
	"github.com/irrun/irrun/vm/internal/cxx/containers"
	"github.com/irrun/irrun/vm/internal/cxx/format"
	"github.com/irrun/irrun/vm/internal/cxx/iostream"
	"github.com/irrun/irrun/vm/internal/cxx/itanium"
	"github.com/irrun/irrun/vm/internal/cxx/locale"
	"github.com/irrun/irrun/vm/internal/cxx/random"
	"github.com/irrun/irrun/vm/internal/cxx/stdstring"
	"github.com/irrun/irrun/vm/internal/cxx/syserror"
	"github.com/irrun/irrun/vm/internal/cxx/thread"
	"github.com/irrun/irrun/vm/internal/guest"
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
