package libc

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

var unknownError = threadBuffer("the result of strerror", 32)

func strerror(p *guest.Process, number int32) guest.Pointer {
	message, isKnown := errno.Describe(p.Target, number)
	if !isKnown {
		return storeText(p, p.AddressOf(unknownError), message)
	}
	return sharedText(p, "the result of strerror", message)
}

// xpgStrerrorR is POSIX's strerror_r.
func xpgStrerrorR(p *guest.Process, number int32, buffer guest.Pointer, room uint64) int32 {
	message, isKnown := errno.Describe(p.Target, number)
	fits := storeTruncated(p, buffer, room, message)
	switch {
	case !isKnown:
		return int32(errno.EINVAL)
	case !fits:
		return int32(errno.ERANGE)
	}
	return 0
}

// strerrorR is GNU's where the target has that one, which uses the buffer only for an unknown number.
// Elsewhere it is POSIX's, whose result is a status.
func strerrorR(p *guest.Process, number int32, buffer guest.Pointer, room uint64) guest.Pointer {
	switch {
	case p.Target.System != abi.Linux:
		return guest.Untagged(uint64(xpgStrerrorR(p, number, buffer, room)))
	case errno.Code(number).Known():
		return strerror(p, number)
	}
	xpgStrerrorR(p, number, buffer, room)
	return buffer
}

func strerrorH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func1("strerror", strerror).Also("strerror_l"),
		guest.Func3("strerror_r", strerrorR),
		guest.Func3("__xpg_strerror_r", xpgStrerrorR),
	}}
}
