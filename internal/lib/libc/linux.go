package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// These are the calls with which the runtimes of languages such as Rust look at the system as they start.

// iterateObjects finds one object, the program, which has no name and no segments of machine code.
func iterateObjects(p *guest.Process, visit guest.Pointer, data guest.Carried) int32 {
	const nameSlot, slots = 1, 4 // of a struct dl_phdr_info, as far as dlpi_phnum
	size := uint64(slots * p.Target.PointerSize)
	info := p.NewObject("a struct dl_phdr_info", size)
	defer p.FreeObject(info)
	p.StorePointer(pointerSlot(p, info, nameSlot), sharedText(p, "the name of a loaded object", ""))
	return int32(p.Ask(visit, info.Word(), guest.Number(size), data.Pointer().Word()).Bits)
}

// readOwnMemory is process_vm_readv, with which a program reads an address that may be bad.
func readOwnMemory(
	p *guest.Process, process int32, to guest.Pointer, toCount uint64, from guest.Pointer, fromCount uint64,
) int64 {
	if int(process) != p.Host.ProcessID() || toCount != 1 || fromCount != 1 {
		p.Unsupported("irrun's process_vm_readv reads only one range, of the program's own memory")
	}
	sizeIn := func(vector guest.Pointer) uint64 { return p.LoadUint(pointerSlot(p, vector, 1), p.Target.PointerSize) }
	source, size := p.LoadPointer(from), min(sizeIn(to), sizeIn(from))
	if size > p.Extent(source) {
		return int64(errno.Fail(p, errno.EFAULT))
	}
	p.Move(p.LoadPointer(to), source, size)
	return int64(size)
}

func linuxH() guest.Library {
	return guest.Library{Header: "Linux", Functions: []guest.Function{
		{Name: "syscall", Run: syscall},
		{Name: "irrun::system_call", Run: rawSystemCall},
		guest.Func5("process_vm_readv", readOwnMemory),
		guest.Func2("dl_iterate_phdr", iterateObjects),
	}}
}
