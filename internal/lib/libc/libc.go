// Package libc is the C library, written in Go. It behaves as glibc does, in the
// C locale. Each header has a file, or several, that ends in its list of functions.
//
// A function reads no more than C lets it, so an array needs no terminator past the
// point at which the answer is known. A program has no other process.
package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/boehm"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/libm"
	"github.com/irrun/irrun/internal/lib/libc/posix"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
	"github.com/irrun/irrun/internal/lib/libc/regex"
	"github.com/irrun/irrun/internal/lib/libc/shadowstack"
	"github.com/irrun/irrun/internal/lib/libc/signals"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// Headers returns the whole library.
func Headers() []guest.Library {
	return slices.Concat(
		ownHeaders(), []guest.Library{boehm.Library(), errno.Library(), regex.Library()},
		libm.Libraries(), signals.Libraries(), stdio.Libraries(), posix.Libraries(), pthread.Libraries(),
	)
}

func ownHeaders() []guest.Library {
	return []guest.Library{
		mallocH(),
		arenaH(),
		setjmpH(),
		exitH(),
		stringH(),
		stringMemoryH(),
		stringCompareH(),
		stringSearchH(),
		stringTokensH(),
		strerrorH(),
		fortifyH(),
		libgenH(),
		strtolH(),
		integersH(),
		sortH(),
		randomH(),
		rand48H(),
		environmentH(),
		assertH(),
		errH(),
		errorH(),
		ctypeH(),
		wctypeH(),
		wcharH(),
		multibyteH(),
		multibyteStringsH(),
		ucharH(),
		localeH(),
		localeObjectsH(),
		clockH(),
		sleepH(),
		timeH(),
		timeTextH(),
		signalH(),
		getoptH(),
		searchH(),
		atomicH(),
		ucontextH(),
		linuxH(),
		darwinH(),
		processorH(),
		dlfcnH(),
		pwdH(),
		shadowstack.Library(),
	}
}
