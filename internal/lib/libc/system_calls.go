package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A systemCall is one of Linux's that programs make by number, through syscall or in assembly.
// A function of the library serves it, so it meets the same checks and the same sandbox.
type systemCall struct {
	x8664, i386, generic int64 // its number on each architecture
	function             string
}

// none is for an architecture that lacks a call, or gives it other arguments than the function has.
const none = -1

var systemCalls = []systemCall{
	{0, 3, 63, "read"},
	{1, 4, 64, "write"},
	{2, 5, none, "open"},
	{3, 6, 57, "close"},
	{4, none, none, "stat"},
	{5, none, 80, "fstat"},
	{6, none, none, "lstat"},
	{7, 168, none, "poll"},
	{8, 19, 62, "lseek"},
	{9, none, 222, "mmap"},
	{10, 125, 226, "mprotect"},
	{11, 91, 215, "munmap"},
	{17, none, 67, "pread"},
	{18, none, 68, "pwrite"},
	{19, 145, 65, "readv"},
	{20, 146, 66, "writev"},
	{21, 33, none, "access"},
	{24, 158, 124, "sched_yield"},
	{25, 163, 216, "mremap"},
	{28, 219, 233, "madvise"},
	{32, 41, 23, "dup"},
	{35, 162, 101, "nanosleep"},
	{39, 20, 172, "getpid"},
	{60, 1, 93, "irrun::exit_thread"},
	{62, 37, 129, "kill"},
	{87, 10, none, "unlink"},
	{96, 78, 169, "gettimeofday"},
	{102, 199, 174, "getuid"},
	{104, 200, 176, "getgid"},
	{107, 201, 175, "geteuid"},
	{108, 202, 177, "getegid"},
	{110, 64, 173, "getppid"},
	{186, 224, 178, "gettid"},
	{202, 240, 98, "futex"},
	{228, 265, 113, "clock_gettime"},
	{231, 252, 94, "_Exit"},
	{257, 295, 56, "openat"},
	{295, none, 69, "preadv"},
	{296, none, 70, "pwritev"},
	{310, 347, 270, "process_vm_readv"},
	{318, 355, 278, "getrandom"},
	{326, 377, 285, "copy_file_range"},
	{332, 383, 291, "statx"},
}

func (s systemCall) numberOn(arch abi.Arch) int64 {
	switch arch {
	case abi.X8664:
		return s.x8664
	case abi.I386:
		return s.i386
	default:
		return s.generic
	}
}

func callSystem(p *guest.Process, c *guest.Call) guest.Pointer {
	const mostArguments = 6
	number := c.Int(8)
	index := slices.IndexFunc(systemCalls, func(each systemCall) bool { return each.numberOn(p.Target.Arch) == number })
	if index < 0 || number == none || p.Target.System != abi.Linux {
		p.Unsupported("system call %d is not supported", number)
	}
	var args []guest.Word
	for c.Remaining() > 0 && len(args) < mostArguments {
		args = append(args, c.Carried().Word()) // the function knows which of them it needs
	}
	return p.Call(p.Symbol(systemCalls[index].function), args...).Pointer()
}

func syscall(p *guest.Process, c *guest.Call) { guest.Return(c, callSystem(p, c)) }

// rawSystemCall is the kernel's side of the instruction. It returns an error's number negated, and leaves errno alone.
func rawSystemCall(p *guest.Process, c *guest.Call) {
	var result guest.Pointer
	if failure := errno.Apart(p, func() { result = callSystem(p, c) }); failure != 0 && int32(result.Address) == -1 {
		guest.Return(c, -int64(failure.Number(p.Target)))
		return
	}
	guest.Return(c, result)
}
