package signals

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A defaultAction is what a signal does to a program that has no handler for it.
type defaultAction uint8

const (
	terminates defaultAction = iota
	isIgnored
	stops
)

type kind struct {
	name, description string
	darwin            int32 // its number there
	action            defaultAction
}

// kinds is indexed by Linux's numbers.
var kinds = [...]kind{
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

// The signals that the library itself sends have the same numbers on every system, except SIGABRT on Windows.
const (
	illegalInstructionSignal = 4
	breakpointSignal         = 5
	abortSignal              = 6
	segmentationSignal       = 11
	brokenPipeSignal         = 13
	windowsAbortSignal       = 22
)

// numberOf returns the target's number for a signal.
func numberOf(p *guest.Process, name string) (number int32, exists bool) {
	index := slices.IndexFunc(kinds[:], func(each kind) bool { return each.name == name })
	if index <= 0 {
		return 0, false
	}
	if p.Target.System == abi.Darwin {
		return kinds[index].darwin, kinds[index].darwin != 0
	}
	return int32(index), true
}

// kindOf describes a signal, given the target's number for it.
func kindOf(p *guest.Process, number int32) kind {
	if p.Target.System == abi.Windows && number == windowsAbortSignal {
		number = abortSignal
	}
	for _, each := range &kinds {
		if own, exists := numberOf(p, each.name); exists && own == number {
			return each
		}
	}
	unnamed := kind{name: fmt.Sprint("signal ", number), description: fmt.Sprint("Unknown signal ", number)}
	if firstRealTimeSignal <= number && number <= lastSignal {
		unnamed.description = fmt.Sprint("Real-time signal ", number-firstRealTimeSignal)
	}
	return unnamed
}

// Description returns what strsignal says of a signal.
func Description(p *guest.Process, number int32) string { return kindOf(p, number).description }
