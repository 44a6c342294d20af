package libc

import (
	"fmt"

	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/stdio"
)

// A defaultAction is what a signal does to a program that has no handler for it.
type defaultAction uint8

const (
	terminates defaultAction = iota
	isIgnored
	stops
)

type signalKind struct {
	name, description string
	darwin            int32 // its number there
	action            defaultAction
}

// signalKinds is indexed by Linux's numbers.
var signalKinds = [...]signalKind{
	1: {"SIGHUP", "Hangup", 1, terminates},
	{"SIGINT", "Interrupt", 2, terminates},
	{"SIGQUIT", "Quit", 3, terminates},
	{"SIGILL", "Illegal instruction", 4, terminates},
	{"SIGTRAP", "Trace/breakpoint trap", 5, terminates},
	{"SIGABRT", "Aborted", 6, terminates},
	{"SIGBUS", "Bus error", 10, terminates},
	{"SIGFPE", "Floating point exception", 8, terminates},
	{"SIGKILL", "Killed", 9, terminates},
	{"SIGUSR1", "User defined signal 1", 30, terminates},
	{"SIGSEGV", "Segmentation fault", 11, terminates},
	{"SIGUSR2", "User defined signal 2", 31, terminates},
	{"SIGPIPE", "Broken pipe", 13, terminates},
	{"SIGALRM", "Alarm clock", 14, terminates},
	{"SIGTERM", "Terminated", 15, terminates},
	{"SIGSTKFLT", "Stack fault", 0, terminates},
	{"SIGCHLD", "Child exited", 20, isIgnored},
	{"SIGCONT", "Continued", 19, isIgnored},
	{"SIGSTOP", "Stopped (signal)", 17, stops},
	{"SIGTSTP", "Stopped", 18, stops},
	{"SIGTTIN", "Stopped (tty input)", 21, stops},
	{"SIGTTOU", "Stopped (tty output)", 22, stops},
	{"SIGURG", "Urgent I/O condition", 16, isIgnored},
	{"SIGXCPU", "CPU time limit exceeded", 24, terminates},
	{"SIGXFSZ", "File size limit exceeded", 25, terminates},
	{"SIGVTALRM", "Virtual timer expired", 26, terminates},
	{"SIGPROF", "Profiling timer expired", 27, terminates},
	{"SIGWINCH", "Window changed", 28, isIgnored},
	{"SIGIO", "I/O possible", 23, terminates},
	{"SIGPWR", "Power failure", 0, terminates},
	{"SIGSYS", "Bad system call", 12, terminates},
}

const firstRealTimeSignal, lastSignal = 34, 64

// kindOfSignal takes a number of the target's.
func kindOfSignal(p *guest.Process, number int32) signalKind {
	const windowsAbort = 22
	if p.Target.System == abi.Windows && number == windowsAbort {
		number = abortSignal
	}
	for linux, kind := range &signalKinds {
		own := int32(linux)
		if p.Target.System == abi.Darwin {
			own = kind.darwin
		}
		if own == number && own != 0 {
			return kind
		}
	}
	kind := signalKind{name: fmt.Sprint("signal ", number), description: fmt.Sprint("Unknown signal ", number)}
	if firstRealTimeSignal <= number && number <= lastSignal {
		kind.description = fmt.Sprint("Real-time signal ", number-firstRealTimeSignal)
	}
	return kind
}

var unknownSignal = staticBuffer("the result of strsignal", 32)

func strsignal(p *guest.Process, number int32) guest.Pointer {
	description := kindOfSignal(p, number).description
	if !isSignal(p, number) {
		return storeText(p, p.AddressOf(unknownSignal), description)
	}
	return sharedText(p, "the result of strsignal", description)
}

func psignal(p *guest.Process, number int32, label guest.Pointer) {
	stdio.WriteError(p, prefix(p, label)+kindOfSignal(p, number).description+"\n")
}
