package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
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

func linuxH() guest.Library {
	return guest.Library{Header: "Linux", Functions: []guest.Function{
		{Name: "syscall", Run: syscall},
		{Name: "irrun::system_call", Run: rawSystemCall},
		guest.Func2("dl_iterate_phdr", iterateObjects),
	}}
}
