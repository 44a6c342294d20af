package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// These are the calls with which the runtimes of languages such as Rust look at the system as they start.

// A systemCall is one that programs make by number, through syscall.
type systemCall struct {
	x8664, i386, generic int64  // its number on each architecture
	function             string // that serves it; with none it fails with ENOSYS, which its callers are ready for
}

var systemCalls = []systemCall{
	{x8664: 0, i386: 3, generic: 63, function: "read"},
	{x8664: 1, i386: 4, generic: 64, function: "write"},
	{x8664: 24, i386: 158, generic: 124, function: "sched_yield"},
	{x8664: 39, i386: 20, generic: 172, function: "getpid"},
	{x8664: 60, i386: 1, generic: 93, function: "_Exit"},
	{x8664: 186, i386: 224, generic: 178, function: "gettid"},
	{x8664: 202, i386: 240, generic: 98, function: "futex"},
	{x8664: 231, i386: 252, generic: 94, function: "_Exit"},
	{x8664: 318, i386: 355, generic: 278, function: "getrandom"},
	{x8664: 326, i386: 377, generic: 285}, // copy_file_range
	{x8664: 332, i386: 383, generic: 291}, // statx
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

func syscall(p *guest.Process, c *guest.Call) {
	const mostArguments = 6
	number := c.Int(8)
	index := slices.IndexFunc(systemCalls, func(each systemCall) bool { return each.numberOn(p.Target.Arch) == number })
	if index < 0 || p.Target.System != abi.Linux {
		p.Unsupported("system call %d is not supported", number)
	}
	function := systemCalls[index].function
	if function == "" {
		guest.Return(c, errno.Fail(p, errno.ENOSYS))
		return
	}
	var args []guest.Word
	for c.Remaining() > 0 && len(args) < mostArguments {
		args = append(args, c.Carried().Word()) // the function knows which of them it needs
	}
	guest.Return(c, p.Call(p.Symbol(function), args...).Bits)
}

// iterateObjects finds one object, the program, which has no name and no segments of machine code.
func iterateObjects(p *guest.Process, visit guest.Pointer, data guest.Carried) int32 {
	const nameSlot, slots = 1, 4 // of a struct dl_phdr_info, as far as dlpi_phnum
	size := uint64(slots * p.Target.PointerSize)
	info := p.NewObject("a struct dl_phdr_info", size)
	defer p.FreeObject(info)
	p.StorePointer(pointerSlot(p, info, nameSlot), sharedText(p, "the name of a loaded object", ""))
	return int32(p.Ask(visit, info.Word(), guest.Number(size), data.Pointer().Word()).Bits)
}

func linuxH() guest.Library {
	return guest.Library{Header: "Linux", Functions: []guest.Function{
		{Name: "syscall", Run: syscall},
		guest.Func2("dl_iterate_phdr", iterateObjects),
	}}
}
