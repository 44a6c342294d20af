package libc

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// These are the calls with which the runtimes of languages such as Rust look at the system as they start.

// systemCalls numbers those that are made by number. One with no function is one that callers can do without.
var systemCalls = []struct {
	x8664, i386, generic int64
	function             string
}{
	{0, 3, 63, "read"},
	{1, 4, 64, "write"},
	{39, 20, 172, "getpid"},
	{60, 1, 93, "_Exit"},
	{186, 224, 178, "gettid"},
	{202, 240, 98, "futex"},
	{231, 252, 94, "_Exit"},
	{318, 355, 278, "getrandom"},
	{326, 377, 285, ""}, // copy_file_range
	{332, 383, 291, ""}, // statx
}

func syscall(p *guest.Process, c *guest.Call) {
	number := c.Int(8)
	for _, each := range systemCalls {
		own, isSpecial := map[abi.Arch]int64{abi.X8664: each.x8664, abi.I386: each.i386}[p.Target.Arch]
		if p.Target.System != abi.Linux || isSpecial && number != own || !isSpecial && number != each.generic {
			continue
		}
		if each.function == "" {
			guest.Return(c, errno.Fail(p, errno.ENOSYS))
			return
		}
		var args []uint64
		for c.Remaining() > 0 && len(args) < 6 {
			args = append(args, c.Uint(8))
		}
		guest.Return(c, p.Call(p.Symbol(each.function), args...))
		return
	}
	p.Unsupported("system call %d is not supported", number)
}

// futex has no one to wake, and can wait only for time to pass.
func futex(p *guest.Process, word guest.Pointer, operation int32, expected uint32, rest guest.Rest) int32 {
	const wait, wake, requeue, waitUntil, wakeSome = 0, 1, 3, 9, 10
	const realTime, options = 256, 128 | 256
	switch command := operation &^ options; command {
	case wait, waitUntil:
	case wake, wakeSome, requeue:
		return 0
	default:
		p.Unsupported("irrun's futex lacks operation %d", command)
	}
	if uint32(p.LoadUint(word, 4)) != expected {
		return errno.Fail(p, errno.EAGAIN)
	}
	timeout, clock, flags := rest.Pointer(), int32(monotonicClock), int32(0)
	if timeout == 0 {
		WaitForEver(p, "a futex")
	}
	if operation&^options == waitUntil {
		flags = absoluteTime
	}
	if operation&realTime != 0 {
		clock = wallClock
	}
	return errno.Fail(p, cmp.Or(sleepByClock(p, clock, flags, timeout, 0), errno.ETIMEDOUT))
}

func schedGetaffinity(p *guest.Process, _ int32, size uint64, set guest.Pointer) int32 {
	if size == 0 {
		return errno.Fail(p, errno.EINVAL)
	}
	p.Zero(set, size)
	p.StoreUint(set, 1, 1) // the first processor alone
	return 0
}

// pthreadGetattr fails, since the stack is no one range of addresses that a program could watch.
func pthreadGetattr(p *guest.Process) int32 { return threadError(p, errno.ENOSYS) }

// iterateObjects finds one object, the program, which has no name and no segments of machine code.
func iterateObjects(p *guest.Process, visit, data guest.Pointer) int32 {
	const nameSlot, slots = 1, 4 // of a struct dl_phdr_info, as far as dlpi_phnum
	size := uint64(slots * p.Target.PointerSize)
	info := p.NewObject("a struct dl_phdr_info", size)
	defer p.FreeObject(info)
	p.StorePointer(pointerSlot(p, info, nameSlot), sharedText(p, "the name of a loaded object", ""))
	return int32(p.Call(visit, uint64(info), size, uint64(data)))
}

func linuxH() guest.Library {
	return guest.Library{Header: "Linux", Functions: []guest.Function{
		{Name: "syscall", Run: syscall},
		guest.Func4("futex", futex),
		guest.Func3("sched_getaffinity", schedGetaffinity),
		guest.Func0("pthread_getattr_np", pthreadGetattr),
		guest.Func2("dl_iterate_phdr", iterateObjects),
	}}
}
