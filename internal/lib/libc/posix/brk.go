package posix

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func programBreak(p *guest.Process) guest.Pointer { return systemMemories.Of(p).space.Break(p.Here()) }

func sbrk(p *guest.Process, increment int64) int64 {
	old := programBreak(p)
	hasMoved := p.Heap().MoveBreak(old.Address()+uint64(increment), p.Here())
	if !hasMoved {
		return int64(errno.Fail(p, errno.ENOMEM))
	}
	return int64(old)
}

func brk(p *guest.Process, wanted guest.Pointer) int32 {
	old := programBreak(p)
	hasMoved := p.Heap().MoveBreak(old.Address()+uint64(wanted-old), p.Here())
	if !hasMoved {
		return errno.Fail(p, errno.ENOMEM)
	}
	return 0
}

func brkH() guest.Library {
	return guest.Library{Header: "unistd.h", Functions: []guest.Function{
		guest.Func1("sbrk", sbrk),
		guest.Func1("brk", brk),
	}}
}
