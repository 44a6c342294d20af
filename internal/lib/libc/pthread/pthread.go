// Package pthread is pthread.h, with semaphore.h, threads.h and Linux's futex.
//
// A lock keeps its state in the program's memory, in fields that every system's static initialiser leaves zero.
// Who waits for it is the scheduler's affair. No other thread runs during a call unless that waits, so nothing here
// needs a lock of its own.
package pthread

import (
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// Libraries returns the package's functions.
func Libraries() []guest.Library {
	return []guest.Library{
		threadsOfPOSIX(), exitH(), keysH(), onceH(), mutexH(), rwlockH(), spinLockH(), conditionH(), barrierH(),
		attributesH(), semaphoreH(), schedH(), futexH(), threadsOfC11(), darwinH(),
	}
}

// A dialect is how a family of functions gives its result.
type dialect func(*guest.Process, errno.Code) int32

// posix returns the error's number, and leaves errno alone.
func posix(p *guest.Process, code errno.Code) int32 { return code.Number(p.Target) }

// viaErrno is the way of the rest of the C library.
func viaErrno(p *guest.Process, code errno.Code) int32 {
	if code != 0 {
		return errno.Fail(p, code)
	}
	return 0
}

func func1[A guest.Param](give dialect, name string, f func(*guest.Process, A) errno.Code) guest.Function {
	return guest.Func1(name, func(p *guest.Process, a A) int32 { return give(p, f(p, a)) })
}

func func2[A, B guest.Param](give dialect, name string, f func(*guest.Process, A, B) errno.Code) guest.Function {
	return guest.Func2(name, func(p *guest.Process, a A, b B) int32 { return give(p, f(p, a, b)) })
}

func func3[A, B, C guest.Param](give dialect, name string, f func(*guest.Process, A, B, C) errno.Code) guest.Function {
	return guest.Func3(name, func(p *guest.Process, a A, b B, c C) int32 { return give(p, f(p, a, b, c)) })
}

func func4[A, B, C, D guest.Param](
	give dialect, name string, f func(*guest.Process, A, B, C, D) errno.Code,
) guest.Function {
	return guest.Func4(name, func(p *guest.Process, a A, b B, c C, d D) int32 { return give(p, f(p, a, b, c, d)) })
}

// misuse reports a call whose effect POSIX leaves undefined. If that returns, the caller does as glibc would.
func misuse(p *guest.Process, mistake ending.Misuse) {
	mistake.Message = p.Threads.Running.String() + " " + mistake.Message
	p.Raise(fault.ForThreadMisuse, mistake)
}
